//! Standard algebraic notation, such as `Nbd2`, `exd8=Q+`, `O-O` and, with gating, `Nf3/H`.
//!
//! Promotion as in shogi is `Bxh8=H`, after which the piece is `H`. XBoard instead has `Bxh8+` and
//! `+B`, and no mark of check in such a game.

mod read;
mod write;

pub use read::read;
pub use write::write;

use super::Dialect;
use crate::board::Kind;
use crate::variant::Variant;

/// The marks of check and of judgement that may follow a move.
pub const SUFFIXES: [char; 4] = ['+', '#', '!', '?'];

/// The kind that is meant by a move with no letter.
fn pawn(variant: &Variant) -> Option<Kind> {
    variant.kinds().find(|&kind| variant.piece(kind).is_pawn_like)
}

/// Whether `+` stands for promotion, and not for check.
fn promotes_by_plus(variant: &Variant, dialect: Dialect) -> bool {
    dialect.is_xboard && variant.special.piece_promotion.is_some()
}
