//! Forward pruning of nodes and of moves, and late move reductions.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Candidate, Node, NodeType};
use super::params;
use super::see::see_ge;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;

/// The evaluation that reverse futility pruning is given.
#[derive(Clone, Copy)]
pub enum EvalSource {
    Lazy,
    Full { improving: bool, correction: i32 },
}

impl<B: Bitboard> Worker<'_, B> {
    /// A score for the node, if it is so far outside the window that its moves need no search.
    pub fn prune_node(&mut self, node: &Node) -> Option<Score> {
        let eval =
            node.eval.filter(|_| node.node_type != NodeType::Pv && !node.beta.is_decisive())?;
        // No evaluation foresees a loss by stalemate or baring, so none is trusted near one.
        if self.position().win_conditions().is_near_loss(self.position().our_piece_count()) {
            return None;
        }
        let source = EvalSource::Full { improving: node.improving, correction: node.correction };
        self.reverse_futility(node.depth, node.eval, source, node.beta)
            .or_else(|| self.razoring(node, eval))
            .or_else(|| self.null_move(node, eval))
    }

    /// Whether stalemate decides the game, and the side to move has few enough pieces to risk it.
    pub fn risks_stalemate(&self) -> bool {
        let position = self.position();
        position.win_conditions().by_stalemate
            && position.our_piece_count() <= params::FEW_PIECES
            && !position.can_enter(position.side_to_move())
    }

    /// Whether any capture would win the game, so that none may be pruned for losing material.
    pub fn any_capture_wins(&self) -> bool {
        let position = self.position();
        let enemies = position.by_colour(!position.side_to_move());
        position.win_conditions().is_lost_by_next_capture(enemies.count())
    }

    /// Reverse futility pruning (RFP): a large lead over beta will outlast the few plies left.
    /// The score returned is less than `eval`, since no search has confirmed that.
    #[inline(always)]
    pub fn reverse_futility(
        &self,
        depth: i32,
        eval: Option<Score>,
        source: EvalSource,
        beta: Score,
    ) -> Option<Score> {
        let eval = eval?;
        let (margin, score) = match source {
            EvalSource::Lazy => {
                let margin = self.lazy_eval_error() + self.margin(params::rfp_margin() * depth);
                (margin, eval - margin / 2)
            }
            EvalSource::Full { improving, correction } => {
                let discount = params::rfp_improving() * i32::from(improving);
                let margin = self.margin((params::rfp_margin() * depth - discount).max(0))
                    + correction * params::rfp_correction_percent() / 100;
                (margin, Score((eval.0 + beta.0) / 2))
            }
        };
        (depth <= params::rfp_depth() && eval - margin >= beta).then_some(score)
    }

    /// Razoring: near the leaves only a capture can make up a very large deficit, so the
    /// quiescence search decides.
    fn razoring(&mut self, node: &Node, eval: Score) -> Option<Score> {
        let margin = self
            .margin(params::razoring_base() + params::razoring_margin() * node.depth * node.depth);
        // A quiet TT move may be a mate, which the quiescence search would miss.
        let has_quiet_tt_move = node.tt_move().is_some() && !node.has_tt_capture;
        if eval + margin > node.alpha || node.depth > params::razoring_depth() || has_quiet_tt_move
        {
            return None;
        }
        Some(self.qsearch(node.alpha, node.beta)).filter(|&score| score <= node.alpha)
    }

    /// Null move pruning (NMP): if the score stays above beta without a move, it will with one.
    fn null_move(&mut self, node: &Node, eval: Score) -> Option<Score> {
        let follows_null_move = self.stack[self.ply].follows_null_move;
        if node.depth < 3 || eval < node.beta || follows_null_move || self.risks_zugzwang() {
            return None;
        }
        let lead = ((eval.0 - node.beta.0) / self.margin(params::nmp_eval_divisor())).min(3);
        let depth = node.depth
            - 1
            - params::nmp_reduction()
            - node.depth / params::nmp_depth_divisor()
            - lead;
        self.make_null_move();
        let score = -self.search(depth, -node.beta, -node.beta + 1, node.node_type.first_child());
        self.unmake_move();
        // A mate that begins with a null move is not proved.
        (score >= node.beta).then(|| if score.is_decisive() { node.beta } else { score })
    }

    /// In zugzwang every move is worse than none, so a null move would overrate the position.
    fn risks_zugzwang(&self) -> bool {
        let material = &self.stack[self.ply].material;
        // Where captures are compulsory, to have the move is often a burden.
        B::IS_GENERAL && self.position().variant().special.must_capture
            || self.risks_stalemate()
            || !material.has_non_pawn_material(self.position().side_to_move())
                && !self.position().can_enter(self.position().side_to_move())
    }

    /// Whether to skip a move: by SEE pruning, or for a quiet move that gives no check also by late
    /// move, futility or history pruning. Those three skip the remaining quiet moves too.
    #[inline(always)]
    pub fn prune_move(&self, node: &Node, candidate: &Candidate, picker: &mut MovePicker) -> bool {
        if node.alpha.is_decisive() || self.any_capture_wins() {
            return false;
        }
        let (position, values) = (self.position(), &self.shared.evaluator.piece_values);
        let see_prunes = |margin| !see_ge(position, values, candidate.mv, -self.margin(margin));
        if !candidate.is_quiet() || position.gives_direct_check(candidate.mv) {
            return see_prunes(params::see_noisy_margin() * node.depth);
        }
        let lmr_depth = (node.depth - base_lmr(node.depth, candidate) / 100).max(0);
        // Late move pruning (LMP): with good ordering, a quiet move this late is hardly ever best.
        let by_depth = node.depth * node.depth * params::lmp_depth_percent() / 100;
        let lmp_count = (params::lmp_base() + by_depth) / (2 - i32::from(node.improving)) + 1;
        // History pruning: a move that keeps failing elsewhere is not worth a shallow search here.
        let has_bad_history = candidate.history < -params::history_pruning_margin() * node.depth;
        if candidate.move_count > lmp_count || self.is_futile(node, lmr_depth) || has_bad_history {
            picker.limit_quiets(Quiets::None);
            return true;
        }
        see_prunes(params::see_quiet_margin() * lmr_depth * lmr_depth)
    }

    /// Whether futility pruning would skip every quiet move but checks, so none need be scored.
    #[inline(always)]
    pub fn are_quiets_futile(&self, node: &Node) -> bool {
        self.is_futile(node, node.depth - 1)
            && !node.alpha.is_decisive()
            && !self.any_capture_wins()
    }

    /// Futility pruning: a quiet move will not make up a large deficit in the few plies left.
    fn is_futile(&self, node: &Node, depth: i32) -> bool {
        let margin = self.margin(params::futility_base() + params::futility_margin() * depth);
        depth <= params::futility_depth()
            && node.eval.is_some_and(|eval| eval + margin <= node.alpha)
    }

    /// The late move reduction (LMR), in plies, of the move that has just been made.
    #[inline(always)]
    pub fn lmr(&self, node: &Node, candidate: &Candidate) -> i32 {
        if node.depth < 2 || candidate.move_count <= 1 + i32::from(self.ply == 1) {
            return 0;
        }
        let hundredths = base_lmr(node.depth, candidate)
            + params::lmr_cut_node() * i32::from(node.node_type == NodeType::Cut)
            + params::lmr_not_improving() * i32::from(!node.improving)
            - params::lmr_tt_pv() * i32::from(node.tt_pv())
            - params::lmr_check() * i32::from(self.game.in_check())
            - params::lmr_noisy() * i32::from(!candidate.is_quiet())
            + params::lmr_correction_offset()
            - node.correction.min(params::lmr_max_correction())
            + tt_lmr(node);
        (hundredths / 100).max(0)
    }
}

