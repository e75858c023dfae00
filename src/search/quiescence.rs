//! Plays out the captures at the end of a line, so that only calm positions are evaluated.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Node, NodeType};
use super::params::{QUIESCENCE_MARGIN, QUIESCENCE_MOVES, QUIESCENCE_PLIES};
use super::see;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;
use crate::variant::Wdl;

impl<B: Bitboard> Worker<'_, B> {
    /// Like [`Self::search`], but a side that is not in check may decline to move.
    pub fn quiesce(&mut self, alpha: Score, beta: Score) -> Score {
        if self.aborted {
            return Score::DRAW;
        }
        if let Some(score) = self.ending() {
            return score;
        }
        // Below, a side in check that has no move is taken to have lost.
        let is_odd_mate =
            self.position().variant().endings.checkmate != Wdl::Loss && self.game.in_check();
        if (self.may_be_stalemated() || is_odd_mate) && !self.position().has_moves() {
            return self.score_without_moves();
        }
        let guess = self.guess(0, alpha, beta);
        if let Some(score) = self.obvious_cutoff(0, guess, beta) {
            return score;
        }
        // So far behind, only the captures matter. With no evaluation, there is nothing to store.
        if let Some(guess) = guess.filter(|&guess| self.is_far_behind(guess, alpha)) {
            return self.quiesce_moves(Node::guessed(alpha, beta, guess), guess).0;
        }
        let expect = if alpha + 1 < beta { NodeType::Pv } else { NodeType::All };
        let entry = self.shared.tt.probe(self.position().key(), self.ply);
        if let Some(entry) =
            entry.filter(|entry| expect != NodeType::Pv && entry.settles(alpha, beta))
        {
            return entry.score;
        }
        let mut node = self.survey(0, (alpha, beta), expect, entry, None);
        let standing = node.estimate.unwrap_or(Score::mated_in(self.ply));
        if standing >= beta {
            if entry.is_none() {
                self.store(&node, standing, None);
            }
            return standing;
        }
        node.alpha = alpha.max(standing);
        let (score, best_move) = self.quiesce_moves(node, standing);
        if !self.aborted {
            self.store(&node, score, best_move);
        }
        score
    }

    /// The best score, and the move that raised alpha if one did.
    fn quiesce_moves(&mut self, mut node: Node, mut best_score: Score) -> (Score, Option<Move>) {
        let hash_move = node.hash_move();
        let is_forcing = self.game.in_check() || self.can_bare();
        let mut picker = if is_forcing {
            MovePicker::new(self.position(), hash_move, None)
        } else {
            MovePicker::winning_noisy(self.position(), hash_move)
        };
        let (mut best_move, mut tried) = (None, 0);
        loop {
            // Quiet moves serve only to show that a check is not mate.
            if !best_score.is_loss() {
                picker.narrow(Quiets::None);
            }
            let Some(mv) = self.next_move(&mut picker) else { break };
            if !best_score.is_loss() && !self.position().is_noisy(mv) {
                continue;
            }
            if let Some(hope) = self.vain_hope(&node, mv).filter(|_| !is_forcing) {
                best_score = best_score.max(hope);
                continue;
            }
            if !best_score.is_loss() && !self.can_bare() && self.is_one_too_many(mv, tried) {
                continue;
            }
            tried += 1;
            self.play(mv);
            let score = -self.quiesce(-node.beta, -node.alpha);
            self.undo();
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if node.expect == NodeType::Pv {
                    self.extend_line(mv);
                }
                if score >= node.beta {
                    break;
                }
            }
        }
        (best_score, best_move)
    }

    /// Where many pieces attack one another, the captures can be made in countless orders. So only
    /// the best few are tried, and far down the line only recaptures.
    fn is_one_too_many(&self, mv: Move, tried: i32) -> bool {
        let is_far = self.ply as i32 >= self.iteration as i32 + QUIESCENCE_PLIES;
        let is_recapture = self.game.moves().next_back().is_some_and(|last| last.to() == mv.to());
        !is_recapture && (tried >= QUIESCENCE_MOVES || is_far && !self.game.in_check())
    }

    /// The most that a capture can be expected to bring the score to, if that is not enough.
    fn vain_hope(&self, node: &Node, mv: Move) -> Option<Score> {
        // A bare king's capture may make a draw, whatever the piece is worth.
        if self.position().by_colour(self.position().side_to_move()).count() == 1 {
            return None;
        }
        let gain = see::gain(self.position(), &self.shared.evaluator.piece_values, mv);
        Some(Score::from_eval(node.estimate?.0 + gain + self.margin(QUIESCENCE_MARGIN)))
            .filter(|&hope| hope <= node.alpha && !node.alpha.is_decisive())
            .filter(|_| !self.position().gives_direct_check(mv))
    }
}
