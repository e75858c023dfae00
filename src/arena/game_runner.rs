//! Where games are played: starting the engines for one, and writing it up.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};

use super::config::{Config, Restart};
use super::game::{self, Forfeit, RunningGame};
use super::openings::Book;
use super::players::{EngineContext, EngineError, EngineLaunch, Player};
use super::record::{self, Ending};
use super::result_files::{NUMBER_TAG, SEED_TAG};
use super::schedule::Pairing;
use crate::board::{Colour, PerColour};
use crate::engine::{AnyGame, CompiledVariant};
use crate::notation::pgn::PgnGame;
use crate::notation::{Dialect, xboard_setup};

/// The engines that one of the concurrent games has running, by their numbers.
pub type Seats = Vec<Option<Box<dyn Player>>>;

/// A game that has ended.
pub struct FinishedGame {
    pub pairing: Pairing,
    pub pgn: PgnGame,
    /// The plies before its first position.
    pub first_ply: u64,
    pub last_fen: String,
    /// An engine that crashed, hung or flooded, and what it did.
    pub breakdown: Option<String>,
}

/// All that the games of a tournament share.
pub struct GameRunner<'a> {
    pub config: &'a Config,
    pub compiled: CompiledVariant,
    pub book: Book,
    pub seed: u64,
    /// The same as in `config`, but absolute, since an engine may run in another folder.
    pub variants_file: Option<PathBuf>,
    pub context: EngineContext,
    /// Empty until [`Self::admit_engines`] has asked the engines.
    pub names: Vec<String>,
    pub launches: AtomicUsize,
}

