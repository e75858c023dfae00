//! Helpers that several groups of tests share.

mod data;
mod engine;
mod games;
mod inventor;
mod program;
mod random_games;
mod special_rules;
mod test_dir;

pub use data::{cases, data, data_path};
pub use engine::{EngineClient, NOTHING, engine_at, user_moves};
pub use games::{
    CORE_GAMES, LIBRARY, best, chess_with, compile_section, compiled, evaluations, game, play,
};
pub use inventor::Inventor;
pub use program::{PROGRAM, RunOutput, assert_refused, run, run_python, words};
pub use random_games::{describe, random_games, random_positions, start_position};
pub(crate) use random_games::{for_each_variant, with_start_position};
pub use special_rules::random_general_variant;
pub use test_dir::{TWO_ENGINES, TestDir};
