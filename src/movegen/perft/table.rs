//! Perft's hash table. An entry holds its whole position, so no collision can give a wrong count.

use std::collections::TryReserveError;
use std::sync::{Mutex, MutexGuard};

use crate::board::Bitboard;
use crate::position::{PackedPosition, Position};
use crate::variant::Variant;

/// The table is locked in this many parts, so that threads seldom wait.
const SHARDS: usize = 1024;
/// An entry is a count, a depth and a packed position. Depth 0 marks an empty one.
const COUNT_BYTES: usize = size_of::<u64>();
const DEPTH: usize = COUNT_BYTES;
const POSITION: usize = DEPTH + 1;

/// The counts made so far, in one variant.
pub struct PerftTable {
    /// Each has buckets of two entries: one depth-preferred, and one always replaced.
    shards: Vec<Mutex<Vec<u8>>>,
    buckets_per_shard: usize,
    entry_bytes: usize,
}

/// A position and a depth.
pub struct PerftKey {
    hash: u64,
    depth: u8,
    packed: PackedPosition,
}

impl PerftKey {
    pub fn new<B: Bitboard>(position: &Position<B>, depth: usize) -> PerftKey {
        let hash = position.key().wrapping_add(depth as u64);
        PerftKey { hash, depth: depth as u8, packed: position.packed() }
    }
}

impl PerftTable {
    /// An empty table of this size, for this variant.
    pub fn new(megabytes: usize, variant: &Variant) -> Result<PerftTable, TryReserveError> {
        let entry_bytes = POSITION + PackedPosition::length(variant);
        let shard_bytes = megabytes.saturating_mul((1 << 20) / SHARDS);
        let buckets_per_shard = (shard_bytes / (2 * entry_bytes)).max(1);
        // With overcommit each shard would be granted, so the whole size is tried first.
        Vec::<u8>::new().try_reserve_exact(shard_bytes.saturating_mul(SHARDS))?;
        let shard = |_| {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(buckets_per_shard * 2 * entry_bytes)?;
            bytes.resize(buckets_per_shard * 2 * entry_bytes, 0);
            Ok(Mutex::new(bytes))
        };
        let shards = (0..SHARDS).map(shard).collect::<Result<_, TryReserveError>>()?;
        Ok(PerftTable { shards, buckets_per_shard, entry_bytes })
    }

    pub(super) fn probe(&self, key: &PerftKey) -> Option<u64> {
        let (shard, start) = self.bucket(key);
        let entry = shard[start..]
            .chunks_exact(self.entry_bytes)
            .take(2)
            .find(|entry| entry[DEPTH] == key.depth && entry[POSITION..] == *key.packed.bytes())?;
        entry.first_chunk().copied().map(u64::from_le_bytes)
    }

    pub(super) fn store(&self, key: &PerftKey, count: u64) {
        let (mut shard, mut start) = self.bucket(key);
        if shard[start + DEPTH] > key.depth {
            start += self.entry_bytes;
        }
        let entry = &mut shard[start..][..self.entry_bytes];
        entry[..COUNT_BYTES].copy_from_slice(&count.to_le_bytes());
        entry[DEPTH] = key.depth;
        entry[POSITION..].copy_from_slice(key.packed.bytes());
    }

    /// The shard, and where in it the bucket starts.
    fn bucket(&self, key: &PerftKey) -> (MutexGuard<'_, Vec<u8>>, usize) {
        let shard = &self.shards[key.hash as usize % SHARDS];
        let bucket = (key.hash / SHARDS as u64) as usize % self.buckets_per_shard;
        (shard.lock().expect("no count has panicked"), bucket * 2 * self.entry_bytes)
    }
}
