//! Hands out a tournament's games, records their results, and decides when it is over.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, ensure};

use super::console::Console;
use super::game_runner::{FinishedGame, GameRunner};
use super::rated_game::RatedGame;
use super::result_files::ResultFile;
use super::resume::PlayedGames;
use super::schedule::Pairing;
use super::standings::Standings;
use crate::progress::Progress;

/// The state that the game threads share, behind a mutex.
pub struct Coordinator<'a> {
    runner: &'a GameRunner<'a>,
    console: &'a Console,
    standings: Standings,
    resumed: PlayedGames,
    /// The number of the last game that was handed out or skipped.
    last_number: u64,
    /// How many games had been played when the ratings were last printed.
    rated_games: u64,
    pgn: Option<ResultFile>,
    epd: Option<ResultFile>,
    /// Set if the tournament ends early: `Ok` when the SPRT is decided, or else the error.
    early_end: Option<Result<()>>,
}

impl<'a> Coordinator<'a> {
    pub fn new(runner: &'a GameRunner<'a>) -> Result<Coordinator<'a>> {
        let (config, console) = (runner.config, &runner.context.console);
        let open = |path: &Option<_>, resumes| {
            path.as_ref().map(|path: &PathBuf| ResultFile::open(path, resumes)).transpose()
        };
        let (pgn, epd) =
            (open(&config.outputs.pgn, config.resumes)?, open(&config.outputs.epd, false)?);
        let (mut standings, total) = (Standings::default(), config.schedule.total());
        runner.names.iter().for_each(|name| _ = standings.add_engine(name));
        let mut resumed = PlayedGames::none(config.schedule);
        if let Some(path) = config.resume_file() {
            resumed = PlayedGames::read(runner, path, &mut standings)
                .with_context(|| format!("cannot resume from {}", path.display()))?;
            console.print(&format!("Resuming after {} of {total} games", standings.games()));
        }
        let done = standings.games();
        let progress = Progress::new("Playing", "games", done, total).without_periodic_lines();
        console.progress.get_or_init(|| progress);
        let mut coordinator = Coordinator {
            runner,
            console,
            standings,
            resumed,
            last_number: 0,
            rated_games: 0,
            pgn,
            epd,
            early_end: None,
        };
        coordinator.check_sprt();
        Ok(coordinator)
    }

    pub fn has_more_games(&self) -> bool {
        !self.runner.context.stop.load(Relaxed)
            && self.last_number < self.runner.config.schedule.total()
    }

    pub fn next_game(&mut self) -> Option<Pairing> {
        let schedule = self.resumed.schedule;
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

    pub fn record(&mut self, game: FinishedGame) {
        let (config, console) = (self.runner.config, self.console);
        // A game that finishes after the SPRT has been decided must not change its result.
        if matches!(self.early_end, Some(Ok(()))) {
            return;
        }
        if let Err(error) = self.write_files(&game) {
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
            self.rated_games = self.standings.games();
        }
        if let Some(failure) = game.failure.filter(|_| !config.recovers) {
            let hint = "-recover would restart it and go on";
            self.stop(Err(anyhow!("{failure}, so the match is stopped: {hint}")));
        }
        self.check_sprt();
    }

    fn write_files(&mut self, game: &FinishedGame) -> Result<()> {
        self.pgn.as_mut().map_or(Ok(()), |file| file.append(&game.text))?;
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
        if games > self.rated_games {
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
