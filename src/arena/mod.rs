//! Tournaments between any engines, with this engine's rules as the arbiter.

mod adjudication;
pub mod balanced;
mod bout;
pub mod config;
mod console;
mod ledger;
mod office;
pub mod openings;
mod players;
mod record;
mod schedule;
mod standings;
mod statistics;
pub mod time_control;
mod tournament;
mod venue;

pub use record::Summary;
pub use standings::Standings;
pub use statistics::{Sample, Sprt, Z_95};
pub use tournament::run;
