//! Explosions: what a side threatens to blow up, and the pieces that endanger their own king.

use crate::board::{Bitboard, Colour};
use crate::eval::context::EvalContext;
use crate::eval::piece_traits::TIERS;
use crate::eval::tapered::Tapered;
use crate::variant::Explosions;

/// The rough value of a typical piece of each tier, which its capture costs.
const CAPTURER_VALUES: [i32; TIERS] = [100, 320, 500, 850];

impl<B: Bitboard> EvalContext<'_, B> {
    #[inline(always)]
    pub(super) fn blast_threats(&self, us: Colour, rule: &Explosions) -> Tapered {
        let (position, weights, turn) = (self.position, self.weights, self.turn(us));
        let neighbourhoods = &position.tables().neighbourhoods;
        let around = |square| neighbourhoods.adjacent(square);
        let [near_ours, near_theirs] =
            [us, !us].map(|side| self.king(side).map_or(B::EMPTY, around));
        let (enemies, attacks) = (position.by_colour(!us), self.sides[us].non_king_attacks);
        let exploding = position.blastable(rule);
        let targets = attacks & enemies & !near_ours;

        let mut best_gain = 0;
        for target in (targets & !near_theirs).squares() {
            let lost = position.placed_on(around(target) & exploding | B::of(target));
            let gain = lost.map(|(piece, _)| {
                -piece.colour().sign() * us.sign() * self.classical.piece_eval(piece).rough_value
            });
            let tier = self.sides[us].attacks.iter().position(|squares| squares.contains(target));
            let capturer = CAPTURER_VALUES[tier.unwrap_or_default()];
            best_gain = best_gain.max(gain.sum::<i32>() - capturer);
        }
        let next_to_exploding = neighbourhoods.adjacent_to_any(exploding & enemies);
        weights.blast_gain[turn] * (best_gain / 50)
            + weights.royal_blast[turn] * u32::from((targets & near_theirs).any())
            + weights.blast_neighbours[0] * (near_theirs & enemies).count()
            + weights.blast_neighbours[1] * (next_to_exploding & enemies).count()
            + weights.blast_neighbours[2] * (next_to_exploding & attacks).count()
    }

    /// Whether the kings touch in a game with explosions, so that neither can be attacked.
    #[inline(always)]
    pub(in crate::eval) fn are_kings_shielded(&self) -> bool {
        let touches = |king| self.king_distance(Colour::Black, king, u32::MAX) == 1;
        self.position.variant().special.explosions.is_some()
            && self.king(Colour::White).is_some_and(touches)
    }
}
