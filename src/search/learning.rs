//! What a finished node teaches the histories.

use arrayvec::ArrayVec;

use super::history;
use super::node::{Candidate, Node};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

/// The moves that were searched and did not cause the cutoff.
pub type Failures = ArrayVec<Move, 48>;

impl<B: Bitboard> Worker<'_, B> {
    /// Rewards the move that caused a cutoff, and punishes those that were tried before it.
    pub fn learn_from_cutoff(&mut self, node: &Node, best: &Candidate, failures: &Failures) {
        let (bonus, context) = (history::bonus(node.depth), self.context());
        let (position, history) = (self.game.position(), &mut self.data.history);
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best.mv, bonus)]) {
            if position.is_noisy(mv) {
                history.reward_noisy(position, mv, bonus);
            } else if best.is_quiet() {
                history.reward_quiet(history.cells(position, context, mv), bonus);
            }
        }
        if best.is_quiet() {
            self.stack[self.ply].killer = Some(best.mv);
        }
    }

    /// Corrects the evaluation towards the score, where that is a bound on the right side of it.
    /// A capture says nothing about the evaluation, which does not claim to see one.
    pub fn learn_from_result(&mut self, node: &Node, score: Score, best: Option<Move>) {
        let (frame, position) = (&self.stack[self.ply], self.game.position());
        let Some(evaluation) = frame.evaluation.filter(|_| node.raw_evaluation.is_some()) else {
            return;
        };
        let tells = match best {
            None => score < evaluation,
            Some(mv) => !position.is_noisy(mv) && (score < node.beta || score > evaluation),
        };
        if tells && !score.is_decisive() {
            let error = score.0 - evaluation.0;
            self.data.correction_history.learn(
                frame.correction_keys,
                position.side_to_move(),
                node.depth,
                error,
            );
        }
    }
}
