//! A tapered score: one amount for the middlegame, and one for the endgame.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

/// The evaluation counts in thousandths of a pawn, so that small weights are not rounded away.
pub const UNITS_PER_CP: i32 = 10;

/// Two amounts in one word, so that one instruction adds or multiplies both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

impl Tapered {
    /// Nothing, in either phase.
    pub const ZERO: Tapered = Tapered(0);

    /// Packs a middlegame amount and an endgame amount.
    #[inline(always)]
    pub const fn new([middlegame, endgame]: [i32; 2]) -> Tapered {
        Tapered(((endgame as i64) << 32) + middlegame as i64)
    }

    /// The middlegame amount and the endgame amount.
    #[inline(always)]
    pub const fn split(self) -> [i32; 2] {
        // A negative low half has borrowed 1 from the high half, which the rounding adds back.
        [self.0 as i32, ((self.0 + (1 << 31)) >> 32) as i32]
    }

    /// Both amounts times `factor`, rounded.
    pub fn scaled(self, factor: f64) -> Tapered {
        Tapered::new(self.split().map(|amount| (f64::from(amount) * factor).round() as i32))
    }

    /// Interpolates linearly between evenly spaced `points`, at `fraction` of the way along them.
    pub fn interpolate(points: &[Tapered], fraction: f64) -> Tapered {
        let place = fraction.clamp(0.0, 1.0) * (points.len() - 1) as f64;
        let below = (place as usize).min(points.len() - 2);
        points[below] + (points[below + 1] - points[below]).scaled(place - below as f64)
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0 + other.0)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Tapered) {
        self.0 += other.0;
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn sub(self, other: Tapered) -> Tapered {
        Tapered(self.0 - other.0)
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, factor: i32) -> Tapered {
        Tapered(self.0 * i64::from(factor))
    }
}

impl Mul<u32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, count: u32) -> Tapered {
        Tapered(self.0 * i64::from(count))
    }
}

impl Sum for Tapered {
    fn sum<I: Iterator<Item = Tapered>>(amounts: I) -> Tapered {
        amounts.fold(Tapered::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_keep_apart_whatever_their_signs() {
        for a in [-900_000, -1, 0, 7] {
            for b in [-3, 0, 1_000_000] {
                let sum = Tapered::new([a, b]) * -3_i32 + Tapered::new([b, a]);
                assert_eq!(sum.split(), [b - 3 * a, a - 3 * b]);
            }
        }
    }
}
