//! Writes a move in SAN.

use super::{pawn, promotes_by_plus};
use crate::board::{Bitboard, Geometry, Kind, Square};
use crate::notation::{Dialect, coordinates, drops};
use crate::position::{Move, Position};
use crate::variant::fen_board::PROMOTED_PIECE;
use crate::variant::{Variant, pictures};

/// The text of a legal move.
pub fn write<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> String {
    let mut after = position.clone();
    after.make(mv);
    let suffix = match after.in_check() {
        false => "",
        true if !after.has_moves() && after.variant_end().is_none() => "#",
        true if promotes_by_plus(position.variant(), dialect) => "",
        true => "+",
    };
    write_without_suffix(position, dialect, mv) + suffix
}

/// The text of a legal move, without a mark of check.
pub fn write_without_suffix<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    mv: Move,
) -> String {
    let variant = position.variant();
    let gating = mv.gating().map(|(kind, _)| format!("/{}", variant.piece(kind).letter));
    if mv.is_castling() {
        let gate = mv.gating().map(|(_, gate)| dialect.square_name(variant.geometry, gate));
        let words = [Some(coordinates::castling_letters(mv).into()), gating, gate];
        return words.into_iter().flatten().collect();
    }
    if mv.is_pass() && dialect.is_xboard {
        return "--".into();
    }
    if let Some(drop) = drops::write(position, dialect, mv) {
        return drop;
    }
    // SAN could not tell this flip from the pawn's promotion to the same kind.
    if let Some(kind) =
        mv.promotion().filter(|_| mv.is_flip() && !promotes_by_plus(variant, dialect))
        && position.legal_moves().contains(&Move::promoting(mv.from(), mv.to(), kind))
    {
        return coordinates::write(position, dialect, mv);
    }
    let mut text = piece_and_origin(position, dialect, mv);
    if position.is_capture(mv) {
        text.push('x');
    }
    text += &dialect.square_name(variant.geometry, mv.to());
    match mv.promotion() {
        Some(_) if mv.is_flip() && promotes_by_plus(variant, dialect) => text.push(PROMOTED_PIECE),
        Some(kind) => text.extend(['=', variant.piece(kind).letter]),
        None => text.extend(gating),
    }
    text
}

/// The piece's letter, and as much of its square as tells it from others that could make the move.
fn piece_and_origin<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> String {
    let variant = position.variant();
    let geometry = variant.geometry;
    let (from, kind) = (mv.from(), position.occupant(mv.from()).kind());
    let other_face = |square| {
        position.origin(square).filter(|_| promotes_by_plus(variant, dialect))?.other_face()
    };
    let rivals: Vec<Square> = position
        .legal_moves()
        .into_iter()
        .filter(|other| other.to() == mv.to() && other.from() != from)
        .filter(|other| !other.is_castling() && !other.is_drop())
        .map(Move::from)
        .filter(|&other| position.occupant(other).kind() == kind)
        .filter(|&other| other_face(other) == other_face(from))
        .collect();
    let shares_file = rivals.iter().any(|&other| geometry.file(other) == geometry.file(from));
    let shares_rank = rivals.iter().any(|&other| geometry.rank(other) == geometry.rank(from));

    let mut text = String::new();
    let is_pawn = omits_letter(variant, kind) && other_face(from).is_none();
    let steps_to_promote =
        variant.special.standing_promotion.is_some() && mv.promotion().is_some() && from != mv.to();
    let needs_file = if is_pawn {
        // XBoard finds a bare `e5` ambiguous if a pawn on another file can also move there.
        !rivals.is_empty()
            || position.is_capture(mv)
            || geometry.file(from) != geometry.file(mv.to())
    } else {
        text.extend(other_face(from).map(|_| PROMOTED_PIECE));
        text.push(dialect.letter(variant, other_face(from).unwrap_or(kind)));
        !rivals.is_empty() && (!shares_file || shares_rank)
    };
    if needs_file || steps_to_promote {
        text.push(Geometry::file_letter(geometry.file(from)));
    }
    if shares_file || steps_to_promote {
        text += &dialect.rank_number(geometry, geometry.rank(from)).to_string();
    }
    text
}

/// Whether `kind` is written with no letter. To XBoard that means the first piece of its table.
fn omits_letter(variant: &Variant, kind: Kind) -> bool {
    pawn(variant) == Some(kind)
        && (variant.special.promoted(kind).is_none()
            || variant.promotion.iter().any(|side| side.pawns.contains(kind)))
        && pictures::table(variant)
            .is_none_or(|table| table.starts_with(variant.piece(kind).letter))
}
