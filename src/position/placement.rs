//! Where the pieces stand.

use super::moves::Placed;
use crate::board::{Bitboard, PerColour, PerKind, PerSquare, Piece, Square};

/// The pieces on the board, both as sets and by square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement<B> {
    pub by_kind: PerKind<B>,
    pub by_colour: PerColour<B>,
    pub by_square: PerSquare<Option<Piece>>,
}

impl<B: Bitboard> Placement<B> {
    pub fn empty() -> Placement<B> {
        Placement {
            by_kind: [B::EMPTY; _],
            by_colour: [B::EMPTY; _],
            by_square: [None; Square::LIMIT],
        }
    }

    #[inline(always)]
    pub fn put(&mut self, (piece, square): Placed) {
        debug_assert_eq!(self.by_square[square], None);
        self.toggle(piece, square);
        self.by_square[square] = Some(piece);
    }

    #[inline(always)]
    pub fn remove(&mut self, (piece, square): Placed) {
        debug_assert_eq!(self.by_square[square], Some(piece));
        self.toggle(piece, square);
        self.by_square[square] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind()] ^= B::of(square);
        self.by_colour[piece.colour()] ^= B::of(square);
    }
}
