//! A game and a searcher that hide the bitboard width from the front ends.

mod any_game;
mod background;

pub use any_game::{AnyGame, Rulebook};
pub use background::{Engine, Finished};
