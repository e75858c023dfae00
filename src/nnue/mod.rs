//! NNUE: the rules that a network is for, its features, its file format, and its inference.

mod accumulator;
mod built_in;
mod counters;
pub mod feature_set;
mod inference;
pub mod network;
mod orientation;
mod rules_hash;

pub use accumulator::Accumulator;
pub use built_in::built_in;
pub use counters::Counter;
pub use inference::Nnue;
pub use network::Network;
pub use orientation::Orientation;
pub use rules_hash::VariantSignature;
