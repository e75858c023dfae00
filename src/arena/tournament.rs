//! Runs the schedule: hands games to the threads, and records each as it ends.

use std::path::{self, Path};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::config::Config;
use super::console::Console;
use super::ledger::{self, Ledger, NUMBER_TAG, Played, SEED_TAG};
use super::openings::Book;
use super::players::Surroundings;
use super::record::{BOOK, Summary};
use super::schedule::Pairing;
use super::standings::Standings;
use super::venue::{Finished, Seats, Venue};
use crate::engine::{Rulebook, Scrutiny, VariantsFile};
use crate::variant::{DEFAULT_VARIANT, Library};

/// Plays the tournament, until it is complete or `stop` is set.
pub fn run(config: &Config, stop: Arc<AtomicBool>) -> Result<()> {
    let mut venue = prepare(config, stop)?;
    let first_seats = venue.admit_engines()?;
    let mut office = Office::open(&venue)?;
    let console = &venue.surroundings.console;
    console.start_at(office.standings.games());
    office.check_sprt();

    let office = Mutex::new(office);
    thread::scope(|scope| {
        let empty = || config.engines.iter().map(|_| None).collect::<Seats>();
        let threads =
            config.concurrency.min(usize::try_from(config.schedule.total()).unwrap_or(usize::MAX));
        for seats in std::iter::once(first_seats).chain(std::iter::repeat_with(empty)).take(threads)
        {
            scope.spawn(|| play_games(&venue, &office, seats));
        }
    });
    console.finish();
    office.into_inner().expect("no game has panicked").close()
}

fn prepare(config: &Config, stop: Arc<AtomicBool>) -> Result<Venue<'_>> {
    let mut library = Library::built_in();
    if let Some(file) = &config.variants_file {
        library = VariantsFile::load(&library, file, Scrutiny::Quick)?.library;
    }
    let name = config.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
    let variant = library.find(name)?;
    let rulebook = Rulebook::compile(variant).with_context(|| format!("variant {name}"))?;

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

/// The tournament's books, which one thread at a time may use.
struct Office<'a> {
    venue: &'a Venue<'a>,
    standings: Standings,
    /// The games that an earlier run finished.
    resumed: Played,
    last_number: u64,
    pgn: Option<Ledger>,
    epd: Option<Ledger>,
    /// Why the tournament has ended early, if it has: well, or with an error.
    closed: Option<Result<()>>,
}

impl<'a> Office<'a> {
    fn open(venue: &'a Venue<'a>) -> Result<Office<'a>> {
        let outputs = &venue.config.outputs;
        let [pgn, epd] =
            [&outputs.pgn, &outputs.epd].map(|path| path.as_deref().map(Ledger::open).transpose());
        let (standings, resumed) = (Standings::default(), Played::default());
        let mut office = Office {
            venue,
            standings,
            resumed,
            last_number: 0,
            pgn: pgn?,
            epd: epd?,
            closed: None,
        };
        venue.names.iter().for_each(|name| _ = office.standings.enter(name));
        if let Some(path) = outputs.pgn.as_ref().filter(|_| venue.config.resumes) {
            office
                .resume(path)
                .with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        Ok(office)
    }

    fn console(&self) -> &Console {
        &self.venue.surroundings.console
    }

