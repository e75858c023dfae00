//! An engine's clock in one game, which runs as it does in cutechess-cli.

use std::time::Duration;

use crate::protocol::time_control::{PlayerClock, TimeControl};

#[derive(Clone, Copy, Debug)]
pub struct MatchClock {
    /// Its time includes the margin, so an engine that has used the margin must earn it back.
    clock: PlayerClock,
    margin: Duration,
    byoyomi: Duration,
}

impl MatchClock {
    /// The first move has its increment already.
    pub fn new(control: TimeControl, margin: Duration) -> MatchClock {
        let mut clock = PlayerClock::new(control);
        clock.remaining = clock.remaining.map(|time| time + clock.increment() + margin);
        MatchClock { clock, margin, byoyomi: Duration::ZERO }
    }

    /// The same clock, with this time for each move once it has run out.
    pub fn with_byoyomi(self, byoyomi: Duration) -> MatchClock {
        MatchClock { byoyomi, ..self }
    }

    /// The time after which the engine has lost, unless that is unlimited.
    pub fn allowed(&self) -> Option<Duration> {
        self.clock.remaining.map(|time| time + self.byoyomi)
    }

    /// The clock as the engines are told it.
    pub fn shown(&self) -> PlayerClock {
        let mut clock = self.clock;
        clock.remaining = clock.remaining.map(|time| time.saturating_sub(self.margin));
        clock
    }

    pub fn charge(&mut self, used: Duration) {
        let main_time = self.shown().remaining.unwrap_or_default();
        self.clock.charge(used - used.saturating_sub(main_time).min(self.byoyomi));
    }

    /// A book move counts towards the moves of the period, but earns no increment.
    pub fn count_book_move(&mut self) {
        self.charge(self.clock.increment());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &str, margin: u64) -> MatchClock {
        MatchClock::new(TimeControl::parse(control).unwrap(), Duration::from_secs(margin))
    }

    fn seconds(clock: MatchClock) -> [u64; 2] {
        [clock.shown().remaining, clock.allowed()].map(|time| time.unwrap().as_secs())
    }

    #[test]
    fn the_margin_is_not_renewed_at_each_move() {
        let mut clock = clock("10+1", 5);
        assert_eq!(seconds(clock), [11, 16]);
        clock.charge(Duration::from_secs(15));
        assert_eq!(seconds(clock), [0, 2]);
    }

    #[test]
    fn byoyomi_follows_the_main_time_and_is_renewed_at_each_move() {
        let mut clock = clock("10", 1).with_byoyomi(Duration::from_secs(5));
        assert_eq!(seconds(clock), [10, 16]);
        for used in [12, 5, 1] {
            clock.charge(Duration::from_secs(used));
            assert_eq!(seconds(clock), [0, 6]);
        }
    }

    #[test]
    fn book_moves_can_complete_a_period() {
        let mut clock = clock("3/10+1", 0);
        (0..4).for_each(|_| clock.count_book_move());
        assert_eq!((seconds(clock), clock.shown().moves_to_go()), ([21, 21], Some(2)));
    }
}
