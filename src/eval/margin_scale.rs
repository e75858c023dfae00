//! Scales margins in centipawns, which are written for chess, to a variant's piece values.

/// The mean value of the attacking pieces in a variant whose margins need no scaling.
const REFERENCE_VALUE: i32 = 480;

/// A factor, in 256ths.
#[derive(Clone, Copy, Debug)]
pub struct MarginScale(i32);

impl MarginScale {
    /// The scale for a start position whose attacking pieces, pawns aside, have these values.
    pub(super) fn new(values: &[i32]) -> MarginScale {
        let mean = values.iter().map(|value| value.abs()).sum::<i32>() / values.len().max(1) as i32;
        // Pawns are worth much the same in every variant, so only half of a margin is scaled.
        MarginScale((128 + 128 * mean / REFERENCE_VALUE).min(1024))
    }

    /// The margin that does in this variant what `centipawns` does in chess.
    #[inline(always)]
    pub fn scale(self, centipawns: i32) -> i32 {
        (centipawns * self.0) >> 8
    }
}
