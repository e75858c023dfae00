//! Makes networks from the engine's own games: generate data, train, quantise and test.

mod acceptance_match;
mod data_file;
pub mod datagen;
mod dataset;
mod factoriser;
mod family;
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

pub use data_file::count_data;
pub use family::Family;
