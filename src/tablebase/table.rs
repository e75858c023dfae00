//! One endgame's table, in memory or in a file.

use std::sync::{Arc, Once, OnceLock};

use super::endgame::Endgame;
use super::file::{BLOCK_ENTRIES, TbFile};
use super::index::TbIndex;
use super::rules::TbRules;
use super::symmetry::BoardSymmetry;
use super::value::{TbEntry, TbValue};
use crate::board::Bitboard;
use crate::position::Position;
use crate::storage::file_format::{FileError, FormatError};

#[derive(Debug)]
pub struct Tablebase {
    pub endgame: Endgame,
    pub index: TbIndex,
    storage: TbStorage,
    /// A file that cannot be read is reported once, and not for each block.
    warning: Once,
}

#[derive(Debug)]
enum TbStorage {
    Memory(Vec<TbEntry>),
    /// With each block that has been asked for, unless it could not be read.
    File(Arc<TbFile>, Vec<OnceLock<Option<Box<[TbEntry]>>>>),
}

impl Tablebase {
    pub fn new(endgame: Endgame, index: TbIndex, entries: Vec<TbEntry>) -> Tablebase {
        Tablebase { endgame, index, storage: TbStorage::Memory(entries), warning: Once::new() }
    }

    /// The table in `file`, if that was made for these rules.
    pub fn of_file(rules: &TbRules, file: &Arc<TbFile>) -> Result<Tablebase, FileError> {
        let endgame = rules.read(&file.material).ok().filter(|&it| rules.hash(it) == file.hash);
        let endgame = endgame.ok_or_else(|| {
            let (made_for, wanted) = (file.made_for.clone(), rules.variant.name.clone());
            FormatError::Mismatched { made_for, wanted }.of(&file.path)
        })?;
        let index = TbIndex::new(rules, endgame);
        if index.size() != u128::from(file.entries) {
            return Err(FormatError::Malformed("it has the wrong number of entries").of(&file.path));
        }
        let blocks = vec![OnceLock::new(); (file.entries as usize).div_ceil(BLOCK_ENTRIES)];
        let storage = TbStorage::File(Arc::clone(file), blocks);
        Ok(Tablebase { endgame, index, storage, warning: Once::new() })
    }

    /// The entry with this number, unless its file can no longer be read.
    #[inline(always)]
    pub fn entry(&self, number: usize) -> Option<TbEntry> {
        match &self.storage {
            TbStorage::Memory(entries) => Some(entries[number]),
            TbStorage::File(file, blocks) => {
                let block = number / BLOCK_ENTRIES;
                let warn = |error: &FileError| self.warning.call_once(|| log::warn!("{error}"));
                let read = || file.read_block(block).inspect_err(warn).ok();
                Some(blocks[block].get_or_init(read).as_ref()?[number % BLOCK_ENTRIES])
            }
        }
    }

    /// The entry for a position with this material or, under `swap`, with the colours swapped.
    #[inline(always)]
    pub fn look_up<B: Bitboard>(
        &self,
        position: &Position<B>,
        swap: Option<&BoardSymmetry>,
    ) -> Option<TbEntry> {
        let entry = self.entry(self.index.entry_of(position, swap)?);
        entry.filter(|entry| entry.dtm != TbValue::ILLEGAL)
    }
}
