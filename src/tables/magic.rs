//! Finds magic numbers: multipliers that hash each subset of a mask to its own small index.
//!
//! Multiplying by one square's bit shifts the magic, so that the index shows one window of its
//! bits, and a lower square shows a higher window. So the squares are added from the highest down,
//! each choosing only bits that no earlier square's window holds. This takes microseconds, where
//! trying random magics takes milliseconds.

use crate::board::{Bitboard, Region};

/// A perfect hash of the subsets of a mask.
#[derive(Clone, Copy, Debug)]
pub struct Magic {
    /// One factor for each 64-bit word.
    pub factor: Region,
    /// The width of the index.
    pub bits: u32,
}

/// The widest index that is worth its memory.
const MAX_INDEX_BITS: u32 = 18;
/// How often to backtrack before trying an index one bit wider.
const MAX_BACKTRACKS: u32 = 200;

/// The magic with the narrowest index that a short search finds for `mask`.
///
/// There may be none if the mask has many squares at the top of both words, where windows are
/// short.
pub fn find(mask: Region) -> Option<Magic> {
    let mut squares: Vec<u32> = mask.squares().map(|square| square.index() as u32).collect();
    // The low word goes first: it more often has squares at its top, where there are few choices.
    squares.sort_by_key(|&square| (square / 64, std::cmp::Reverse(square)));
    (mask.count().max(1)..=MAX_INDEX_BITS).find_map(|bits| {
        let mut search = MagicSearch {
            bits,
            products: vec![0],
            seen: vec![0; 1 << bits],
            stamp: 0,
            backtracks_left: MAX_BACKTRACKS,
        };
        Some(Magic { factor: search.extend(&squares, None, 0)?, bits })
    })
}

struct MagicSearch {
    bits: u32,
    /// The product of each subset of the squares added so far.
    products: Vec<u64>,
    /// For each index, the last `stamp` under which it was taken.
    seen: Vec<u32>,
    stamp: u32,
    backtracks_left: u32,
}

impl MagicSearch {
    fn extend(&mut self, squares: &[u32], previous: Option<u32>, factor: Region) -> Option<Region> {
        let [square, rest @ ..] = squares else { return Some(factor) };
        let (word_start, bit) = (square & 64, square % 64);
        let window = (64 - bit).saturating_sub(self.bits)..64 - bit;
        let settled =
            previous.filter(|above| above & 64 == word_start).map_or(0, |above| 64 - above % 64);
        let new_bits = (window.start.max(settled)..window.end).map(|at| 1 << (word_start + at));

        let subsets = self.products.len();
        for candidate in std::iter::once(0).chain(new_bits).map(|new: Region| factor | new) {
            let term = ((candidate >> word_start) as u64) << bit;
            if self.try_add_square(term) {
                if let Some(found) = self.extend(rest, Some(*square), candidate) {
                    return Some(found);
                }
                self.products.truncate(subsets);
                self.backtracks_left = self.backtracks_left.checked_sub(1)?;
            }
        }
        None
    }

    /// Adds a square that contributes `term`, unless two subsets would then share an index.
    fn try_add_square(&mut self, term: u64) -> bool {
        self.stamp += 1;
        let distinct = self.products.iter().all(|&product| {
            [product, product.wrapping_add(term)].into_iter().all(|product| {
                let seen = &mut self.seen[(product >> (64 - self.bits)) as usize];
                std::mem::replace(seen, self.stamp) != self.stamp
            })
        });
        if distinct {
            let subsets = self.products.len();
            self.products.extend_from_within(..);
            self.products[subsets..]
                .iter_mut()
                .for_each(|product| *product = product.wrapping_add(term));
        }
        distinct
    }
}

/// Every subset of `mask`, the empty one first.
pub fn subsets(mask: Region) -> impl Iterator<Item = Region> {
    std::iter::successors(Some(0), move |&subset: &Region| {
        (subset != mask).then(|| subset.wrapping_sub(mask) & mask)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_top_squares_of_both_words_cannot_be_told_apart() {
        assert!(find(1 << 63 | 1 << 127).is_none());
    }

    #[test]
    fn scattered_and_clustered_masks_hash_without_collisions() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let span = [16, 40, 112][round % 3];
            let start = random.u32(0..=112 - span);
            let mask = (0..round % 10).fold(0, |mask, _| mask | 1 << (start + random.u32(0..span)));
            let Magic { factor, bits } = find(mask).unwrap();
            let indices: HashSet<u64> =
                subsets(mask).map(|subset| subset.fold_multiply(factor) >> (64 - bits)).collect();
            assert_eq!(indices.len(), 1 << mask.count(), "{mask:#x}");
        }
    }
}
