//! Endgame scaling: turns a lead into a score, by how likely it is to win.

use super::classical::ClassicalEval;
use super::context::EvalContext;
use super::ending_terms::check_count_score;
use super::piece_traits::Class;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour};
use crate::position::Position;

/// The least scale factor, in thousandths.
const MIN_SCALE_FACTOR: i32 = 100;

impl ClassicalEval {
    /// Draw scaling: what is left of `lead` if `leader` lacks mating material, or faces a fortress.
    #[inline(always)]
    pub(super) fn scale_known_draw<B: Bitboard>(
        &self,
        position: &Position<B>,
        leader: Colour,
        lead: i32,
    ) -> Option<i32> {
        if position.has_reserves() {
            return None;
        }
        if !self.info.mating_material.can_win(position, leader) {
            return Some(0);
        }
        Some(lead / self.info.fortresses.divisor(position, leader)?)
    }
}

impl<B: Bitboard> EvalContext<'_, B> {
    /// Adds the tempo and the count of checks to White's lead, tapers it, and scales it. It is 0 if
    /// the leader cannot win.
    #[inline(always)]
    pub fn scale(&self, lead: Tapered) -> i32 {
        let [white, black] = Colour::BOTH;
        let (position, tempo) = (self.position, self.weights.tempo);
        let mut lead =
            self.classical.taper(self.material, lead + tempo * position.side_to_move().sign());
        lead += check_count_score(position);
        let leader = if lead > 0 { white } else { black };
        if let Some(scaled) = self.classical.scale_known_draw(position, leader, lead) {
            return scaled;
        }
        let scaled = (i64::from(lead) * i64::from(self.scale_factor(leader)) / 1000) as i32;
        scaled + lead.signum() * self.mop_up_bonus(leader).min(scaled.abs())
    }

    /// The scale factor: the thousandths of its lead that the leader's material can use.
    #[inline(always)]
    fn scale_factor(&self, leader: Colour) -> i32 {
        let (weights, ours, theirs) =
            (self.weights, &self.material[leader], &self.material[!leader]);
        let bares = self.position.win_conditions().by_baring;
        let is_shielded = B::IS_GENERAL && self.are_kings_shielded();
        let scale_factor = weights.scale_factor[usize::from(bares)]
            + weights.scale_shielded * u32::from(is_shielded)
            + weights.scale_pawns * ours.count(Class::Pawn).min(4)
            + weights.scale_material[0] * (ours.non_pawn_material / 100)
            + weights.scale_material[1]
                * (theirs.non_pawn_material.min(ours.non_pawn_material) / 100)
            + weights.scale_guard * (theirs.count(Class::PalaceGuard) + theirs.count(Class::Guard));
        self.classical.taper(self.material, scale_factor).clamp(MIN_SCALE_FACTOR, 1000)
    }
}
