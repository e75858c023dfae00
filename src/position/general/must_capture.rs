//! Compulsory capture (`mustCapture`), as in Antichess.

use crate::board::{Bitboard, Square};
use crate::position::doubts::Doubts;
use crate::position::{Move, Position};

impl<B: Bitboard> Position<B> {
    /// Whether the side to move has a capture that it is bound to make.
    #[inline(always)]
    pub(in crate::position) fn must_capture(&self, doubts: &Doubts<B>) -> bool {
        if !self.variant().special.must_capture {
            return false;
        }
        let (own, side) = (self.by_colour(self.side), &self.tables.sides[self.side]);
        let others = side.promotes_from | self.irregular_pieces() | self.flipping_pieces();
        let free = own & !(doubts.from | others);
        let victims = self.capture_targets(free) & self.by_colour(!self.side);
        if (victims & !doubts.to).any() && self.king_not_to_check().is_none() {
            return true;
        }
        let untried = if victims.any() { own } else { own & !free };
        // An en passant square is set only where the capture is legal.
        self.en_passant_squares().any() || untried.squares().any(|from| self.can_capture(from))
    }

    /// The squares on which one of `pieces`, of the side to move, could capture. No king is
    /// counted.
    #[inline(always)]
    fn capture_targets(&self, pieces: B) -> B {
        let (side, occupied) = (&self.tables.sides[self.side], self.occupied());
        let mut all = B::EMPTY;
        for shifts in &side.setwise {
            all |= shifts.capture_targets(pieces & self.by_kind(shifts.piece.kind()), occupied);
        }
        for (piece, moves) in &side.piecewise {
            moves.for_each(
                &self.tables.magic_table,
                pieces & self.by_kind(piece.kind()),
                occupied,
                #[inline(always)]
                |_, targets| all |= targets.capture,
            );
        }
        all
    }

    /// Whether the piece on `from` has a legal capture, en passant aside.
    #[inline(never)]
    fn can_capture(&self, from: Square) -> bool {
        let side = &self.tables.sides[self.side];
        let mut captures = self.pseudo_legal_targets(from) & self.by_colour(!self.side);
        let flips = self.flips(from, captures);
        for kind in flips.kinds.into_iter().flatten() {
            if flips.flipping.squares().any(|to| self.is_allowed(Move::flipping(from, to, kind))) {
                return true;
            }
        }
        if self.tables.pieces[self.occupant(from)].promotes_from.contains(from) {
            for to in (captures & side.promotion_region).squares() {
                let promotion = |kind| Move::promoting(from, to, kind);
                if self.promotion_choices().map(promotion).any(|mv| self.is_allowed(mv)) {
                    return true;
                }
            }
            captures &= !side.forced_promotion;
        }
        (captures & flips.plain).squares().any(|to| self.is_allowed(Move::new(from, to)))
    }
}
