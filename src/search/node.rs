//! What the search knows about a node, and about a move that it is going to try there.

use super::history::QuietEntries;
use super::tt::TtEntry;
use crate::eval::Score;
use crate::position::Move;

/// The type that the parent expects a node to have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation, with an exact score.
    Pv,
    /// Fails high: one move causes a beta cutoff.
    Cut,
    /// Fails low: no move raises alpha.
    #[default]
    All,
}

impl NodeType {
    /// The type of the node after the first move.
    pub fn first_child(self) -> NodeType {
        if self == NodeType::Pv { NodeType::Pv } else { self.later_child() }
    }

    /// The type of the node after a later move, which is searched with a null window.
    pub fn later_child(self) -> NodeType {
        if self == NodeType::Cut { NodeType::All } else { NodeType::Cut }
    }
}

/// A node whose moves are about to be searched.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub node_type: NodeType,
    pub tt_entry: Option<TtEntry>,
    /// Whether the TT move is a capture.
    pub has_tt_capture: bool,
    /// The uncorrected evaluation, which the TT stores. There is none in check, or if it was lazy.
    pub raw_eval: Option<Score>,
    /// The score that pruning uses: the static evaluation, or the TT score if that is a tighter
    /// bound. There is none in check.
    pub eval: Option<Score>,
    /// The size of the static evaluation's correction. A large one marks a position that the
    /// evaluation judges badly, where less should be pruned.
    pub correction: i32,
    /// Whether the static evaluation is higher than on this side's previous turn.
    pub improving: bool,
    /// The TT move, during the singular search that leaves it out.
    pub excluded: Option<Move>,
}

impl Node {
    /// Whether the position is on the principal variation, or has been.
    pub fn tt_pv(&self) -> bool {
        self.node_type == NodeType::Pv || self.tt_entry.is_some_and(|entry| entry.tt_pv)
    }

    pub fn tt_move(&self) -> Option<Move> {
        self.tt_entry.and_then(|entry| entry.best_move)
    }
}

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the node's move order, from 1.
    pub move_count: i32,
    /// Where its histories are, unless it captures or promotes.
    pub quiet: Option<QuietEntries>,
    pub history: i32,
    /// The plies added to its depth, which may be negative.
    pub extension: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.quiet.is_some()
    }
}

/// The quiet move that led to a node.
#[derive(Clone, Copy)]
pub struct PriorQuiet {
    pub entries: QuietEntries,
    pub move_count: i32,
}
