//! What a caller asks of a search, before it and while it runs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::limits::Limits;
use super::skill::Skill;
use crate::position::Move;

/// What to search for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// When to stop.
    pub limits: Limits,
    /// The legal moves that must not be considered.
    pub excluded: Vec<Move>,
    /// How many best lines to find, if more than one.
    pub multipv: usize,
    /// If set, seeds a slight liking for some first moves, so that games differ.
    pub noise_seed: Option<u64>,
    /// How well to play.
    pub skill: Skill,
    /// The time that each move loses on its way to the arbiter.
    pub overhead: Duration,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Request {
        Request { limits, ..Request::default() }
    }
}

/// A running search's link to other threads. Each search needs a new one.
#[derive(Debug, Default)]
pub struct SearchControl {
    /// Set to end the search.
    pub stop: AtomicBool,
    /// The nodes searched so far.
    pub nodes: AtomicU64,
    /// The iteration that the main thread is in.
    pub depth: AtomicU32,
    /// The first moves that it has yet to begin in that iteration.
    pub moves_left: AtomicUsize,
}

impl SearchControl {
    /// Whether the search has been told to end.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
