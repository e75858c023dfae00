//! The hidden layer before activation, and the arithmetic that updates it.

use super::network::{Block, LANES, MAX_BLOCKS};
use crate::board::{Colour, PerColour};
use crate::cpu::dispatch_simd;

/// One feature's weights, from each side's perspective.
pub(super) type FeatureRows<'a> = PerColour<&'a [Block]>;

/// The sum of the weights of a position's features.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulator {
    /// From each side's perspective. The blocks beyond the network's width are not used.
    pub(super) neurons: PerColour<[Block; MAX_BLOCKS]>,
    /// The sum of the PSQT values, for White.
    pub(super) psqt: i32,
}

impl Default for Accumulator {
    fn default() -> Accumulator {
        Accumulator { neurons: [[Block([0; LANES]); _]; _], psqt: 0 }
    }
}

impl Accumulator {
    /// Copies `before`, as far as a network of this many `blocks` uses it.
    #[inline(always)]
    pub(super) fn copy(&mut self, before: &Accumulator, blocks: usize) {
        self.psqt = before.psqt;
        for (new, old) in self.neurons.iter_mut().zip(&before.neurons) {
            new[..blocks].copy_from_slice(&old[..blocks]);
        }
    }

    /// Sets the neurons to those of `before`, with one feature added and `N` removed. In one pass,
    /// each neuron is loaded and stored only once.
    #[inline(always)]
    pub(super) fn exchange<const N: usize>(
        &mut self,
        before: &Accumulator,
        added: FeatureRows,
        removed: [FeatureRows; N],
    ) {
        dispatch_simd!(for side in Colour::BOTH {
            let (old, new) = (&before.neurons[side], &mut self.neurons[side]);
            for (block, (new, row)) in new.iter_mut().zip(added[side]).enumerate() {
                let mut sum = old[block].plus(row, 1);
                for rows in &removed {
                    sum = sum.plus(&rows[side][block], -1);
                }
                *new = sum;
            }
        });
    }

    /// Adds a feature to the neurons, or with a `SIGN` of -1 removes it.
    #[inline(always)]
    pub(super) fn add<const SIGN: i16>(&mut self, rows: FeatureRows) {
        dispatch_simd!(for side in Colour::BOTH {
            for (sum, row) in self.neurons[side].iter_mut().zip(rows[side]) {
                *sum = sum.plus(row, SIGN);
            }
        });
    }
}

impl Block {
    /// Sums wrap, so that the order of adding and removing features makes no difference.
    #[inline(always)]
    fn plus(mut self, row: &Block, sign: i16) -> Block {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(row.0[lane].wrapping_mul(sign));
        }
        self
    }
}
