//! What the program's own binary files share: framing, hashes and atomic writes.

mod atomic_write;
mod digest;
pub mod file_format;

pub use atomic_write::{check_writable, replace};
pub use digest::Digest;
