//! The solver's state for each entry, which all its threads update.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::board::Bitboard;
use crate::tablebase::error::TbError;
use crate::tablebase::value::TbValue;
use crate::variant::Wdl;

/// The entries in one unit of work.
pub const CHUNK: usize = 1 << 12;

/// A value, the count of moves that have yet to be refuted, and two flags.
///
/// While moves are left to refute, the value is the loss that the entry will have at best.
/// Otherwise it is proved, though a shorter distance may yet be found. A draw stands for "not
/// known".
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorkEntry(u32);

impl WorkEntry {
    const ONE_MOVE: u32 = 1 << 16;
    const MOVES: u32 = 0x3fff * WorkEntry::ONE_MOVE;
    /// Its children within the table may change it.
    const OPEN: u32 = 1 << 30;
    /// Its legal moves differ from those that the un-moves would give. So when a child is decided,
    /// all its moves are looked at again.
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
        let open = if moves > 0 && best_exit != TbValue::win_in(1) { WorkEntry::OPEN } else { 0 };
        WorkEntry(open | (to_refute * WorkEntry::ONE_MOVE) | u32::from(best_exit.0))
    }

    pub fn irregular(value: TbValue) -> WorkEntry {
        WorkEntry(WorkEntry::IRREGULAR | WorkEntry::OPEN | u32::from(value.0))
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

    /// Whether it has been proved to have `value`, which is no draw.
    #[inline(always)]
    fn is_decided_as(self, value: TbValue) -> bool {
        self.0 & !(WorkEntry::OPEN | WorkEntry::IRREGULAR) == u32::from(value.0)
    }

    /// The entry once one of its counted moves is known to have this value, if that changes it.
    #[inline(always)]
    fn with_move(self, value: TbValue) -> Option<WorkEntry> {
        let own = TbValue(self.0 as u16);
        match self.0 & WorkEntry::MOVES {
            _ if value.wdl() == Wdl::Win => {
                (self.0 & WorkEntry::OPEN != 0).then_some(WorkEntry::closed(own.max(value)))
            }
            0 => None,
            WorkEntry::ONE_MOVE => Some(WorkEntry::closed(own.max(value))),
            _ => Some(WorkEntry(self.0 - WorkEntry::ONE_MOVE)),
        }
    }
}

pub struct WorkArray {
    entries: Vec<AtomicU32>,
    /// For each chunk, a bit for each value that an entry has had, so that most passes can skip
    /// most chunks. Values that are 64 plies apart share one.
    values: Vec<[AtomicU64; 2]>,
    longest: AtomicU32,
}

impl WorkArray {
    pub fn new(size: usize) -> Result<WorkArray, TbError> {
        let mut entries = Vec::new();
        let refused = |_| TbError::OutOfMemory(size.saturating_mul(size_of::<WorkEntry>()) as u64);
        entries.try_reserve_exact(size).map_err(refused)?;
        entries.resize_with(size, AtomicU32::default);
        let values = (0..size.div_ceil(CHUNK)).map(|_| Default::default()).collect();
        Ok(WorkArray { entries, values, longest: AtomicU32::default() })
    }

    pub fn chunks(&self) -> usize {
        self.values.len()
    }

    /// The longest distance that an entry has had.
    pub fn longest(&self) -> u32 {
        self.longest.load(Relaxed)
    }

    pub fn into_values(self) -> impl Iterator<Item = TbValue> {
        self.entries.into_iter().map(|entry| WorkEntry(entry.into_inner()).value())
    }

    #[inline(always)]
    pub fn get(&self, entry: usize) -> WorkEntry {
        WorkEntry(self.entries[entry].load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, entry: usize, new: WorkEntry) {
        self.entries[entry].store(new.0, Relaxed);
        self.record_value(entry, new.value());
    }

    /// Records that one counted move of each of `parents` has this value. The irregular ones are
    /// only added to `irregular`.
    #[inline(always)]
    pub fn record_moves(&self, parents: &[usize], value: TbValue, irregular: &mut Vec<usize>) {
        let entries = &self.entries[..];
        let changeable = match value.wdl() {
            Wdl::Win => WorkEntry::OPEN,
            _ => WorkEntry::MOVES | WorkEntry::IRREGULAR,
        };
        for run in parents.chunks(64) {
            let states = run.iter().map(|&parent| WorkEntry(entries[parent].load(Relaxed)));
            let may_change = passing(states, |state| state.0 & changeable != 0);
            for parent in may_change.squares().map(|bit| run[bit.index()]) {
                match self.get(parent) {
                    old if old.is_irregular() => irregular.push(parent),
                    old => self.record_move(parent, old, value),
                }
            }
        }
    }

    #[inline(always)]
    fn record_move(&self, entry: usize, mut old: WorkEntry, value: TbValue) {
        while let Some(new) = old.with_move(value) {
            match self.entries[entry].compare_exchange_weak(old.0, new.0, Relaxed, Relaxed) {
                Ok(_) => return self.record_value(entry, new.value()),
                Err(current) => old = WorkEntry(current),
            }
        }
    }

    /// The word and the bit that say whether a chunk may have `value`.
    #[inline(always)]
    fn flag(&self, chunk: usize, value: TbValue) -> (&AtomicU64, u64) {
        (&self.values[chunk][usize::from(value.0 % 2)], 1 << (value.0 / 2 % 64))
    }

    /// It reads before it writes, since threads that write to one cache line slow each other.
    #[inline(always)]
    fn record_value(&self, entry: usize, value: TbValue) {
        let Some(plies) = value.plies() else { return };
        let (flags, bit) = self.flag(entry / CHUNK, value);
        if flags.load(Relaxed) & bit == 0 {
            flags.fetch_or(bit, Relaxed);
        }
        if plies > self.longest() {
            self.longest.fetch_max(plies, Relaxed);
        }
    }

    /// The entries of a chunk that are proved to have `value`, which is no draw.
    pub fn decided_as(&self, value: TbValue, chunk: usize) -> Vec<usize> {
        let (flags, bit) = self.flag(chunk, value);
        match flags.load(Relaxed) & bit {
            0 => Vec::new(),
            _ => self.select(chunk, |state| state.is_decided_as(value)),
        }
    }

    /// The entries of a chunk whose state passes a test.
    pub fn select(&self, chunk: usize, test: impl Fn(WorkEntry) -> bool) -> Vec<usize> {
        let (range, mut found) = (chunk_of(chunk, self.entries.len()), Vec::new());
        for (first, run) in range.clone().step_by(64).zip(self.entries[range].chunks(64)) {
            let states = run.iter().map(|entry| WorkEntry(entry.load(Relaxed)));
            found.extend(passing(states, &test).squares().map(|bit| first + bit.index()));
        }
        found
    }
}

/// A bit for each of up to 64 states that passes a test. With no branch to mispredict, the reads of
/// the states do not wait for one another.
#[inline(always)]
fn passing(
    states: impl DoubleEndedIterator<Item = WorkEntry>,
    test: impl Fn(WorkEntry) -> bool,
) -> u64 {
    states.rfold(0, |word, state| 2 * word + u64::from(test(state)))
}

/// The numbers below `count` that are in this chunk.
#[inline(always)]
pub fn chunk_of(chunk: usize, count: usize) -> Range<usize> {
    chunk * CHUNK..count.min((chunk + 1) * CHUNK)
}
