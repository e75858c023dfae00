//! Keeps a tournament's books: which game is next, what came of each, and when it is over.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::Console;
use super::game_runner::{FinishedGame, GameRunner};
use super::record::{BOOK, Summary};
use super::result_files::{self, NUMBER_TAG, PlayedGames, ResultFile};
use super::schedule::Pairing;
use super::standings::Standings;

/// The tournament's books, which one thread at a time may use.
pub struct Coordinator<'a> {
    runner: &'a GameRunner<'a>,
    standings: Standings,
    /// The games that an earlier run finished.
    resumed: PlayedGames,
    last_number: u64,
    pgn: Option<ResultFile>,
    epd: Option<ResultFile>,
    /// Why the tournament has ended early, if it has: well, or with an error.
    closed: Option<Result<()>>,
}

impl<'a> Coordinator<'a> {
    pub fn open(runner: &'a GameRunner<'a>) -> Result<Coordinator<'a>> {
        let outputs = &runner.config.outputs;
        let [pgn, epd] = [&outputs.pgn, &outputs.epd]
            .map(|path| path.as_deref().map(ResultFile::open).transpose());
        let (standings, resumed) = (Standings::default(), PlayedGames::default());
        let mut coordinator = Coordinator {
            runner,
            standings,
            resumed,
            last_number: 0,
            pgn: pgn?,
            epd: epd?,
            closed: None,
        };
        runner.names.iter().for_each(|name| _ = coordinator.standings.enter(name));
        if let Some(path) = outputs.pgn.as_ref().filter(|_| runner.config.resumes) {
            coordinator
                .resume(path)
                .with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        coordinator.console().start_at(coordinator.standings.games());
        coordinator.check_sprt();
        Ok(coordinator)
    }

    fn console(&self) -> &Console {
        &self.runner.context.console
    }

    /// Counts the file's games, each of which must be one that this schedule would have played.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let schedule = &self.runner.config.schedule;
        for game in result_files::earlier_games(path)? {
            let (game, names) = (game?, &self.runner.names);
            let summary = match Summary::of_filed(&game, path) {
                Ok(summary) => summary,
                Err(warning) => {
                    self.console().warn(warning);
                    continue;
                }
            };
            let number = game.tag(NUMBER_TAG).and_then(|number| number.parse().ok());
            let pairing = number
                .filter(|number| (1..=schedule.total()).contains(number))
                .map(|number| schedule.pairing(number));
            let pairing = pairing.filter(|&pairing| {
                pairing.engines.map(|engine| &names[engine]) == summary.names.each_ref()
                    && self.runner.opening_key(pairing) == summary.opening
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

    pub fn has_more_games(&self) -> bool {
        !self.runner.context.stop.load(Relaxed)
            && self.last_number < self.runner.config.schedule.total()
    }

    pub fn next_game(&mut self) -> Option<Pairing> {
        let schedule = &self.runner.config.schedule;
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
        pairing.engines.map(|engine| self.runner.names[engine].as_str()).join(" vs ")
    }

    pub fn record(&mut self, mut game: FinishedGame) {
        let config = self.runner.config;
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
            .runner
            .config
            .sprt
            .is_some_and(|sprt| sprt.verdict(&self.standings.sample()).is_some())
        {
            self.end(Ok(()));
        }
    }

    fn end(&mut self, why: Result<()>) {
        self.closed.get_or_insert(why);
        self.runner.context.stop.store(true, Relaxed);
    }

    fn show_ratings(&self) {
        self.standings
            .ratings(self.runner.config.sprt.as_ref())
            .iter()
            .for_each(|line| self.console().say(line));
    }

    pub fn close(self) -> Result<()> {
        self.console().finish();
        let (config, games) = (self.runner.config, self.standings.games());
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
