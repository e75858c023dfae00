//! The games of several PGN files, rated together.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::rated_game::{NUMBER_TAG, RatedGame, SEED_TAG};
use super::sprt::Sprt;
use super::standings::Standings;
use crate::notation::pgn::{self, PgnGame, PgnReader};
use crate::text;

#[derive(Default)]
pub struct GamePool {
    standings: Standings,
    files: HashSet<PathBuf>,
    variants: BTreeSet<String>,
    /// White in the first game of the schedule. Concurrent games finish out of order, so that game
    /// may not be the first in its file.
    first_white: Option<String>,
    /// Hashes of what identifies each game.
    seen: HashSet<u64>,
}

impl GamePool {
    pub fn add_file(&mut self, path: &Path, warn: &mut impl FnMut(&str)) -> Result<()> {
        let file = path.canonicalize().unwrap_or_else(|_| path.into());
        ensure!(self.files.insert(file), "{} is named twice", path.display());
        let (mut duplicates, mut first_duplicate) = (0, None);
        for game in PgnReader::new(text::read_lines(path)?) {
            let game = game?;
            let Ok(summary) = RatedGame::from_file(&game, path).inspect_err(|why| warn(why)) else {
                continue;
            };
            if game.tag(NUMBER_TAG) == Some("1") {
                self.first_white.get_or_insert_with(|| summary.names[0].clone());
            }
            if self.is_duplicate(&game, &summary) {
                (duplicates, first_duplicate) =
                    (duplicates + 1, first_duplicate.or(Some(game.line)));
            }
            self.variants.insert(text::printable(pgn::variant_name(&game)));
            self.standings.add(&summary);
        }
        if let Some(line) = first_duplicate {
            let file = path.display();
            warn(&format!(
                "{file}: from line {line} on, doubles of earlier games are counted again ({duplicates} in all)"
            ));
        }
        Ok(())
    }

    /// Whether an earlier game has the same number, players and opening, and is of the same file or
    /// seed. A game with no number must have the same tags and moves.
    fn is_duplicate(&mut self, game: &PgnGame, summary: &RatedGame) -> bool {
        let hasher = self.seen.hasher().clone();
        let Some(number) = game.tag(NUMBER_TAG) else {
            let moves = Vec::from_iter(game.moves.iter().map(|mv| &mv.text));
            return !self.seen.insert(hasher.hash_one((&game.tags, moves)));
        };
        let place = (number, &summary.names, summary.opening);
        let in_file = !self.seen.insert(hasher.hash_one((place, self.files.len())));
        let seeded = game.tag(SEED_TAG).map(|seed| hasher.hash_one((place, seed)));
        seeded.is_some_and(|key| !self.seen.insert(key)) || in_file
    }

    /// The report of `match`, from the point of view of `player` if one is named.
    pub fn report(
        mut self,
        player: Option<&str>,
        sprt: Option<&Sprt>,
        warn: &mut impl FnMut(&str),
    ) -> Result<Vec<String>> {
        ensure!(self.standings.games() > 0, "there is no finished game to rate");
        if self.variants.len() > 1 {
            let names = Vec::from_iter(self.variants).join(", ");
            warn(&format!("games of different variants are pooled: {names}"));
        }
        if let Some(name) = player.or(self.first_white.as_deref()) {
            ensure!(self.standings.focus_on(name), "no game was played by '{name}'");
        }
        let mut lines = Vec::from_iter(self.standings.score_line());
        lines.extend(self.standings.ratings(sprt));
        lines.extend(self.standings.endings());
        Ok(lines)
    }
}
