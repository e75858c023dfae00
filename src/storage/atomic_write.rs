//! Atomic writes: a kill or a full disk leaves either the whole file or none of it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::text::cannot_write;

/// A file that exists keeps its permissions, and a symbolic link to it stays one.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let target = target_of(path);
    let temporary = temporary_path(&target);
    let write = || -> io::Result<()> {
        let mut file = File::create(&temporary)?;
        if let Ok(old) = fs::metadata(&target) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(contents)?;
        file.sync_all()
    };
    let replaced = write().and_then(|()| fs::rename(&temporary, &target));
    replaced.inspect_err(|_| drop(fs::remove_file(&temporary))).with_context(|| cannot_write(path))
}

/// Checks, before any long work, whether [`replace`] could succeed.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
    ensure!(!is_special, "{}: it is not an ordinary file", cannot_write(path));
    let temporary = temporary_path(&target_of(path));
    let created = File::create(&temporary).map(drop);
    created.and_then(|()| fs::remove_file(&temporary)).with_context(|| cannot_write(path))
}

/// The file itself, if `path` is a symbolic link.
fn target_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or(path.into())
}

fn temporary_path(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_check_of_a_link_agrees_with_the_write() {
        // A folder in the temporary file's place stops even a user who may write anywhere.
        for (obstacle, is_writable) in [("link.part", true), ("file.part", false)] {
            let folder = tempfile::tempdir().unwrap();
            let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
            fs::write(&file, "old").unwrap();
            std::os::unix::fs::symlink(&file, &link).unwrap();
            fs::create_dir(folder.path().join(obstacle)).unwrap();
            assert_eq!(check_writable(&link).is_ok(), is_writable);
            assert_eq!(replace(&link, b"new").is_ok(), is_writable);
        }
    }
}
