//! Reads a saved game, to go on from it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::board::Colour;
use crate::engine::{CompiledVariant, ENGINE_NAME, GameRecord, TagRoster};
use crate::notation::pgn::{PgnGame, PgnReader, UNFINISHED, usual_name, variant_name};
use crate::notation::{Dialect, xboard_setup};
use crate::search::Skill;
use crate::text;
use crate::variant::{Library, Template, UCCI_VARIANT};

/// The `Event` tag of the games that `play` writes.
pub const EVENT: &str = "Game in the terminal";
/// What stands between the engine's name and its skill level, if that is not full.
pub const SKILL_MARK: &str = " at skill ";

/// The last game in a PGN file.
pub struct SavedGame {
    pub path: PathBuf,
    pgn: PgnGame,
}

impl SavedGame {
    pub fn read(path: &Path) -> Result<SavedGame> {
        let mut games = PgnReader::new(text::read_lines(path)?);
        let last = games.try_fold(None, |_, game| game.map(Some))?;
        let pgn = last.with_context(|| format!("{} has no game", path.display()))?;
        if let Some(line) = pgn.unclosed {
            bail!("{}: line {line}: a comment or variation is never closed", path.display());
        }
        Ok(SavedGame { path: path.into(), pgn })
    }

    /// The game that its tag names, which must be the one `chosen`, if the user chose one.
    pub fn variant_name(&self, library: &Library, chosen: Option<&str>) -> Result<String> {
        let (tagged, file) = (variant_name(&self.pgn), self.path.display());
        let Some(chosen) = chosen else {
            let hint = "name the file that defines its game with --variants";
            let variant =
                library.find(tagged).with_context(|| format!("to resume {file}, {hint}"))?;
            return Ok(variant.name.clone());
        };
        let variant = library.find(chosen)?;
        let names = [variant.name.as_str(), xboard_setup::name(&variant)].map(usual_name);
        let is_same = names.iter().any(|name| name.eq_ignore_ascii_case(tagged));
        // Without a `Variant` tag, a file says at most that its game is of xiangqi's family.
        let may_be_same = self.pgn.tag("Variant").is_none()
            && (tagged != UCCI_VARIANT || variant.xboard.template == Template::Xiangqi);
        ensure!(
            is_same || may_be_same,
            "{file} has a game of {}, not {chosen}",
            text::printable(tagged)
        );
        Ok(chosen.into())
    }

    /// Ten ranks are numbered from 0, as XBoard has them, unless the game is legal only from 1.
    pub fn replay(&self, compiled: &CompiledVariant) -> Result<GameRecord> {
        self.replay_in(compiled, Dialect::XBOARD).or_else(|zero| {
            self.replay_in(compiled, Dialect::default()).map_err(|one| {
                let (_, furthest) = if zero.0 >= one.0 { zero } else { one };
                anyhow!("{}: {}", self.path.display(), text::printable(&furthest))
            })
        })
    }

    /// An error comes with the number of plies that were legal.
    fn replay_in(
        &self,
        compiled: &CompiledVariant,
        dialect: Dialect,
    ) -> Result<GameRecord, (usize, String)> {
        let start = match self.pgn.tag("FEN") {
            Some(fen) => compiled.game_from_fen(dialect, fen),
            None => Ok(compiled.new_game()),
        };
        let start = start.map_err(|error| (0, format!("line {}: {error}", self.pgn.line)))?;
        let (mut game, mut moves) = (start.clone(), Vec::new());
        for written in &self.pgn.moves {
            let mv =
                game.read_move(dialect, if written.is_null() { "pass" } else { &written.text });
            let mv =
                mv.map_err(|error| (moves.len(), format!("line {}: {error}", written.line)))?;
            game.play(mv);
            moves.push(mv);
        }
        Ok(GameRecord { start, moves })
    }

    /// The side that a person played against the engine.
    pub fn human(&self) -> Option<Colour> {
        let is_engine = |side: Colour| {
            self.pgn.tag(&side.to_string()).is_some_and(|name| name.starts_with(ENGINE_NAME))
        };
        Colour::BOTH.into_iter().find(|&side| is_engine(!side) && !is_engine(side))
    }

    /// The level at which the engine played, if it was not full.
    pub fn skill(&self) -> Option<Skill> {
        let names = ["White", "Black"].into_iter().filter_map(|side| self.pgn.tag(side));
        let level =
            |name: &str| name.strip_prefix(ENGINE_NAME)?.strip_prefix(SKILL_MARK)?.parse().ok();
        names.filter_map(level).find(|&level| level < Skill::FULL.0).map(Skill)
    }

    /// The result, if the game was finished.
    pub fn result(&self) -> Option<&str> {
        self.pgn.result.as_deref().filter(|&result| result != UNFINISHED)
    }

    /// The text that `play` wrote for it, if it did, and the game was not finished. It has no
    /// comment, and no tag but the date and those of `roster` and the start position. So a game to
    /// which a person has added anything does not match this text, and is not written over.
    pub fn own_text(&self, record: &GameRecord, roster: &TagRoster) -> Option<String> {
        let (mut pgn, own_tags) = (self.pgn.clone(), record.tags(roster));
        pgn.tags.retain(|tag| tag.0 == "Date" || own_tags.contains(tag));
        pgn.moves.iter_mut().for_each(|mv| mv.comment.clear());
        pgn.last_comment.clear();
        (pgn.tag("Event") == Some(EVENT) && self.result().is_none())
            .then(|| pgn.write(record.start.ply_number()))
    }
}
