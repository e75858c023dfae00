//! What the special rules remember from move to move.

use crate::board::PerColour;

/// With more plies than this left to count, no search sees the end of the count.
const COUNT_HORIZON: u32 = 64;

/// The state of all special rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExtraState<B> {
    /// The pieces that still have their first move.
    pub unmoved: B,
    pub count: Option<Count>,
    /// How many of the latest moves were passes.
    pub passes: u8,
    /// Whether each side's current series of checks includes a shak.
    pub has_shak: PerColour<bool>,
    /// Whether the last move was a castling that wins.
    pub has_castled_to_win: bool,
}

/// A count under a counting rule, in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The game is drawn when `plies` exceeds this.
    pub limit: u16,
    /// How far the count has gone. It need not start from 0.
    pub plies: u16,
}

impl Count {
    /// The plies until the draw.
    #[inline(always)]
    pub fn plies_left(self) -> u32 {
        (u32::from(self.limit) + 1).saturating_sub(self.plies.into())
    }
}

impl<B> ExtraState<B> {
    /// The state that decides which moves are legal, beyond `unmoved`.
    pub fn ending_flags(&self) -> u8 {
        self.passes << 1 | u8::from(self.has_castled_to_win)
    }

    /// A hash of the state that affects a score, but not whether a position is a repetition.
    #[inline(always)]
    pub fn tt_hash(&self) -> u64 {
        let count = self.count.map_or(0, |count| 1 + count.plies_left().min(COUNT_HORIZON));
        let [white, black] = self.has_shak.map(u64::from);
        let bits = u64::from(count) << 8 | u64::from(self.passes) << 2 | white << 1 | black;
        bits.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
