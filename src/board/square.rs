//! A square's number. `Geometry` gives it a file and a rank.

use super::index_arrays_by;

/// One value for each square of the largest board.
pub type PerSquare<T> = [T; Square::LIMIT];

index_arrays_by!(Square, Square::LIMIT);

/// A square, numbered rank by rank from White's left-hand corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The most squares that a board may have.
    pub const LIMIT: usize = 128;

    /// The square with this number, which must be below [`Square::LIMIT`].
    #[inline(always)]
    pub const fn new(index: usize) -> Square {
        debug_assert!(index < Square::LIMIT);
        Square(index as u8)
    }

    /// The square's number.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Square::LIMIT
    }
}
