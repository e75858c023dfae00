//! Runs one game of the schedule: starts its engines, plays it, and builds its PGN.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};

use super::config::{MatchConfig, Restart};
use super::game::{self, Forfeit, RunningGame};
use super::openings::OpeningBook;
use super::players::{EngineContext, EngineError, EngineLaunch, Player, Players, is_startpos};
use super::record::{self, Ending};
use super::result_files::{NUMBER_TAG, SEED_TAG};
use super::schedule::Pairing;
use crate::board::Colour;
use crate::engine::{AnyGame, CompiledVariant};
use crate::notation::pgn::PgnGame;
use crate::notation::{Dialect, xboard_setup};

/// The engines that one game thread keeps running between games, indexed as in the config.
pub type EnginePool = Vec<Option<Box<dyn Player>>>;

pub struct FinishedGame {
    pub pairing: Pairing,
    pub pgn: PgnGame,
    /// The plies before the game's first position, for numbering the PGN's moves.
    pub first_ply: u64,
    pub last_fen: String,
    /// The error message, if an engine crashed, hung or flooded its output.
    pub failure: Option<String>,
}

/// All that the games of a tournament share.
pub struct GameRunner<'a> {
    pub config: &'a MatchConfig,
    pub compiled: CompiledVariant,
    pub book: OpeningBook,
    pub seed: u64,
    /// The config's variants file as an absolute path, since an engine may run in another folder.
    pub variants_file: Option<PathBuf>,
    pub context: Arc<EngineContext>,
    /// Empty until [`Self::check_engines`] has asked the engines.
    pub names: Vec<String>,
    /// The processes started so far, which numbers them in `-debug` output.
    pub launches: AtomicUsize,
}

impl GameRunner<'_> {
    /// Starts each engine once, to learn its name and check that it plays the variant.
    /// The first two are left running, for the first game.
    pub fn check_engines(&mut self) -> Result<EnginePool> {
        let mut pool = EnginePool::new();
        for (index, spec) in self.config.engines.iter().enumerate() {
            let label = spec.name.as_ref().unwrap_or(&spec.command);
            let player = self.launch(index).map_err(|error| anyhow!("engine '{label}' {error}"))?;
            let name = spec.name.as_deref().or(player.name()).unwrap_or(&spec.command);
            let name = name.replace(char::is_control, " ");
            // A PGN file can tell engines apart only by name.
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let mut candidates = std::iter::once(name.clone()).chain(numbered);
            self.names.extend(candidates.find(|name| !self.names.contains(name)));
            pool.push((index < 2).then_some(player));
        }
        Ok(pool)
    }

    fn launch(&self, engine: usize) -> Result<Box<dyn Player>, EngineError> {
        let spec = &self.config.engines[engine];
        let name = self.names.get(engine).or(spec.name.as_ref()).unwrap_or(&spec.command);
        let label = format!("{name}({})", self.launches.fetch_add(1, Relaxed));
        let (variant, variants_file) = (self.compiled.variant(), self.variants_file.as_deref());
        EngineLaunch { spec, variant, variants_file }.start(label, Arc::clone(&self.context))
    }

    /// Takes the game's two engines from `pool`, or starts them. Shuts down the rest.
    fn take_players(&self, pairing: Pairing, pool: &mut EnginePool) -> Result<Players, Forfeit> {
        let mut running = pairing.engines.map(|engine| pool[engine].take());
        pool.fill_with(|| None);
        let [white, black] = Colour::BOTH.map(|colour| {
            let player =
                running[colour].take().map_or_else(|| self.launch(pairing.engines[colour]), Ok);
            player.map_err(|error| (colour, error))
        });
        Ok([white?, black?])
    }

    /// Plays one game, unless the tournament is stopped first.
    pub fn play(&self, pairing: Pairing, pool: &mut EnginePool) -> Option<FinishedGame> {
        let opening = self.book.opening(pairing.opening);
        let start = opening.start(&self.compiled);
        let mut running = RunningGame::new(start.clone(), &opening.moves);
        let specs = pairing.engines.map(|engine| &self.config.engines[engine]);
        let mut players = self.take_players(pairing, pool);
        let played = players.as_mut().map_err(|forfeit| forfeit.clone()).and_then(|players| {
            running.play((&start, &opening.moves), players, specs, &self.config.adjudication)
        });
        let mut failure = played.clone().err().filter(|(_, error)| error.is_fatal());
        if matches!(failure, Some((_, EngineError::Stopped))) {
            return None;
        }
        let ending = played.unwrap_or_else(|forfeit| game::forfeit_ending(&forfeit));
        for (colour, player) in Colour::BOTH.into_iter().zip(players.into_iter().flatten()) {
            if failure.as_ref().is_none_or(|(loser, _)| *loser != colour) {
                match finish_game(player, specs[colour].restart, &ending) {
                    Ok(kept) => pool[pairing.engines[colour]] = kept,
                    Err(error) => failure = failure.or(Some((colour, error))),
                }
            }
        }
        let name = |colour: Colour| &self.names[pairing.engines[colour]];
        let failure = failure.map(|(colour, error)| format!("engine '{}' {error}", name(colour)));
        let first_ply =
            2 * u64::from(start.setup().fullmove_number - 1) + start.side_to_move().index() as u64;
        let pgn = PgnGame {
            tags: self.tags(pairing, &start, &ending, running.moves.len()),
            moves: running.moves,
            result: Some(ending.result().into()),
            last_comment: ending.reason,
            ..PgnGame::default()
        };
        Some(FinishedGame { pairing, pgn, first_ply, last_fen: running.game.fen(), failure })
    }

    /// The `FEN` tag. It is left out only for the start position of a variant that XBoard knows.
    fn fen_tag(&self, start: &AnyGame) -> Option<String> {
        let variant = start.variant();
        let is_implied = variant.xboard.native_name.is_some()
            && variant.xboard.native_fen.is_none()
            && is_startpos(start, Dialect::XBOARD);
        (!is_implied).then(|| start.fen_in(Dialect::XBOARD))
    }

    /// The key that [`record::RatedGame::from_pgn`] will compute for this game's opening.
    pub fn opening_key(&self, pairing: Pairing) -> u64 {
        let opening = self.book.opening(pairing.opening);
        let start = opening.start(&self.compiled);
        let (fen, running) = (self.fen_tag(&start), RunningGame::new(start, &opening.moves));
        let variant = xboard_setup::name(self.compiled.variant());
        record::opening_key(Some(variant), fen.as_deref(), &running.moves)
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
        if let Some(fen) = self.fen_tag(start) {
            tags.extend([("FEN", fen), ("SetUp", "1".into())]);
        }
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

/// Tells an engine the result, and returns the engine if it is to be reused. An error from one that
/// will be restarted anyway is ignored.
fn finish_game(
    mut player: Box<dyn Player>,
    restart: Restart,
    ending: &Ending,
) -> Result<Option<Box<dyn Player>>, EngineError> {
    let is_reused = restart == Restart::Never || restart == Restart::Auto && player.is_reusable();
    match player.end_game(ending.result(), &ending.reason) {
        Ok(()) => Ok(is_reused.then_some(player)),
        Err(error) if is_reused && error != EngineError::Stopped => Err(error),
        Err(_) => Ok(None),
    }
}
