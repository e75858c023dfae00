//! XBoard's three kinds of time control, turned into a search's limits.

use std::time::Duration;

use crate::search::{Clock, Limits};

#[derive(Clone, Copy)]
pub enum TimeControl {
    /// `base` for each `moves` moves, or for the game if that is 0, and `increment` for each move.
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

impl TimeControl {
    /// Reads `40 5 0` or `0 2:30 0.5`.
    pub fn parse_level(text: &str) -> Option<TimeControl> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        // The protocol reserves whatever follows the digits for later use.
        let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
        let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
        let base = seconds(minutes)? * 60 + seconds(rest)?;
        Some(TimeControl::Level {
            moves: moves.parse().ok()?,
            base,
            increment: seconds(increment)?,
        })
    }
}

/// The engine's clock, and the other limits that the GUI has set.
pub struct Timing {
    control: TimeControl,
    /// What the GUI last said, less what has been used since.
    remaining: Option<Duration>,
    pub depth: Option<u32>,
    /// If not 0, the nodes that count as one second, in place of the time that really passes.
    pub node_rate: u64,
}

impl Default for Timing {
    /// XBoard's own default: 40 moves in 5 minutes.
    fn default() -> Timing {
        let control = TimeControl::Level {
            moves: 40,
            base: Duration::from_secs(300),
            increment: Duration::ZERO,
        };
        Timing { control, remaining: None, depth: None, node_rate: 0 }
    }
}

impl Timing {
    pub fn new_game(&mut self) {
        *self = Timing { control: self.control, ..Timing::default() };
    }

    pub fn set_control(&mut self, control: TimeControl) {
        (self.control, self.remaining) = (control, None);
    }

    pub fn set_remaining(&mut self, remaining: Duration) {
        self.remaining = Some(remaining);
    }

    /// Keeps the clock running for a user at a terminal, who sends no `time`.
    pub fn charge(&mut self, elapsed: Duration, nodes: u64, plies: usize) {
        let used = nodes
            .saturating_mul(1000)
            .checked_div(self.node_rate)
            .map_or(elapsed, Duration::from_millis);
        if let TimeControl::Level { moves, base, increment } = self.control {
            let refill = if moves_to_go(moves, plies) == Some(1) { base } else { Duration::ZERO };
            self.remaining =
                Some(self.remaining.unwrap_or(base).saturating_sub(used) + increment + refill);
        }
    }

    /// The limits on the move that follows `plies` others.
    pub fn limits(&self, plies: usize) -> Limits {
        let mut limits = Limits { depth: self.depth, ..Limits::default() };
        match self.control {
            TimeControl::Level { moves, base, increment } => {
                let remaining = self.remaining.unwrap_or(base);
                limits.clock =
                    Some(Clock { remaining, increment, moves_to_go: moves_to_go(moves, plies) });
            }
            // Less than a second arrives as `st 0`, and only `time` tells how much less.
            TimeControl::PerMove(Duration::ZERO) => {
                limits.move_time = Some(self.remaining.unwrap_or_default())
            }
            TimeControl::PerMove(time) => limits.move_time = Some(time),
        }
        if self.node_rate == 0 {
            return limits;
        }
        let budget = limits.budget(Duration::ZERO);
        let nodes = budget.soft.min(budget.hard).as_secs_f64() * self.node_rate as f64;
        Limits { depth: self.depth, nodes: Some((nodes as u64).max(1)), ..Limits::default() }
    }
}

fn moves_to_go(period: u32, plies: usize) -> Option<u32> {
    Some(period - (plies as u32 / 2).checked_rem(period)?)
}

/// A number of seconds, which may have a fraction. A clock that has run out may be negative.
pub fn seconds(text: &str) -> Option<Duration> {
    const YEAR: f64 = 365.0 * 86_400.0;
    text.parse::<f64>()
        .ok()
        .filter(|seconds| seconds.is_finite())
        .map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, 100.0 * YEAR).abs()))
}
