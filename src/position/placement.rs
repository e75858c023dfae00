//! Where the pieces stand.

use super::moves::{Changes, PlacedPiece};
use crate::board::{Bitboard, PerColour, PerKind, PerSquare, Piece, Square};

/// The pieces on the board, as bitboards and as a mailbox.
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
    pub fn put(&mut self, (piece, square): PlacedPiece) {
        debug_assert_eq!(self.by_square[square], None);
        self.toggle(piece, B::of(square));
        self.by_square[square] = Some(piece);
    }

    #[inline(always)]
    pub fn remove(&mut self, (piece, square): PlacedPiece) {
        debug_assert_eq!(self.by_square[square], Some(piece));
        self.toggle(piece, B::of(square));
        self.by_square[square] = None;
    }

    #[inline(always)]
    pub fn apply(&mut self, changes: &Changes) {
        if let Some(removed) = changes.removed {
            self.remove(removed);
        }
        self.move_piece(changes.departure, changes.arrival);
        if let Some(added) = changes.added {
            self.put(added);
        }
    }

    /// Applies the same changes backwards.
    #[inline(always)]
    pub fn revert(&mut self, changes: &Changes) {
        let Changes { departure: arrival, arrival: departure, removed: added, added: removed } =
            *changes;
        self.apply(&Changes { departure, arrival, removed, added });
    }

    /// Moves a piece, which may promote. In castling it may end where it began.
    #[inline(always)]
    fn move_piece(&mut self, (before, from): PlacedPiece, (after, to): PlacedPiece) {
        if before == after {
            self.toggle(before, B::of(from) ^ B::of(to));
            self.by_square[from] = None;
            self.by_square[to] = Some(after);
        } else {
            self.remove((before, from));
            self.put((after, to));
        }
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: B) {
        self.by_kind[piece.kind()] ^= squares;
        self.by_colour[piece.colour()] ^= squares;
    }
}
