//! Sets a tournament up, and hands its games to the threads.

use std::path;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::config::Config;
use super::console::Console;
use super::ledger::{self, SEED_TAG};
use super::office::Office;
use super::openings::Book;
use super::players::Surroundings;
use super::venue::{Seats, Venue};
use crate::engine::{Rulebook, Scrutiny, VariantsFile};
use crate::variant::{DEFAULT_VARIANT, Library};

/// Plays the tournament, until it is complete or `stop` is set.
pub fn run(config: &Config, stop: Arc<AtomicBool>) -> Result<()> {
    let mut venue = prepare(config, stop)?;
    let first_seats = venue.admit_engines()?;
    let office = Mutex::new(Office::open(&venue)?);
    thread::scope(|scope| {
        let empty = || config.engines.iter().map(|_| None).collect::<Seats>();
        let threads =
            config.concurrency.min(usize::try_from(config.schedule.total()).unwrap_or(usize::MAX));
        for seats in std::iter::once(first_seats).chain(std::iter::repeat_with(empty)).take(threads)
        {
            scope.spawn(|| play_games(&venue, &office, seats));
        }
    });
    office.into_inner().expect("no game has panicked").close()
}

fn prepare(config: &Config, stop: Arc<AtomicBool>) -> Result<Venue<'_>> {
    let mut library = Library::built_in();
    if let Some(file) = &config.variants_file {
        library = VariantsFile::load(&library, file, Scrutiny::Quick)?.library;
    }
    let name = config.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
    let rulebook = Rulebook::named(&library, name)?;

    let earlier = config
        .outputs
        .pgn
        .as_deref()
        .filter(|_| config.resumes)
        .map(ledger::earlier_games)
        .transpose()?;
    let earlier_seed = earlier.and_then(|games| {
        games.map_while(Result::ok).find_map(|game| game.tag(SEED_TAG)?.parse().ok())
    });
    let seed = config.seed.or(earlier_seed).unwrap_or_else(|| fastrand::u32(..).into());
    Ok(Venue {
        config,
        book: Book::new(&rulebook, config.openings.as_ref(), seed)?,
        rulebook,
        seed,
        variants_file: config.variants_file.as_ref().map(path::absolute).transpose()?,
        surroundings: Surroundings {
            console: Console::new(config.schedule.total(), config.shows_traffic),
            stop,
        },
        names: Vec::new(),
        launches: AtomicUsize::new(0),
    })
}

/// One thread's share of the games.
fn play_games(venue: &Venue, office: &Mutex<Office>, mut seats: Seats) {
    let office = || office.lock().expect("no game has panicked");
    let next_game = || office().next_game();
    while let Some(finished) = next_game().and_then(|pairing| venue.play(pairing, &mut seats)) {
        office().record(finished);
        let rested = Instant::now() + venue.config.wait;
        while Instant::now() < rested && office().has_more_games() {
            thread::sleep(
                rested.saturating_duration_since(Instant::now()).min(Duration::from_millis(50)),
            );
        }
    }
}
