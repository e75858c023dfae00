//! The quiescence search: plays out the captures at a leaf, until the position is quiet.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Node, NodeType};
use super::params;
use super::pruning::EvalSource;
use super::see::{material_gain, see_ge};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

impl<B: Bitboard> Worker<'_, B> {
    /// Like [`Self::search`], but a side may stand pat unless it is in check or must capture.
    pub fn qsearch(&mut self, alpha: Score, beta: Score) -> Score {
        if self.aborted {
            return Score::DRAW;
        }
        if let Some(score) = self.terminal_score() {
            return score;
        }
        let search = |worker: &mut Self, alpha| worker.qsearch(alpha, beta);
        if let Some(score) = self.repetition_score((alpha, beta), search) {
            return score;
        }
        if let Some(score) = self.tb_score() {
            return score;
        }
        // The move loop misses stalemate, and scores checkmate as a loss. Where that would give the
        // wrong result, look for a legal move first.
        let position = self.position();
        let misjudges_mate = !position.win_conditions().by_checkmate && self.game.in_check();
        if (self.risks_stalemate() || misjudges_mate) && !position.has_moves() {
            return self.mate_or_stalemate_score();
        }

        // Lazy stand pat. Its score is not a raw evaluation, so the node skips the TT.
        let eval = self.lazy_eval(0, alpha, beta);
        if let Some(score) = self.reverse_futility(0, eval, EvalSource::Lazy, beta) {
            return score;
        }
        if let Some(stand_pat) = eval.filter(|&eval| self.fails_low_lazily(eval, alpha)) {
            return self.qsearch_moves(Node { alpha, beta, eval, ..Node::default() }, stand_pat).0;
        }

        // TT cutoff.
        let node_type = if alpha + 1 < beta { NodeType::Pv } else { NodeType::All };
        let tt_entry = self.shared.tt.probe(self.position().tt_key(), self.ply);
        if let Some(entry) = tt_entry
            && node_type != NodeType::Pv
            && entry.cuts_off(alpha, beta)
        {
            return entry.score;
        }

        // Stand pat.
        let mut node = self.evaluate_node(0, (alpha, beta), node_type, tt_entry, None);
        let stand_pat = node.eval.unwrap_or(Score::mated_in(self.ply));
        if stand_pat >= beta {
            if tt_entry.is_none() {
                self.store(&node, stand_pat, None);
            }
            return stand_pat;
        }
        node.alpha = alpha.max(stand_pat);
        let (score, best_move) = self.qsearch_moves(node, stand_pat);
        if !self.aborted {
            self.store(&node, score, best_move);
        }
        score
    }

    /// The move loop. Returns the best score, and the move that raised alpha if one did.
    fn qsearch_moves(&mut self, mut node: Node, mut best_score: Score) -> (Score, Option<Move>) {
        if B::IS_GENERAL && self.has_only_captures && !self.game.is_forced() {
            return (best_score, None);
        }
        let any_capture_wins = self.any_capture_wins();
        let needs_all_moves = self.game.is_forced() || any_capture_wins;
        let mut picker = if needs_all_moves {
            MovePicker::new(&self.game, node.tt_move(), None)
        } else {
            MovePicker::good_noisy(&self.game, node.tt_move())
        };
        let (context, mut best_move, mut move_count) = (self.quiet_context(B::EMPTY), None, 0);
        loop {
            // Quiet evasions are searched only until one shows that the check is not mate.
            let avoids_mate = !best_score.is_loss();
            if avoids_mate {
                picker.limit_quiets(Quiets::None);
            }
            let Some(mv) = self.next_move(&mut picker, &context, None) else { break };
            if avoids_mate && !self.position().is_noisy(mv) {
                continue;
            }
            if !needs_all_moves && let Some(bound) = self.delta_pruning(&node, mv) {
                best_score = best_score.max(bound);
                continue;
            }
            if avoids_mate && !any_capture_wins && self.move_count_pruning(mv, move_count) {
                continue;
            }
            move_count += 1;
            self.make_move(mv);
            let score = -self.qsearch(-node.beta, -node.alpha);
            self.unmake_move();
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if node.node_type == NodeType::Pv {
                    self.update_pv(mv);
                }
                if score >= node.beta {
                    break;
                }
            }
        }
        (best_score, best_move)
    }

    /// Move count pruning: where many pieces attack one another, the orders of capture are too many
    /// to search. So only the first few captures are tried, and deep in the line only recaptures.
    /// Compulsory ones are not exempt, since SEE does not thin them out.
    fn move_count_pruning(&self, mv: Move, move_count: i32) -> bool {
        let is_deep = self.ply as i32 >= self.root_depth as i32 + params::qsearch_recapture_plies();
        let is_recapture = self.game.moves().next_back().is_some_and(|last| last.to() == mv.to());
        let is_exempt = is_recapture && !self.game.check_info().must_capture();
        !is_exempt && (move_count >= params::qsearch_moves() || is_deep && !self.game.in_check())
    }

    /// Delta pruning: an upper bound on a capture's score, if even that would not raise alpha. It
    /// may gain its victim, or next to nothing if SEE shows an even exchange.
    fn delta_pruning(&self, node: &Node, mv: Move) -> Option<Score> {
        // A bare king's capture may draw the game, whatever the piece is worth.
        if self.position().our_piece_count() == 1 {
            return None;
        }
        let (position, values) = (self.position(), &self.shared.evaluator.piece_values);
        let eval = node.eval.filter(|_| !node.alpha.is_decisive())?;
        let bound = |gain| Some(Score::from_eval(eval.0 + gain)).filter(|&it| it <= node.alpha);
        let is_even_exchange = |_: &Score| mv.is_plain() && !see_ge(position, values, mv, 1);
        bound(material_gain(position, values, mv) + self.margin(params::delta_margin()))
            .or_else(|| bound(self.margin(params::exchange_margin())).filter(is_even_exchange))
            .filter(|_| !position.gives_direct_check(mv))
    }
}
