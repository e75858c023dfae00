//! Why a move is refused, in words that a player can act on.

use thiserror::Error;

use super::Dialect;
use crate::board::{Bitboard, Kind, Piece, Square};
use crate::position::{CheckInfo, Move, Position};
use crate::variant::{Passing, Variant};

const COMPULSORY_CAPTURE: &str = "a capture is possible, and so compulsory";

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

/// Why a move that is not among the legal moves is illegal. A suffix is what follows its squares.
pub fn explain<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    (from, to): (Square, Square),
    has_suffix: bool,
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
    if same_squares.iter().all(|mv| mv.is_flip()) && !same_squares.is_empty() && !has_suffix {
        let sign = if position.is_demotion(*same_squares[0]) { '-' } else { '+' };
        return format!("the {name} must turn over on {to_name}, so add a {sign}");
    }
    if !choices.is_empty() {
        return format!("the {name} promotes there to one of {}", choices.join(", "));
    }
    if !same_squares.is_empty() && has_suffix && variant.special.has_gating() {
        return match position.gates(owner).contains(from) {
            true => format!("that piece is not in hand, or may not enter on {from_name}"),
            false => format!("there is no gate on {from_name}"),
        };
    }
    if !same_squares.is_empty() && has_suffix {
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
        () if must_drop(position, &legal) => "a piece in hand must be dropped first".into(),
        () if has_suffix && variant.special.standing_promotion.is_some() => {
            "a pawn promotes from the promotion squares, or as the last one, if its side lacks that \
             piece. It may then attack nothing, and uncover no check"
                .into()
        }
        () if !reachable.contains(to) => {
            format!("the {name} on {from_name} cannot move to {to_name}")
        }
        () if position.tables().pieces[piece].dead_ends.contains(to) && !has_suffix => {
            format!("the {name} could never move from {to_name}")
        }
        () if is_barred => {
            format!("the {name} must promote on {to_name}, and has nothing to become")
        }
        () if CheckInfo::of(position).must_capture() && !position.occupied().contains(to) => {
            COMPULSORY_CAPTURE.into()
        }
        () => broken_rules(position),
    }
}

fn must_drop<B: Bitboard>(position: &Position<B>, legal: &[Move]) -> bool {
    let compulsory = position.variant().special.drops().map(|rule| rule.compulsory);
    legal
        .iter()
        .filter_map(|mv| mv.dropped())
        .any(|kind| compulsory.unwrap_or_default().contains(kind))
}

/// Why `mv`, a drop of a `kind` that is not among the legal moves, is illegal.
pub fn explain_drop<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    kind: Kind,
    mv: Move,
) -> String {
    let (variant, side, legal) =
        (position.variant(), position.side_to_move(), position.legal_moves());
    let Some(rule) = variant.special.drops() else { return "this game has no drops".into() };
    let (piece, to) = (Piece::new(side, kind), mv.to());
    let (name, square) = (&variant.piece(kind).name, dialect.square_name(variant.geometry, to));
    let may_be_promoted = rule.may_be_promoted && variant.special.promoted(kind).is_some();
    match () {
        () if legal.is_empty() => "the game is over".into(),
        () if position.in_hand(piece) == 0 => format!("{side} has no {name} in hand"),
        () if mv.is_promoted_drop() && !may_be_promoted => {
            format!("a {name} cannot be dropped promoted")
        }
        () if position.occupied().contains(to) => format!("{square} is occupied"),
        () if !position.tables().pieces[piece].drop_region.contains(to) => {
            format!("a {name} may not be dropped on {square}")
        }
        () if position.tables().pieces[position.moved_piece(mv)].dead_ends.contains(to) => {
            format!("the {name} could never move from {square}")
        }
        () if !position.entry_squares(kind).contains(to) => {
            format!("{side} may not have another {name} on that file")
        }
        () if CheckInfo::of(position).must_capture() => COMPULSORY_CAPTURE.into(),
        () if must_drop(position, &legal) && !rule.compulsory.contains(kind) => {
            "another piece must be dropped first".into()
        }
        () if !position.is_allowed(mv) => broken_rules(position),
        () if !rule.may_check && position.gives_check(mv) => "a drop may not give check".into(),
        () if rule.may_not_mate == Some(kind) && position.gives_check(mv) => {
            format!("a dropped {name} may not give mate")
        }
        () => "the bishops must end up on squares of opposite colours".into(),
    }
}

/// The cause for a square that the board lacks.
pub fn off_board(variant: &Variant, dialect: Dialect) -> String {
    let geometry = variant.geometry;
    let [first, last] =
        [0, geometry.area() - 1].map(|index| dialect.square_name(geometry, Square::new(index)));
    format!("the board runs from {first} to {last}")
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
