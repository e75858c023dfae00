//! The score of a position, for the side to move.

use std::ops::{Add, Neg, Sub};

/// The most plies that a search looks ahead.
pub const MAX_PLY: usize = 128;

/// Centipawns or, near the ends of the range, the distance to mate or another forced result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// A drawn or level position.
    pub const DRAW: Score = Score(0);
    /// The highest static evaluation.
    pub const MAX_EVAL: Score = Score(8_000);
    /// A win with no known distance, by the rule on repetition. One from an endgame table is a
    /// little less. Some GUIs take 9,900 for a mate.
    pub const KNOWN_WIN: Score = Score(9_000);
    /// Above every real score.
    pub const INFINITE: Score = Score(Score::MATE + 1);
    const MATE: i32 = 32_000;
    const MIN_MATE: i32 = Score::MATE - 2 * MAX_PLY as i32;

    /// A win at this ply of the search, by mate or any other rule.
    pub const fn mate_in(ply: usize) -> Score {
        Score(Score::MATE - ply as i32)
    }

    /// A loss at this ply of the search.
    pub const fn mated_in(ply: usize) -> Score {
        Score(ply as i32 - Score::MATE)
    }

    /// A win at this ply, as a mate score if there is one for so great a distance.
    pub fn win_in(ply: usize) -> Score {
        if Score::mate_in(ply).0 > Score::MIN_MATE {
            Score::mate_in(ply)
        } else {
            Score::known_win(ply)
        }
    }

    /// A proved win that is no mate score, and is the better the fewer `plies` its next step takes.
    pub fn known_win(plies: usize) -> Score {
        (Score::KNOWN_WIN - plies as i32).max(Score::MAX_EVAL + 1)
    }

    /// Whether this is a proved win or loss, and not an evaluation.
    pub const fn is_decisive(self) -> bool {
        self.0.abs() > Score::MAX_EVAL.0
    }

    /// Whether this is a proved loss.
    pub const fn is_loss(self) -> bool {
        self.0 < -Score::MAX_EVAL.0
    }

    /// The winner's moves to the end of the game, negative if the opponent wins.
    pub fn moves_to_mate(self) -> Option<i32> {
        (self.0.abs() >= Score::MIN_MATE)
            .then(|| self.0.signum() * (Score::MATE - self.0.abs() + 1) / 2)
    }

    /// The score as the TT stores it: a mate's distance counts from the node at `ply`.
    pub const fn to_tt(self, ply: usize) -> Score {
        self.with_mate_nearer_by(ply as i32)
    }

    /// The inverse of [`Score::to_tt`]: a mate's distance counts from the root again.
    pub const fn from_tt(stored: Score, ply: usize) -> Score {
        stored.with_mate_nearer_by(-(ply as i32))
    }

    const fn with_mate_nearer_by(self, plies: i32) -> Score {
        if self.0.abs() >= Score::MIN_MATE { Score(self.0 + self.0.signum() * plies) } else { self }
    }

    /// An evaluation plus `amount`. A decisive score stays as it is.
    pub fn adjusted(self, amount: i32) -> Score {
        if self.is_decisive() { self } else { self + amount }
    }

    /// `value`, clamped so that it cannot be taken for a decisive score.
    pub fn from_eval(value: i32) -> Score {
        Score(value.clamp(-Score::MAX_EVAL.0, Score::MAX_EVAL.0))
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Score;

    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}