    /// Counts the file's games, each of which must be one that this schedule would have played.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let schedule = &self.venue.config.schedule;
        for game in ledger::earlier_games(path)? {
            let (game, names) = (game?, &self.venue.names);
            let summary = match Summary::of(&game) {
                Ok(summary) => summary,
                Err(flaw) => {
                    self.console().warn(format_args!(
                        "the game at line {} of {} {flaw}, and is not counted",
                        game.line,
                        path.display()
                    ));
                    continue;
                }
            };
            let number = game.tag(NUMBER_TAG).and_then(|number| number.parse().ok());
            let pairing = number
                .filter(|number| (1..=schedule.total()).contains(number))
                .map(|number| schedule.pairing(number));
            let pairing = pairing.filter(|&pairing| {
                pairing.engines.map(|engine| &names[engine]) == summary.names.each_ref()
                    && self.venue.opening_key(pairing) == summary.opening
            });
            let Some(Pairing { number, .. }) = pairing else {
                bail!(
                    "the game at line {} is not of this match: its number, players, variant or opening differ",
                    game.line
                );
            };
            ensure!(
                self.resumed.insert(number),
                "game {number} is there twice, the second time at line {}",
                game.line
            );
            self.standings.add(&summary);
        }
        self.console().say(format_args!(
            "Resuming after {} of {} games",
            self.standings.games(),
            schedule.total()
        ));
        Ok(())
    }

    fn has_more_games(&self) -> bool {
        !self.venue.surroundings.stop.load(Relaxed)
            && self.last_number < self.venue.config.schedule.total()
    }

    fn next_game(&mut self) -> Option<Pairing> {
        let schedule = &self.venue.config.schedule;
        while self.has_more_games() {
            self.last_number += 1;
            if !self.resumed.contains(self.last_number) {
                let pairing = schedule.pairing(self.last_number);
                self.console().say(format_args!(
                    "Started game {} of {} ({})",
                    pairing.number,
                    schedule.total(),
                    self.versus(pairing)
                ));
                return Some(pairing);
            }
        }
        None
    }

    fn versus(&self, pairing: Pairing) -> String {
        pairing.engines.map(|engine| self.venue.names[engine].as_str()).join(" vs ")
    }

    fn record(&mut self, mut game: Finished) {
        let config = self.venue.config;
        // A sequential test that has ended must not be unsettled by a game that was nearly over.
        if matches!(self.closed, Some(Ok(()))) {
            return;
        }
        if config.outputs.is_minimal {
            game.pgn
                .moves
                .iter_mut()
                .filter(|mv| mv.comment != BOOK)
                .for_each(|mv| mv.comment.clear());
        }
        let pgn =
            self.pgn.as_mut().map_or(Ok(()), |file| file.append(&game.pgn.write(game.first_ply)));
        if let Err(error) = pgn.and_then(|()| {
            self.epd.as_mut().map_or(Ok(()), |file| file.append(&format!("{}\n", game.last_fen)))
        }) {
            self.end(Err(error));
        }

        self.standings.add(
            &Summary::of(&game.pgn).expect("the game is finished, and its players' names differ"),
        );
        let (console, result) = (self.console(), game.pgn.result.unwrap_or_default());
        console.say(format_args!(
            "Finished game {} ({}): {result} {{{}}}",
            game.pairing.number,
            self.versus(game.pairing),
            game.pgn.last_comment
        ));
        self.standings.score_line().iter().for_each(|line| console.say(line));
        console.count_game();
        if self.standings.games().checked_rem(config.rating_interval) == Some(0) {
            self.show_ratings();
        }
        if let Some(breakdown) = game.breakdown.filter(|_| !config.recovers) {
            self.end(Err(anyhow!(
                "{breakdown}, so the match is stopped: -recover would restart it and go on"
            )));
        }
        self.check_sprt();
    }

    fn check_sprt(&mut self) {
        if self
            .venue
            .config
            .sprt
            .is_some_and(|sprt| sprt.verdict(&self.standings.sample()).is_some())
        {
            self.end(Ok(()));
        }
    }

    fn end(&mut self, why: Result<()>) {
        self.closed.get_or_insert(why);
        self.venue.surroundings.stop.store(true, Relaxed);
    }

    fn show_ratings(&self) {
        self.standings
            .ratings(self.venue.config.sprt.as_ref())
            .iter()
            .for_each(|line| self.console().say(line));
    }

    fn close(self) -> Result<()> {
        let (config, games) = (self.venue.config, self.standings.games());
        let was_just_shown =
            games.checked_rem(config.rating_interval) == Some(0) && !self.resumed.contains(games);
        if games > 0 && !was_just_shown {
            self.show_ratings();
        }
        self.standings.endings().iter().for_each(|line| self.console().say(line));
        self.console().say("Finished match");
        let hint = if config.outputs.pgn.is_some() { ": add -resume to go on" } else { "" };
        self.closed.unwrap_or_else(|| match config.schedule.total() {
            total if games < total => {
                Err(anyhow!("interrupted after {games} of {total} games{hint}"))
            }
            _ => Ok(()),
        })
    }
}
