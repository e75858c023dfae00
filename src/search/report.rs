//! What a search tells its caller.

use std::time::Duration;

use super::tt::Bound;
use crate::eval::Score;
use crate::position::Move;

/// One principal variation, with the figures of UCI's `info` line.
#[derive(Clone, Debug)]
pub struct SearchInfo {
    /// The depth of the iteration.
    pub depth: u32,
    /// The selective depth: the greatest ply that was reached.
    pub seldepth: usize,
    /// The rank of this line under MultiPV, from 1.
    pub multipv: usize,
    /// The score for the side to move.
    pub score: Score,
    /// Whether the score is exact or only a bound.
    pub bound: Bound,
    /// The chances of a win, a draw and a loss for the side to move, in thousandths.
    pub wdl: [u32; 3],
    /// The nodes that all threads have searched.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths.
    pub hashfull: usize,
    /// The probes that have found a position in the endgame tables.
    pub tbhits: u64,
    /// The principal variation.
    pub pv: Vec<Move>,
}

impl SearchInfo {
    /// The speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// The result of a search.
#[derive(Clone, Debug, Default)]
pub struct SearchResult {
    /// The principal variation, which is empty only if there was no move to search.
    pub pv: Vec<Move>,
    /// The score for the side to move, unless the search was stopped before it had one.
    pub score: Option<Score>,
    /// The nodes that all threads searched.
    pub nodes: u64,
    /// The probes that found a position in the endgame tables.
    pub tbhits: u64,
}

impl SearchResult {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.pv.first().copied()
    }
}
