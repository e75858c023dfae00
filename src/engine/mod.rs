//! A game and a searcher that hide the bitboard width from the front ends.

mod any_game;
mod background;
mod rulebook;
mod shuffle;
mod variants_file;
mod width;

pub use any_game::AnyGame;
pub use background::{Engine, Finished};
pub use rulebook::{Rulebook, SetupFault};
pub use variants_file::{Scrutiny, VariantsFile};
