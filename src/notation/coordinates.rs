//! Moves as two squares, such as `e2e4` and `b7b8q`.

use super::{Dialect, MoveError, move_error};
use crate::board::{Bitboard, Square};
use crate::position::{Move, Position};
use crate::variant::Wing;

/// How XBoard writes a pass.
pub const XBOARD_PASS: &str = "@@@@";

/// The square that is written as the destination of `mv`.
///
/// Castling is written as the king's move. In a shuffled game, or where that would be ambiguous, it
/// is written as the king taking its partner.
pub fn destination<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> Square {
    let variant = position.variant();
    // XBoard cannot tell a king's leap along its rank from castling.
    if dialect.is_shuffled(variant) || dialect == Dialect::XBOARD && variant.king_leaps_sideways() {
        mv.to()
    } else {
        standard_destination(position, mv)
    }
}

fn standard_destination<B: Bitboard>(position: &Position<B>, mv: Move) -> Square {
    if !mv.is_castling() {
        return mv.to();
    }
    let (king_to, _) = position.castling_destinations(mv.from(), mv.to());
    let king = position.occupant(mv.from());
    let steps = position.tables().targets(king, mv.from(), B::EMPTY).quiet
        | position.pseudo_legal_targets(mv.from());
    if king_to == mv.from() || steps.contains(king_to) { mv.to() } else { king_to }
}

/// The text of a legal move.
pub fn write<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> String {
    let variant = position.variant();
    if mv.is_castling() && dialect.castles_in_letters && dialect.is_shuffled(variant) {
        return castling_letters(mv).into();
    }
    if mv.is_pass() && dialect == Dialect::XBOARD {
        return XBOARD_PASS.into();
    }
    let name = |square| dialect.square_name(variant.geometry, square);
    let mut text = name(mv.from()) + &name(destination(position, dialect, mv));
    text.extend(mv.promotion().map(|kind| variant.piece(kind).letter.to_ascii_lowercase()));
    text
}

/// `O-O` or `O-O-O`.
pub fn castling_letters(mv: Move) -> &'static str {
    match Wing::of(mv.to(), mv.from()) {
        Wing::King => "O-O",
        Wing::Queen => "O-O-O",
    }
}

/// Whether `text` has the shape of a coordinate move, legal or not.
pub fn looks_like_move(text: &str) -> bool {
    let mut shape: Vec<char> =
        text.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    shape.dedup_by(|a, b| (*a, *b) == ('1', '1'));
    matches!(
        shape[..],
        ['a'..='z', '1', 'a'..='z', '1'] | ['a'..='z', '1', 'a'..='z', '1', 'a'..='z' | 'A'..='Z']
    )
}

/// The pass that `text` stands for, if it is legal.
pub fn read_pass<B: Bitboard>(position: &Position<B>, text: &str) -> Result<Move, MoveError> {
    let pass = position.legal_moves().into_iter().find(|mv| mv.is_pass());
    pass.ok_or_else(|| MoveError::new(text, "passing is not allowed now"))
}

/// The legal move that `text` names. Castling is read in either of its forms.
pub fn read<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    text: &str,
) -> Result<Move, MoveError> {
    let variant = position.variant();
    let geometry = variant.geometry;
    if text == XBOARD_PASS {
        return read_pass(position, text);
    }
    if !looks_like_move(text) {
        let cause = "a move is two squares, such as e2e4, and a letter if it promotes";
        return Err(MoveError::new(text, cause));
    }
    let squares = dialect
        .read_square(geometry, text)
        .and_then(|(from, rest)| Some((from, dialect.read_square(geometry, rest)?)));
    let (from, (to, suffix)) = squares.ok_or_else(|| {
        let [first, last] =
            [0, geometry.area() - 1].map(|i| dialect.square_name(geometry, Square::new(i)));
        MoveError::new(text, format!("the board runs from {first} to {last}"))
    })?;
    let unknown = || MoveError::new(text, format!("no piece has the letter '{suffix}'"));
    let letter = suffix.chars().next();
    let promotion = letter.map(|letter| variant.kind_of(letter).ok_or_else(unknown)).transpose()?;

    let is_named = |&mv: &Move| {
        mv.from() == from
            && mv.promotion() == promotion
            && (mv.to() == to || standard_destination(position, mv) == to)
    };
    let found = position.legal_moves().into_iter().find(is_named);
    found.ok_or_else(|| {
        MoveError::new(text, move_error::explain(position, dialect, (from, to), promotion))
    })
}
