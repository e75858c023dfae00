//! Skill levels: weaker play, by a depth limit and root noise.

use std::ops::RangeInclusive;

use super::limits::Limits;

/// The rating in chess of each level with a handicap, from `bench/skill_elo.py`.
const RATINGS: [usize; 20] = [
    400, 550, 690, 840, 990, 1160, 1330, 1500, 1670, 1850, 2020, 2190, 2370, 2490, 2620, 2750,
    2870, 2930, 2990, 3050,
];

/// How well to play, from 0 to [`Skill::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub u8);

impl Default for Skill {
    fn default() -> Skill {
        Skill::FULL
    }
}

impl Skill {
    /// No handicap.
    pub const FULL: Skill = Skill(20);

    /// The ratings of the weakest level and of the strongest with a handicap.
    pub const ELO_RANGE: RangeInclusive<usize> = RATINGS[0]..=RATINGS[RATINGS.len() - 1];

    /// The level whose rating is nearest to `elo`.
    pub fn nearest(elo: usize) -> Skill {
        Skill(RATINGS.windows(2).filter(|pair| pair[0] + pair[1] < 2 * elo).count() as u8)
    }

    /// The skill that applies under `limits`. Analysis, which has none, is never weakened.
    pub(super) fn under(self, limits: &Limits) -> Skill {
        if limits.is_infinite() { Skill::FULL } else { self }
    }

    /// The deepest iteration.
    pub(super) fn max_depth(self) -> u32 {
        if self == Skill::FULL { u32::MAX } else { 1 + u32::from(self.0) * 2 / 3 }
    }

    /// The most root noise, either way, in centipawns. At level 0 it is more than a minor piece, so
    /// that pieces are left hanging.
    pub(super) fn max_noise(self) -> i32 {
        let handicap = i32::from(Skill::FULL.0.saturating_sub(self.0));
        handicap * (handicap * handicap + 40) / 20
    }
}
