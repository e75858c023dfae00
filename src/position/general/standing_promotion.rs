//! Sittuyin's promotion (`sittuyinPromotion`), which is a move of its own. The pawn stays, or goes
//! to an empty square as its new kind would. It may then attack no piece, and uncover no check.

use crate::board::{Bitboard, Piece};
use crate::position::{Move, Position};
use crate::variant::StandingPromotion;

impl<B: Bitboard> Position<B> {
    /// Calls `visit` with each legal promotion of the side to move.
    #[inline(never)]
    pub fn visit_standing_promotions(&self, rule: &StandingPromotion, visit: &mut dyn FnMut(Move)) {
        let (us, occupied) = (self.side, self.occupied());
        let mut pawns = self.by_kinds(self.variant().promotion[us].pawns) & self.by_colour(us);
        if pawns.count() > 1 {
            pawns &= B::from_region(rule.region[us]);
        }
        for from in pawns.squares() {
            for kind in self.promotion_choices() {
                let attacks = |square, occupied| {
                    self.tables.targets(Piece::new(us, kind), square, occupied).capture
                };
                for to in (attacks(from, occupied) & !occupied | B::of(from)).squares() {
                    let mv = Move::promoting(from, to, kind);
                    let victims = attacks(to, occupied ^ B::of(from)) & self.by_colour(!us);
                    if victims.is_empty() && self.is_allowed(mv) && !self.gives_check(mv) {
                        visit(mv);
                    }
                }
            }
        }
    }
}
