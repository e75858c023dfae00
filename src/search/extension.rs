//! The moves that are searched more deeply than their turn asks.

use std::ops::ControlFlow::{self, Break, Continue};

use super::node::{Node, NodeType};
use super::params::{DOUBLE_EXTENSION_MARGIN, SINGULAR_DEPTH, SINGULAR_MARGIN};
use super::tt::Bound;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;

impl<B: Bitboard> Worker<'_, B> {
    /// The plies to add to the hash move's search, or a score if the node needs no more search.
    ///
    /// A shallow search of the other moves tells whether it is singular. If none comes near it,
    /// the node's score hangs on that one move, which had better be right.
    pub fn extension(&mut self, node: &Node) -> ControlFlow<Score, i32> {
        let Some(entry) = node.entry.filter(|entry| {
            node.depth >= SINGULAR_DEPTH
                && entry.depth >= node.depth - 3
                && entry.bound != Bound::Upper
                && !entry.score.is_decisive()
                && self.may_extend()
        }) else {
            return Continue(0);
        };
        let bar = entry.score - self.margin(SINGULAR_MARGIN * node.depth) / 10;
        let rivals = self.search_moves(Node {
            depth: (node.depth - 1) / 2,
            alpha: bar - 1,
            beta: bar,
            expect: if node.expect == NodeType::Cut { NodeType::Cut } else { NodeType::All },
            excluded: entry.best,
            ..*node
        });
        let is_pv = node.expect == NodeType::Pv;
        match () {
            () if !is_pv && rivals < bar - self.margin(DOUBLE_EXTENSION_MARGIN) => Continue(2),
            () if rivals < bar => Continue(1),
            // Two moves beat beta, and it is unlikely that both are mistakes.
            () if !is_pv && rivals >= node.beta && !rivals.is_decisive() => Break(rivals),
            // Another move will do if this one fails, so it matters less.
            () if entry.score >= node.beta || node.expect == NodeType::Cut => Continue(-2),
            () => Continue(0),
        }
    }

    /// Long runs of checks and forced replies are common, and must not be followed without end.
    pub fn may_extend(&self) -> bool {
        self.ply < 2 * self.iteration as usize
    }
}
