//! Fitting the games of an earlier run to the schedule.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::game_pgn;
use super::game_runner::GameRunner;
use super::rated_game::{NUMBER_TAG, RatedGame};
use super::result_files;
use super::schedule::Schedule;
use super::standings::Standings;

/// A schedule, and the games of it that an earlier run finished.
pub struct PlayedGames {
    pub schedule: Schedule,
    /// Every number up to this one has been played, so only those after a gap are stored.
    consecutive: u64,
    after_gap: BTreeSet<u64>,
}

impl PlayedGames {
    pub fn none(schedule: Schedule) -> PlayedGames {
        PlayedGames { schedule, consecutive: 0, after_gap: BTreeSet::new() }
    }

    /// Adds the file's games to `standings`. Each must be one that the schedule would have played.
    /// If they fit only the order of release 0.1.0, the tournament goes on in that order.
    pub fn read(
        runner: &GameRunner,
        path: &Path,
        standings: &mut Standings,
    ) -> Result<PlayedGames> {
        let schedule = runner.config.schedule;
        let mut schedules = vec![schedule, Schedule { has_legacy_order: true, ..schedule }];
        let mut played = PlayedGames::none(schedule);
        for game in result_files::earlier_games(path)? {
            let game = game?;
            let summary = RatedGame::from_file(&game, path);
            let Ok(mut summary) = summary.inspect_err(|why| runner.context.console.warn(why))
            else {
                continue;
            };
            // A minimal PGN has no numbers at `-concurrency 1`, where the games come in order.
            let number = game.tag(NUMBER_TAG);
            let number = number.map_or(played.consecutive + 1, |tag| tag.parse().unwrap_or(0));
            // The key of the game's opening, if `schedule` has this game.
            let key_in = |schedule: &Schedule| {
                let pairing =
                    (1..=schedule.total()).contains(&number).then(|| schedule.pairing(number))?;
                let opening = runner.book.opening(pairing.opening);
                let (start, notation) =
                    (opening.start(&runner.compiled), runner.config.outputs.notation);
                let fits = pairing.engines.map(|engine| &runner.names[engine])
                    == summary.names.each_ref()
                    && game_pgn::has_opening(&game, &start, &opening.moves);
                fits.then(|| game_pgn::opening_key(&start, &opening.moves, notation))
            };
            let mut key = None;
            schedules.retain(|schedule| {
                key_in(schedule).map(|found| key.get_or_insert(found)).is_some()
            });
            let line = game.line;
            let Some((&schedule, key)) = schedules.first().zip(key) else {
                bail!(
                    "the game at line {line} is not of this match: its number, players, variant or opening differ"
                );
            };
            played.schedule = schedule;
            let is_new = played.insert(number);
            ensure!(is_new, "game {number} is there twice, the second time at line {line}");
            // A minimal PGN does not mark its book moves.
            summary.opening = key;
            standings.add(&summary);
        }
        Ok(played)
    }

    pub fn contains(&self, number: u64) -> bool {
        number <= self.consecutive || self.after_gap.contains(&number)
    }

    /// Returns whether the number is new.
    fn insert(&mut self, number: u64) -> bool {
        let is_new = number > self.consecutive && self.after_gap.insert(number);
        while self.after_gap.remove(&(self.consecutive + 1)) {
            self.consecutive += 1;
        }
        is_new
    }
}
