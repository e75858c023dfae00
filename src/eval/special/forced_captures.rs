//! Compulsory capture: the captures that a side is bound to make, and those that it can force.

use crate::board::{Bitboard, Colour};
use crate::eval::context::EvalContext;
use crate::eval::tapered::Tapered;

impl<B: Bitboard> EvalContext<'_, B> {
    #[inline(always)]
    pub(super) fn forced_captures(&self, us: Colour) -> Tapered {
        let (position, weights, turn) = (self.position, self.weights, self.turn(us));
        let (occupied, guarded) = (position.occupied(), self.sides[!us].all_attacks);
        let (mut moves, mut once, mut twice) = (B::EMPTY, B::EMPTY, B::EMPTY);
        let (mut without_attack, mut waiting) = (B::EMPTY, 0);
        for (piece, from) in position.placed_on(position.by_colour(us)) {
            let targets = position.tables().targets(piece, from, occupied);
            let quiet = targets.quiet & !occupied;
            twice |= once & targets.capture;
            once |= targets.capture;
            moves |= quiet;
            without_attack |= quiet & !targets.capture;
            waiting += u32::from((quiet & !guarded).any());
        }
        let victims = once & position.by_colour(!us);
        let offers = moves & guarded;
        // A piece that moves to a square no longer attacks it, so its own attack does not count.
        let gifts = offers & !twice & !(without_attack & once);
        let by_count = |table: &[Tapered; 5], count: u32| table[count.min(4) as usize];
        by_count(&weights.offers[turn], offers.count())
            + by_count(&weights.gifts[turn], gifts.count())
            + by_count(&weights.waiting_moves[turn], waiting)
            + weights.forced_capture[0] * u32::from(victims.any())
            + weights.forced_capture[1] * u32::from((victims & guarded).any())
            + weights.forced_capture[2] * u32::from(victims.without_lsb().any())
    }
}
