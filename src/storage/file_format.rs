//! What network, data and table files share: a signature, a version, and frames that carry a
//! checksum.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use thiserror::Error;
use xxhash_rust::xxh64::xxh64;

/// Why a file is refused.
#[derive(Debug, Error)]
pub enum FormatError {
    /// It is some other kind of file.
    #[error("it is not a {0} file")]
    WrongFileType(&'static str),
    /// This release does not know its version.
    #[error("it has format version {0}, which needs a later release")]
    Version(u32),
    /// Its end is missing.
    #[error("it is cut short")]
    Truncated,
    /// Some of its bytes have changed.
    #[error("it is damaged: a checksum does not match")]
    Damaged,
    /// Bytes have changed among the last games of a run that was interrupted.
    #[error("it is damaged past its first {0} bytes, which would be a sound file by themselves")]
    DamagedTail(u64),
    /// Its checksums match, but its contents are invalid.
    #[error("it is damaged: {0}")]
    Malformed(&'static str),
    /// It is valid, but is for another variant.
    #[error("it was made for the rules of {made_for}, and not for those of {wanted}")]
    Mismatched {
        /// The variants that it names.
        made_for: String,
        /// The variants that were asked for.
        wanted: String,
    },
    /// It is valid, but its name stands for other contents.
    #[error("it holds {contents}, whose file must be named {own_name}")]
    Misnamed {
        /// What it holds.
        contents: String,
        /// The name for that.
        own_name: String,
    },
    /// Reading it failed.
    #[error("{0}")]
    Io(io::Error),
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> FormatError {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            FormatError::Truncated
        } else {
            FormatError::Io(error)
        }
    }
}

impl FormatError {
    /// Adds the path of the file.
    pub fn of(self, path: &Path) -> FileError {
        FileError { path: path.into(), error: self }
    }
}

/// A file, and why it is refused.
#[derive(Debug, Error)]
#[error("cannot use {}: {error}", path.display())]
pub struct FileError {
    path: PathBuf,
    error: FormatError,
}

/// One kind of file.
pub struct FileFormat {
    pub name: &'static str,
    pub signature: [u8; 8],
    /// The latest version. Every earlier one is read too.
    pub version: u32,
}

impl FileFormat {
    /// The length of [`FileFormat::preamble`].
    pub const PREAMBLE_BYTES: u64 = 12;

    pub fn preamble(&self, version: u32) -> Vec<u8> {
        [&self.signature[..], &version.to_le_bytes()].concat()
    }

    /// Reads the preamble, and returns the file's version.
    pub fn expect(&self, reader: &mut impl Read) -> Result<u32, FormatError> {
        let mut signature = Vec::new();
        reader.take(8).read_to_end(&mut signature)?;
        if !self.signature.starts_with(&signature) {
            return Err(FormatError::WrongFileType(self.name));
        }
        match u32::from_le_bytes(take(reader)?) {
            0 => Err(FormatError::Malformed("its format version is 0")),
            version if version <= self.version => Ok(version),
            version => Err(FormatError::Version(version)),
        }
    }
}

/// The bytes that a frame adds to its contents.
pub const FRAME_BYTES: u64 = 12;

fn checksum(contents: &[u8]) -> u64 {
    xxh64(contents, 0)
}

/// `contents`, between their length and their checksum.
pub fn frame(contents: &[u8]) -> Vec<u8> {
    [&(contents.len() as u32).to_le_bytes(), contents, &checksum(contents).to_le_bytes()].concat()
}

/// The contents of the next frame.
pub fn read_frame(reader: &mut impl Read) -> Result<Vec<u8>, FormatError> {
    let length = u32::from_le_bytes(take(reader)?);
    // A damaged length must not decide how much is allocated.
    let mut contents = Vec::with_capacity(length.min(1 << 20) as usize);
    reader.take(length.into()).read_to_end(&mut contents)?;
    if u64::from_le_bytes(take(reader)?) != checksum(&contents) {
        return Err(FormatError::Damaged);
    }
    Ok(contents)
}

/// The next `N` bytes.
#[inline]
pub fn take<const N: usize>(reader: &mut impl Read) -> Result<[u8; N], FormatError> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Fails with [`FormatError::Malformed`] unless `condition` holds.
pub fn require(condition: bool, otherwise: &'static str) -> Result<(), FormatError> {
    if condition { Ok(()) } else { Err(FormatError::Malformed(otherwise)) }
}
