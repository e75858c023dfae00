//! Singular extensions, with double and negative extensions and multi-cut, and that of a forced
//! capture.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Candidate, Node, NodeType};
use super::params;
use super::threats::Threats;
use super::tt::Bound;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;

impl<B: Bitboard> Worker<'_, B> {
    /// The plies to add to the TT move's depth, or the node's score after a multi-cut.
    ///
    /// The TT move is singular if a shallow search finds no other move near its score. The node's
    /// score then depends on that one move, so it is searched deeper.
    pub fn singular_extension(
        &mut self,
        node: &Node,
        threats: &Threats<B>,
    ) -> ControlFlow<Score, i32> {
        let Some(entry) = node.tt_entry.filter(|entry| {
            node.depth >= params::singular_depth()
                && entry.depth >= node.depth - 3
                && entry.bound != Bound::Upper
                && !entry.score.is_decisive()
                && self.may_extend()
        }) else {
            return Continue(0);
        };
        let (is_pv, is_cut) = (node.node_type == NodeType::Pv, node.node_type == NodeType::Cut);
        let singular_beta = entry.score - self.margin(params::singular_margin() * node.depth) / 10;
        let others = Node {
            depth: (node.depth - 1) / 2,
            alpha: singular_beta - 1,
            beta: singular_beta,
            node_type: if is_cut { NodeType::Cut } else { NodeType::All },
            excluded: entry.best_move,
            ..*node
        };
        let score = self.search_moves(others, threats);
        let double_beta = singular_beta - self.margin(params::double_extension_margin());
        match () {
            () if !is_pv && score < double_beta => Continue(2),
            () if score < singular_beta => Continue(1),
            // Multi-cut: two moves beat beta, and it is unlikely that both scores are wrong.
            () if !is_pv && score >= node.beta && !score.is_decisive() => Break(score),
            // Negative extension: another move is nearly as good, so the TT move matters less.
            () if entry.score >= node.beta || is_cut => Continue(-2),
            () => Continue(0),
        }
    }

    /// Whether the move is a compulsory capture with no alternative, which costs no depth: a game
    /// with that rule is decided by long series of them. Each takes a piece, so a series ends.
    #[inline(always)]
    pub fn is_only_capture(&self, node: &Node, candidate: &Candidate) -> bool {
        self.game.check_info().must_capture()
            && candidate.move_count == 1
            && node.excluded.is_none()
            && self.position().count_moves() == 1
    }

    /// Limits extensions to twice the root depth, since long runs of forced moves are common.
    pub fn may_extend(&self) -> bool {
        self.ply < 2 * self.root_depth as usize
    }
}
