//! Weaker play, for people to win against.

use super::limits::Limits;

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

    /// The skill that applies under `limits`. Analysis, which has none, is never weakened.
    pub(super) fn under(self, limits: &Limits) -> Skill {
        if limits.is_infinite() { Skill::FULL } else { self }
    }

    /// The deepest iteration: a weak player does not look far.
    pub(super) fn depth(self) -> u32 {
        if self == Skill::FULL { u32::MAX } else { 1 + u32::from(self.0) * 2 / 3 }
    }

    /// The most by which a first move is misjudged, either way, in hundredths of a pawn.
    /// At the bottom it is more than a piece, so pieces are left hanging.
    pub(super) fn whim(self) -> i32 {
        let handicap = i32::from(Skill::FULL.0.saturating_sub(self.0));
        handicap * (handicap * handicap + 40) / 20
    }
}
