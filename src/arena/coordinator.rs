//! Hands out a tournament's games, records their results, and decides when it is over.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::Console;
use super::game_runner::{FinishedGame, GameRunner};
use super::record::{BOOK_COMMENT, RatedGame};
use super::result_files::{self, NUMBER_TAG, PlayedGames, ResultFile};
use super::schedule::Pairing;
use super::standings::Standings;
use crate::progress::Progress;

/// The state that the game threads share, behind a mutex.
pub struct Coordinator<'a> {
    runner: &'a GameRunner<'a>,
    console: &'a Console,
    standings: Standings,
    /// The games that an earlier run finished.
    resumed: PlayedGames,
    /// The number of the last game that was handed out or skipped.
    last_number: u64,
    pgn: Option<ResultFile>,
    epd: Option<ResultFile>,
    /// Set if the tournament ends early: `Ok` when the SPRT is decided, or else the error.
    early_end: Option<Result<()>>,
}

impl<'a> Coordinator<'a> {
    pub fn new(runner: &'a GameRunner<'a>) -> Result<Coordinator<'a>> {
        let (config, console) = (runner.config, &runner.context.console);
        let [pgn, epd] = [&config.outputs.pgn, &config.outputs.epd]
            .map(|path| path.as_deref().map(ResultFile::open).transpose());
        let mut coordinator = Coordinator {
            runner,
            console,
            standings: Standings::default(),
            resumed: PlayedGames::default(),
            last_number: 0,
            pgn: pgn?,
            epd: epd?,
            early_end: None,
        };
        runner.names.iter().for_each(|name| _ = coordinator.standings.add_engine(name));
        if let Some(path) = config.resume_file() {
            let resumed = coordinator.resume(path);
            resumed.with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        let (done, total) = (coordinator.standings.games(), config.schedule.total());
        let progress = Progress::new("Playing", "games", done, total).without_periodic_lines();
        console.progress.get_or_init(|| progress);
        coordinator.check_sprt();
        Ok(coordinator)
    }

    /// Counts the file's games, each of which must be one that this schedule would have played.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let GameRunner { config, names, .. } = self.runner;
        let total = config.schedule.total();
        for game in result_files::earlier_games(path)? {
            let game = game?;
            let summary = RatedGame::from_file(&game, path);
            let Ok(summary) = summary.inspect_err(|warning| self.console.warn(warning)) else {
                continue;
            };
            let matches_schedule = |number: &u64| {
                let pairing = config.schedule.pairing(*number);
                pairing.engines.map(|engine| &names[engine]) == summary.names.each_ref()
                    && self.runner.opening_key(pairing) == summary.opening
            };
            let (line, number) = (game.line, game.tag(NUMBER_TAG).and_then(|tag| tag.parse().ok()));
            let number = number.filter(|number| (1..=total).contains(number));
            let Some(number) = number.filter(matches_schedule) else {
                bail!(
                    "the game at line {line} is not of this match: its number, players, variant or opening differ"
                );
            };
            let is_new = self.resumed.insert(number);
            ensure!(is_new, "game {number} is there twice, the second time at line {line}");
            self.standings.add(&summary);
        }
        self.console.print(&format!("Resuming after {} of {total} games", self.standings.games()));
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
                let (number, total, names) =
                    (pairing.number, schedule.total(), self.versus(pairing));
                self.console.print(&format!("Started game {number} of {total} ({names})"));
                return Some(pairing);
            }
        }
        None
    }

    /// `White's name vs Black's name`
    fn versus(&self, pairing: Pairing) -> String {
        pairing.engines.map(|engine| self.runner.names[engine].as_str()).join(" vs ")
    }

    pub fn record(&mut self, mut game: FinishedGame) {
        let (config, console) = (self.runner.config, self.console);
        // A game that finishes after the SPRT has been decided must not change its result.
        if matches!(self.early_end, Some(Ok(()))) {
            return;
        }
        if let Err(error) = self.write_files(&mut game) {
            self.stop(Err(error));
        }
        let summary = RatedGame::from_pgn(&game.pgn);
        self.standings.add(&summary.expect("the game is finished, and its players' names differ"));
        let (number, names) = (game.pairing.number, self.versus(game.pairing));
        let (result, reason) = (game.pgn.result.unwrap_or_default(), game.pgn.last_comment);
        console.print(&format!("Finished game {number} ({names}): {result} {{{reason}}}"));
        self.standings.score_line().inspect(|line| console.print(line));
        console.progress.get().inspect(|progress| progress.advance(1));
        if self.standings.games().checked_rem(config.rating_interval) == Some(0) {
            self.print_ratings();
        }
        if let Some(failure) = game.failure.filter(|_| !config.recovers) {
            let hint = "-recover would restart it and go on";
            self.stop(Err(anyhow!("{failure}, so the match is stopped: {hint}")));
        }
        self.check_sprt();
    }

    fn write_files(&mut self, game: &mut FinishedGame) -> Result<()> {
        if self.runner.config.outputs.is_minimal {
            let engine_moves = game.pgn.moves.iter_mut().filter(|mv| mv.comment != BOOK_COMMENT);
            engine_moves.for_each(|mv| mv.comment.clear());
        }
        self.pgn.as_mut().map_or(Ok(()), |file| file.append(&game.pgn.write(game.first_ply)))?;
        self.epd.as_mut().map_or(Ok(()), |file| file.append(&format!("{}\n", game.last_fen)))
    }

    fn check_sprt(&mut self) {
        let sprt = self.runner.config.sprt;
        if sprt.is_some_and(|sprt| sprt.accepted_hypothesis(&self.standings.sample()).is_some()) {
            self.stop(Ok(()));
        }
    }

    fn stop(&mut self, result: Result<()>) {
        self.early_end.get_or_insert(result);
        self.runner.context.stop.store(true, Relaxed);
    }

    fn print_ratings(&self) {
        let lines = self.standings.ratings(self.runner.config.sprt.as_ref());
        lines.iter().for_each(|line| self.console.print(line));
    }

    /// Prints the final report. It is an error if the tournament was cut short, except by the SPRT.
    pub fn finish(self) -> Result<()> {
        self.console.progress.get().inspect(|progress| progress.finish());
        let (config, games) = (self.runner.config, self.standings.games());
        let was_just_printed =
            games.checked_rem(config.rating_interval) == Some(0) && !self.resumed.contains(games);
        if games > 0 && !was_just_printed {
            self.print_ratings();
        }
        self.standings.endings().iter().for_each(|line| self.console.print(line));
        self.console.print("Finished match");
        self.early_end.unwrap_or_else(|| {
            let total = config.schedule.total();
            let hint = if config.outputs.pgn.is_some() { ": add -resume to go on" } else { "" };
            ensure!(games >= total, "interrupted after {games} of {total} games{hint}");
            Ok(())
        })
    }
}
