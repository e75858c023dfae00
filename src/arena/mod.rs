//! Tournaments between any engines, with this engine's rules as the arbiter.

mod adjudication;
pub mod config;
mod console;
mod coordinator;
mod game;
mod game_runner;
pub mod openings;
mod players;
mod record;
mod result_files;
mod schedule;
mod standings;
mod statistics;
mod tournament;

pub use record::RatedGame;
pub use standings::Standings;
pub use statistics::{Pentanomial, Sprt, Z_95};
pub use tournament::run;
