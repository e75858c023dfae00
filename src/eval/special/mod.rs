//! The terms for the special rules, which only a general instantiation evaluates.

mod blast_threats;
mod drop_threats;
mod forced_captures;
mod goal_routes;

use super::context::EvalContext;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour};
use crate::game::lead_on_points;

/// A greater lead than this many half points is no surer to last.
const MAX_POINTS_LEAD: i32 = 16;

impl<B: Bitboard> EvalContext<'_, B> {
    /// White's lead in these terms. They need both sides' attack maps.
    #[inline(always)]
    pub fn special_terms(&self) -> Tapered {
        let (variant, [white, black]) = (self.position.variant(), Colour::BOTH);
        let mut lead = Tapered::ZERO;
        if variant.special.must_capture {
            lead += self.forced_captures(white) - self.forced_captures(black);
        }
        if let Some(rule) = &variant.special.explosions {
            lead += self.blast_threats(white, rule) - self.blast_threats(black, rule);
        }
        if variant.special.drops().is_some() {
            lead += self.shelter_from_drops(white) - self.shelter_from_drops(black);
        } else if variant.special.has_gating() {
            lead += self.stranded_in_hand(black) - self.stranded_in_hand(white);
        }
        if variant.endings.goal.is_some() {
            lead += self.goal_route(white) - self.goal_route(black);
        }
        if variant.endings.extinction.is_some_and(|rule| rule.of_all_pieces) {
            lead += self.few_pieces(white) - self.few_pieces(black);
        }
        if let Some(points) = lead_on_points(self.position) {
            let [ahead, each] = self.weights.points_lead;
            lead +=
                ahead * points.signum() + each * points.clamp(-MAX_POINTS_LEAD, MAX_POINTS_LEAD);
        }
        lead
    }

    #[inline(always)]
    fn few_pieces(&self, us: Colour) -> Tapered {
        let others = (self.position.by_colour(us).count() as usize).saturating_sub(1);
        self.weights.few_pieces.get(others).copied().unwrap_or_default()
    }
}
