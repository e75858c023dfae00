//! What the histories learn from a searched node.

use arrayvec::ArrayVec;

use super::history::QuietContext;
use super::node::{Node, NodeType};
use super::params;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

/// The moves of a node that were searched without a cutoff.
pub type SearchedMoves = ArrayVec<Move, 48>;

impl<B: Bitboard> Worker<'_, B> {
    /// Gives a bonus to the move that raised alpha last, and a malus to the others that were
    /// `searched`. Quiet moves get theirs only if the best move is quiet too.
    pub fn reward_best_move(
        &mut self,
        node: &Node,
        context: &QuietContext<B>,
        (best, score): (Move, Score),
        searched: &SearchedMoves,
    ) {
        let (position, entry) = (self.game.position(), &self.stack[self.ply]);
        let (mut depth, is_best_quiet) = (node.depth, !position.is_noisy(best));
        if score >= node.beta {
            // A cutoff says more about the move if it is large, or if the evaluation did not foresee it.
            depth += i32::from(score > node.beta + self.margin(params::large_cutoff_margin()))
                + i32::from(entry.static_eval.is_some_and(|eval| eval < node.beta));
            if is_best_quiet {
                self.stack[self.ply].killer = Some(best);
            }
        }
        let (history, malus) = (&mut self.data.history, -by_depth(params::history_malus(), depth));
        let others = searched.iter().filter(|&&mv| mv != best).map(|&mv| (mv, malus));
        for (mv, bonus) in others.chain([(best, bonus(depth))]) {
            if position.is_noisy(mv) {
                history.update_noisy(position, mv, bonus);
            } else if is_best_quiet {
                history.update_quiet(history.entries(position, context, mv), bonus);
            }
        }
    }

    /// Gives a bonus to the opponent's quiet move that led to a node which failed low with `score`.
    /// It is larger for each way in which that was unexpected.
    pub fn reward_prior_move(&mut self, node: &Node, score: Score) {
        let entry = &self.stack[self.ply];
        let Some(prior) = entry.prior_quiet else { return };
        let margin = self.margin(params::prior_move_margin());
        let surprises = i32::from(node.node_type != NodeType::All)
            + i32::from(prior.move_count > params::prior_move_count())
            + i32::from(entry.static_eval.is_some_and(|eval| score + margin < eval));
        let bonus = bonus(node.depth) * surprises * params::prior_move_percent() / 100;
        self.data.history.update_quiet(prior.entries, bonus);
    }

    /// Records whether the move just made, which beat alpha when reduced, did so at `depth` too.
    pub fn record_lmr_result(&mut self, depth: i32, beats_alpha: bool) {
        if let Some(prior) = self.stack[self.ply].prior_quiet {
            let sign = if beats_alpha { 1 } else { -1 };
            self.data.history.update_continuations(prior.entries, sign * bonus(depth));
        }
    }
}

fn bonus(depth: i32) -> i32 {
    by_depth(params::history_bonus(), depth)
}

fn by_depth(per_ply: i32, depth: i32) -> i32 {
    (per_ply * depth - per_ply / 2).min(params::max_history_bonus())
}
