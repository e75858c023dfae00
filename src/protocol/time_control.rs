//! Time controls and clocks, for the XBoard front end and for tournaments.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    Unlimited,
    PerMove(Duration),
    /// `base` for each `moves` moves, or for the game if that is 0, and `increment` for each move.
    Clock {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
}

impl TimeControl {
    /// Reads cutechess-cli's `inf` or `[moves/][minutes:]seconds[+increment]`.
    pub fn parse(text: &str) -> Option<TimeControl> {
        if text == "inf" {
            return Some(TimeControl::Unlimited);
        }
        let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let base = parse_seconds(minutes)? * 60 + parse_seconds(base)?;
        let increment = parse_seconds(increment)?;
        let control = TimeControl::Clock { moves: moves.parse().ok()?, base, increment };
        (!base.is_zero()).then_some(control)
    }
}

/// Reads a number of seconds, to the millisecond. More than a year is refused.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds =
        text.parse::<f64>().ok().filter(|seconds| (0.0..=365.0 * 86_400.0).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The value of a PGN's `TimeControl` tag.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            TimeControl::Unlimited => write!(f, "inf"),
            TimeControl::PerMove(time) => write!(f, "{}/move", time.as_secs_f64()),
            TimeControl::Clock { moves, base, increment } => {
                let period = if moves > 0 { format!("{moves}/") } else { String::new() };
                write!(f, "{period}{}", base.as_secs_f64())?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", increment.as_secs_f64()) }
            }
        }
    }
}

/// One player's clock in one game.
#[derive(Clone, Copy, Debug)]
pub struct PlayerClock {
    pub control: TimeControl,
    /// The time for the next move, unless that is unlimited.
    pub remaining: Option<Duration>,
    pub moves_made: u32,
}

impl PlayerClock {
    pub fn new(control: TimeControl) -> PlayerClock {
        let remaining = match control {
            TimeControl::Unlimited => None,
            TimeControl::PerMove(time) | TimeControl::Clock { base: time, .. } => Some(time),
        };
        PlayerClock { control, remaining, moves_made: 0 }
    }

    /// The moves until the clock is refilled, if it will be.
    pub fn moves_to_go(&self) -> Option<u32> {
        let TimeControl::Clock { moves, .. } = self.control else { return None };
        Some(moves - self.moves_made.checked_rem(moves)?)
    }

    pub fn increment(&self) -> Duration {
        match self.control {
            TimeControl::Clock { increment, .. } => increment,
            _ => Duration::ZERO,
        }
    }

    /// Deducts the time used for a move, and adds the increment and any refill.
    pub fn charge(&mut self, used: Duration) {
        if let TimeControl::Clock { base, increment, .. } = self.control {
            let refill = if self.moves_to_go() == Some(1) { base } else { Duration::ZERO };
            self.remaining =
                self.remaining.map(|time| time.saturating_sub(used) + increment + refill);
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_read_and_written() {
        for (text, tag) in
            [("inf", "inf"), ("2+0.02", "2+0.02"), ("40/1:30", "40/90"), ("40/60+0.6", "40/60+0.6")]
        {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), tag);
        }
        for text in ["", "0", "fast", "-1", "1+", "x/1", "1e99"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_refilled() {
        let mut clock = PlayerClock::new(TimeControl::parse("2/10+1").unwrap());
        let mut after = |used| {
            clock.charge(Duration::from_secs(used));
            (clock.remaining.unwrap().as_secs(), clock.moves_to_go().unwrap())
        };
        assert_eq!([after(4), after(6), after(0)], [(7, 1), (12, 2), (13, 1)]);
    }
}
