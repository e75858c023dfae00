//! Plays out the captures at the end of a line, so that only calm positions are evaluated.

use super::alphabeta::{Expect, Node};
use super::exchange;
use super::params::QUIESCENCE_MARGIN;
use super::picker::Picker;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

impl<B: Bitboard> Worker<'_, B> {
    /// Like [`Self::search`], but a side that is not in check may decline to move.
    pub fn quiesce(&mut self, alpha: Score, beta: Score) -> Score {
        if self.aborted {
            return Score::DRAW;
        }
        if let Some(score) = self.ending() {
            return score;
        }
        if self.may_be_stalemated() && !self.position().has_moves() {
            return self.score_without_moves();
        }
        let expect = if alpha + 1 < beta { Expect::Pv } else { Expect::All };
        let entry = self.shared.table.probe(self.position().key(), self.ply);
        if let Some(entry) =
            entry.filter(|entry| expect != Expect::Pv && entry.settles(alpha, beta))
        {
            return entry.score;
        }
        let mut node = self.survey(0, alpha, beta, expect, entry);
        let standing = node.estimate.unwrap_or(Score::loss_at(self.ply));
        if standing >= beta {
            if entry.is_none() {
                self.store(&node, standing, None);
            }
            return standing;
        }
        node.alpha = alpha.max(standing);
        self.quiesce_moves(node, standing)
    }

    fn quiesce_moves(&mut self, mut node: Node, mut best_score: Score) -> Score {
        let hash_move = node.entry.and_then(|entry| entry.best);
        let is_forcing = self.game.in_check() || self.can_bare();
        let mut picker = if is_forcing {
            Picker::new(self.position(), hash_move)
        } else {
            Picker::winning_noisy(self.position(), hash_move)
        };
        let mut best_move = None;
        loop {
            // Quiet moves serve only to show that a check is not mate.
            if !best_score.is_loss() {
                picker.skip_quiet();
            }
            let Some(mv) = self.next_move(&mut picker) else { break };
            if !best_score.is_loss() && !self.position().is_noisy(mv) {
                continue;
            }
            if let Some(hope) =
                self.best_hope(&node, mv).filter(|&hope| !is_forcing && hope <= node.alpha)
            {
                best_score = best_score.max(hope);
                continue;
            }
            self.play(mv);
            let score = -self.quiesce(-node.beta, -node.alpha);
            self.undo();
            if self.aborted {
                return Score::DRAW;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if node.expect == Expect::Pv {
                    self.extend_line(mv);
                }
                if score >= node.beta {
                    break;
                }
            }
        }
        self.store(&node, best_score, best_move);
        best_score
    }

    /// The most that a capture can be expected to bring the score to.
    fn best_hope(&self, node: &Node, mv: Move) -> Option<Score> {
        let gain = exchange::gain(self.position(), self.shared.evaluator, mv);
        Some(Score::estimate(node.estimate?.0 + gain + QUIESCENCE_MARGIN))
            .filter(|_| !node.alpha.is_decisive())
    }
}
