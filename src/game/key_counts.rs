//! A filter of the positions that a game has had. Where captures go to the hand no move is
//! irreversible, and without it each node would compare its key with the whole game's.

const SLOTS: usize = 1 << 12;

/// How many earlier positions have each value of a key's low bits. The default is empty, for a game
/// that needs no filter.
#[derive(Clone, Debug, Default)]
pub struct KeyCounts(Vec<u32>);

impl KeyCounts {
    pub fn new() -> KeyCounts {
        KeyCounts(vec![0; SLOTS])
    }

    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    pub fn add(&mut self, key: u64, change: i32) {
        let count = &mut self.0[key as usize % SLOTS];
        *count = count.wrapping_add_signed(change);
    }

    /// Whether a position with this key may have been added.
    #[inline(always)]
    pub fn may_contain(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS] > 0
    }
}
