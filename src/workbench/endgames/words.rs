//! The phrases for an endgame's men and figures.

use crate::board::{Colour, Piece};
use crate::tablebase::{Endgame, TbRules};
use crate::workbench::prose::{counted, join_words};

/// What the figures leave out in a game with a counting rule.
pub const COUNT_CAVEAT: &str = "The count may draw some of those wins.";

/// For example, `king, bishop and knight`, or `2 gnus`.
pub fn men(rules: &TbRules, men: &[Piece]) -> String {
    let phrase = |twins: &[Piece]| match (twins.len(), &rules.variant.piece(twins[0].kind()).name) {
        (1, name) => name.clone(),
        (count, name) => counted(count as u32, name),
    };
    join_words(men.chunk_by(Piece::eq).map(phrase), "and")
}

/// For example, `king and queen against king and rook`.
pub fn material(rules: &TbRules, endgame: Endgame) -> String {
    Colour::BOTH.map(|colour| men(rules, &rules.men(endgame, colour))).join(" against ")
}

/// A percentage that is 0% or 100% only if it is exactly so.
pub fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.05 => "under 0.1%".into(),
        99.95.. => "over 99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

/// How often a side can force a win, as an adverb.
pub fn how_often(won: u64, positions: u64) -> &'static str {
    match 100 * won / positions.max(1) {
        _ if won == 0 => "never",
        100 => "always",
        95.. => "nearly always",
        60.. => "usually",
        10.. => "sometimes",
        _ => "seldom",
    }
}
