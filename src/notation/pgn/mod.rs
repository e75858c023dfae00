//! Portable Game Notation, as text only: the caller interprets the moves.

mod read;
mod variant_tag;
mod write;

pub use read::PgnReader;
pub use variant_tag::{XIANGQI_GAME, usual_name, variant_name};
pub use write::numbered;

use super::coordinates::XBOARD_PASS;
use super::san::SUFFIXES;
use crate::board::Colour;

/// The result of a game that has not ended.
pub const UNFINISHED: &str = "*";
/// The results that can end a game's moves.
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", UNFINISHED];
/// How programs write a move that passes the turn.
const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", XBOARD_PASS, "<>", "null"];

/// The result of a finished game: `1-0`, `0-1` or `1/2-1/2`.
pub fn result(winner: Option<Colour>) -> &'static str {
    RESULTS[winner.map_or(2, Colour::index)]
}

/// The winner that a PGN result gives, which is `Some(None)` for a draw.
pub fn read_result(text: &str) -> Option<Option<Colour>> {
    [Some(Colour::White), Some(Colour::Black), None]
        .into_iter()
        .find(|&winner| result(winner) == text)
}

/// One game's tags and main line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnGame {
    /// The line of the file on which it begins, from 1.
    pub line: usize,
    /// Each tag's name and value.
    pub tags: Vec<(String, String)>,
    /// The moves.
    pub moves: Vec<PgnMove>,
    /// The comment just before the result.
    pub last_comment: String,
    /// The result that ends the moves. A game that was cut short has none.
    pub result: Option<String>,
    /// The line of a comment or variation that is never closed, and so hides the moves after it.
    pub unclosed: Option<usize>,
}

/// One move, and the comment after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PgnMove {
    /// The move as it is written.
    pub text: String,
    /// The comment, which is empty if there is none.
    pub comment: String,
    /// The line of the file on which it stands.
    pub line: usize,
}

impl PgnMove {
    /// Whether it only passes the turn.
    pub fn is_null(&self) -> bool {
        is_null_move(&self.text)
    }
}

fn is_null_move(text: &str) -> bool {
    NULL_MOVES.contains(&text.trim_end_matches(SUFFIXES))
}

impl PgnGame {
    /// The value of a tag.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }
}
