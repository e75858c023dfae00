//! Reads a move in SAN.

use super::write::{write, write_without_suffix};
use super::{SUFFIXES, pawn, promotes_by_plus};
use crate::board::{Bitboard, Kind, Square};
use crate::notation::{Dialect, MoveError, coordinates, drops, move_error};
use crate::position::{Move, Origin, Position};
use crate::variant::Variant;
use crate::variant::fen_board::PROMOTED_PIECE;

/// The legal move that `text` names, in SAN or as coordinates.
pub fn read<B: Bitboard>(
    position: &Position<B>,
    dialect: Dialect,
    text: &str,
) -> Result<Move, MoveError> {
    let bare = text.trim_end_matches(SUFFIXES);
    if [coordinates::XBOARD_PASS, "--", "pass"].contains(&bare) {
        return coordinates::read_pass(position, text);
    }
    let variant = position.variant();
    let has_plus =
        variant.special.piece_promotion.is_some() && text[bare.len()..].starts_with(PROMOTED_PIECE);
    // SAN, too, may name both squares of a pawn's move, but then a `+` follows its `=` or letter.
    let is_flip = has_plus && bare.ends_with(|c: char| c.is_ascii_digit());
    if coordinates::looks_like_move(bare) {
        let is_flip = is_flip && !drops::looks_like_drop(bare);
        return coordinates::read(position, dialect, &text[..bare.len() + usize::from(is_flip)]);
    }
    let error = |cause: &str| MoveError::new(text, cause);
    let mut moves = position.legal_moves();
    if moves.is_empty() {
        return Err(error("the game is over"));
    }
    let (bare, gating) = bare.split_once('/').unwrap_or((bare, ""));
    let gates_as_written = |mv: Move| match (mv.gating(), gating.split_at_checked(1)) {
        (Some((kind, gate)), Some((letter, square))) => {
            let gate_name = dialect.square_name(variant.geometry, gate);
            letter.parse().ok().and_then(|letter| variant.kind_of(letter)) == Some(kind)
                && (square == gate_name || square.is_empty() && gate == mv.from())
        }
        (entering, _) => entering.is_none() && gating.is_empty(),
    };
    moves.retain(|&mv| gates_as_written(mv) && !mv.is_drop());
    if let castling @ ("O-O" | "O-O-O") = bare.replace(['0', 'o'], "O").as_str() {
        let is_named =
            |&mv: &Move| mv.is_castling() && coordinates::castling_letters(mv) == castling;
        return moves
            .into_iter()
            .find(is_named)
            .ok_or_else(|| error("the king cannot castle on that side now"));
    }

    let first = bare.chars().next().filter(char::is_ascii_uppercase);
    if let Some(letter) = first.filter(|&letter| variant.kind_of(letter).is_none()) {
        return Err(error(&format!("no piece has the letter '{letter}'")));
    }
    let pattern = SanPattern::read(variant, dialect, bare)
        .ok_or_else(|| error("it is not a move on this board, as coordinates or in SAN"))?;
    moves.retain(|&mv| pattern.matches(position, mv));
    // A flip need not be spelled out where it is compulsory.
    let is_xboards = promotes_by_plus(variant, dialect);
    // Elsewhere a `+` marks a check, so it can ask for a flip only if the plain move gives none.
    let is_check = |&mv: &Move| !mv.is_flip() && write(position, dialect, mv).ends_with(['+', '#']);
    let wants_flip = is_flip && (is_xboards || !moves.iter().any(is_check));
    prefer(&mut moves, |mv| mv.is_flip() == wants_flip);
    prefer(&mut moves, |mv| {
        !is_xboards || position.origin(mv.from()).and_then(Origin::other_face).is_none()
    });
    match moves[..] {
        [mv] => Ok(mv),
        [] => {
            if let Some(from) = pattern.only_origin(position) {
                let (squares, has_suffix) =
                    ((from, pattern.to), pattern.promotion.is_some() || !gating.is_empty());
                return Err(error(&move_error::explain(position, dialect, squares, has_suffix)));
            }
            let name = &variant.piece(pattern.kind).name;
            let to = dialect.square_name(variant.geometry, pattern.to);
            Err(error(&format!("no {name} can move so to {to}")))
        }
        _ => {
            let options: Vec<String> =
                moves.iter().map(|&mv| write_without_suffix(position, dialect, mv)).collect();
            Err(error(&format!("it could be {}", options.join(" or "))))
        }
    }
}

/// Keeps only the moves that pass `test`, if any does.
fn prefer(moves: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
    if moves.iter().any(|&mv| test(mv)) {
        moves.retain(|&mv| test(mv));
    }
}

/// What a move in SAN specifies. `file` and `rank` are those of its origin.
struct SanPattern {
    kind: Kind,
    /// What the piece was, if it is named as a promoted one.
    other_face: Option<Kind>,
    file: Option<usize>,
    rank: Option<usize>,
    to: Square,
    promotion: Option<Kind>,
}

impl SanPattern {
    fn read(variant: &Variant, dialect: Dialect, text: &str) -> Option<SanPattern> {
        let geometry = variant.geometry;
        let (is_promoted, text) =
            text.strip_prefix(PROMOTED_PIECE).map_or((false, text), |text| (true, text));
        let letter = text.chars().next().filter(char::is_ascii_uppercase);
        let named = match letter {
            Some(letter) => variant.kind_of(letter)?,
            None => pawn(variant)?,
        };
        let other_face = is_promoted.then_some(named);
        let kind = other_face.map_or(Some(named), |kind| variant.special.promoted(kind))?;
        let text = &text[usize::from(letter.is_some())..];
        let (squares, suffix) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let promotion = match suffix.trim_start_matches('=') {
            "" => None,
            letter => Some(variant.kind_of(letter.parse().ok()?)?),
        };

        let (origin, target) = squares.split_at(squares.rfind(|c: char| c.is_ascii_lowercase())?);
        let (to, "") = dialect.read_square(geometry, target)? else { return None };
        let origin = origin.trim_end_matches(['x', '-']);
        let file = origin.bytes().next().filter(u8::is_ascii_lowercase);
        let file = file.map(|letter| usize::from(letter - b'a'));
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(dialect.read_rank(geometry, digits)?),
        };
        // A pawn move that names no origin file stays on its file.
        let file = file.or(letter.is_none().then(|| geometry.file(to)));
        Some(SanPattern { kind, other_face, file, rank, to, promotion })
    }

    fn matches<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> bool {
        mv.to() == self.to
            && !mv.is_castling()
            && self.matches_origin(position, mv.from())
            && (mv.promotion() == self.promotion || mv.is_flip() && self.promotion.is_none())
    }

    fn matches_origin<B: Bitboard>(&self, position: &Position<B>, from: Square) -> bool {
        let geometry = position.variant().geometry;
        position.occupant(from).kind() == self.kind
            && self
                .other_face
                .is_none_or(|kind| position.origin(from) == Some(Origin::flipped(kind)))
            && self.file.is_none_or(|file| file == geometry.file(from))
            && self.rank.is_none_or(|rank| rank == geometry.rank(from))
    }

    /// The square of the piece that is meant, if just one has such a pseudo-legal move.
    fn only_origin<B: Bitboard>(&self, position: &Position<B>) -> Option<Square> {
        let mut origins = position.by_colour(position.side_to_move()).squares().filter(|&from| {
            self.matches_origin(position, from)
                && position.pseudo_legal_targets(from).contains(self.to)
        });
        origins.next().filter(|_| origins.next().is_none())
    }
}
