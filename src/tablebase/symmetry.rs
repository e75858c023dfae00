//! The reflections and rotations of a board.

use crate::board::{Bitboard, Geometry, PerSquare, Region, Square};

/// One reflection or rotation: the files may be reversed, then the ranks, and then the two swapped.
#[derive(Clone, Debug)]
pub struct BoardSymmetry {
    /// A bit for each of those three steps.
    pub number: usize,
    images: PerSquare<Square>,
}

impl BoardSymmetry {
    /// The symmetries of the board, in the order of their numbers, so the identity comes first.
    pub fn all(geometry: Geometry) -> Vec<BoardSymmetry> {
        let (files, ranks) = (geometry.files(), geometry.ranks());
        let with_number = |number: usize| {
            let mut images = [Square::default(); Square::LIMIT];
            for square in geometry.squares() {
                let (file, rank) = (geometry.file(square), geometry.rank(square));
                let file = if number & 1 == 0 { file } else { files - 1 - file };
                let rank = if number & 2 == 0 { rank } else { ranks - 1 - rank };
                images[square] =
                    if number & 4 == 0 { geometry.at(file, rank) } else { geometry.at(rank, file) };
            }
            BoardSymmetry { number, images }
        };
        (0..if files == ranks { 8 } else { 4 }).map(with_number).collect()
    }

    /// Whether `other` undoes it. Only the two quarter turns do not undo themselves.
    #[inline(always)]
    pub fn is_inverse_of(&self, other: &BoardSymmetry) -> bool {
        other.number == [0, 1, 2, 3, 4, 6, 5, 7][self.number]
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> Square {
        self.images[square]
    }

    /// The square that it takes to `image`.
    pub fn preimage(&self, image: Square) -> Square {
        let at = self.images.iter().position(|&square| square == image);
        Square::new(at.expect("the square is on the board"))
    }

    pub fn region(&self, region: Region) -> Region {
        Region::from_squares(region.squares().map(|square| self.square(square)))
    }
}
