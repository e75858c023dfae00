//! First moves of pieces that are no pawns (XBetza's `i`), and the king's leap of Cambodian chess
//! (`cambodianMoves`).

use crate::board::{Bitboard, Kind, Square};
use crate::position::{Changes, Move, Position};
use crate::variant::KingLeap;

impl<B: Bitboard> Position<B> {
    /// Where the piece on `from` can go by a first move.
    #[inline(always)]
    pub(super) fn first_move_targets(&self, from: Square) -> B {
        let piece = self.occupant(from);
        let is_barred = || {
            self.variant().special.king_leap.is_some()
                && piece.kind() == Kind::KING
                && self.checkers(piece.colour()).any()
        };
        if !self.extra().unmoved.contains(from) || is_barred() {
            return B::EMPTY;
        }
        self.first_move_reach(from) & !self.occupied()
    }

    /// Where the open routes of those moves end, whether or not the piece still has them.
    #[inline(always)]
    pub(super) fn first_move_reach(&self, from: Square) -> B {
        let moves = &self.tables.pieces[self.occupant(from)].first_moves;
        moves.targets(&self.tables.magic_table, from, self.occupied()).quiet
    }

    /// The pieces that keep their first move, now that `mv` has been made.
    pub(super) fn unmoved_after(&self, mv: Move, changes: &Changes) -> B {
        let (piece, to) = changes.arrival;
        let touched = B::of(mv.from()) | B::of(mv.to()) | B::of(to);
        let mut unmoved = self.extra().unmoved & self.occupied() & !touched;
        let is_rook = |rule: &KingLeap| rule.rooks.contains(changes.departure.0.kind());
        if self.variant().special.king_leap.as_ref().is_some_and(is_rook) {
            let king = self.king_if_any(!piece.colour()).map_or(B::EMPTY, B::of);
            unmoved &= !(king & self.tables.neighbourhoods.rank_and_file(to));
        }
        unmoved
    }
}
