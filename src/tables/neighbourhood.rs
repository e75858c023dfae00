//! The squares around a square, for the special rules that depend on geometry and on no piece's
//! moves.

use crate::board::{Bitboard, Geometry, Square};

/// Sets for each square. All but the file leave out the square itself.
#[derive(Debug, Default)]
pub struct Neighbourhoods<B> {
    adjacent: Vec<B>,
    rank_and_file: Vec<B>,
    file: Vec<B>,
}

impl<B: Bitboard> Neighbourhoods<B> {
    pub fn new(geometry: Geometry) -> Neighbourhoods<B> {
        let by_square = |are_related: &dyn Fn(Square, Square) -> bool| {
            let related = |square| geometry.region(|other| are_related(square, other));
            geometry.squares().map(related).map(B::from_region).collect()
        };
        Neighbourhoods {
            adjacent: by_square(&|a, b| geometry.distance(a, b) == 1),
            rank_and_file: by_square(&|a, b| {
                (geometry.file(a) == geometry.file(b)) != (geometry.rank(a) == geometry.rank(b))
            }),
            file: by_square(&|a, b| geometry.file(a) == geometry.file(b)),
        }
    }

    /// The eight squares that touch `square`.
    #[inline(always)]
    pub fn adjacent(&self, square: Square) -> B {
        self.adjacent[square.index()]
    }

    /// The squares that touch one of `squares`.
    #[inline(always)]
    pub fn adjacent_to_any(&self, squares: B) -> B {
        let mut adjacent = B::EMPTY;
        for square in squares.squares() {
            adjacent |= self.adjacent(square);
        }
        adjacent
    }

    /// The squares of `square`'s file.
    #[inline(always)]
    pub fn file(&self, square: Square) -> B {
        self.file[square.index()]
    }

    /// The squares of `square`'s rank and of its file.
    #[inline(always)]
    pub fn rank_and_file(&self, square: Square) -> B {
        self.rank_and_file[square.index()]
    }
}
