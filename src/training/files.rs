//! Writing a file so that a kill or a full disk leaves either all of it or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::text::cannot_write;

/// Gives the file at `path` these contents, in one step.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let draft = draft_of(path);
    let write = || -> io::Result<()> {
        let mut file = File::create(&draft)?;
        file.write_all(contents)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| cannot_write(path))
}

/// Finds out, before any long work, whether [`replace`] could succeed.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
    ensure!(!is_special, "{}: it is not an ordinary file", cannot_write(path));
    let draft = draft_of(path);
    File::create(&draft)
        .map(drop)
        .and_then(|()| fs::remove_file(&draft))
        .with_context(|| cannot_write(path))
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}
