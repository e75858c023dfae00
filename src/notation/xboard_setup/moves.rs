//! Moves that XBoard would make wrongly on its own board if they were written as two squares.
//!
//! In a move of two legs, such as `e5d5,d5d6`, XBoard lifts the piece on which the second leg
//! begins. It puts a friendly one down again, beside the piece that moved.

use super::castling::{CastlingFiles, CastlingForm};
use crate::board::{Bitboard, Colour, Square};
use crate::notation::{Dialect, coordinates};
use crate::position::{Move, Position};
use crate::variant::Template;
use crate::variant::fen_board::PROMOTED_PIECE;
use crate::variant::pictures::is_at_pawn_index;

/// The text that makes XBoard play `mv` as we do.
pub fn write<B: Bitboard>(position: &Position<B>, mv: Move) -> String {
    if position.variant().xboard.native_name.is_some() || is_written_as_usual(mv) {
        return coordinates::write(position, Dialect::XBOARD, mv);
    }
    let mut legs = legs(position, mv);
    // XBoard joins two legs into one move if the second begins where the first ends.
    if let [[_, end], [start, last]] = &mut legs[..]
        && mv.is_castling()
        && start == end
    {
        *last = *end;
    }
    // It reads a small `x` as the start of another leg.
    spell(position, &legs) + &String::from_iter(suffix(position, mv)).replace('x', "X")
}

/// The legal move that one engine wrote with [`write`], and XBoard passed on as `text`.
pub fn read<B: Bitboard>(position: &Position<B>, text: &str) -> Option<Move> {
    if position.variant().xboard.native_name.is_some() {
        return None;
    }
    let is_named = |&mv: &Move| match legs(position, mv)[..] {
        [first, [second, _]] if mv.is_castling() => {
            let name = Dialect::XBOARD.square_name(position.variant().geometry, second);
            text.starts_with(&format!("{},{name}", spell(position, &[first])))
        }
        ref legs => {
            let suffix = suffix(position, mv).filter(|&letter| letter != 'x');
            text == spell(position, legs) + &String::from_iter(suffix)
        }
    };
    position.legal_moves().into_iter().filter(|&mv| !is_written_as_usual(mv)).find(is_named)
}

fn is_written_as_usual(mv: Move) -> bool {
    mv.is_pass() || mv.is_drop() || mv.gating().is_some()
}

fn spell<B: Bitboard>(position: &Position<B>, legs: &[[Square; 2]]) -> String {
    let name = |square| Dialect::XBOARD.square_name(position.variant().geometry, square);
    Vec::from_iter(legs.iter().map(|leg| leg.map(name).concat())).join(",")
}

fn legs<B: Bitboard>(position: &Position<B>, mv: Move) -> Vec<[Square; 2]> {
    let (variant, from, to) = (position.variant(), mv.from(), mv.to());
    if mv.is_castling() {
        let (king_to, partner_to) = position.castling_destinations(from, to);
        let files = CastlingFiles::new(variant, from, (position.occupant(to), to));
        return match files.expect("the variant has castling").form(variant) {
            CastlingForm::KingsMove => vec![[from, king_to]],
            CastlingForm::TakingRook => vec![[from, to]],
            CastlingForm::TwoLegs if to != partner_to => vec![[to, partner_to], [from, king_to]],
            // A king that has no `O` would not put its partner down, so nothing is lifted.
            CastlingForm::TwoLegs if variant.king_leaps_sideways() => {
                vec![[from, king_to], [king_to; 2]]
            }
            CastlingForm::TwoLegs => vec![[from, king_to], [to, to]],
        };
    }
    // XBoard takes no move to the same square, unless it goes by way of another.
    if from == to
        && let Some(square) = variant.geometry.squares().find(|&at| position.piece_on(at).is_none())
    {
        return vec![[from, square], [square, to]];
    }
    match position.changes(mv).removed {
        Some((_, victim)) if mv.is_en_passant() && !is_usual_en_passant(position, mv, victim) => {
            vec![[from, victim], [victim, to]]
        }
        _ => vec![[from, to]],
    }
}

/// Whether XBoard finds the victim by itself: one of its pawns has taken another from behind, in
/// the far half of the board.
fn is_usual_en_passant<B: Bitboard>(position: &Position<B>, mv: Move, victim: Square) -> bool {
    let (variant, us) = (position.variant(), position.occupant(mv.from()).colour());
    let geometry = variant.geometry;
    let is_pawn = |square| is_at_pawn_index(variant, position.occupant(square).kind());
    variant.xboard.template != Template::Xiangqi
        && is_pawn(mv.from())
        && is_pawn(victim)
        && (geometry.rank(mv.from()) >= geometry.ranks() / 2) == (us == Colour::White)
        && geometry.file(mv.from()) != geometry.file(mv.to())
        && geometry.file(victim) == geometry.file(mv.to())
        && geometry.own_rank(us, victim) + 1 == geometry.own_rank(us, mv.to())
}

/// The letter that the moving piece becomes, or `+` if it turns over either way. XBoard makes a
/// queen of a pawn that reaches the last rank with no letter, and passes on no `x`, so a pawn that
/// stays a pawn then names itself.
fn suffix<B: Bitboard>(position: &Position<B>, mv: Move) -> Option<char> {
    if mv.is_flip() {
        return Some(PROMOTED_PIECE);
    }
    let (variant, piece) = (position.variant(), position.occupant(mv.from()));
    let promotion = &variant.promotion[piece.colour()];
    let promotes = promotion.pawns.contains(piece.kind());
    let may_become_x = promotion.region.contains(mv.to())
        && promotion.choices.iter().any(|&(kind, _)| variant.piece(kind).letter == 'X');
    let may_become_queen = is_at_pawn_index(variant, piece.kind())
        && variant.geometry.last_rank(piece.colour()).contains(mv.to())
        && variant.promotion.iter().any(|side| side.pawns.contains(piece.kind()));
    let stays = (promotes && may_become_x || may_become_queen) && !mv.is_castling();
    let kind = mv.promotion().or(stays.then_some(piece.kind()))?;
    Some(variant.piece(kind).letter.to_ascii_lowercase())
}
