//! When a search must end.

use std::time::Duration;

/// The limits on one search. The first that is reached ends it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// The search is aborted after this many nodes.
    pub nodes: Option<u64>,
    /// No new iteration is begun after this many nodes.
    pub soft_nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// The search ends once it finds a mate in this many moves.
    pub mate: Option<u32>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time that each move adds.
    pub increment: Duration,
    /// Byoyomi: the time that each move may take once `remaining` has run out. What is not used is
    /// lost.
    pub byoyomi: Duration,
    /// The moves until the next time control, if there is one.
    pub moves_to_go: Option<u32>,
}

impl Limits {
    /// A search to a fixed depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A search for a fixed time.
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    /// A search of a fixed number of nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Whether the search must give the same result each time, since a limit other than time may
    /// end it.
    pub fn must_be_repeatable(&self) -> bool {
        !Limits { move_time: None, clock: None, ..self.clone() }.is_infinite()
    }

    /// Whether only a command can end the search.
    pub fn is_infinite(&self) -> bool {
        *self == Limits::default()
    }
}
