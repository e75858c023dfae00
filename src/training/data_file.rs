//! A file of games, to which each is added as it ends.
//!
//! A seal near the start says how long the file was when it was last known to be on the disk. A
//! shorter file has been cut, and is refused. Past the seal, whole games count, and part of one is
//! only a write that was interrupted.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::files;
use super::record::{Heading, Scored};
use crate::nnue::feature_set::FeatureSet;
use crate::nnue::file_format::{FRAME_BYTES, FileFormat, FormatError, frame, read_frame, take};
use crate::text::cannot_write;

const FORMAT: FileFormat =
    FileFormat { name: "training data", signature: *b"MNGR-DAT", version: 1 };
/// Each seal waits for the disk, so it is not renewed for every game.
const SEAL_INTERVAL: Duration = Duration::from_secs(10);

/// Goes through the games of a file.
pub struct DataReader<R> {
    source: R,
    pub feature_set: FeatureSet,
    seal: u64,
    length: u64,
    /// Where the next game's frame starts.
    pub offset: u64,
}

impl<R: Read> DataReader<R> {
    /// Reads the start of a file that has `length` bytes.
    pub fn new(mut source: R, length: u64) -> Result<DataReader<R>, FormatError> {
        FORMAT.expect(&mut source)?;
        let [seal, feature_set] = [read_frame(&mut source)?, read_frame(&mut source)?];
        let offset =
            FileFormat::PREAMBLE_BYTES + 2 * FRAME_BYTES + (seal.len() + feature_set.len()) as u64;
        let seal = u64::from_le_bytes(take(&mut &seal[..])?);
        if length < seal {
            return Err(FormatError::Truncated);
        }
        Ok(DataReader {
            source,
            feature_set: FeatureSet::read(&mut &feature_set[..])?,
            seal,
            length,
            offset,
        })
    }

    /// Calls `visit` with each position of the next game, if there is one.
    pub fn next_game(
        &mut self,
        mut visit: impl FnMut(&Heading, &Scored),
    ) -> Result<Option<Heading>, FormatError> {
        let record = match read_frame(&mut self.source) {
            Ok(record) => record,
            Err(FormatError::Truncated) if self.offset >= self.seal => {
                if self.length > self.offset {
                    log::warn!(
                        "a data file ends with {} bytes that are not a whole game",
                        self.length - self.offset
                    );
                }
                return Ok(None);
            }
            Err(FormatError::Damaged) if self.offset >= self.seal => {
                return Err(FormatError::DamagedTail(self.offset));
            }
            // The file is long enough, so it is the frame's length that is wrong.
            Err(FormatError::Truncated) => return Err(FormatError::Damaged),
            Err(error) => return Err(error),
        };
        self.offset += FRAME_BYTES + record.len() as u64;
        let mut bytes = &record[..];
        let heading = Heading::read(&mut bytes, &self.feature_set)?;
        heading.replay(bytes, &self.feature_set, |scored| visit(&heading, scored))?;
        Ok(Some(heading))
    }
}

pub fn reader(file: &File) -> Result<DataReader<BufReader<&File>>, FormatError> {
    DataReader::new(BufReader::new(file), file.metadata()?.len())
}

/// Checks the bytes of a data file, and counts its games and its positions.
pub fn survey(bytes: &[u8]) -> Result<[u64; 2], FormatError> {
    let (mut reader, mut counts) = (DataReader::new(bytes, bytes.len() as u64)?, [0; 2]);
    while reader.next_game(|_, _| counts[1] += 1)?.is_some() {
        counts[0] += 1;
    }
    Ok(counts)
}

/// Adds games to a file.
pub struct DataWriter {
    path: PathBuf,
    file: File,
    /// The end of the last whole game.
    length: u64,
    last_seal: Instant,
    /// Those of the games that the file holds.
    pub seeds: HashSet<u64>,
    pub positions: u64,
}

impl DataWriter {
    /// Opens the file, or starts it if there is none.
    pub fn open(path: &Path, feature_set: &FeatureSet) -> Result<DataWriter> {
        if !path.exists() {
            let mut described = Vec::new();
            feature_set.write(&mut described);
            let start = [FORMAT.preamble(), frame(&0_u64.to_le_bytes()), frame(&described)];
            files::replace(path, &start.concat())?;
        }
        let file = File::options().read(true).write(true).open(path);
        let file = file.with_context(|| cannot_write(path))?;
        // Some clusters' file systems have no locks, and must do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{}: another run is adding to it", cannot_write(path));
        }
        let mut reader = reader(&file).map_err(|error| error.of(path))?;
        reader.feature_set.numbers_in(feature_set).map_err(|error| error.of(path))?;
        let games = |feature_set: &FeatureSet| {
            Vec::from_iter(feature_set.games.iter().map(|game| game.hash))
        };
        ensure!(
            games(&reader.feature_set) == games(feature_set)
                && reader.feature_set.pieces == feature_set.pieces,
            "{}: it was begun for {}. Name just those games, in that order, or start a new file",
            cannot_write(path),
            reader.feature_set.names()
        );
        let (mut seeds, mut positions) = (HashSet::new(), 0);
        while let Some(heading) =
            reader.next_game(|_, _| positions += 1).map_err(|error| error.of(path))?
        {
            seeds.insert(heading.seed);
        }
        let length = reader.offset;
        file.set_len(length).with_context(|| cannot_write(path))?;
        Ok(DataWriter {
            path: path.into(),
            file,
            length,
            last_seal: Instant::now(),
            seeds,
            positions,
        })
    }

    pub fn add(&mut self, heading: &Heading, record: &[u8]) -> Result<()> {
        let frame = frame(record);
        self.write_at(self.length, &frame).with_context(|| cannot_write(&self.path))?;
        self.length += frame.len() as u64;
        self.seeds.insert(heading.seed);
        self.positions += u64::from(heading.positions);
        if self.last_seal.elapsed() >= SEAL_INTERVAL { self.seal() } else { Ok(()) }
    }

    pub fn seal(&mut self) -> Result<()> {
        self.last_seal = Instant::now();
        let seal = frame(&self.length.to_le_bytes());
        let written =
            self.file.sync_data().and_then(|()| self.write_at(FileFormat::PREAMBLE_BYTES, &seal));
        written.with_context(|| cannot_write(&self.path))
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }
}