impl GameRunner<'_> {
    /// Starts each engine once, to learn its name and that it plays the variant.
    pub fn admit_engines(&mut self) -> Result<Seats> {
        let mut seats = Seats::new();
        for (index, spec) in self.config.engines.iter().enumerate() {
            let player = self.launch(index).map_err(|fault| {
                anyhow!("engine '{}' {fault}", spec.name.as_ref().unwrap_or(&spec.command))
            })?;
            let name = spec
                .name
                .as_deref()
                .or(player.name())
                .unwrap_or(&spec.command)
                .replace(char::is_control, " ");
            // A PGN file can tell engines apart only by name.
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            self.names.extend(
                std::iter::once(name.clone())
                    .chain(numbered)
                    .find(|name| !self.names.contains(name)),
            );
            seats.push((index < 2).then_some(player));
        }
        Ok(seats)
    }

    fn launch(&self, engine: usize) -> Result<Box<dyn Player>, EngineError> {
        let spec = &self.config.engines[engine];
        let name = self.names.get(engine).or(spec.name.as_ref()).unwrap_or(&spec.command);
        let entry = EngineLaunch {
            spec,
            variant: self.compiled.variant(),
            variants_file: self.variants_file.as_deref(),
        };
        entry
            .start(format!("{name}({})", self.launches.fetch_add(1, Relaxed)), self.context.clone())
    }

    /// The two engines of a game, running. Any others in `seats` are ended.
    fn call_up(
        &self,
        pairing: Pairing,
        seats: &mut Seats,
    ) -> Result<PerColour<Box<dyn Player>>, Forfeit> {
        let mut running = pairing.engines.map(|engine| seats[engine].take());
        seats.fill_with(|| None);
        let [white, black] = Colour::BOTH.map(|colour| {
            let player =
                running[colour].take().map_or_else(|| self.launch(pairing.engines[colour]), Ok);
            player.map_err(|fault| (colour, fault))
        });
        Ok([white?, black?])
    }

    /// Plays one game, unless the tournament is stopped first.
    pub fn play(&self, pairing: Pairing, seats: &mut Seats) -> Option<FinishedGame> {
        let opening = self.book.opening(pairing.opening);
        let start = opening.start(&self.compiled);
        let mut running = RunningGame::new(start.clone(), &opening.moves);
        let specs = pairing.engines.map(|engine| &self.config.engines[engine]);
        let mut players = self.call_up(pairing, seats);
        let played = players.as_mut().map_err(|forfeit| forfeit.clone()).and_then(|players| {
            running.play((&start, &opening.moves), players, specs, &self.config.adjudication)
        });
        let mut broken = played.clone().err().filter(|(_, fault)| fault.is_fatal());
        if matches!(broken, Some((_, EngineError::Stopped))) {
            return None;
        }
        let ending = played.unwrap_or_else(|forfeit| game::forfeited(&forfeit));
        for (colour, player) in Colour::BOTH.into_iter().zip(players.into_iter().flatten()) {
            if broken.as_ref().is_none_or(|(loser, _)| *loser != colour) {
                match dismiss(player, specs[colour].restart, &ending) {
                    Ok(kept) => seats[pairing.engines[colour]] = kept,
                    Err(fault) => broken = broken.or(Some((colour, fault))),
                }
            }
        }
        let breakdown = broken.map(|(colour, fault)| {
            format!("engine '{}' {fault}", self.names[pairing.engines[colour]])
        });
        let first_ply =
            2 * u64::from(start.setup().fullmove_number - 1) + start.side_to_move().index() as u64;
        let tags = self.tags(pairing, &start, &ending, running.moves.len());
        let pgn = PgnGame {
            unclosed: None,
            line: 0,
            tags,
            moves: running.moves,
            result: Some(ending.result().into()),
            last_comment: ending.reason,
        };
        Some(FinishedGame { pairing, pgn, first_ply, last_fen: running.game.fen(), breakdown })
    }

    /// The `FEN` tag, which only the usual array of a game that XBoard knows can do without.
    fn fen_tag(&self, start: &AnyGame) -> Option<String> {
        let variant = start.variant();
        let is_implied = variant.xboard.native_name.is_some()
            && variant.xboard.native_fen.is_none()
            && start.fen() == variant.start_fen
            && !Dialect::XBOARD.is_shuffled(variant);
        (!is_implied).then(|| start.fen_in(Dialect::XBOARD))
    }

    /// What [`record::Summary`] will make of the opening of this game.
    pub fn opening_key(&self, pairing: Pairing) -> u64 {
        let opening = self.book.opening(pairing.opening);
        let start = opening.start(&self.compiled);
        let (fen, running) = (self.fen_tag(&start), RunningGame::new(start, &opening.moves));
        record::opening_key(
            Some(xboard_setup::name(self.compiled.variant())),
            fen.as_deref(),
            running.moves.iter().map(|mv| mv.text.as_str()),
        )
    }

    fn tags(
        &self,
        pairing: Pairing,
        start: &AnyGame,
        ending: &Ending,
        plies: usize,
    ) -> Vec<(String, String)> {
        let outputs = &self.config.outputs;
        let [white, black] =
            pairing.engines.map(|engine| self.config.engines[engine].time_control.to_string());
        let mut tags = vec![
            ("Event", outputs.event.clone().unwrap_or("?".into())),
            ("Site", outputs.site.clone().unwrap_or("?".into())),
            ("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()),
            ("Round", pairing.round.to_string()),
            ("White", self.names[pairing.engines[Colour::White]].clone()),
            ("Black", self.names[pairing.engines[Colour::Black]].clone()),
            ("Result", ending.result().into()),
            ("Variant", xboard_setup::name(start.variant()).into()),
        ];
        // XBoard forgets how the pieces move when it loads a game.
        let men = xboard_setup::men(start.variant());
        if !men.is_empty() && start.variant().xboard.native_name.is_none() {
            tags.push(("VariantMen", men));
        }
        tags.extend(
            self.fen_tag(start).into_iter().flat_map(|fen| [("FEN", fen), ("SetUp", "1".into())]),
        );
        tags.extend(if white == black {
            vec![("TimeControl", white)]
        } else {
            vec![("WhiteTimeControl", white), ("BlackTimeControl", black)]
        });
        tags.extend([
            ("PlyCount", plies.to_string()),
            ("Termination", ending.termination.into()),
            (NUMBER_TAG, pairing.number.to_string()),
            (SEED_TAG, self.seed.to_string()),
        ]);
        tags.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }
}

/// Tells an engine the result, and hands it back if it is to play on. Only then can it be at fault.
fn dismiss(
    mut player: Box<dyn Player>,
    restart: Restart,
    ending: &Ending,
) -> Result<Option<Box<dyn Player>>, EngineError> {
    let is_wanted = restart == Restart::Never || restart == Restart::Auto && player.is_reusable();
    match player.end(ending.result(), &ending.reason) {
        Ok(()) => Ok(is_wanted.then_some(player)),
        Err(fault) if is_wanted && fault != EngineError::Stopped => Err(fault),
        Err(_) => Ok(None),
    }
}
