//! When a search must end.

use std::time::Duration;

use super::params::{HARD_TIME_PERCENT, MOVES_AHEAD, SOFT_TIME_PERCENT};

/// The limits on one search. The first that is reached ends it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The deepest iteration.
    pub depth: Option<u32>,
    /// The most nodes.
    pub nodes: Option<u64>,
    /// No new depth is begun after this many nodes.
    pub soft_nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock of the side to move.
    pub clock: Option<Clock>,
    /// A win in this many moves is enough.
    pub mate: Option<u32>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time on it.
    pub remaining: Duration,
    /// The time that each move adds.
    pub increment: Duration,
    /// The moves until it is refilled, if it will be.
    pub moves_to_go: Option<u32>,
}

/// The time that one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// No new depth is begun after this.
    pub soft: Duration,
    /// The search is cut off after this.
    pub hard: Duration,
}

impl Limits {
    /// A search to a fixed depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A search of a fixed number of nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Whether only a command can end the search.
    pub fn is_infinite(&self) -> bool {
        *self == Limits::default()
    }

    /// The time to take, when `overhead` of each move is lost on the way to the arbiter.
    pub fn budget(&self, overhead: Duration) -> TimeBudget {
        let mut budget = TimeBudget { soft: Duration::MAX, hard: Duration::MAX };
        if let Some(clock) = self.clock {
            let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, MOVES_AHEAD as u32);
            let usable = clock.remaining.saturating_sub(overhead);
            // Keeping a reserve lets the clock survive a stall of the whole machine.
            let most = if moves == 1 { usable / 10 * 8 } else { usable / 2 };
            let share = (usable / moves).saturating_add(clock.increment / 4 * 3).min(usable);
            let percent = |percent: i32| (share / 100).saturating_mul(percent as u32).min(most);
            budget =
                TimeBudget { soft: percent(SOFT_TIME_PERCENT), hard: percent(HARD_TIME_PERCENT) };
        }
        if let Some(move_time) = self.move_time {
            budget.hard = budget.hard.min(move_time.saturating_sub(overhead).max(move_time / 2));
        }
        budget
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_never_outruns_the_clock() {
        for millis in [0, 1, 9, 50, 2_000, 300_000, u64::MAX] {
            for increment in [0, 20, 60_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let remaining = Duration::from_millis(millis);
                    let limits = Limits {
                        clock: Some(Clock { remaining, increment, moves_to_go }),
                        ..Limits::default()
                    };
                    let budget = limits.budget(Duration::from_millis(10));
                    assert!(
                        budget.soft <= budget.hard && budget.hard <= remaining / 10 * 8,
                        "{limits:?}"
                    );
                }
            }
        }
    }
}
