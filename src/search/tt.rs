//! The transposition table (TT), which all threads share without locks.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::MmapMut;
use zerocopy::{FromBytes, IntoBytes, KnownLayout};

use crate::cpu;
use crate::eval::Score;
use crate::position::Move;

/// Whether a score is exact, or only a bound on the true score.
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
    /// After a key collision it may be illegal, so check it before making it.
    pub best_move: Option<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The uncorrected static evaluation. There is none in check, or if it was lazy.
    pub raw_eval: Option<Score>,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    /// Whether the score is good for a TT cutoff in this window.
    pub fn cuts_off(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }

    /// From the low bits up: the score, the evaluation, the move, the depth, the bound, `tt_pv`.
    fn pack(self) -> u64 {
        let rest =
            u32::from(self.tt_pv) << 9 | (self.bound as u32) << 7 | self.depth.clamp(0, 127) as u32;
        let high = rest << Move::WIDTH | self.best_move.map_or(0, Move::bits);
        u64::from(high) << 32
            | u64::from(self.raw_eval.unwrap_or(Score::INFINITE).0 as u16) << 16
            | u64::from(self.score.0 as u16)
    }

    #[inline(always)]
    fn unpack(data: u64) -> Option<TtEntry> {
        let high = (data >> 32) as u32;
        let rest = high >> Move::WIDTH;
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        let raw_eval = Score(((data >> 16) as i16).into());
        Some(TtEntry {
            bound: bounds[rest as usize >> 7 & 3]?,
            best_move: Move::from_bits(high % (1 << Move::WIDTH)),
            score: Score((data as i16).into()),
            raw_eval: (raw_eval != Score::INFINITE).then_some(raw_eval),
            depth: rest as i32 & 127,
            tt_pv: rest >> 9 != 0,
        })
    }
}

const BUCKET_SIZE: usize = 5;
/// The low bits of a tag hold the generation: a count of searches, by which entries age.
const GENERATION_MASK: u32 = 31;

/// One cache line. A tag holds a checksum of the key and the data, so an entry that two threads
/// wrote at once is not found.
#[derive(FromBytes, IntoBytes, KnownLayout)]
#[repr(C, align(64))]
struct Bucket {
    data: [AtomicU64; BUCKET_SIZE],
    tags: [AtomicU32; BUCKET_SIZE],
    padding: u32,
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, TtEntry)> {
        (0..BUCKET_SIZE).find_map(|slot| {
            let data = self.data[slot].load(Relaxed);
            let matches = self.tags[slot].load(Relaxed) & !GENERATION_MASK == checksum(key, data);
            if matches { Some((slot, TtEntry::unpack(data)?)) } else { None }
        })
    }
}

#[inline(always)]
fn checksum(key: u64, data: u64) -> u32 {
    (key ^ data ^ data >> 27) as u32 & !GENERATION_MASK
}

/// The table's memory, which lasts from one search to the next.
pub struct TtMemory {
    bytes: MmapMut,
    generation: u32,
}

impl TtMemory {
    pub fn new(megabytes: usize) -> io::Result<TtMemory> {
        let mut memory = TtMemory { bytes: map(megabytes)?, generation: 0 };
        memory.clear();
        Ok(memory)
    }

    /// The new table is reserved first, so that the old one stays if there is no room. Its pages
    /// are touched only after the old one is freed, so the two are never in memory at once.
    pub fn resize(&mut self, megabytes: usize) -> io::Result<()> {
        self.bytes = map(megabytes)?;
        self.clear();
        Ok(())
    }

    pub fn megabytes(&self) -> usize {
        self.bytes.len() >> 20
    }

    pub fn clear(&mut self) {
        self.bytes.fill(0);
        self.generation = 0;
    }

    /// The table for a new search, in which the entries of earlier ones are replaced first.
    pub fn new_search(&mut self) -> TranspositionTable<'_> {
        self.generation = (self.generation + 1) & GENERATION_MASK;
        let buckets = <[Bucket]>::mut_from_bytes(&mut self.bytes).expect("a page is whole buckets");
        TranspositionTable { buckets, generation: self.generation }
    }
}

fn map(megabytes: usize) -> io::Result<MmapMut> {
    let bytes = MmapMut::map_anon(megabytes.max(1).saturating_mul(1 << 20))?;
    // With small pages nearly every probe misses the TLB. The table works with either size.
    #[cfg(target_os = "linux")]
    if let Err(error) = bytes.advise(memmap2::Advice::HugePage) {
        log::info!("the hash table has no huge pages: {error}");
    }
    Ok(bytes)
}

/// Remembers positions across the branches of a search, and from one search to the next.
#[derive(Clone, Copy)]
pub struct TranspositionTable<'a> {
    buckets: &'a [Bucket],
    generation: u32,
}

impl TranspositionTable<'_> {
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
        Some(TtEntry { score: Score::from_tt(entry.score, ply), ..entry })
    }

    pub fn store(&self, key: u64, ply: usize, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let age = |slot: usize| {
            (self.generation.wrapping_sub(bucket.tags[slot].load(Relaxed)) & GENERATION_MASK) as i32
        };
        let slot = match bucket.find(key) {
            Some((slot, old)) => {
                // A much deeper entry from this search is worth more than a new bound.
                if entry.bound != Bound::Exact && entry.depth + 4 <= old.depth && age(slot) == 0 {
                    return;
                }
                entry.best_move = entry.best_move.or(old.best_move);
                slot
            }
            None => {
                let depth = |slot: usize| {
                    TtEntry::unpack(bucket.data[slot].load(Relaxed)).map_or(-999, |old| old.depth)
                };
                (0..BUCKET_SIZE).min_by_key(|&slot| depth(slot) - 4 * age(slot)).unwrap_or(0)
            }
        };
        let data = TtEntry { score: entry.score.to_tt(ply), ..entry }.pack();
        bucket.data[slot].store(data, Relaxed);
        bucket.tags[slot].store(checksum(key, data) | self.generation, Relaxed);
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn hashfull(&self) -> usize {
        let is_current = |(tag, data): &(&AtomicU32, &AtomicU64)| {
            data.load(Relaxed) != 0 && tag.load(Relaxed) & GENERATION_MASK == self.generation
        };
        let sample = self.buckets.iter().take(1000 / BUCKET_SIZE);
        sample.flat_map(|bucket| bucket.tags.iter().zip(&bucket.data)).filter(is_current).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    #[test]
    fn an_entry_comes_back_whole_with_its_mate_seen_from_the_new_ply() {
        let mut memory = TtMemory::new(1).unwrap();
        let table = memory.new_search();
        let entry = TtEntry {
            best_move: Some(Move::en_passant(Square::new(127), Square::new(126))),
            score: Score::mated_in(9),
            bound: Bound::Upper,
            depth: 127,
            raw_eval: Some(Score(-321)),
            tt_pv: true,
        };
        table.store(0xabcd_ef01_2345_6789, 4, entry);
        assert_eq!(
            table.probe(0xabcd_ef01_2345_6789, 6),
            Some(TtEntry { score: Score::mated_in(11), ..entry })
        );
        assert_eq!(table.probe(0xabcd_ef01_2345_0000, 6), None);
    }
}
