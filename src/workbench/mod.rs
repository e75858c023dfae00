//! Tools for a game's inventor: to see what a variants file says, and how the game plays.

mod description;
pub mod playtest;
mod prose;
mod reach;
pub mod report;

pub use description::describe;
