//! A figure with its 95% interval.

use crate::arena::Z_95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The interval for a normally distributed error.
    pub fn around(value: f64, standard_error: f64) -> Estimate {
        Estimate { value, low: value - Z_95 * standard_error, high: value + Z_95 * standard_error }
    }

    pub fn mean(samples: impl Iterator<Item = f64> + Clone) -> Estimate {
        let count = samples.clone().count() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let squares: f64 = samples.map(|sample| (sample - mean).powi(2)).sum();
        Estimate::around(mean, (squares / (count - 1.0).max(1.0) / count).sqrt())
    }

    /// The mean points of some games. The interval counts two more wins and two more losses, so
    /// that a few games with one result do not give certainty.
    pub fn score(points: impl Iterator<Item = f64> + Clone) -> Estimate {
        let value = Estimate::mean(points.clone()).value;
        let padded = Estimate::mean(points.chain([0.0, 0.0, 1.0, 1.0]));
        Estimate { value, low: padded.low.clamp(0.0, value), high: padded.high.clamp(value, 1.0) }
    }

    /// A proportion, with Wilson's interval, which stays valid near 0 and 1.
    pub fn share(count: usize, total: usize) -> Estimate {
        let (value, spread) = (count as f64 / total as f64, Z_95 * Z_95 / total as f64);
        let middle = (value + spread / 2.0) / (1.0 + spread);
        let margin =
            (spread * value * (1.0 - value) + spread * spread / 4.0).sqrt() / (1.0 + spread);
        let (low, high) = (middle - margin, middle + margin);
        Estimate { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
    }

    pub fn as_percent(self) -> String {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        format!("{value:.1}% ({low:.1} to {high:.1})")
    }

    pub fn as_decimal(self) -> String {
        let Estimate { value, low, high } = self;
        let interval =
            if low == high { String::new() } else { format!(" ({low:.1} to {high:.1})") };
        format!("{value:.1}{interval}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(estimate: Estimate) -> [f64; 3] {
        [estimate.value, estimate.low, estimate.high].map(|figure| (figure * 1000.0).round())
    }

    #[test]
    fn intervals_have_their_worked_values() {
        assert_eq!(rounded(Estimate::share(20, 100)), [200.0, 133.0, 289.0]);
        assert_eq!(rounded(Estimate::share(0, 10)), [0.0, 0.0, 278.0]);
        // The deviations' squares sum to 10, so the standard error is the root of 10 / 4 / 5.
        assert_eq!(rounded(Estimate::mean((1..=5).map(f64::from))), [3000.0, 1614.0, 4386.0]);
        assert!(Estimate::score([1.0; 3].into_iter()).low < 0.5);
    }
}
