//! The value of a piece that stands to be captured.

use crate::board::{Bitboard, Colour, Square};
use crate::eval::PieceValues;
use crate::position::{Move, Position};

/// What is added to the value of a piece whose loss would lose the game.
const VITAL: i32 = 4000;

/// The value of the piece on `square`.
#[inline(always)]
pub fn value_on<B: Bitboard>(position: &Position<B>, values: &PieceValues, square: Square) -> i32 {
    values.of(position.occupant(square).kind()) + capture_bonus(position, values, square)
}

/// What the piece on `square` is worth beyond its kind: if its side cannot afford to lose it, and
/// if it would go to the captor's hand.
#[inline(always)]
pub fn capture_bonus<B: Bitboard>(position: &Position<B>, values: &PieceValues, at: Square) -> i32 {
    if !B::IS_GENERAL {
        return 0;
    }
    bonus_among(position, values, at, position.vital_pieces(position.occupant(at).colour()))
}

/// The same as [`value_on`], but faster for many squares.
#[inline(always)]
pub fn values_on<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
) -> impl Fn(Square) -> i32 {
    let vital = position.vital_pieces(Colour::White) | position.vital_pieces(Colour::Black);
    move |at| values.of(position.occupant(at).kind()) + bonus_among(position, values, at, vital)
}

#[inline(always)]
fn bonus_among<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    at: Square,
    vital: B,
) -> i32 {
    let in_hand = position.kind_when_captured((position.occupant(at), at));
    in_hand.map_or(0, |kind| values.in_hand(kind)) + if vital.contains(at) { VITAL } else { 0 }
}

/// The value of the piece that makes `mv`, once it has been dropped or has turned over.
#[inline(always)]
pub fn value_after<B: Bitboard>(position: &Position<B>, values: &PieceValues, mv: Move) -> i32 {
    match (mv.dropped(), mv.promotion()) {
        (Some(kind), _) if B::IS_GENERAL => {
            let returns = position.variant().special.captures_to_hand();
            values.of(position.moved_piece(mv).kind())
                + if returns { values.in_hand(kind) } else { 0 }
        }
        (_, Some(kind)) if B::IS_GENERAL => {
            values.of(kind) + capture_bonus(position, values, mv.from())
        }
        _ => value_on(position, values, mv.from()),
    }
}
