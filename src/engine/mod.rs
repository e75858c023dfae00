//! A game and a searcher that hide the instantiation from the front ends.

mod any_game;
mod background;
mod compiled_variant;
mod fen_hint;
mod game_record;
mod game_text;
mod instantiation;
mod shuffle;
mod tablebases;
mod variants_file;

pub use any_game::AnyGame;
pub use background::{Engine, JobResult};
pub use compiled_variant::{CompiledVariant, StartError};
pub use fen_hint::VARIANT_FLAG;
pub use game_record::{ENGINE_NAME, GameRecord, TagRoster};
pub use variants_file::{Validation, VariantsFile};
