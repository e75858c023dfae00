//! How much of its time a move gets, by how settled the choice is.

use std::time::Duration;

use super::params::{ALARMING_FALL, EFFORT_PERCENT, STABILITY_PERCENT, UNSTABLE_TIME_PERCENT};
use crate::eval::Score;
use crate::position::Move;

/// What the iterations so far have shown.
#[derive(Default)]
pub struct TimeManager {
    best: Option<Move>,
    /// The iterations since the best move changed.
    stability: i32,
    /// The percentage of all nodes that went to it.
    effort: i32,
    /// A running mean of the scores.
    usual_score: Option<i32>,
    /// How far the last score is below that.
    fall: i32,
}

impl TimeManager {
    /// Takes in the result of an iteration.
    pub fn note(&mut self, best: Move, score: Option<Score>, effort: u64) {
        self.stability = if self.best == Some(best) { self.stability + 1 } else { 0 };
        (self.best, self.effort) = (Some(best), effort as i32);
        if let Some(Score(score)) = score {
            let usual = self.usual_score.unwrap_or(score);
            (self.fall, self.usual_score) = (usual - score, Some((2 * usual + score) / 3));
        }
    }

    /// More time when the best move is new, when its rivals are hard to refute, or when the score
    /// is falling. Less when none of these holds.
    pub fn stretch(&self, soft: Duration) -> Duration {
        let percentages = [
            UNSTABLE_TIME_PERCENT - STABILITY_PERCENT * self.stability.min(6),
            EFFORT_PERCENT - self.effort,
            100 + 50 * self.fall.clamp(0, ALARMING_FALL) / ALARMING_FALL,
        ];
        percentages.iter().fold(soft, |time, &percent| (time / 100).saturating_mul(percent as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    fn time_after(iterations: &[(usize, i32, u64)]) -> Duration {
        let mut time = TimeManager::default();
        for &(to, score, effort) in iterations {
            time.note(Move::new(Square::new(0), Square::new(to)), Some(Score(score)), effort);
        }
        time.stretch(Duration::from_secs(1))
    }

    #[test]
    fn doubt_of_any_sort_earns_time() {
        let calm = [(1, 20, 90); 8];
        let after_calm = |last| time_after(&[&calm[..], &[last]].concat());
        let settled = after_calm((1, 20, 90));
        assert!(settled < Duration::from_secs(1));
        for doubtful in [(2, 20, 90), (1, -40, 90), (1, 20, 30)] {
            assert!(after_calm(doubtful) > settled * 5 / 4, "{doubtful:?}");
        }
    }
}
