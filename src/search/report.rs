//! What a search tells its caller.

use std::time::Duration;

use super::tt::Bound;
use crate::eval::Score;
use crate::position::Move;

/// One line of play, as far as the search has got.
#[derive(Clone, Debug)]
pub struct SearchInfo {
    /// The iteration.
    pub depth: u32,
    /// The longest line that was looked at.
    pub seldepth: usize,
    /// Its place among the lines that were asked for, from 1.
    pub multipv: usize,
    /// Its worth to the side to move.
    pub score: Score,
    /// Whether the score is exact or only a bound.
    pub bound: Bound,
    /// The nodes that all threads have searched.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hashfull: usize,
    /// The moves.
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
    /// The best line, which is empty only if there was no move to search.
    pub pv: Vec<Move>,
    /// Its worth to the side to move, unless the search was stopped before it had any.
    pub score: Option<Score>,
    /// The nodes that all threads searched.
    pub nodes: u64,
}

impl SearchResult {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.pv.first().copied()
    }
}
