//! The transposition table, which all threads share without locks.

use std::collections::TryReserveError;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::cpu;
use crate::eval::Score;
use crate::position::Move;

/// How a score stands to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this or less.
    Upper = 1,
    /// The true score is this or more.
    Lower = 2,
    /// It is the true score.
    Exact = 3,
}

/// What an earlier search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    /// It may come from another position with a like key, so test it before playing it.
    pub best: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// There is none if the position was in check, or a guess was enough.
    pub evaluation: Option<Score>,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl TtEntry {
    /// Whether the score settles a search with this window.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }

    /// Two scores of 16 bits, then the move, the depth, the bound and the flag.
    fn pack(self) -> u64 {
        let rest = u32::from(self.was_pv) << 9
            | (self.bound as u32) << 7
            | self.depth.clamp(0, 127) as u32;
        let high = rest << Move::WIDTH | self.best.map_or(0, Move::bits);
        u64::from(high) << 32
            | u64::from(self.evaluation.unwrap_or(Score::INFINITE).0 as u16) << 16
            | u64::from(self.score.0 as u16)
    }

    #[inline(always)]
    fn unpack(data: u64) -> Option<TtEntry> {
        let high = (data >> 32) as u32;
        let rest = high >> Move::WIDTH;
        Some(TtEntry {
            bound: [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)]
                [rest as usize >> 7 & 3]?,
            best: Move::from_bits(high % (1 << Move::WIDTH)),
            score: Score((data as i16).into()),
            evaluation: Some(Score(((data >> 16) as i16).into()))
                .filter(|&it| it != Score::INFINITE),
            depth: rest as i32 & 127,
            was_pv: rest >> 9 != 0,
        })
    }
}

const SLOTS: usize = 5;
/// The low bits of a tag hold the search that wrote it.
const AGE_MASK: u32 = 31;

/// One cache line. A tag mixes the key with the data, so a pair torn by a race does not match.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    data: [AtomicU64; SLOTS],
    tags: [AtomicU32; SLOTS],
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, TtEntry)> {
        (0..SLOTS).find_map(|slot| {
            let data = self.data[slot].load(Relaxed);
            let matches = self.tags[slot].load(Relaxed) & !AGE_MASK == signature(key, data);
            if matches { Some((slot, TtEntry::unpack(data)?)) } else { None }
        })
    }
}

#[inline(always)]
fn signature(key: u64, data: u64) -> u32 {
    (key ^ data ^ data >> 27) as u32 & !AGE_MASK
}

/// Remembers positions across the branches of a search, and from one search to the next.
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u32,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<TranspositionTable, TryReserveError> {
        let mut tt = TranspositionTable { buckets: Vec::new(), age: 0 };
        tt.resize(megabytes).map(|()| tt)
    }

    /// Reserved memory is not yet in use, so the old and the new table never are at once, and the
    /// old one stays if there is no room.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        let length = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(length)?;
        self.buckets = buckets;
        self.buckets.resize_with(length, Bucket::default);
        Ok(())
    }

    pub fn megabytes(&self) -> usize {
        (self.buckets.len() * size_of::<Bucket>()) >> 20
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Makes the entries of earlier searches the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) & AGE_MASK;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    /// The entry for a position that stands `ply` plies from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let (_, entry) = self.bucket(key).find(key)?;
        Some(TtEntry { score: entry.score.nearer_by(-(ply as i32)), ..entry })
    }

    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let staleness = |slot: usize| {
            (self.age.wrapping_sub(bucket.tags[slot].load(Relaxed)) & AGE_MASK) as i32
        };
        let slot = match bucket.find(key) {
            Some((slot, old)) => {
                if entry.bound != Bound::Exact
                    && entry.depth + 4 <= old.depth
                    && staleness(slot) == 0
                {
                    return;
                }
                entry.best = entry.best.or(old.best);
                slot
            }
            None => {
                let depth = |slot: usize| {
                    TtEntry::unpack(bucket.data[slot].load(Relaxed)).map_or(-999, |old| old.depth)
                };
                (0..SLOTS).min_by_key(|&slot| depth(slot) - 4 * staleness(slot)).unwrap_or(0)
            }
        };
        let data = TtEntry { score: entry.score.nearer_by(ply as i32), ..entry }.pack();
        bucket.data[slot].store(data, Relaxed);
        bucket.tags[slot].store(signature(key, data) | self.age, Relaxed);
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn fullness(&self) -> usize {
        let slots = self
            .buckets
            .iter()
            .take(1000 / SLOTS)
            .flat_map(|bucket| bucket.tags.iter().zip(&bucket.data));
        slots
            .filter(|(tag, data)| {
                data.load(Relaxed) != 0 && tag.load(Relaxed) & AGE_MASK == self.age
            })
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    #[test]
    fn an_entry_comes_back_whole_with_its_mate_seen_from_the_new_ply() {
        let tt = TranspositionTable::new(1).unwrap();
        let entry = TtEntry {
            best: Some(Move::en_passant(Square::new(127), Square::new(126))),
            score: Score::mated_in(9),
            bound: Bound::Upper,
            depth: 127,
            evaluation: Some(Score(-321)),
            was_pv: true,
        };
        tt.store(0xabcd_ef01_2345_6789, 4, entry);
        assert_eq!(
            tt.probe(0xabcd_ef01_2345_6789, 6),
            Some(TtEntry { score: Score::mated_in(11), ..entry })
        );
        assert_eq!(tt.probe(0xabcd_ef01_2345_0000, 6), None);
    }
}
