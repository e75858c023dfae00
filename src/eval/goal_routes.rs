//! A race of kings: whether a king can go straight to its goal over squares that are safe.

use super::context::EvalContext;
use super::tapered::Tapered;
use crate::board::{Bitboard, Colour};

impl<B: Bitboard> EvalContext<'_, B> {
    #[inline(always)]
    pub(super) fn goal_route(&self, us: Colour) -> Tapered {
        let (position, weights, turn) = (self.position, self.weights, self.turn(us));
        let rings = &self.info.geometries[us].goal_rings;
        let Some(king) = self.king(us) else { return Tapered::ZERO };
        let Some(steps) = rings.iter().position(|ring| ring.contains(king)) else {
            return Tapered::ZERO;
        };
        let closed = self.sides[!us].all_attacks | position.by_colour(us);
        let (mut cone, mut reached) = (B::of(king), B::of(king));
        let (mut score, mut barriers) = (Tapered::ZERO, 0);
        for (step, &ring) in rings[..steps].iter().rev().enumerate() {
            let ring = B::from_region(ring);
            cone = self.with_neighbours(cone) & ring;
            reached = self.with_neighbours(reached) & ring & !closed;
            score += weights.goal_closed_square[step.min(2)] * (cone & closed).count();
            if reached.is_empty() {
                // The king is taken to get past in the end, so that later barriers count too.
                score += weights.goal_barrier[turn][step.min(3)];
                (reached, barriers) = (cone, barriers + 1);
            }
        }
        let by_steps = &weights.goal_steps[turn][barriers.min(2)];
        score + by_steps[steps.clamp(1, by_steps.len()) - 1]
    }

    #[inline(always)]
    fn with_neighbours(&self, squares: B) -> B {
        let row = squares | self.adjacent_files(squares);
        row | self.advanced(Colour::White, row, 1) | self.advanced(Colour::Black, row, 1)
    }
}
