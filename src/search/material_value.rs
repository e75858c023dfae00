//! The value of a piece that stands to be captured.

use crate::board::{Bitboard, Square};
use crate::eval::PieceValues;
use crate::position::Position;

/// What is added to the value of a piece whose loss would lose the game.
const VITAL: i32 = 4000;

/// The value of the piece on `square`.
#[inline(always)]
pub fn value_on<B: Bitboard>(position: &Position<B>, values: &PieceValues, square: Square) -> i32 {
    values.of(position.occupant(square).kind()) + vital_bonus(position, square)
}

/// What the piece on `square` is worth beyond its kind, if its side cannot afford to lose it.
#[inline(always)]
pub fn vital_bonus<B: Bitboard>(position: &Position<B>, square: Square) -> i32 {
    let is_vital = || position.vital_pieces(position.occupant(square).colour()).contains(square);
    if B::IS_GENERAL && is_vital() { VITAL } else { 0 }
}
