//! The solver's state for each entry, which all its threads update.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::tablebase::error::TbError;
use crate::tablebase::value::TbValue;
use crate::variant::Wdl;

/// The entries in one unit of work.
pub const CHUNK: usize = 1 << 12;

/// A value, the count of moves that have yet to be refuted, and two flags.
///
/// While moves are left to refute, the value is the loss that the entry will have at best. Otherwise
/// it is proved, though a shorter distance may yet be found. A draw stands for "not known".
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorkEntry(u32);

impl WorkEntry {
    const ONE_MOVE: u32 = 1 << 16;
    const MOVES: u32 = 0x3fff * WorkEntry::ONE_MOVE;
    /// Its children within the table may change it.
    const OPEN: u32 = 1 << 30;
    /// Its moves are not just those that the un-moves lead back by. So when a child is decided, all
    /// its moves are looked at again.
    const IRREGULAR: u32 = 1 << 31;

    /// An entry that nothing will change.
    #[inline(always)]
    pub fn closed(value: TbValue) -> WorkEntry {
        WorkEntry(value.0.into())
    }

    /// An entry with so many moves within the table, whose other moves are worth `best_exit`.
    #[inline(always)]
    pub fn counting(moves: u32, best_exit: TbValue) -> WorkEntry {
        let to_refute = if best_exit.wdl() == Wdl::Loss { moves } else { 0 };
        let open = if moves > 0 { WorkEntry::OPEN } else { 0 };
        WorkEntry(open | (to_refute * WorkEntry::ONE_MOVE) | u32::from(best_exit.0))
    }

    pub fn irregular(value: TbValue) -> WorkEntry {
        WorkEntry(WorkEntry::IRREGULAR | WorkEntry::OPEN | u32::from(value.0))
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 & WorkEntry::OPEN != 0
    }

    #[inline(always)]
    pub fn is_irregular(self) -> bool {
        self.0 & WorkEntry::IRREGULAR != 0
    }

    /// What has been proved.
    #[inline(always)]
    pub fn value(self) -> TbValue {
        if self.0 & WorkEntry::MOVES == 0 { TbValue(self.0 as u16) } else { TbValue::DRAW }
    }

    /// Whether it has been proved to be a win or a loss in this many plies.
    #[inline(always)]
    pub fn is_decided_in(self, plies: u32) -> bool {
        self.0 & !(WorkEntry::OPEN | WorkEntry::IRREGULAR | 1)
            == u32::from(TbValue::loss_in(plies).0)
    }

    /// The entry once one of its counted moves is known to have this value, if that changes it.
    #[inline(always)]
    fn with_move(self, value: TbValue) -> Option<WorkEntry> {
        let own = TbValue(self.0 as u16);
        if value.wdl() == Wdl::Win {
            return (self.is_open() && value > own).then_some(WorkEntry::closed(value));
        }
        match self.0 & WorkEntry::MOVES {
            0 => None,
            WorkEntry::ONE_MOVE => Some(WorkEntry::closed(own.max(value))),
            _ => Some(WorkEntry(self.0 - WorkEntry::ONE_MOVE)),
        }
    }
}

pub struct WorkArray {
    entries: Vec<AtomicU32>,
    /// For each chunk, a bit for each distance that an entry has, modulo 64. Most passes can then
    /// skip most chunks.
    distances: Vec<AtomicU64>,
    longest: AtomicU32,
}

/// An empty vector with room for `count` items, or an error in place of an abort.
pub fn allocate<T>(count: usize) -> Result<Vec<T>, TbError> {
    let mut items = Vec::new();
    let refused = |_| TbError::OutOfMemory(count.saturating_mul(size_of::<T>()) as u64);
    items.try_reserve_exact(count).map_err(refused)?;
    Ok(items)
}

impl WorkArray {
    pub fn new(size: usize) -> Result<WorkArray, TbError> {
        let mut entries = allocate(size)?;
        entries.resize_with(size, AtomicU32::default);
        let distances = (0..size.div_ceil(CHUNK)).map(|_| AtomicU64::default()).collect();
        Ok(WorkArray { entries, distances, longest: AtomicU32::default() })
    }

    pub fn clear(&mut self) {
        self.entries.fill_with(AtomicU32::default);
        self.distances.fill_with(AtomicU64::default);
        self.longest = AtomicU32::default();
    }

    pub fn chunks(&self) -> usize {
        self.distances.len()
    }

    /// The longest distance that an entry has had.
    pub fn longest(&self) -> u32 {
        self.longest.load(Relaxed)
    }

    pub fn values(&self) -> impl Iterator<Item = TbValue> {
        self.entries.iter().map(|entry| WorkEntry(entry.load(Relaxed)).value())
    }

    #[inline(always)]
    pub fn get(&self, entry: usize) -> WorkEntry {
        WorkEntry(self.entries[entry].load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, entry: usize, new: WorkEntry) {
        self.entries[entry].store(new.0, Relaxed);
        self.record_distance(entry, new);
    }

    /// Records the value of one of the counted moves of an entry that is not irregular.
    #[inline(always)]
    pub fn record_move(&self, entry: usize, value: TbValue) {
        let mut new = None;
        let update = |old| {
            new = WorkEntry(old).with_move(value);
            new.map(|new| new.0)
        };
        let _ = self.entries[entry].fetch_update(Relaxed, Relaxed, update);
        if let Some(new) = new {
            self.record_distance(entry, new);
        }
    }

    /// It reads before it writes, since threads that write to one cache line slow each other.
    #[inline(always)]
    fn record_distance(&self, entry: usize, new: WorkEntry) {
        let Some(plies) = new.value().plies() else { return };
        let (distances, bit) = (&self.distances[entry / CHUNK], 1 << (plies % 64));
        if distances.load(Relaxed) & bit == 0 {
            distances.fetch_or(bit, Relaxed);
        }
        if plies > self.longest() {
            self.longest.fetch_max(plies, Relaxed);
        }
    }

    /// The entries of a chunk that are wins or losses in this many plies.
    #[inline(always)]
    pub fn decided_in(&self, plies: u32, chunk: usize) -> Vec<usize> {
        if self.distances[chunk].load(Relaxed) >> (plies % 64) & 1 == 0 {
            return Vec::new();
        }
        let Range { start, end } = chunk_of(chunk, self.entries.len());
        let (mut found, mut count) = (vec![0; CHUNK + 1], 0);
        for (entry, word) in (start..).zip(&self.entries[start..end]) {
            found[count] = entry;
            count += usize::from(WorkEntry(word.load(Relaxed)).is_decided_in(plies));
        }
        found.truncate(count);
        found
    }
}

/// The numbers below `count` that are in this chunk.
#[inline(always)]
pub fn chunk_of(chunk: usize, count: usize) -> Range<usize> {
    chunk * CHUNK..count.min((chunk + 1) * CHUNK)
}
