//! What the search knows about a node, and about a move that it is going to try there.

use super::history::Cells;
use super::tt::TtEntry;
use crate::eval::Score;
use crate::position::Move;

/// What the parent expects a node to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation, with an exact score.
    Pv,
    /// One good move will cut it off.
    Cut,
    /// No move will be good enough.
    All,
}

impl NodeType {
    /// The expectation for the node after the first move.
    pub fn of_first_child(self) -> NodeType {
        match self {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        }
    }

    /// The expectation for the node after a later move, which is searched with a null window.
    pub fn of_later_child(self) -> NodeType {
        if self == NodeType::Cut { NodeType::All } else { NodeType::Cut }
    }
}

/// A node whose moves are about to be searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub expect: NodeType,
    pub entry: Option<TtEntry>,
    /// The evaluation before any correction, as the table keeps it, if it has been done.
    pub raw_evaluation: Option<Score>,
    /// The best guess at the score without searching, unless in check.
    pub estimate: Option<Score>,
    /// Whether the evaluation is higher than on this side's last turn.
    pub improving: bool,
    /// The move to leave out, when asking whether any other is nearly as good.
    pub excluded: Option<Move>,
}

impl Node {
    /// A leaf that has been neither looked up nor evaluated.
    pub fn guessed(alpha: Score, beta: Score, guess: Score) -> Node {
        Node {
            depth: 0,
            alpha,
            beta,
            expect: NodeType::All,
            entry: None,
            raw_evaluation: None,
            estimate: Some(guess),
            improving: false,
            excluded: None,
        }
    }

    pub fn was_pv(&self) -> bool {
        self.expect == NodeType::Pv || self.entry.is_some_and(|entry| entry.was_pv)
    }

    pub fn hash_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.best)
    }
}

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// How many of the node's moves have come up, this one included.
    pub number: i32,
    /// Where its history is kept, if it is a quiet move.
    pub cells: Option<Cells>,
    pub history: i32,
    /// The plies by which its search is lengthened, or shortened.
    pub extension: i32,
}

impl Candidate {
    pub fn is_quiet(&self) -> bool {
        self.cells.is_some()
    }
}
