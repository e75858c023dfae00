//! Tournaments between any engines, with this engine's rules as the arbiter.

mod adjudication;
mod clock;
pub mod config;
mod console;
mod coordinator;
mod ending;
mod forfeit;
mod game;
mod game_pgn;
mod game_runner;
pub mod openings;
mod players;
mod pool;
mod rated_game;
mod result_files;
mod resume;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod tournament;

pub use pool::GamePool;
pub use result_files::ResultFile;
pub use sprt::Sprt;
pub use statistics::{Pentanomial, Z_95};
pub use tournament::run;
