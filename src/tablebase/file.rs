//! A table's file: a header, and then the entries in blocks, each compressed by itself so that a
//! probe reads only one.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rayon::prelude::*;

use super::endgame::Endgame;
use super::rules::TbRules;
use super::value::{TbEntry, TbValue};
use crate::storage::file_format::{
    FRAME_BYTES, FileError, FileFormat, FormatError, frame, read_frame, require, take,
};
use crate::text::printable;

const FORMAT: FileFormat = FileFormat { name: "table", signature: *b"MNGR-TBL", version: 1 };
pub const EXTENSION: &str = "mtb";
pub const BLOCK_ENTRIES: usize = 1 << 13;
/// The higher levels take several times as long as solving does.
const COMPRESSION_LEVEL: u8 = 1;

/// A file whose every checksum has been found right.
#[derive(Debug)]
pub struct TbFile {
    /// Where it is.
    pub path: PathBuf,
    /// The endgame's name.
    pub material: String,
    /// The game that it was made for. It serves any other with the same hash.
    pub made_for: String,
    pub(super) hash: u64,
    pub(super) entries: u64,
    /// Where each block starts.
    offsets: Vec<u64>,
}

/// The name has the hash, so that the tables of many games can share a folder.
pub fn file_name(material: &str, hash: u64) -> String {
    format!("{material}.{hash:016x}.{EXTENSION}")
}

/// The contents of the file for an endgame's entries.
pub fn write(rules: &TbRules, endgame: Endgame, entries: &[TbEntry]) -> Vec<u8> {
    let names = format!("{} {}", rules.name(endgame), rules.variant.name);
    let numbers = [rules.hash(endgame), entries.len() as u64].map(u64::to_le_bytes);
    let header = frame(&[numbers.as_flattened(), names.as_bytes()].concat());
    let blocks = entries.par_chunks(BLOCK_ENTRIES).enumerate().map(|(number, block)| {
        let compressed = compress_to_vec(&planes(block), COMPRESSION_LEVEL);
        frame(&[&(number as u64).to_le_bytes()[..], &compressed].concat())
    });
    let mut parts = vec![FORMAT.preamble(FORMAT.version), header];
    parts.par_extend(blocks);
    parts.concat()
}

/// The first byte of every entry, then the second, and so on. Each byte is much like its
/// neighbours in that order.
fn planes(entries: &[TbEntry]) -> Vec<u8> {
    let plane = |byte: fn(&TbEntry) -> u8| Vec::from_iter(entries.iter().map(byte));
    let dtm = [plane(|it| it.dtm.0 as u8), plane(|it| (it.dtm.0 >> 8) as u8)];
    let dtz = [plane(|it| it.dtz.0 as u8), plane(|it| (it.dtz.0 >> 8) as u8)];
    [dtm, dtz].as_flattened().concat()
}

impl TbFile {
    /// Reads the whole file, so that any damage is found now and not during a game.
    pub fn open(path: &Path) -> Result<TbFile, FileError> {
        let read = || {
            // To open a pipe would wait for ever.
            if !path.metadata()?.is_file() {
                return Err(FormatError::WrongFileType(FORMAT.name));
            }
            let file = TbFile::read(path, &mut BufReader::new(File::open(path)?))?;
            let own_name = file_name(&file.material, file.hash);
            if path.file_name() == Some(own_name.as_ref()) {
                return Ok(file);
            }
            let contents = format!("the table {} of {}", file.material, file.made_for);
            Err(FormatError::Misnamed { contents, own_name })
        };
        read().map_err(|error| error.of(path))
    }

    fn read(path: &Path, reader: &mut impl BufRead) -> Result<TbFile, FormatError> {
        FORMAT.expect(reader)?;
        let header = read_frame(reader)?;
        let mut rest = &header[..];
        let hash = u64::from_le_bytes(take(&mut rest)?);
        let entries = u64::from_le_bytes(take(&mut rest)?);
        let names = printable(&String::from_utf8_lossy(rest));
        let (material, made_for) = names.split_once(' ').unwrap_or((&names, ""));

        let mut offsets = Vec::new();
        let mut offset = FileFormat::PREAMBLE_BYTES + FRAME_BYTES + header.len() as u64;
        for number in 0..entries.div_ceil(BLOCK_ENTRIES as u64) {
            offsets.push(offset);
            offset += FRAME_BYTES + read_block_frame(reader, number)?.len() as u64;
        }
        require(reader.fill_buf()?.is_empty(), "it goes on after its last block")?;
        let (material, made_for) = (material.into(), made_for.into());
        Ok(TbFile { path: path.into(), material, made_for, hash, entries, offsets })
    }

    /// The entries of one block. The file is opened for each, since a folder may hold more tables
    /// than a process may keep open.
    pub(super) fn read_block(&self, number: usize) -> Result<Box<[TbEntry]>, FileError> {
        let count = (self.entries as usize - number * BLOCK_ENTRIES).min(BLOCK_ENTRIES);
        let read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(self.offsets[number]))?;
            let block = read_block_frame(&mut file, number as u64)?;
            let bytes = decompress_to_vec_with_limit(&block[size_of::<u64>()..], 4 * count);
            let bytes = bytes.unwrap_or_default();
            require(bytes.len() == 4 * count, "a block does not hold its entries")?;
            let value = |at: usize| TbValue(u16::from_le_bytes([bytes[at], bytes[at + count]]));
            let entry = |at| TbEntry { dtm: value(at), dtz: value(at + 2 * count) };
            Ok((0..count).map(entry).collect())
        };
        read().map_err(|error: FormatError| error.of(&self.path))
    }
}

fn read_block_frame(reader: &mut impl Read, number: u64) -> Result<Vec<u8>, FormatError> {
    let block = read_frame(reader)?;
    require(block.starts_with(&number.to_le_bytes()), "its blocks are out of order")?;
    Ok(block)
}
