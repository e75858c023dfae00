//! Doing without the evaluation near the leaves, where most positions are far outside the window.

use super::params::{GUESS_DEPTH, GUESS_MARGIN, REVERSE_FUTILITY_MARGIN};
use super::pruning::FEW_PIECES;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;

impl<B: Bitboard> Worker<'_, B> {
    /// The evaluation, as near as it can be told without doing it: one move seldom changes much
    /// but the material. This is no good in an ending, where what counts is what can still win.
    /// A network is quick enough to be asked.
    #[inline(always)]
    pub fn guess(&self, depth: i32, alpha: Score, beta: Score) -> Option<Score> {
        let is_usable = depth <= GUESS_DEPTH
            && alpha + 1 == beta
            && !beta.is_decisive()
            && !self.game.in_check()
            && self.position().by_colour(self.position().side_to_move()).count() > FEW_PIECES;
        is_usable.then(|| match self.shared.evaluator.nnue.as_ref() {
            Some(_) => self.corrected(self.evaluate()),
            None => Score::from_eval(self.glance() + self.stack[self.ply].subtlety),
        })
    }

    /// By how much a guess may be wrong. A pass changes nothing on the board.
    #[inline(always)]
    fn doubt(&self) -> i32 {
        let is_exact = self.shared.evaluator.nnue.is_some() || self.stack[self.ply].follows_pass;
        if is_exact { 0 } else { self.margin(GUESS_MARGIN) }
    }

    /// A score for a node whose `guess` is so far above beta that not even the table is asked.
    #[inline(always)]
    pub fn obvious_cutoff(&self, depth: i32, guess: Option<Score>, beta: Score) -> Option<Score> {
        let margin = self.doubt() + self.margin(REVERSE_FUTILITY_MARGIN * depth);
        guess.filter(|&guess| guess - margin >= beta).map(|guess| guess - margin / 2)
    }

    /// Whether the evaluation, too, would surely be below alpha.
    #[inline(always)]
    pub fn is_far_behind(&self, guess: Score, alpha: Score) -> bool {
        guess + self.doubt() <= alpha
    }
}
