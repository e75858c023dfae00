//! Standard algebraic notation, such as `Nbd2`, `exd8=Q+` and `O-O`.

use super::{Dialect, MoveError, coordinates, move_error};
use crate::board::{Bitboard, Geometry, Kind, Square};
use crate::position::{Move, Position};
use crate::variant::{Variant, pictures};

/// The marks of check and of judgement that may follow a move.
pub const SUFFIXES: [char; 4] = ['+', '#', '!', '?'];

/// The kind that is meant by a move with no letter.
fn pawn(variant: &Variant) -> Option<Kind> {
    variant.kinds().find(|&kind| variant.piece(kind).is_pawn_like)
}

/// Whether `kind` is written with no letter. To XBoard that means the first piece of its table.
fn omits_letter(variant: &Variant, kind: Kind) -> bool {
    pawn(variant) == Some(kind)
        && pictures::table(variant)
            .is_none_or(|table| table.starts_with(variant.piece(kind).letter))
}

/// The text of a legal move.
pub fn write<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> String {
    let mut after = position.clone();
    after.make(mv);
    let suffix = match after.in_check() {
        false => "",
        true if after.has_moves() || after.variant_end().is_some() => "+",
        true => "#",
    };
    write_without_suffix(position, dialect, mv) + suffix
}

/// The text of a legal move, without `+` or `#`.
fn write_without_suffix<B: Bitboard>(position: &Position<B>, dialect: Dialect, mv: Move) -> String {
    if mv.is_castling() {
        return coordinates::castling_letters(mv).into();
    }
    if mv.is_pass() && dialect == Dialect::XBOARD {
        return "--".into();
    }
    let variant = position.variant();
    let geometry = variant.geometry;
    let (from, kind) = (mv.from(), position.occupant(mv.from()).kind());
    let rivals: Vec<Square> = position
        .legal_moves()
        .into_iter()
        .filter(|other| other.to() == mv.to() && other.from() != from && !other.is_castling())
        .map(Move::from)
        .filter(|&other| position.occupant(other).kind() == kind)
        .collect();
    let shares_file = rivals.iter().any(|&other| geometry.file(other) == geometry.file(from));
    let shares_rank = rivals.iter().any(|&other| geometry.rank(other) == geometry.rank(from));

    let mut text = String::new();
    let needs_file = if omits_letter(variant, kind) {
        position.is_capture(mv) || geometry.file(from) != geometry.file(mv.to()) || shares_file
    } else {
        text.push(dialect.letter(variant, kind));
        !rivals.is_empty() && (!shares_file || shares_rank)
    };
    if needs_file {
        text.push(Geometry::file_letter(geometry.file(from)));
    }
    if shares_file {
        text += &dialect.rank_number(geometry, geometry.rank(from)).to_string();
    }
    if position.is_capture(mv) {
        text.push('x');
    }
    text += &dialect.square_name(geometry, mv.to());
    if let Some(kind) = mv.promotion() {
        text.extend(['=', variant.piece(kind).letter]);
    }
    text
}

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
    if coordinates::looks_like_move(bare) {
        return coordinates::read(position, dialect, bare);
    }
    let error = |cause: &str| MoveError::new(text, cause);
    let mut moves = position.legal_moves();
    if moves.is_empty() {
        return Err(error("the game is over"));
    }
    if let castling @ ("O-O" | "O-O-O") = bare.replace(['0', 'o'], "O").as_str() {
        let is_named =
            |&mv: &Move| mv.is_castling() && coordinates::castling_letters(mv) == castling;
        return moves
            .into_iter()
            .find(is_named)
            .ok_or_else(|| error("the king cannot castle on that side now"));
    }

    let variant = position.variant();
    let first = bare.chars().next().filter(char::is_ascii_uppercase);
    if let Some(letter) = first.filter(|&letter| variant.kind_of(letter).is_none()) {
        return Err(error(&format!("no piece has the letter '{letter}'")));
    }
    let pattern = SanPattern::read(variant, dialect, bare)
        .ok_or_else(|| error("it is not a move on this board, as coordinates or in SAN"))?;
    moves.retain(|&mv| pattern.matches(position, mv));
    match moves[..] {
        [mv] => Ok(mv),
        [] => {
            if let Some(from) = pattern.only_origin(position) {
                let squares = (from, pattern.to);
                return Err(error(&move_error::explain(
                    position,
                    dialect,
                    squares,
                    pattern.promotion,
                )));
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

/// What a move in SAN specifies. `file` and `rank` are those of its origin.
struct SanPattern {
    kind: Kind,
    file: Option<usize>,
    rank: Option<usize>,
    to: Square,
    promotion: Option<Kind>,
}

impl SanPattern {
    fn read(variant: &Variant, dialect: Dialect, text: &str) -> Option<SanPattern> {
        let geometry = variant.geometry;
        let letter = text.chars().next().filter(char::is_ascii_uppercase);
        let kind = match letter {
            Some(letter) => variant.kind_of(letter)?,
            None => pawn(variant)?,
        };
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
        Some(SanPattern { kind, file, rank, to, promotion })
    }

    fn matches<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> bool {
        mv.to() == self.to
            && !mv.is_castling()
            && self.matches_origin(position, mv.from())
            && mv.promotion() == self.promotion
    }

    fn matches_origin<B: Bitboard>(&self, position: &Position<B>, from: Square) -> bool {
        let geometry = position.variant().geometry;
        position.occupant(from).kind() == self.kind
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
