//! What the program's own binary files share: framing, hashes, atomic writes and locks.

mod atomic_write;
mod digest;
pub mod file_format;
mod folder_lock;

pub use atomic_write::{check_writable, replace};
pub use digest::Digest;
pub use folder_lock::lock_folder;
