//! A game and a searcher that hide the bitboard width from the front ends.

mod any_game;
mod background;
mod variants_file;

pub use any_game::SetupFault;
pub use any_game::{AnyGame, Rulebook};
pub use background::{Engine, Finished};
pub use variants_file::{Scrutiny, VariantsFile};
