//! Compulsory capture (`mustCapture`), as in Antichess.

use crate::board::Bitboard;
use crate::position::{Move, Position};

impl<B: Bitboard> Position<B> {
    /// Whether the side to move has a capture that it is bound to make. A capture from `doubtful`,
    /// or to a square that is not `sure`, needs a test.
    #[inline(always)]
    pub(in crate::position) fn must_capture(&self, doubtful: B, sure: B) -> bool {
        if !self.variant().special.must_capture {
            return false;
        }
        let (enemies, side) = (self.by_colour(!self.side), &self.tables.sides[self.side]);
        for from in self.by_colour(self.side).squares() {
            let piece = self.occupant(from);
            let tables = &self.tables.pieces[piece];
            if (tables.pseudo_targets[from.index()].capture & enemies).is_empty() {
                continue;
            }
            let mut captures = self.pseudo_legal_targets(from) & enemies;
            if tables.promotes_from.contains(from) {
                for to in (captures & side.promotion_region).squares() {
                    let promotion = |kind| Move::promoting(from, to, kind);
                    if self.promotion_choices().map(promotion).any(|mv| self.is_allowed(mv)) {
                        return true;
                    }
                }
                captures &= !side.forced_promotion;
            }
            if !doubtful.contains(from) && (captures & self.sure_targets(piece, sure)).any()
                || captures.squares().any(|to| self.is_allowed(Move::new(from, to)))
            {
                return true;
            }
        }
        self.en_passant_squares().any()
    }
}
