//! Makes networks from the engine's own games: play, train, quantise, and test against the old.

mod acceptance_match;
mod corpus;
mod data_file;
pub mod datagen;
mod factors;
mod family;
mod files;
mod games;
mod model;
mod optimiser;
mod quantise;
mod record;
pub mod rounds;
mod samples;
#[cfg(test)]
mod tests;
pub mod trainer;

pub use data_file::survey;
pub use family::Family;
pub use files::{check_writable, replace};
