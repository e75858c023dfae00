//! Sets a tournament up, and hands its games to the threads.

use std::path;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::config::Config;
use super::console::Console;
use super::coordinator::Coordinator;
use super::game_runner::{GameRunner, Seats};
use super::openings::Book;
use super::players::EngineContext;
use super::result_files::{self, SEED_TAG};
use crate::engine::{CompiledVariant, Validation, VariantsFile};
use crate::variant::{DEFAULT_VARIANT, Library};

/// Plays the tournament, until it is complete or `stop` is set.
pub fn run(config: &Config, stop: Arc<AtomicBool>) -> Result<()> {
    let mut runner = prepare(config, stop)?;
    let first_seats = runner.admit_engines()?;
    let coordinator = Mutex::new(Coordinator::open(&runner)?);
    thread::scope(|scope| {
        let empty = || config.engines.iter().map(|_| None).collect::<Seats>();
        let threads =
            config.concurrency.min(usize::try_from(config.schedule.total()).unwrap_or(usize::MAX));
        for seats in std::iter::once(first_seats).chain(std::iter::repeat_with(empty)).take(threads)
        {
            scope.spawn(|| play_games(&runner, &coordinator, seats));
        }
    });
    coordinator.into_inner().expect("no game has panicked").close()
}

fn prepare(config: &Config, stop: Arc<AtomicBool>) -> Result<GameRunner<'_>> {
    let mut library = Library::built_in();
    if let Some(file) = &config.variants_file {
        library = VariantsFile::load(&library, file, Validation::Quick)?.library;
    }
    let name = config.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
    let compiled = CompiledVariant::named(&library, name)?;

    let earlier = config
        .outputs
        .pgn
        .as_deref()
        .filter(|_| config.resumes)
        .map(result_files::earlier_games)
        .transpose()?;
    let earlier_seed = earlier.and_then(|games| {
        games.map_while(Result::ok).find_map(|game| game.tag(SEED_TAG)?.parse().ok())
    });
    let seed = config.seed.or(earlier_seed).unwrap_or_else(|| fastrand::u32(..).into());
    Ok(GameRunner {
        config,
        book: Book::new(&compiled, config.openings.as_ref(), seed)?,
        compiled,
        seed,
        variants_file: config.variants_file.as_ref().map(path::absolute).transpose()?,
        context: EngineContext {
            console: Console::new(config.schedule.total(), config.shows_traffic),
            stop,
        },
        names: Vec::new(),
        launches: AtomicUsize::new(0),
    })
}

/// One thread's share of the games.
fn play_games(runner: &GameRunner, coordinator: &Mutex<Coordinator>, mut seats: Seats) {
    let coordinator = || coordinator.lock().expect("no game has panicked");
    let next_game = || coordinator().next_game();
    while let Some(finished) = next_game().and_then(|pairing| runner.play(pairing, &mut seats)) {
        coordinator().record(finished);
        let rested = Instant::now() + runner.config.wait;
        while Instant::now() < rested && coordinator().has_more_games() {
            thread::sleep(
                rested.saturating_duration_since(Instant::now()).min(Duration::from_millis(50)),
            );
        }
    }
}
