//! A data file, to which each game is appended as it ends.
//!
//! A checkpoint near the start says how long the file was when it was last synced to the disk. A
//! shorter file has been truncated, and is refused. Past the checkpoint, whole games count, and
//! part of a game is only a write that was interrupted.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::family::Family;
use super::record::{self, GameHeader, ScoredPosition};
use crate::nnue::feature_set::FeatureSet;
use crate::storage;
use crate::storage::file_format::{FRAME_BYTES, FileFormat, FormatError, frame, read_frame, take};
use crate::text::cannot_write;

const FORMAT: FileFormat =
    FileFormat { name: "training data", signature: *b"MNGR-DAT", version: 2 };
/// From this version a position has counts. Games without counters are still written in version 1.
const COUNTS_VERSION: u32 = 2;
/// Each checkpoint waits for the disk, so it is not renewed for every game.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

pub struct DataReader<R> {
    source: R,
    pub feature_set: FeatureSet,
    pub has_counts: bool,
    checkpoint: u64,
    length: u64,
    /// Where the next game's frame starts.
    pub offset: u64,
}

impl<R: Read> DataReader<R> {
    /// Reads the start of a file that has `length` bytes.
    pub fn new(mut source: R, length: u64) -> Result<DataReader<R>, FormatError> {
        let has_counts = FORMAT.expect(&mut source)? >= COUNTS_VERSION;
        let [checkpoint, header] = [read_frame(&mut source)?, read_frame(&mut source)?];
        let payload_bytes = (checkpoint.len() + header.len()) as u64;
        let offset = FileFormat::PREAMBLE_BYTES + 2 * FRAME_BYTES + payload_bytes;
        let checkpoint = u64::from_le_bytes(take(&mut &checkpoint[..])?);
        if length < checkpoint {
            return Err(FormatError::Truncated);
        }
        let feature_set = FeatureSet::read(&mut &header[..])?;
        Ok(DataReader { source, feature_set, has_counts, checkpoint, length, offset })
    }

    /// Calls `visit` with each position of the next game, if there is one.
    pub fn next_game(
        &mut self,
        mut visit: impl FnMut(&GameHeader, &ScoredPosition),
    ) -> Result<Option<GameHeader>, FormatError> {
        let record = match read_frame(&mut self.source) {
            Ok(record) => record,
            Err(FormatError::Truncated) if self.offset >= self.checkpoint => {
                if let rest @ 1.. = self.length.saturating_sub(self.offset) {
                    log::warn!("a data file ends with {rest} bytes that are not a whole game");
                }
                return Ok(None);
            }
            Err(FormatError::Damaged) if self.offset >= self.checkpoint => {
                return Err(FormatError::DamagedTail(self.offset));
            }
            // The file is long enough, so it is the frame's length that is wrong.
            Err(FormatError::Truncated) => return Err(FormatError::Damaged),
            Err(error) => return Err(error),
        };
        self.offset += FRAME_BYTES + record.len() as u64;
        let (header, body) = GameHeader::read(&record, &self.feature_set)?;
        header.replay(body, &self.feature_set, self.has_counts, |position| {
            visit(&header, position)
        })?;
        Ok(Some(header))
    }
}

pub fn reader(file: &File) -> Result<DataReader<BufReader<&File>>, FormatError> {
    DataReader::new(BufReader::new(file), file.metadata()?.len())
}

/// Checks the bytes of a data file, and counts its games and its positions.
pub fn count_data(bytes: &[u8]) -> Result<[u64; 2], FormatError> {
    let (mut reader, mut counts) = (DataReader::new(bytes, bytes.len() as u64)?, [0; 2]);
    while reader.next_game(|_, _| counts[1] += 1)?.is_some() {
        counts[0] += 1;
    }
    Ok(counts)
}

pub struct DataWriter {
    path: PathBuf,
    file: File,
    has_counts: bool,
    /// The end of the last whole game.
    length: u64,
    last_checkpoint: Instant,
    /// The seeds of the games that the file holds.
    pub seeds: HashSet<u64>,
    pub positions: u64,
}

impl DataWriter {
    /// Opens the file, or starts it if there is none.
    pub fn open(path: &Path, family: &Family) -> Result<DataWriter> {
        let feature_set = &family.feature_set;
        if !path.exists() {
            let mut header = Vec::new();
            feature_set.write(&mut header);
            let version = if family.has_counters() { COUNTS_VERSION } else { 1 };
            let start = [FORMAT.preamble(version), frame(&0_u64.to_le_bytes()), frame(&header)];
            storage::replace(path, &start.concat())?;
        }
        let file = File::options().read(true).write(true).open(path);
        let file = file.with_context(|| cannot_write(path))?;
        // Some clusters' file systems have no locks, and must do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{}: another run is adding to it", cannot_write(path));
        }
        let in_file = |error: FormatError| error.of(path);
        let mut reader = reader(&file).map_err(in_file)?;
        let found = &reader.feature_set;
        found.numbers_in(feature_set).map_err(in_file)?;
        let hashes = |set: &FeatureSet| Vec::from_iter(set.variants.iter().map(|entry| entry.hash));
        // A file that was begun without counts goes on without them.
        let has_counts = reader.has_counts;
        let counters = family.members.iter().flat_map(|member| &member.counters);
        let end = counters.map(|counter| counter.1).min().filter(|_| !has_counts);
        let pieces = &feature_set.pieces[..end.unwrap_or(feature_set.pieces.len())];
        ensure!(
            hashes(found) == hashes(feature_set) && found.pieces == pieces,
            "{}: it was begun for {}. Name just those games, in that order, or start a new file",
            cannot_write(path),
            found.names()
        );
        let (mut seeds, mut positions) = (HashSet::new(), 0);
        while let Some(header) = reader.next_game(|_, _| positions += 1).map_err(in_file)? {
            seeds.insert(header.seed);
        }
        let (length, last_checkpoint) = (reader.offset, Instant::now());
        file.set_len(length).with_context(|| cannot_write(path))?;
        Ok(DataWriter {
            path: path.into(),
            file,
            has_counts,
            length,
            last_checkpoint,
            seeds,
            positions,
        })
    }

    pub fn add(&mut self, header: &GameHeader, positions: &[ScoredPosition]) -> Result<()> {
        let frame = frame(&record::write(header, positions, self.has_counts));
        self.write_at(self.length, &frame)?;
        self.length += frame.len() as u64;
        self.seeds.insert(header.seed);
        self.positions += u64::from(header.positions);
        let is_due = self.last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL;
        if is_due { self.checkpoint() } else { Ok(()) }
    }

    pub fn checkpoint(&mut self) -> Result<()> {
        self.last_checkpoint = Instant::now();
        self.file.sync_data().with_context(|| cannot_write(&self.path))?;
        self.write_at(FileFormat::PREAMBLE_BYTES, &frame(&self.length.to_le_bytes()))
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> Result<()> {
        let sought = self.file.seek(SeekFrom::Start(offset));
        sought.and_then(|_| self.file.write_all(bytes)).with_context(|| cannot_write(&self.path))
    }
}
