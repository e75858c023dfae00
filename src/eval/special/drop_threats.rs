//! Pieces in hand: what they threaten near the enemy king, and the ones that can no longer enter.

use crate::board::{Bitboard, Colour, Piece, Square};
use crate::eval::context::EvalContext;
use crate::eval::piece_traits::TIERS;
use crate::eval::tapered::Tapered;

/// A side can seldom use more pieces in hand than this in one attack or defence.
const MAX_USEFUL: u32 = 3;

impl<B: Bitboard> EvalContext<'_, B> {
    /// What the enemy's drops add to the danger of our king.
    #[inline(always)]
    pub(in crate::eval) fn danger_from_drops(&self, us: Colour, king: Square) -> Tapered {
        let (position, weights) = (self.position, self.weights);
        let (ours, theirs, empty) = (&self.sides[us], &self.sides[!us], !position.occupied());
        let ring = B::from_region(self.king_zone(us).ring);
        let safe = [!ours.all_attacks, ring & theirs.all_attacks & !ours.non_king_attacks];
        let mut danger = Tapered::ZERO;
        for piece in position.kinds_in_hand(!us).map(|kind| Piece::new(!us, kind)) {
            let eval = self.classical.piece_eval(piece);
            let checks = position.tables().check_squares(piece, king, !empty)
                & position.tables().pieces[piece].drop_region
                & empty;
            danger += weights.danger_hand[eval.class] * position.in_hand(piece).min(2);
            for (by_turn, safe) in weights.danger_drop_check.iter().zip(safe) {
                danger +=
                    by_turn[self.turn(us)][eval.tier % TIERS] * u32::from((checks & safe).any());
            }
        }
        let (mut once, mut twice) = (B::EMPTY, B::EMPTY);
        for attacks in theirs.attacks {
            (once, twice) = (once | attacks, twice | once & attacks);
        }
        let useful = |colour| position.hand_size(colour).min(MAX_USEFUL);
        let outer_ring = B::from_region(self.info.outer_rings[king]);
        danger
            + weights.danger_drop_square[0] * ((ring & empty).count() * useful(!us))
            + weights.danger_drop_square[1] * ((ring & empty & once).count() * useful(!us))
            + weights.danger_pressure[0] * (ring & twice).count()
            + weights.danger_pressure[1] * (outer_ring & once).count()
            + weights.danger_own_hand * useful(us)
    }

    /// The score for the pieces near our king, and for the holes in our half.
    #[inline(always)]
    pub(super) fn shelter_from_drops(&self, us: Colour) -> Tapered {
        let (position, weights) = (self.position, self.weights);
        let Some(king) = self.king(us) else { return Tapered::ZERO };
        let rings = [self.king_zone(us).ring, self.info.outer_rings[king]].map(B::from_region);
        let mut score = Tapered::ZERO;
        for (by_ring, colour) in weights.king_neighbours.iter().zip([us, !us]) {
            let (side, [a, b, c, d]) = (&self.sides[colour], self.sides[colour].by_tier);
            let groups = [side.pawns, (a | b) & !side.pawns, c | d];
            for (by_group, ring) in by_ring.iter().zip(rings) {
                for (&weight, group) in by_group.iter().zip(groups) {
                    score += weight * (group & ring).count();
                }
            }
        }
        let home = B::from_region(self.info.geometries[!us].enemy_half);
        let holes = home & !position.occupied() & !self.sides[us].all_attacks;
        score + weights.drop_hole * (holes.count() * position.hand_size(!us).min(MAX_USEFUL))
    }

    /// The value of our pieces in hand for which no gate is left.
    #[cold]
    pub(super) fn stranded_in_hand(&self, us: Colour) -> Tapered {
        let position = self.position;
        let stranded = position.hand_size(us).saturating_sub(position.gates(us).count());
        let values = position.hands().filter(|piece| piece.colour() == us);
        values
            .take(stranded as usize)
            .map(|piece| self.classical.piece_eval(piece).in_hand[0])
            .sum()
    }
}
