//! Runs one game of the schedule: starts its engines, plays it, and builds its PGN.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};

use super::config::{MatchConfig, Restart};
use super::ending::Ending;
use super::forfeit::{self, Forfeit};
use super::game::RunningGame;
use super::game_pgn::PgnHeader;
use super::openings::OpeningBook;
use super::players::{EngineContext, EngineError, EngineLaunch, Player, Players};
use super::schedule::Pairing;
use crate::board::Colour;
use crate::engine::CompiledVariant;
use crate::notation::pgn::PgnGame;
use crate::text;

/// The engines that one game thread keeps running between games, indexed as in the config.
pub type EnginePool = Vec<Option<Box<dyn Player>>>;

pub struct FinishedGame {
    pub pairing: Pairing,
    pub pgn: PgnGame,
    /// What goes into the PGN file.
    pub text: String,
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
            let name = text::printable(name);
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
        let (compiled, variants_file) = (&self.compiled, self.variants_file.as_deref());
        EngineLaunch { spec, compiled, variants_file }.start(label, Arc::clone(&self.context))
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
        let mut running =
            RunningGame::new(start.clone(), &opening.moves, self.config.outputs.notation);
        let specs = pairing.engines.map(|engine| &self.config.engines[engine]);
        let mut players = self.take_players(pairing, pool);
        let played = players.as_mut().map_err(|forfeit| forfeit.clone()).and_then(|players| {
            running.play((&start, &opening.moves), players, specs, &self.config.adjudication)
        });
        let mut failure = played.clone().err().filter(|(_, error)| error.is_fatal());
        if matches!(failure, Some((_, EngineError::Stopped))) {
            return None;
        }
        let ending = played.unwrap_or_else(|forfeit| forfeit::ending(&forfeit, &running.game));
        for (colour, player) in Colour::BOTH.into_iter().zip(players.into_iter().flatten()) {
            if failure.as_ref().is_none_or(|(loser, _)| *loser != colour) {
                match finish_game(player, specs[colour].restart, &ending) {
                    Ok(kept) => pool[pairing.engines[colour]] = kept,
                    Err(error) => failure = failure.or(Some((colour, error))),
                }
            }
        }
        let names = pairing.engines.map(|engine| self.names[engine].as_str());
        let failure = failure.map(|(colour, error)| format!("engine '{}' {error}", names[colour]));
        let header =
            PgnHeader { config: self.config, seed: self.seed, pairing, names, start: &start };
        let pgn = header.game(running.moves, ending);
        let text = header.text(&pgn);
        Some(FinishedGame { pairing, pgn, text, last_fen: running.game.fen(), failure })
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
