//! Gating (`seirawanGating`): when a piece first leaves the back rank, one from the hand may take
//! its place. The gates are kept as the pieces that have not moved.

use super::preview::Preview;
use crate::board::{Bitboard, Colour, Kind, Square};
use crate::position::{Move, Position};

impl<B: Bitboard> Position<B> {
    /// The pieces of `colour` behind which another may still enter.
    #[inline(always)]
    pub fn gates(&self, colour: Colour) -> B {
        let unmoved = self.extra().unmoved;
        let has_gates = unmoved.any() && self.variant().special.has_gating();
        if has_gates { unmoved & self.by_colour(colour) } else { B::EMPTY }
    }

    /// Calls `visit` with each legal way to add gating on `gate` to `mv`, a legal plain move or
    /// castling that leaves it.
    pub fn visit_gatings(&self, mv: Move, gate: Square, mut visit: impl FnMut(Move)) {
        if !self.gates(self.side).contains(gate) || Preview::new(self, mv).refills(gate) {
            return;
        }
        for kind in self.kinds_in_hand(self.side) {
            let gating = mv.with_gating(kind, gate);
            // The new piece might screen a hopper, or be royal.
            if kind != Kind::KING
                && self.entry_squares(kind).contains(gate)
                && self.is_allowed(gating)
            {
                visit(gating);
            }
        }
    }

    /// `unmoved`, less the gates of a side that has nothing left to bring in and never will have.
    #[inline(always)]
    pub(in crate::position) fn without_idle_gates(&self, mut unmoved: B) -> B {
        let rules = &self.variant().special;
        for colour in Colour::BOTH {
            if rules.has_gating() && !rules.captures_to_hand() && self.hand_size(colour) == 0 {
                unmoved &= !self.by_colour(colour);
            }
        }
        unmoved
    }
}

impl<B: Bitboard> Preview<'_, B> {
    /// Whether the king or its partner lands on `square`.
    fn refills(&self, square: Square) -> bool {
        self.changes.arrival.1 == square || self.changes.added.is_some_and(|(_, at)| at == square)
    }
}
