//! Tools for a game's inventor: a description of a variant's rules, and a playtest of it.

mod description;
mod move_diagram;
pub mod playtest;
mod prose;
pub mod report;

pub use description::describe;
