//! The choice among the notations for a move, and reading a move in any of them.

use clap::ValueEnum;

use super::wxf::{self, Script};
use super::{Dialect, MoveError, coordinates, drops, san};
use crate::board::Bitboard;
use crate::position::{Move, Position};
use crate::variant::Variant;

/// How moves are written for people to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum MoveNotation {
    /// Standard algebraic notation, such as Che3
    #[default]
    San,
    /// The World Xiangqi Federation's, such as C2=5
    Wxf,
    /// Chinese, in simplified characters
    Chinese,
    /// Chinese, in traditional characters
    Traditional,
    /// Coordinates with ranks from 0, such as H2-E2
    Iccs,
}

impl MoveNotation {
    /// Fails if the notation cannot be used for `variant`.
    pub fn ensure_suits(self, variant: &Variant) -> anyhow::Result<()> {
        if let Some(name) = self.format_tag().filter(|_| !wxf::suits(variant)) {
            anyhow::bail!(
                "{name} notation is for the xiangqi games, and {} is not one",
                variant.name
            );
        }
        Ok(())
    }

    /// The value of the `Format` tag by which xiangqi programs know the notation of a PGN game.
    pub fn format_tag(self) -> Option<&'static str> {
        match self {
            MoveNotation::San => None,
            MoveNotation::Wxf => Some("WXF"),
            MoveNotation::Chinese | MoveNotation::Traditional => Some("Chinese"),
            MoveNotation::Iccs => Some("ICCS"),
        }
    }

    /// The text of a legal move.
    pub fn write<B: Bitboard>(self, position: &Position<B>, dialect: Dialect, mv: Move) -> String {
        match self {
            MoveNotation::San => san::write(position, dialect, mv),
            MoveNotation::Wxf => wxf::write(position, dialect, Script::Wxf, mv),
            MoveNotation::Chinese => wxf::write(position, dialect, Script::Simplified, mv),
            MoveNotation::Traditional => wxf::write(position, dialect, Script::Traditional, mv),
            MoveNotation::Iccs => {
                let mut text = coordinates::write(position, from_zero(dialect), mv);
                if text != coordinates::XBOARD_PASS {
                    text.insert(2, '-');
                }
                text.to_ascii_uppercase()
            }
        }
    }
}

fn from_zero(dialect: Dialect) -> Dialect {
    Dialect { ranks_from_zero: true, ..dialect }
}

/// `h2e2`, if `text` is `h2-e2`, `H2-E2` or `H2E2`.
pub fn plain_coordinates(text: &str) -> Option<String> {
    let plain = text.replacen('-', "", 1).to_ascii_lowercase();
    let has_one_case = text == text.to_ascii_lowercase() || text == text.to_ascii_uppercase();
    (has_one_case
        && plain != text
        && !text.ends_with('-')
        && !drops::looks_like_drop(text)
        && coordinates::looks_like_move(&plain))
    .then_some(plain)
}

/// The legal move that `text` names, in any notation. In the xiangqi games, coordinates with a
/// hyphen or in capitals are ICCS, whose ranks count from 0. A soldier's move in long algebraic
/// notation has the same shape and the dialect's ranks, and is preferred.
pub fn read_move<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    text: &str,
) -> Result<Move, MoveError> {
    if dialect.is_usi {
        return coordinates::read(position, dialect, text);
    }
    let bare = text.trim_end_matches(san::SUFFIXES);
    if let Some(read) = wxf::read(position, dialect, bare) {
        return read;
    }
    let Some(plain) = plain_coordinates(bare) else { return san::read(position, dialect, text) };
    let iccs = if wxf::suits(position.variant()) { from_zero(dialect) } else { dialect };
    san::read(position, dialect, text).or_else(|_| {
        coordinates::read(position, iccs, &plain).map_err(|error| MoveError::new(text, error.cause))
    })
}
