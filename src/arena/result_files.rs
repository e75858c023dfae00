//! The files that a tournament writes, and reads back in order to resume.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::notation::pgn::{PgnGame, PgnReader};
use crate::text;

/// The tag that holds a game's place in the schedule.
pub const NUMBER_TAG: &str = "GameNumber";
/// The tag that holds the seed of a tournament's openings.
pub const SEED_TAG: &str = "Seed";

/// A file that grows by whole records.
pub struct ResultFile {
    file: File,
    path: PathBuf,
}

impl ResultFile {
    pub fn open(path: &Path) -> Result<ResultFile> {
        let file = File::options().create(true).read(true).append(true).open(path);
        let mut file = file.with_context(|| text::cannot_write(path))?;
        // A record that a full disk cut short must not run into the next.
        let mut last = [b'\n'];
        let read = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last));
        if read.is_ok() && last != [b'\n'] {
            file.write_all(b"\n\n").with_context(|| text::cannot_write(path))?;
        }
        Ok(ResultFile { file, path: path.into() })
    }

    /// Adds a record in one write, so that an interruption cannot split it.
    pub fn append(&mut self, record: &str) -> Result<()> {
        self.file.write_all(record.as_bytes()).with_context(|| text::cannot_write(&self.path))
    }
}

/// The games that a PGN file holds already, if it exists.
pub fn earlier_games(path: &Path) -> Result<impl Iterator<Item = std::io::Result<PgnGame>>> {
    let lines = path.exists().then(|| text::read_lines(path)).transpose()?;
    Ok(PgnReader::new(lines.into_iter().flatten()))
}

/// A set of game numbers. They are nearly consecutive from 1, so only those after a gap are stored.
#[derive(Default)]
pub struct PlayedGames {
    /// Every number up to this one is in the set.
    consecutive: u64,
    after_gap: BTreeSet<u64>,
}

impl PlayedGames {
    pub fn contains(&self, number: u64) -> bool {
        number <= self.consecutive || self.after_gap.contains(&number)
    }

    /// Returns whether the number is new.
    pub fn insert(&mut self, number: u64) -> bool {
        let is_new = number > self.consecutive && self.after_gap.insert(number);
        while self.after_gap.remove(&(self.consecutive + 1)) {
            self.consecutive += 1;
        }
        is_new
    }
}