/// What the node's TT entry adds to the reduction of every late move, in hundredths of a ply.
#[inline(always)]
fn tt_lmr(node: &Node) -> i32 {
    let Some(entry) = node.tt_entry else { return 0 };
    params::lmr_tt_capture() * i32::from(node.has_tt_capture)
        + params::lmr_tt_fails_low() * i32::from(entry.depth > 0 && entry.score <= node.alpha)
        - params::lmr_tt_deep() * i32::from(entry.depth >= node.depth)
}

/// A move's reduction by depth, move count and history alone, in hundredths of a ply.
fn base_lmr(depth: i32, candidate: &Candidate) -> i32 {
    /// Natural logarithms in 64ths, by the midpoint rule so that every machine agrees.
    const LOGARITHMS: [i32; 64] = {
        let (mut table, mut sum, mut n) = ([0; 64], 0, 2);
        while n < 64 {
            sum += 2 * 65_536 / (2 * n as i32 - 1);
            table[n] = sum / 1024;
            n += 1;
        }
        table
    };
    let log = |n: i32| LOGARITHMS[n.clamp(0, 63) as usize];
    params::lmr_base() + params::lmr_log_factor() * log(depth) * log(candidate.move_count) / 4096
        - 100 * candidate.history / params::lmr_history_divisor()
}
