//! Trained evaluations: which rules a network is for, its file, and how it scores a position.

mod built_in;
pub mod coverage;
pub mod framing;
mod identity;
mod inference;
pub mod weights;

pub use built_in::built_in;
pub use identity::Identity;
pub use inference::{Accumulator, Inference};
pub use weights::Network;
