//! A lock that keeps two runs from writing to one folder.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result};

use crate::text::cannot_write;

/// Makes the folder, and keeps other runs out of it for as long as the file is open. If another run
/// has it, this calls `before_waiting`, and waits unless that fails.
pub fn lock_folder(folder: &Path, before_waiting: impl FnOnce() -> Result<()>) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.with_context(|| cannot_write(folder))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        before_waiting()?;
        file.lock().with_context(|| cannot_write(folder))?;
    }
    Ok(file)
}
