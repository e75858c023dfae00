//! The safety of the king.

use super::context::EvalContext;
use super::piece_traits::{Class, TIERS};
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour};

/// Danger of this size costs as much as itself.
const DANGER_SCALE: i32 = 4096;
/// More would cost more than any attack is sure to bring.
const MAX_DANGER: i32 = 8000;

impl<B: Bitboard> EvalContext<'_, B> {
    /// Attackers help one another, so the signs of danger are summed and the sum is squared.
    #[inline(always)]
    pub fn king_safety(&self, us: Colour) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.attacks[us], &self.attacks[!us]);
        let [near, far] = self.king_zone(us).front.map(B::from_region);
        let shelter = [(ours.infantry & near).count(), (ours.infantry & far).count()];
        let (aim, open_lines) = self.enemy_aim(us);
        let danger = self.attack_on(us)
            + weights.danger_open_line * open_lines
            + weights.danger_shelter * (shelter[0] + shelter[1]);
        let cost = |danger: i32| danger.clamp(0, MAX_DANGER).pow(2) / DANGER_SCALE;
        weights.shelter[0] * shelter[0]
            + weights.shelter[1] * shelter[1]
            + weights.storm * (theirs.infantry & (near | far)).count()
            + weights.castling * self.position.castling_partners(us).count()
            - aim
            - Tapered::new(danger.split().map(cost))
    }

    /// The danger from what the enemy attacks around the king, and from the checks that it has.
    #[inline(always)]
    fn attack_on(&self, us: Colour) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.attacks[us], &self.attacks[!us]);
        let ring = B::from_region(self.king_zone(us).ring);
        let weak = ring & theirs.controlled & !ours.guarded;
        let flights = ring & !theirs.controlled & !self.position.by_colour(us);
        let mut danger = weights.danger
            + theirs.pressure
            + weights.danger_weakness * weak.count()
            + weights.danger_flight * flights.count()
            + weights.danger_guard[0] * self.material[us].count(Class::PalaceGuard)
            + weights.danger_guard[1] * self.material[us].count(Class::Guard)
            + weights.danger_force * (self.material[!us].non_pawn_material / 100);
        let mut bold_checks = B::EMPTY;
        for tier in 0..TIERS {
            let is_safe = (theirs.checks[tier] & !ours.controlled).any();
            danger += weights.danger_check[tier] * u32::from(is_safe);
            bold_checks |= theirs.checks[tier] & ours.controlled;
        }
        danger + weights.danger_bold_check * bold_checks.count().min(2)
    }

    /// What the enemy's routes to the king are worth to it, as pins and discovered checks, and
    /// how many are a hopper's that lack only a screen.
    #[inline(always)]
    fn enemy_aim(&self, us: Colour) -> (Tapered, u32) {
        let (position, king) = (self.position, self.attacks[us].king);
        let (mut worth, mut open_lines) = (Tapered::ZERO, 0);
        for from in position.potential_attackers(king, !us).squares() {
            let piece = position.occupant(from);
            let [unscreened, one, two] = self.weights.aim[self.classical.piece_eval(piece).class];
            position.tables().pieces[piece].attack_routes.visit(from, king, |route| {
                let excess = route.excess(position.occupied());
                let by_excess = [unscreened, Tapered::ZERO, one, two, Tapered::ZERO];
                worth += by_excess[(excess + 1).clamp(0, 4) as usize];
                open_lines += u32::from(excess < 0 && route.via.any());
            });
        }
        (worth, open_lines)
    }
}
