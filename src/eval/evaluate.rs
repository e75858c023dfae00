//! The classical evaluation of one position: each term in turn, and then the scaling.

use super::classical::ClassicalEval;
use super::context::EvalContext;
use super::material::Material;
use super::score::Score;
use super::tapered::{Tapered, UNITS_PER_CP};
use crate::board::{Bitboard, Colour};
use crate::cpu::dispatch;
use crate::position::Position;

impl ClassicalEval {
    /// The evaluation of `position`, for the side to move.
    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, position: &Position<B>, material: &Material) -> Score {
        Score::from_eval(self.evaluate_unrounded(position, material) / UNITS_PER_CP)
    }

    /// The same in thousandths of a pawn, which fitting the weights needs.
    #[inline(always)]
    pub fn evaluate_unrounded<B: Bitboard>(
        &self,
        position: &Position<B>,
        material: &Material,
    ) -> i32 {
        dispatch!({
            let mut context = EvalContext::new(self, position, material);
            let lead = context.sum_terms();
            let odds = self.info.draw_odds.map_or(0, |holder| context.draw_odds(holder));
            (context.scale(lead) + odds) * position.side_to_move().sign()
        })
    }
}

impl<B: Bitboard> EvalContext<'_, B> {
    /// White's lead in all terms. Each term needs what the earlier ones found for both sides.
    #[inline(always)]
    fn sum_terms(&mut self) -> Tapered {
        let [white, black] = Colour::BOTH;
        let mut lead = self.material[white].psqt - self.material[black].psqt;
        let extra_pieces =
            self.position.occupied().count() as i32 - self.classical.typical_piece_count;
        lead += (self.material[white].density_bonus - self.material[black].density_bonus)
            * extra_pieces;
        lead += self.pawns(white) - self.pawns(black);
        if self.classical.has_pawns {
            lead += self.pawn_structure();
        }
        lead += self.pieces(white) - self.pieces(black);
        lead += self.threats(white) - self.threats(black);
        lead += self.passed_pawns(white) - self.passed_pawns(black);
        lead += self.king_safety(white) - self.king_safety(black);
        lead += self.ending_terms();
        if B::IS_GENERAL { lead + self.special_terms() } else { lead }
    }
}
