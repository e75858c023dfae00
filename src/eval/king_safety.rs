//! King safety: pawn shelter, attacks on the king ring, safe checks and x-rays.

use super::context::EvalContext;
use super::piece_traits::{Class, TIERS};
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour, Square};

/// The penalty is the danger squared, divided by this.
const DANGER_SCALE: i32 = 4096;
/// Danger is capped here, since no attack is sure to win more than this costs.
const MAX_DANGER: i32 = 8000;

impl<B: Bitboard> EvalContext<'_, B> {
    /// Attackers reinforce one another, so the danger terms are summed and the sum is squared.
    #[inline(always)]
    pub fn king_safety(&self, us: Colour) -> Tapered {
        let Some(king) = self.king(us) else { return Tapered::ZERO };
        let (weights, ours, theirs) = (self.weights, &self.sides[us], &self.sides[!us]);
        let [near, far] = self.king_zone(us).front.map(B::from_region);
        let pawn_shelter = [(ours.pawns & near).count(), (ours.pawns & far).count()];
        let (x_ray, open_lines) = self.x_rays(us, king);
        let mut danger = self.king_danger_from_attacks(us)
            + weights.danger_open_line * open_lines
            + weights.danger_shelter * (pawn_shelter[0] + pawn_shelter[1]);
        if B::IS_GENERAL && self.position.variant().special.drops().is_some() {
            danger += self.danger_from_drops(us, king);
        }
        let cost = |danger: i32| danger.clamp(0, MAX_DANGER).pow(2) / DANGER_SCALE;
        weights.pawn_shelter[0] * pawn_shelter[0]
            + weights.pawn_shelter[1] * pawn_shelter[1]
            + weights.pawn_storm * (theirs.pawns & (near | far)).count()
            + weights.castling * self.position.castling_partners(us).count()
            - x_ray
            - Tapered::new(danger.split().map(cost))
    }

    /// The danger from what the enemy attacks around the king, and from the checks that it has.
    #[inline(always)]
    fn king_danger_from_attacks(&self, us: Colour) -> Tapered {
        let (weights, ours, theirs) = (self.weights, &self.sides[us], &self.sides[!us]);
        let ring = B::from_region(self.king_zone(us).ring);
        let weak = ring & theirs.all_attacks & !ours.non_king_attacks;
        let flights = ring & !theirs.all_attacks & !self.position.by_colour(us);
        let mut danger = weights.danger
            + theirs.king_danger
            + weights.danger_weak_square * weak.count()
            + weights.danger_flight * flights.count()
            + weights.danger_guard[0] * self.material[us].count(Class::PalaceGuard)
            + weights.danger_guard[1] * self.material[us].count(Class::Guard)
            + weights.danger_material * (self.material[!us].non_pawn_material / 100);
        let mut unsafe_checks = B::EMPTY;
        for tier in 0..TIERS {
            let is_safe = (theirs.checks[tier] & !ours.all_attacks).any();
            danger += weights.danger_check[tier] * u32::from(is_safe);
            unsafe_checks |= theirs.checks[tier] & ours.all_attacks;
        }
        danger + weights.danger_unsafe_check * unsafe_checks.count().min(2)
    }

    /// The enemy's score for its x-rays on our king (pins and discovered checks), and the number of
    /// its hoppers that need only a screen to give check.
    #[inline(always)]
    fn x_rays(&self, us: Colour, king: Square) -> (Tapered, u32) {
        let position = self.position;
        let (mut score, mut open_lines) = (Tapered::ZERO, 0);
        for from in position.snipers(us).squares() {
            let class = self.classical.piece_eval(position.occupant(from)).class;
            let [unscreened, one, two] = self.weights.x_ray[class];
            position.visit_routes(from, king, |route| {
                let excess = route.excess(position.occupied());
                let by_excess = [unscreened, Tapered::ZERO, one, two, Tapered::ZERO];
                score += by_excess[(excess + 1).clamp(0, 4) as usize];
                open_lines += u32::from(excess < 0 && route.via.any());
            });
        }
        (score, open_lines)
    }
}
