//! Tools for a game's inventor: a description of a variant's rules, its endgames, and a playtest.

mod description;
pub mod endgames;
mod move_diagram;
pub mod playtest;
mod prose;
pub mod report;

pub use description::describe;
pub use prose::counted;
