//! Why a table cannot be made.

use indicatif::DecimalBytes;
use thiserror::Error;

/// Why a table cannot be made.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TbError {
    /// A position of the game is more than its pieces and the side to move.
    #[error("endgame tables cannot describe {variant}, since {cause}")]
    Rules {
        /// The game's name.
        variant: String,
        /// The rule that is in the way.
        cause: &'static str,
    },
    /// This text names no endgame of the game, for this reason.
    #[error("bad material '{0}': {1}")]
    Material(String, String),
    /// Solving this endgame needs the first number of bytes, and only the second are free.
    #[error("{} needs {} of memory, and {} is free", .0, bytes(*.1), DecimalBytes(*.2))]
    TooLarge(String, u128, u64),
    /// The system would not supply this many bytes.
    #[error("cannot allocate {} of memory", DecimalBytes(*.0))]
    OutOfMemory(u64),
    /// The file of a smaller table has changed since it was opened.
    #[error("a smaller table can no longer be read")]
    Unreadable,
    /// The caller has lost interest.
    #[error("the solver was stopped")]
    Stopped,
}

fn bytes(count: u128) -> String {
    let at_least = |_| format!("over {}", DecimalBytes(u64::MAX));
    u64::try_from(count).map_or_else(at_least, |count| DecimalBytes(count).to_string())
}
