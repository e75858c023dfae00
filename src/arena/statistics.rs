//! Elo, its interval, the likelihood of superiority (LOS) and the SPRT.
//!
//! Two games from one opening are not independent: a lopsided opening gives each side one win.
//! So a pair counts as one sample of five possible values (the pentanomial model), and only an
//! unpaired game counts alone.

use std::ops::AddAssign;

/// The standard errors either side of a mean that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// A floor on the sum of squared deviations, so that a few identical results neither end the SPRT
/// nor give an interval of no width.
const MIN_SQUARED_DEVIATION: f64 = 0.5;

/// One engine's results, counted by the half points that it scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial {
    pub pairs: [u64; 5],
    pub singles: [u64; 3],
}

impl AddAssign for Pentanomial {
    fn add_assign(&mut self, other: Pentanomial) {
        self.pairs.iter_mut().zip(other.pairs).for_each(|(count, more)| *count += more);
        self.singles.iter_mut().zip(other.singles).for_each(|(count, more)| *count += more);
    }
}

impl Pentanomial {
    /// For each possible result of a pair or single game: its count, its games and its points.
    fn classes(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let pairs = (0..5).map(|half_points| (self.pairs[half_points], 2.0, half_points));
        let singles = (0..3).map(|half_points| (self.singles[half_points], 1.0, half_points));
        pairs
            .chain(singles)
            .map(|(count, games, half_points)| (count as f64, games, half_points as f64 / 2.0))
    }

    pub fn games(&self) -> f64 {
        self.classes().map(|(count, games, _)| count * games).sum()
    }

    /// The mean points per game.
    pub fn score(&self) -> f64 {
        self.classes().map(|(count, _, points)| count * points).sum::<f64>() / self.games()
    }

    fn squared_deviation(&self) -> f64 {
        self.classes()
            .map(|(count, games, points)| count * (points - games * self.score()).powi(2))
            .sum()
    }

    fn standard_error(&self) -> f64 {
        self.squared_deviation().max(MIN_SQUARED_DEVIATION).sqrt() / self.games()
    }

    pub fn elo(&self) -> f64 {
        elo_of(self.score())
    }

    /// Half the width of the 95% interval.
    pub fn elo_margin(&self) -> f64 {
        let bound = |sign: f64| {
            elo_of((self.score() + sign * Z_95 * self.standard_error()).clamp(0.0, 1.0))
        };
        (bound(1.0) - bound(-1.0)) / 2.0
    }

    /// The likelihood of superiority: the probability that the engine is the stronger.
    pub fn los(&self) -> f64 {
        let lead = self.score() - 0.5;
        let z = if lead == 0.0 { 0.0 } else { lead / self.standard_error() };
        0.5 + 0.5 * libm::erf(z / std::f64::consts::SQRT_2)
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The sequential probability ratio test of whether an engine leads by `elo1` or by `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub beta: f64,
}

impl Sprt {
    /// The log-likelihood ratio, in the normal approximation.
    pub fn llr(&self, sample: &Pentanomial) -> f64 {
        if sample.games() == 0.0 {
            return 0.0;
        }
        let (score0, score1) = (score_of(self.elo0), score_of(self.elo1));
        let variance = sample.standard_error().powi(2);
        (score1 - score0) * (2.0 * sample.score() - score0 - score1) / (2.0 * variance)
    }

    /// The LLRs at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The hypothesis that is accepted, once one is.
    pub fn accepted_hypothesis(&self, sample: &Pentanomial) -> Option<&'static str> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(sample));
        (llr <= lower).then_some("H0").or((llr >= upper).then_some("H1"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 };

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 0.006, "{found} is not {expected}");
    }

    /// 100 pairs score 110 of 200 points. Their squared deviations from 1.1 sum to 24, so the
    /// standard error of the score is √24 / 200 = 0.024495, and the interval 0.50199 to 0.59801.
    #[test]
    fn pairs_give_the_worked_values() {
        let sample = Pentanomial { pairs: [5, 15, 45, 25, 10], singles: [0; 3] };
        assert_near(sample.squared_deviation(), 24.0);
        assert_near(sample.elo(), 34.86);
        assert_near(sample.elo_margin(), 33.81);
        assert_near(100.0 * sample.los(), 97.94);
        assert_near(TEST.llr(&sample), 1.026);
        assert_near(TEST.bounds()[1], 2.944);
        assert_eq!(TEST.accepted_hypothesis(&sample), None);
    }

    /// 60 wins, 100 draws and 40 losses have the same score, and deviations that sum to 24.5.
    #[test]
    fn single_games_give_the_worked_values() {
        let sample = Pentanomial { pairs: [0; 5], singles: [40, 100, 60] };
        assert_near(sample.squared_deviation(), 24.5);
        assert_near(sample.elo_margin(), 34.16);
    }

    #[test]
    fn identical_pairs_give_no_certainty() {
        let sample = Pentanomial { pairs: [0, 0, 0, 5, 0], singles: [0; 3] };
        assert!(sample.elo_margin() > 100.0 && sample.los() < 1.0);
    }

    #[test]
    fn the_sprt_ends_on_evidence_and_not_before() {
        let of = |pairs| TEST.accepted_hypothesis(&Pentanomial { pairs, singles: [0; 3] });
        assert_eq!([of([0; 5]), of([0, 0, 0, 0, 2]), of([0, 0, 3, 0, 0])], [None; 3]);
        assert_eq!(
            [of([20, 60, 180, 100, 40]), of([40, 100, 180, 60, 20])],
            [Some("H1"), Some("H0")]
        );
    }
}
