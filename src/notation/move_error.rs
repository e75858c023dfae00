//! Why a move is refused, in words that a player can act on.

use thiserror::Error;

use super::Dialect;
use crate::board::{Bitboard, Kind, Square};
use crate::position::{CheckInfo, Position};
use crate::variant::Passing;

/// Text that names no legal move.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("illegal move '{text}': {cause}")]
pub struct MoveError {
    /// The move as it was written.
    pub text: String,
    /// What is wrong with it.
    pub cause: String,
}

impl MoveError {
    /// An error about `text`, which is cut off at a length that no move reaches.
    pub fn new(text: &str, cause: impl Into<String>) -> MoveError {
        MoveError { text: text.chars().take(40).collect(), cause: cause.into() }
    }
}

/// Why a move that is not among the legal moves is illegal.
pub fn explain<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    (from, to): (Square, Square),
    promotion: Option<Kind>,
) -> String {
    let variant = position.variant();
    let [from_name, to_name] =
        [from, to].map(|square| dialect.square_name(variant.geometry, square));
    let legal = position.legal_moves();
    let Some(piece) = position.piece_on(from) else {
        return format!("there is no piece on {from_name}");
    };
    let name = &variant.piece(piece.kind()).name;
    if legal.is_empty() {
        return "the game is over".into();
    }
    let (owner, side) = (piece.colour(), position.side_to_move());
    if owner != side {
        return format!("the {name} on {from_name} is {owner}'s, and it is {side}'s move");
    }

    let same_squares: Vec<_> =
        legal.iter().filter(|mv| (mv.from(), mv.to()) == (from, to) && !mv.is_castling()).collect();
    let letter = |kind| variant.piece(kind).letter.to_ascii_lowercase().to_string();
    let choices: Vec<String> =
        same_squares.iter().filter_map(|mv| mv.promotion().map(letter)).collect();
    if !choices.is_empty() {
        return format!("the {name} promotes there to one of {}", choices.join(", "));
    }
    if !same_squares.is_empty() && promotion.is_some() {
        return format!("the {name} does not promote on {to_name}");
    }

    let reachable = position.pseudo_legal_targets(from);
    let promotes = &variant.promotion[owner];
    let is_barred = promotes.pawns.contains(piece.kind())
        && promotes.forced.contains(to)
        && position.promotion_choices().next().is_none();
    match () {
        () if from == to && variant.special.passing[side] != Passing::Never => {
            "passing is not allowed now, or is written with another piece's square".into()
        }
        () if !reachable.contains(to) => {
            format!("the {name} on {from_name} cannot move to {to_name}")
        }
        () if is_barred => {
            format!("the {name} must promote on {to_name}, and has nothing to become")
        }
        () if CheckInfo::of(position).must_capture() && !position.occupied().contains(to) => {
            "a capture is possible, and so compulsory".into()
        }
        () => broken_rules(position),
    }
}

/// The rules that a pseudo-legal move can break in `position`.
fn broken_rules<B: Bitboard>(position: &Position<B>) -> String {
    let (variant, rules) = (position.variant(), &position.variant().special);
    let has_pseudo_royals = rules.pseudo_royals.is_some();
    let causes = [
        (
            true,
            if has_pseudo_royals {
                "it leaves a royal piece in check"
            } else {
                "it leaves the king in check"
            },
        ),
        (variant.kings_may_not_face || position.is_bikjang(), "facing the other king"),
        (has_pseudo_royals && rules.explosions.is_some(), "blows it up"),
        (rules.bans_check, "gives check, which this game forbids"),
        (
            rules.bans_flight && position.in_check(),
            "takes the king out of check without capturing the checker",
        ),
    ];
    Vec::from_iter(causes.into_iter().filter_map(|(applies, cause)| applies.then_some(cause)))
        .join(", or ")
}
