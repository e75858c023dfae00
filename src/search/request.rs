//! What a caller asks of a search, before it and while it runs.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::limits::Limits;
use super::skill::Skill;
use super::time::TimeBudget;
use crate::game::DeclarationRule;
use crate::position::Move;
use crate::tablebase::Tablebases;

/// What to search for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// When to stop.
    pub limits: Limits,
    /// The legal moves that must not be considered.
    pub excluded: Vec<Move>,
    /// How many principal variations to find. 0 counts as 1.
    pub multipv: usize,
    /// If set, the seed of a little root noise, so that games differ.
    pub noise_seed: Option<u64>,
    /// How well to play.
    pub skill: Skill,
    /// The move overhead: the time that each move loses on its way to the GUI.
    pub overhead: Duration,
    /// Whether to search with no time limit until [`SearchControl::start_clock`] is called.
    pub ponders: bool,
    /// The rule by which a side would declare a win, if the protocol lets it say so.
    pub declaration: Option<DeclarationRule>,
    /// Whether to make no reports, which in a search of a few nodes take much of the time.
    pub is_silent: bool,
    /// The game's endgame tables.
    pub tablebases: Option<Arc<Tablebases>>,
    /// Whether small endgames are solved in the background, for the searches that are limited only
    /// by time. Any other search must be repeatable.
    pub solves_endgames: bool,
}

impl Request {
    /// Whether there is no handicap. With one, no endgame table is used.
    pub(super) fn is_at_full_strength(&self) -> bool {
        self.skill.under(&self.limits) == Skill::FULL
    }
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Request {
        Request { limits, ..Request::default() }
    }
}

/// Lets other threads stop a search and watch its progress. Each search needs a new one.
#[derive(Debug, Default)]
pub struct SearchControl {
    /// Set to end the search.
    pub stop: AtomicBool,
    /// The nodes searched so far.
    pub nodes: AtomicU64,
    /// The probes that have found a position in the endgame tables.
    pub tbhits: AtomicU64,
    /// The depth of the main thread's iteration.
    pub depth: AtomicU32,
    /// The root moves that the main thread has yet to begin in this iteration.
    pub moves_left: AtomicUsize,
    /// When the clock started, and the time limits. A search that is pondering has none yet.
    pub(super) clock: OnceLock<(Instant, TimeBudget)>,
}

impl SearchControl {
    /// Holds the search to the time limits of `request` from now on.
    pub fn start_clock(&self, request: &Request) {
        self.clock.get_or_init(|| (Instant::now(), request.limits.budget(request.overhead)));
    }
}
