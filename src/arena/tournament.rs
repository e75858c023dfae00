//! Sets a tournament up, and hands its games to the threads.

use std::path;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

use super::config::{MatchConfig, OpeningPolicy, Schedule};
use super::console::Console;
use super::coordinator::Coordinator;
use super::game_runner::{EnginePool, GameRunner};
use super::openings::OpeningBook;
use super::players::{EngineContext, POLL_INTERVAL};
use super::rated_game::SEED_TAG;
use super::result_files;
use crate::engine::{CompiledVariant, Validation, VariantsFile};
use crate::variant::{DEFAULT_VARIANT, Library};

/// Plays the tournament, until it is complete or `stop` is set.
pub fn run(config: &MatchConfig, stop: Arc<AtomicBool>) -> Result<()> {
    let mut runner = prepare(config, stop)?;
    let Schedule { engines, games, repeat, policy, .. } = config.schedule;
    if engines > 2 && policy == OpeningPolicy::Repeated && games % repeat != 0 {
        let warning = format!(
            "-games {games} is no multiple of -repeat {repeat}, and each encounter has a new opening"
        );
        runner.context.console.warn(&warning);
    }
    let first_pool = runner.check_engines()?;
    let coordinator = Mutex::new(Coordinator::new(&runner)?);
    thread::scope(|scope| {
        let empty = || config.engines.iter().map(|_| None).collect::<EnginePool>();
        let games = usize::try_from(config.schedule.total()).unwrap_or(usize::MAX);
        let pools = std::iter::once(first_pool).chain(std::iter::repeat_with(empty));
        for pool in pools.take(config.concurrency.min(games)) {
            scope.spawn(|| play_games(&runner, &coordinator, pool));
        }
    });
    coordinator.into_inner().expect("no game has panicked").finish()
}

fn prepare(config: &MatchConfig, stop: Arc<AtomicBool>) -> Result<GameRunner<'_>> {
    let mut library = Library::built_in();
    if let Some(file) = &config.variants_file {
        library = VariantsFile::load(&library, file, Validation::Quick)?.library;
    }
    let name = config.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
    let compiled = CompiledVariant::named(&library, name)?;
    config.outputs.notation.ensure_suits(compiled.variant()).context("-pgnout")?;

    let earlier = config.resume_file().map(result_files::earlier_games).transpose()?;
    let earlier_seed = earlier.and_then(|games| {
        games.map_while(Result::ok).find_map(|game| game.tag(SEED_TAG)?.parse().ok())
    });
    let seed = config.seed.or(earlier_seed).unwrap_or_else(|| fastrand::u32(..).into());
    Ok(GameRunner {
        config,
        book: OpeningBook::new(&library, &compiled, config.openings.as_ref(), seed)?,
        compiled,
        seed,
        variants_file: config.variants_file.as_ref().map(path::absolute).transpose()?,
        context: Arc::new(EngineContext { console: Console::new(config.shows_traffic), stop }),
        names: Vec::new(),
        launches: AtomicUsize::new(0),
    })
}

/// One thread's share of the games.
fn play_games(runner: &GameRunner, coordinator: &Mutex<Coordinator>, mut pool: EnginePool) {
    let coordinator = || coordinator.lock().expect("no game has panicked");
    let next_game = || coordinator().next_game();
    while let Some(finished) = next_game().and_then(|pairing| runner.play(pairing, &mut pool)) {
        coordinator().record(finished);
        let wait_until = Instant::now() + runner.config.wait;
        while Instant::now() < wait_until && coordinator().has_more_games() {
            thread::sleep(wait_until.saturating_duration_since(Instant::now()).min(POLL_INTERVAL));
        }
    }
}
