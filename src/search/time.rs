//! Time management: the soft and hard limits for a move, and the scaling of the soft one.

use std::time::Duration;

use super::limits::Limits;
use super::params;
use crate::eval::Score;
use crate::position::Move;

/// A clock is low when it has less than this many times the move overhead.
const LOW_CLOCK_OVERHEADS: u32 = 8;

/// The time that one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// No new iteration is begun after this.
    pub soft: Duration,
    /// The search is aborted after this.
    pub hard: Duration,
}

impl Limits {
    /// The time limits, given that each move loses `overhead` on its way to the GUI.
    pub fn budget(&self, overhead: Duration) -> TimeBudget {
        let mut budget = TimeBudget { soft: Duration::MAX, hard: Duration::MAX };
        let less_overhead = |time: Duration| time.saturating_sub(overhead).max(time / 2);
        if let Some(clock) = self.clock {
            let moves =
                clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, params::move_horizon() as u32);
            let usable = clock.remaining.saturating_sub(overhead);
            // No move may take all that is left, so that the clock survives a stall during it.
            let max_time = if moves == 1 { usable / 10 * 8 } else { usable / 2 };
            let mut share = (usable / moves).saturating_add(clock.increment / 4 * 3).min(usable);
            // A long game would otherwise run the clock down to the overhead, and be lost at the
            // first stall of a busy machine. Spending less lets the increments build a reserve.
            let low_clock = overhead * LOW_CLOCK_OVERHEADS;
            if usable < low_clock {
                share = share.mul_f64(usable.div_duration_f64(low_clock));
            }
            let percent = |percent: i32| (share / 100).saturating_mul(percent as u32).min(max_time);
            (budget.soft, budget.hard) =
                (percent(params::soft_time_percent()), percent(params::hard_time_percent()));
            // Twice as much, since the soft limit may be halved and this time cannot be saved.
            let byoyomi = less_overhead(clock.byoyomi);
            budget.soft = budget.soft.saturating_add(byoyomi.saturating_mul(2));
            budget.hard = budget.hard.saturating_add(byoyomi);
        }
        if let Some(move_time) = self.move_time {
            budget.hard = budget.hard.min(less_overhead(move_time));
        }
        budget
    }
}

/// What the iterations so far show about how sure the best move is.
#[derive(Default)]
pub struct TimeManager {
    best: Option<Move>,
    /// The iterations since the best move changed.
    stability: i32,
    /// The percentage of all nodes that were spent on the best move.
    effort: i32,
    /// A running mean of the scores.
    average_score: Option<i32>,
    /// How far the last score is below the running mean.
    score_drop: i32,
}

impl TimeManager {
    /// Records the result of an iteration.
    pub fn update(&mut self, best: Move, score: Option<Score>, effort: u64) {
        self.stability = if self.best == Some(best) { self.stability + 1 } else { 0 };
        (self.best, self.effort) = (Some(best), effort as i32);
        if let Some(Score(score)) = score {
            let average = self.average_score.unwrap_or(score);
            (self.score_drop, self.average_score) =
                (average - score, Some((2 * average + score) / 3));
        }
    }

    /// Scales the soft limit: up when the best move is new, when other moves take many nodes to
    /// refute, or when the score is falling, and else down.
    pub fn scale(&self, soft: Duration) -> Duration {
        let percentages = [
            params::unstable_time_percent() - params::stability_percent() * self.stability.min(6),
            params::effort_percent() - self.effort,
            100 + 50 * self.score_drop.clamp(0, params::falling_eval_margin())
                / params::falling_eval_margin(),
        ];
        percentages.iter().fold(soft, |time, &percent| (time / 100).saturating_mul(percent as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::search::limits::Clock;

    fn time_after(iterations: &[(usize, i32, u64)]) -> Duration {
        let mut manager = TimeManager::default();
        for &(to, score, effort) in iterations {
            manager.update(Move::new(Square::new(0), Square::new(to)), Some(Score(score)), effort);
        }
        manager.scale(Duration::from_secs(1))
    }

    #[test]
    fn a_budget_never_outruns_the_clock() {
        for millis in [0, 1, 9, 50, 2_000, 300_000, u64::MAX] {
            for increment in [0, 20, 60_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let remaining = Duration::from_millis(millis);
                    let clock =
                        Some(Clock { remaining, increment, moves_to_go, ..Clock::default() });
                    let limits = Limits { clock, ..Limits::default() };
                    let TimeBudget { soft, hard } = limits.budget(Duration::from_millis(10));
                    assert!(soft <= hard && hard <= remaining / 10 * 8, "{limits:?}");
                }
            }
        }
    }

    #[test]
    fn a_long_game_keeps_a_reserve_on_the_clock() {
        let [overhead, lag] = [30, 4].map(Duration::from_millis);
        for increment in [10, 20, 100].map(Duration::from_millis) {
            let mut clock = Clock { remaining: increment * 50, increment, ..Clock::default() };
            for _ in 0..300 {
                let budget = Limits { clock: Some(clock), ..Limits::default() }.budget(overhead);
                // The last iteration begins before the soft limit, and ends well after it.
                clock.remaining += increment;
                clock.remaining -= (budget.soft * 2).min(budget.hard) + lag;
                assert!(clock.remaining > 3 * overhead, "{clock:?}");
            }
        }
    }

    #[test]
    fn byoyomi_is_used_but_not_overstepped() {
        let (byoyomi, overhead) = (Duration::from_secs(10), Duration::from_millis(30));
        let limits =
            Limits { clock: Some(Clock { byoyomi, ..Clock::default() }), ..Limits::default() };
        let TimeBudget { soft, hard } = limits.budget(overhead);
        assert!(soft > hard && hard == byoyomi - overhead);
    }

    #[test]
    fn a_new_best_move_a_falling_score_or_close_rivals_get_more_time() {
        let stable = [(1, 20, 90); 8];
        let after_stable = |last| time_after(&[&stable[..], &[last]].concat());
        let settled = after_stable((1, 20, 90));
        assert!(settled < Duration::from_secs(1));
        for unstable in [(2, 20, 90), (1, -40, 90), (1, 20, 30)] {
            assert!(after_stable(unstable) > settled * 5 / 4, "{unstable:?}");
        }
    }
}
