//! A side's points, from 0 for a loss to 1 for a win: those scored, and those expected.

use nalgebra::RealField;

use crate::board::Colour;

/// The points that `side` scored in a game with this winner.
pub fn points_of(side: Colour, winner: Option<Colour>) -> f32 {
    winner.map_or(0.5, |winner| f32::from(winner == side))
}

/// The expected points for the given log-odds of winning.
#[inline]
pub fn sigmoid<T: RealField>(log_odds: T) -> T {
    T::one() / (T::one() + (-log_odds).exp())
}

/// TD(lambda): moves each of a game's targets a share `lambda` of the way to the next target, and
/// the last towards the result. A target is the expected points of the side to move, and is paired
/// with that side. Later scores show what a short search missed, and are far less noisy than the
/// result.
pub fn apply_td_lambda<'a>(
    targets: impl DoubleEndedIterator<Item = (&'a mut f32, Colour)>,
    winner: Option<Colour>,
    lambda: f32,
) {
    let mut next_for_white = points_of(Colour::White, winner);
    for (target, side) in targets.rev() {
        let flip_if_black = |points: f32| [points, 1.0 - points][side];
        *target += lambda * (flip_if_black(next_for_white) - *target);
        next_for_white = flip_if_black(*target);
    }
}
