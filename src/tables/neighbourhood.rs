//! The squares around a square, for the rules that depend on geometry and on no piece's moves.

use crate::board::{Bitboard, Geometry, Square};

/// Sets that leave out the square itself.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood<B> {
    /// The eight squares that touch it.
    pub adjacent: B,
    /// The squares of its rank and of its file.
    pub rank_and_file: B,
}

impl<B: Bitboard> Neighbourhood<B> {
    pub fn of(geometry: Geometry, square: Square) -> Neighbourhood<B> {
        let is_aligned = |other| {
            (geometry.file(other) == geometry.file(square))
                != (geometry.rank(other) == geometry.rank(square))
        };
        Neighbourhood {
            adjacent: B::from_region(
                geometry.region(|other| geometry.distance(square, other) == 1),
            ),
            rank_and_file: B::from_region(geometry.region(is_aligned)),
        }
    }
}
