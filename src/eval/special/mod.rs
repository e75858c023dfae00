//! The terms for the special rules, which only a general instantiation evaluates.

mod blast_threats;
mod drop_threats;
mod forced_captures;

use super::context::EvalContext;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour};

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
        lead
    }
}
