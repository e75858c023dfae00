//! XBoard's three kinds of time control, turned into a search's limits.

use std::time::Duration;

use crate::protocol::time_control::{PlayerClock, TimeControl};
use crate::search::{Clock, Limits};

/// XBoard's own default: 40 moves in 5 minutes.
const DEFAULT_CONTROL: TimeControl =
    TimeControl::Clock { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };

/// The engine's clock, and the other limits that the GUI has set.
pub struct TimeSettings {
    /// Its time is what the GUI last sent, less what has been used since.
    pub clock: PlayerClock,
    /// The ply of the game from which the time control's moves are counted.
    pub first_ply: usize,
    pub depth: Option<u32>,
    /// If not 0, the nodes that count as one second, in place of the time that really passes.
    pub node_rate: u64,
}

impl Default for TimeSettings {
    fn default() -> TimeSettings {
        let clock = PlayerClock::new(DEFAULT_CONTROL);
        TimeSettings { clock, first_ply: 0, depth: None, node_rate: 0 }
    }
}

impl TimeSettings {
    pub fn new_game(&mut self) {
        *self =
            TimeSettings { clock: PlayerClock::new(self.clock.control), ..TimeSettings::default() };
    }

    /// Starts a time control. In mid-game, its moves are those that are still to be played.
    pub fn set_control(&mut self, control: TimeControl, plies: usize) {
        (self.clock, self.first_ply) = (PlayerClock::new(control), plies);
    }

    /// The move count comes from the game, since the GUI may have played or taken back moves.
    fn clock_at(&self, plies: usize) -> PlayerClock {
        PlayerClock { moves_made: plies.saturating_sub(self.first_ply) as u32 / 2, ..self.clock }
    }

    /// Keeps the clock running for a user at a terminal, who sends no `time`.
    pub fn charge(&mut self, elapsed: Duration, nodes: u64, plies: usize) {
        let node_millis = nodes.saturating_mul(1000).checked_div(self.node_rate);
        self.clock = self.clock_at(plies);
        self.clock.charge(node_millis.map_or(elapsed, Duration::from_millis));
    }

    /// The limits for the next move, when `plies` have been played.
    pub fn limits(&self, plies: usize) -> Limits {
        let (clock, remaining) = (self.clock_at(plies), self.clock.remaining.unwrap_or_default());
        let mut limits = Limits { depth: self.depth, ..Limits::default() };
        match clock.control {
            TimeControl::Clock { increment, .. } => {
                limits.clock = Some(Clock {
                    remaining,
                    increment,
                    moves_to_go: clock.moves_to_go(),
                    ..Clock::default()
                })
            }
            // Less than a second arrives as `st 0`, and only `time` tells how much less.
            TimeControl::PerMove(Duration::ZERO) => limits.move_time = Some(remaining),
            TimeControl::PerMove(time) => limits.move_time = Some(time),
            TimeControl::Unlimited => {}
        }
        if self.node_rate == 0 {
            return limits;
        }
        let budget = limits.budget(Duration::ZERO);
        let nodes = budget.soft.min(budget.hard).as_secs_f64() * self.node_rate as f64;
        Limits { depth: self.depth, nodes: Some((nodes as u64).max(1)), ..Limits::default() }
    }
}

/// Reads the arguments of `level`, such as `40 5 0` or `0 2:30 0.5`.
pub fn parse_level(text: &str) -> Option<TimeControl> {
    let [moves, base, increment] = Vec::from_iter(text.split_whitespace()).try_into().ok()?;
    // The protocol reserves whatever follows the digits for later use.
    let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
    let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
    let base = parse_clamped_seconds(minutes)? * 60 + parse_clamped_seconds(rest)?;
    let increment = parse_clamped_seconds(increment)?;
    Some(TimeControl::Clock { moves: moves.parse().ok()?, base, increment })
}

/// Reads seconds, which may have a fraction. A negative time (a clock that has run out) is 0.
pub fn parse_clamped_seconds(text: &str) -> Option<Duration> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite())?;
    Some(Duration::from_secs_f64(seconds.clamp(0.0, 100.0 * YEAR).abs()))
}
