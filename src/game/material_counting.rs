//! The count of material (`materialCounting`) that decides a game which would else be drawn.

use crate::board::Bitboard;
use crate::position::{PlacedPiece, Position};

/// White's lead in half points, if the game has such a count.
#[inline(always)]
pub fn lead_on_points<B: Bitboard>(position: &Position<B>) -> Option<i32> {
    let rule = position.variant().endings.material_counting.as_ref()?;
    let points =
        |(piece, _): PlacedPiece| i32::from(rule.points[piece.kind()]) * piece.colour().sign();
    Some(2 * position.placed().map(points).sum::<i32>() - rule.komi)
}
