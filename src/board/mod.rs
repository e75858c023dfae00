//! The small types that every other layer uses: squares, pieces and bitboards.

mod bitboard;
mod extra;
mod general;
mod geometry;
mod operators;
mod piece;
mod square;
mod wide;

pub use bitboard::{Bitboard, Region};
pub use extra::ExtraStorage;
pub use general::General;
pub use geometry::{Geometry, Offset};
pub use piece::{Colour, Kind, KindSet, PerColour, PerKind, PerPiece, Piece};
pub use square::{PerSquare, Square};
pub use wide::WideBitboard;

/// Lets a small type index an array of its own length. Each `index` masks its value to that
/// length, so the compiler drops the bounds check.
macro_rules! index_arrays_by {
    ($key:ty, $length:expr) => {
        impl<T> std::ops::Index<$key> for [T; $length] {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $key) -> &T {
                &self[key.index()]
            }
        }

        impl<T> std::ops::IndexMut<$key> for [T; $length] {
            #[inline(always)]
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key.index()]
            }
        }
    };
}
pub(crate) use index_arrays_by;
