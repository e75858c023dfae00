//! Why a variant cannot be compiled.

use thiserror::Error;

use super::move_bound::{MAX_MOVES, MAX_PLAIN_MOVES};

/// A variant that is beyond the generator's limits.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TableError {
    /// A piece has too many routes, or one that passes too many squares.
    #[error("the {0} has too many routes, or one that passes too many squares")]
    Routes(String, char),
    /// A position could have more moves than a list holds.
    #[error("a position could offer more than {} promotions", MAX_MOVES - MAX_PLAIN_MOVES)]
    Promotions,
    /// A list could overflow by drops, gating or promotion as in shogi.
    #[error("with these pieces a position could offer more than {MAX_MOVES} moves")]
    Moves,
}
