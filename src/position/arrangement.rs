//! Arrangements: positions that are no more than pieces on squares and a side to move.

use std::sync::Arc;

use super::{Holdings, PlacedPiece, Placement, Position, State};
use crate::board::{Bitboard, Colour, Kind, Piece};
use crate::tables::Tables;

impl<B: Bitboard> Position<B> {
    /// An empty board, which is of use only once it has been [arranged](Self::arrange).
    pub fn empty(tables: Arc<Tables<B>>) -> Position<B> {
        Position {
            tables,
            placement: Placement::empty(),
            side: Colour::White,
            state: State::default(),
            holdings: Holdings::EMPTY,
            earlier_holdings: Vec::new(),
        }
    }

    /// Replaces the pieces of an arrangement with these, each on a square of its own, and gives
    /// White the move. Nothing is validated, so that millions can be tried in a second.
    #[inline(always)]
    pub fn arrange(&mut self, pieces: impl Iterator<Item = PlacedPiece>) {
        for square in self.occupied().squares() {
            self.placement.remove((self.occupant(square), square));
        }
        (self.state, self.side) = (State::default(), Colour::White);
        for placed in pieces {
            self.put(placed);
        }
        for colour in Colour::BOTH {
            let king = self.pieces(Piece::new(colour, Kind::KING));
            if king.any() {
                self.find_snipers(colour, king.lsb());
            }
        }
    }

    /// Sets the side to move of an arrangement.
    #[inline(always)]
    pub fn set_side_to_move(&mut self, side: Colour) {
        if side != self.side {
            self.side = side;
            self.state.key ^= self.tables.zobrist.black_to_move;
        }
    }

    /// Whether a side may yet castle, make a piece's first move, or bring one from its hand.
    #[inline(always)]
    pub fn has_lasting_rights(&self) -> bool {
        (self.state.castling_rights | self.extra().unmoved).any()
            || self.has_holdings() && self.hands().next().is_some()
    }
}
