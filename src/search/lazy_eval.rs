//! Lazy evaluation: near the leaves, estimate the score from material and PSQT. Most positions
//! there are so far outside the window that the full evaluation would change nothing.

use super::params;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;

impl<B: Bitboard> Worker<'_, B> {
    /// The PSQT score, plus the other terms as they last stood: one move seldom changes those much.
    /// It is not used with few pieces, where draw scaling matters more than material. A network is
    /// fast enough to be run instead.
    #[inline(always)]
    pub fn lazy_eval(&self, depth: i32, alpha: Score, beta: Score) -> Option<Score> {
        let is_usable = depth <= params::lazy_eval_depth()
            && alpha + 1 == beta
            && !beta.is_decisive()
            && !self.game.is_forced()
            && self.position().our_piece_count() > params::FEW_PIECES;
        is_usable.then(|| match self.shared.evaluator.nnue {
            Some(_) => self.correct(self.evaluate()),
            None => Score::from_eval(self.psqt_score() + self.stack[self.ply].positional_delta),
        })
    }

    /// How far the lazy evaluation may be from the full one. A null move changes none of the terms.
    #[inline(always)]
    pub fn lazy_eval_error(&self) -> i32 {
        let has_nnue = self.shared.evaluator.nnue.is_some();
        let is_exact = has_nnue || self.stack[self.ply].follows_null_move;
        if is_exact { 0 } else { self.margin(params::lazy_eval_margin()) }
    }

    /// Whether `lazy_eval` is so low that the full evaluation would not exceed alpha either.
    #[inline(always)]
    pub fn fails_low_lazily(&self, lazy_eval: Score, alpha: Score) -> bool {
        lazy_eval + self.lazy_eval_error() <= alpha
    }
}
