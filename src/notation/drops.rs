//! Drops, which are written alike in every notation: `N@f3`, or `+P@c3` for a piece that is dropped
//! promoted. USI has `*` for the `@`.

use super::{Dialect, MoveError, move_error};
use crate::board::Bitboard;
use crate::position::{Move, Position};
use crate::variant::fen_board::PROMOTED_PIECE;

const SIGNS: [char; 2] = ['@', '*'];

/// The text of `mv`, if it is a drop.
pub fn write<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> Option<String> {
    let (variant, sign) = (position.variant(), SIGNS[usize::from(dialect.is_usi)]);
    let mark = String::from_iter(mv.is_promoted_drop().then_some(PROMOTED_PIECE));
    let square = dialect.square_name(variant.geometry, mv.to());
    Some(format!("{mark}{}{sign}{square}", dialect.letter(variant, mv.dropped()?)))
}

/// The piece and the square of `text`, if it has the shape of a drop.
fn split(text: &str) -> Option<(&str, &str)> {
    let is_piece = |piece: &str| piece.trim_start_matches(PROMOTED_PIECE).chars().count() <= 1;
    text.split_once(SIGNS).filter(|(piece, square)| is_piece(piece) && !square.contains(SIGNS))
}

/// Whether `text` has the shape of a drop, legal or not.
pub fn looks_like_drop(text: &str) -> bool {
    split(text).is_some()
}

/// The legal drop that `text` names, or why it names none, if it has the shape of a drop. A pawn
/// needs no letter, and a promoted piece may be named by what it is dropped as.
pub fn read<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    text: &str,
) -> Option<Result<Move, MoveError>> {
    let (variant, (piece, square)) = (position.variant(), split(text)?);
    let read = || {
        let letter = piece.trim_start_matches(PROMOTED_PIECE).chars().next().unwrap_or('P');
        let kind = variant.kind_of(letter).ok_or(format!("no piece has the letter '{letter}'"))?;
        let to = dialect.read_square(variant.geometry, square).filter(|(_, rest)| rest.is_empty());
        let (to, _) = to.ok_or_else(|| move_error::off_board(variant, dialect))?;
        let (named, legal) = (Move::drop(kind, to, piece.len() > 1), position.legal_moves());
        let is_meant = |mv: &&Move| {
            mv.is_promoted_drop() && mv.to() == to && position.moved_piece(**mv).kind() == kind
        };
        match Vec::from_iter(legal.iter().filter(is_meant))[..] {
            _ if legal.contains(&named) => Ok(named),
            [&promoted] if !named.is_promoted_drop() => Ok(promoted),
            _ => Err(move_error::explain_drop(position, dialect, kind, named)),
        }
    };
    Some(read().map_err(|cause| MoveError::new(text, cause)))
}
