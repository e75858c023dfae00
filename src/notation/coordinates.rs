//! Moves as two squares, such as `e2e4`. A letter follows for the piece that a pawn becomes or that
//! enters by gating, a `+` for promotion as in shogi, and a `-` for demotion.

use super::{Dialect, MoveError, drops, move_error};
use crate::board::{Bitboard, Square};
use crate::position::{Move, Position};
use crate::variant::Wing;
use crate::variant::fen_board::PROMOTED_PIECE;

/// How XBoard writes a pass.
pub const XBOARD_PASS: &str = "@@@@";
const DEMOTION: char = '-';
/// What XBoard adds to a move that could promote as in shogi, and does not.
const DEFERRAL: char = '=';

/// The square that is written as the destination of `mv`.
///
/// Castling is written as the king's move. In a shuffled game, or where that would be ambiguous, it
/// is written as the king taking its partner.
pub fn destination<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> Square {
    let variant = position.variant();
    // XBoard cannot tell a king's leap along its rank from castling.
    if dialect.is_shuffled(variant) || dialect.is_xboard && variant.king_leaps_sideways() {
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
    if let Some(drop) = drops::write(position, dialect, mv) {
        return drop;
    }
    let has_letters = dialect.is_xboard && dialect.is_shuffled(variant);
    if mv.is_castling() && has_letters && mv.gating().is_none() {
        return castling_letters(mv).into();
    }
    if mv.is_pass() && dialect.is_xboard {
        return XBOARD_PASS.into();
    }
    let name = |square| dialect.square_name(variant.geometry, square);
    let squares = match gates_on_partner(mv) {
        true => [mv.to(), mv.from()],
        false => [mv.from(), destination(position, dialect, mv)],
    };
    squares.map(name).concat() + &String::from_iter(suffix(position, mv))
}

/// Whether `mv` is a castling in which a piece enters on the partner's square. It is written as the
/// partner taking its king.
pub fn gates_on_partner(mv: Move) -> bool {
    mv.gating().is_some_and(|(_, gate)| gate != mv.from())
}

/// What follows the squares of `mv`.
fn suffix<B: Bitboard>(position: &Position<B>, mv: Move) -> Option<char> {
    if mv.is_flip() {
        return Some(if position.is_demotion(mv) { DEMOTION } else { PROMOTED_PIECE });
    }
    let kind = mv.promotion().or(mv.gating().map(|(kind, _)| kind))?;
    Some(position.variant().piece(kind).letter.to_ascii_lowercase())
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
    let squares = text.strip_suffix([PROMOTED_PIECE, DEMOTION, DEFERRAL]).unwrap_or(text);
    let mut shape: Vec<char> =
        squares.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    shape.dedup_by(|a, b| (*a, *b) == ('1', '1'));
    matches!(
        shape[..],
        ['a'..='z', '1', 'a'..='z', '1'] | ['a'..='z', '1', 'a'..='z', '1', 'a'..='z' | 'A'..='Z']
    ) || drops::looks_like_drop(text)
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
    if let Some(drop) = drops::read(position, dialect, text) {
        return drop;
    }
    let error = |cause: &str| MoveError::new(text, cause);
    if !dialect.is_usi && !looks_like_move(text) {
        return Err(error("a move is two squares, such as e2e4, and a letter if it promotes"));
    }
    let squares = dialect
        .read_square(geometry, text)
        .and_then(|(from, rest)| Some((from, dialect.read_square(geometry, rest)?)));
    let (from, (to, rest)) =
        squares.ok_or_else(|| error(&move_error::off_board(variant, dialect)))?;
    let rest = rest.strip_suffix(DEFERRAL).unwrap_or(rest);
    let is_flip = rest.parse().is_ok_and(|sign| [PROMOTED_PIECE, DEMOTION].contains(&sign));
    let kind = match rest.parse().ok().and_then(|letter| variant.kind_of(letter)) {
        None if !is_flip && !rest.is_empty() => {
            return Err(error(&format!("no piece has the letter '{rest}'")));
        }
        kind => kind,
    };

    let mut moves = position.legal_moves();
    moves.retain(|&mv| match gates_on_partner(mv) {
        true => (mv.to(), mv.from()) == (from, to),
        false => {
            let is_to = mv.to() == to || standard_destination(position, mv) == to;
            mv.from() == from && is_to && !mv.is_drop()
        }
    });
    let wanted = kind.map(|kind| variant.piece(kind).letter.to_ascii_lowercase());
    let exact = moves.iter().find(|&&mv| suffix(position, mv) == wanted.or(rest.chars().next()));
    // Some programs write a flip with the new piece's letter, and XBoard has `+` for either way.
    let is_meant = |mv: &&Move| mv.is_flip() && (rest == "+" || mv.promotion() == kind);
    exact
        .or_else(|| moves.iter().find(is_meant))
        .copied()
        .ok_or_else(|| error(&move_error::explain(position, dialect, (from, to), !rest.is_empty())))
}
