//! The search of one node: TT probe, static evaluation, pruning, the move loop, and the TT store.

use std::ops::ControlFlow::{Break, Continue};

use super::history::QuietContext;
use super::history_updates::SearchedMoves;
use super::move_picker::{MovePicker, Quiets};
use super::node::{Candidate, Node, NodeType, PriorQuiet};
use super::params;
use super::pruning::EvalSource;
use super::threats::Threats;
use super::tt::{Bound, TtEntry};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

impl<B: Bitboard> Worker<'_, B> {
    /// Fail-soft negamax: the position's score if it is inside the window, and else a bound on it.
    pub fn search(&mut self, depth: i32, alpha: Score, beta: Score, node_type: NodeType) -> Score {
        if depth <= 0 {
            return self.qsearch(alpha, beta);
        }
        if let Some(score) = self.terminal_score() {
            return score;
        }
        // Mate distance pruning: nothing here can beat a mate that is nearer the root.
        let alpha = alpha.max(Score::mated_in(self.ply));
        let beta = beta.min(Score::mate_in(self.ply));
        if alpha >= beta || self.aborted {
            return alpha;
        }
        let search = |worker: &mut Self, alpha| worker.search(depth, alpha, beta, node_type);
        if let Some(score) = self.repetition_score((alpha, beta), search) {
            return score;
        }
        if let Some(score) = self.tb_score() {
            return score;
        }

        // Lazy evaluation, with reverse futility pruning before the cost of a TT probe.
        let lazy_eval = self.lazy_eval(depth, alpha, beta);
        if let Some(score) = self.reverse_futility(depth, lazy_eval, EvalSource::Lazy, beta) {
            return score;
        }

        // TT cutoff.
        let tt_entry = self.shared.tt.probe(self.position().tt_key(), self.ply);
        if let Some(entry) = tt_entry
            && self.allows_tt_cutoff(&entry, depth, node_type)
            && entry.cuts_off(alpha, beta)
        {
            return entry.score;
        }

        // Static evaluation.
        let lazy_eval = lazy_eval.filter(|&eval| self.fails_low_lazily(eval, alpha));
        let mut node = self.evaluate_node(depth, (alpha, beta), node_type, tt_entry, lazy_eval);
        if tt_entry.is_none() && node.raw_eval.is_some() && self.shared.evaluator.nnue.is_none() {
            self.store_raw_eval(&node);
        }

        // Reverse futility pruning, razoring and null move pruning.
        if let Some(score) = self.prune_node(&node) {
            return score;
        }

        // Internal iterative reduction (IIR): without a TT move the ordering is poor, and a
        // shallower search soon supplies one.
        if depth >= params::iir_depth() && node_type != NodeType::All && node.tt_move().is_none() {
            node.depth -= 1;
        }
        let mut threats = Threats::default();
        threats.find(self.position(), &self.shared.evaluator.piece_values);
        self.search_moves(node, &threats)
    }

    /// The key omits the halfmove clock, so no entry is trusted when the n-move rule is near.
    fn allows_tt_cutoff(&self, entry: &TtEntry, depth: i32, node_type: NodeType) -> bool {
        let limit = self.position().variant().endings.n_move_rule;
        let is_near = limit.is_some_and(|limit| self.position().halfmove_clock() / 2 + 5 >= limit);
        node_type != NodeType::Pv && entry.depth >= depth && !is_near
    }

    /// The move loop.
    pub fn search_moves(&mut self, mut node: Node, threats: &Threats<B>) -> Score {
        let mut picker = MovePicker::new(&self.game, node.tt_move(), self.stack[self.ply].killer);
        let (mut best_score, mut best_move) = (-Score::INFINITE, None);
        let mut searched = SearchedMoves::new();
        let (context, mut move_count) = (self.quiet_context(threats.all), 0);
        while let Some(mv) = self.next_move(&mut picker, &context, Some(threats)) {
            if Some(mv) == node.excluded {
                continue;
            }
            move_count += 1;
            let mut candidate = self.candidate(mv, move_count, &context);
            // Nothing is pruned until one move avoids mate: any other may be the only defence.
            if !best_score.is_loss() && self.prune_move(&node, &candidate, &mut picker) {
                continue;
            }
            if self.is_only_capture(&node, &candidate) {
                candidate.extension = 1;
            } else if Some(mv) == node.tt_move() {
                match self.singular_extension(&node, threats) {
                    Continue(plies) => candidate.extension = plies,
                    Break(score) => return score,
                }
            }
            let score = self.pvs(&node, &candidate, best_score);
            if self.aborted {
                return Score::DRAW;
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
                // A second move seldom raises alpha again, so the later ones get a ply less.
                if (3..=params::alpha_reduction_depth()).contains(&node.depth)
                    && !score.is_decisive()
                    && !self.is_mate_search()
                {
                    node.depth -= 1;
                }
            }
            // A move that does not fit only escapes its history malus.
            let _ = searched.try_push(mv);
            if !best_score.is_loss() && self.are_quiets_futile(&node) {
                picker.limit_quiets(Quiets::Checks);
            }
        }

        if let Some(mv) = best_move {
            self.reward_best_move(&node, &context, (mv, best_score), &searched);
        }
        if node.excluded.is_some() {
            return best_score;
        }
        if move_count == 0 {
            return self.mate_or_stalemate_score();
        }
        if best_move.is_none() {
            self.reward_prior_move(&node, best_score);
        }
        // A shallow search overstates a fail high, so its score is drawn towards beta.
        if best_score >= node.beta && !best_score.is_decisive() && !node.beta.is_decisive() {
            best_score = Score((best_score.0 * node.depth + node.beta.0) / (node.depth + 1));
        }
        self.update_correction_history(&node, best_score, best_move);
        self.store(&node, best_score, best_move);
        best_score
    }

    #[inline(always)]
    pub fn candidate(&self, mv: Move, move_count: i32, context: &QuietContext<B>) -> Candidate {
        let (position, history) = (self.position(), &self.data.history);
        let quiet = (!position.is_noisy(mv)).then(|| history.entries(position, context, mv));
        let history =
            quiet.map_or_else(|| history.noisy(position, mv), |quiet| history.quiet(quiet));
        Candidate { mv, move_count, quiet, history, extension: 0 }
    }

    /// Principal variation search: the first move gets the full window. A later move gets a null
    /// window, and the full one only if it beats alpha. `best` is the node's best score so far.
    pub fn pvs(&mut self, node: &Node, candidate: &Candidate, best: Score) -> Score {
        let Node { alpha, beta, node_type, .. } = *node;
        self.make_move(candidate.mv);
        self.stack[self.ply].prior_quiet =
            candidate.quiet.map(|entries| PriorQuiet { entries, move_count: candidate.move_count });
        let depth = node.depth - 1 + candidate.extension;
        let score = if candidate.move_count == 1 {
            -self.search(depth, -beta, -alpha, node_type.first_child())
        } else {
            match self.null_window_search(node, candidate, depth, best) {
                score if score > alpha && node_type == NodeType::Pv => {
                    -self.search(depth, -beta, -alpha, NodeType::Pv)
                }
                score => score,
            }
        };
        self.unmake_move();
        score
    }

    /// Tests whether the move just made beats alpha: first with its late move reduction (LMR), and
    /// if it passes, again at full depth.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        depth: i32,
        best: Score,
    ) -> Score {
        let (child_alpha, child_beta) = (-node.alpha - 1, -node.alpha);
        let child_type = node.node_type.later_child();
        let reduced_depth = (depth - self.lmr(node, candidate)).max(1).min(depth);
        if reduced_depth == depth {
            return -self.search(depth, child_alpha, child_beta, child_type);
        }
        let mut score = -self.search(reduced_depth, child_alpha, child_beta, NodeType::Cut);
        if score <= node.alpha {
            return score;
        }
        // A move far above the best so far is likely to decide the node, so it gets an extra ply.
        // One that is barely above it gets a ply less.
        let goes_deeper =
            score > best + self.margin(params::lmr_deeper_margin()) && self.may_extend();
        let goes_shallower = score < best + self.margin(params::lmr_shallower_margin());
        let new_depth = depth + i32::from(goes_deeper) - i32::from(goes_shallower);
        if new_depth > reduced_depth {
            score = -self.search(new_depth, child_alpha, child_beta, child_type);
        }
        if !self.aborted {
            self.record_lmr_result(depth, score > node.alpha);
        }
        score
    }

    /// Stores a searched node in the TT. `best_move` is the move that raised alpha, if one did.
    pub fn store(&self, node: &Node, score: Score, best_move: Option<Move>) {
        let bound = match best_move {
            _ if score >= node.beta => Bound::Lower,
            Some(_) if node.depth > 0 => Bound::Exact,
            _ => Bound::Upper,
        };
        let Node { depth, raw_eval, .. } = *node;
        let entry = TtEntry { best_move, score, bound, depth, raw_eval, tt_pv: node.tt_pv() };
        self.shared.tt.store(self.position().tt_key(), self.ply, entry);
    }

    /// Stores only the evaluation, in case the node is pruned. The bound holds for any score. A
    /// network's evaluation is not worth an entry, since it is made before the probe.
    fn store_raw_eval(&self, node: &Node) {
        let worst = Score::mated_in(self.ply);
        self.store(&Node { depth: 0, beta: worst, ..*node }, worst, None);
    }
}
