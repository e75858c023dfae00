//! Forsyth-Edwards notation.

use thiserror::Error;

use super::{Dialect, castling_rights};
use crate::board::{Bitboard, Colour, Geometry, Kind, Offset, PerColour, Piece, Region, Square};
use crate::position::{Count, Origin, Setup};
use crate::variant::Variant;
use crate::variant::fen_board::{self, Cell, HOLE, PROMOTED_PAWN, PROMOTED_PIECE};

/// Text that is not a FEN of the variant.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenError {
    /// There is no text.
    #[error("it is empty")]
    Empty,
    /// The board has the wrong height.
    #[error("it has {found} rank{}, and the board has {expected}", if *found == 1 { "" } else { "s" })]
    Ranks {
        /// The ranks in the text.
        found: usize,
        /// The ranks of the board.
        expected: usize,
    },
    /// A rank has the wrong length.
    #[error("rank {rank} does not have {expected} squares")]
    Files {
        /// The rank, from 1.
        rank: usize,
        /// The files of the board.
        expected: usize,
    },
    /// A character names no piece.
    #[error("'{}' is not a piece of this game", .0.escape_debug())]
    Letter(char),
    /// A piece is written as promoted, and cannot be.
    #[error("'+{0}' is not a piece of this game, since '{0}' does not promote so")]
    Promoted(char),
    /// A square is marked as a hole, and is none.
    #[error("it has a hole on {0}, where this board has none")]
    Hole(String),
    /// The board is followed by pieces in hand.
    #[error("it has pieces in hand, and this game has no drops")]
    Hand,
    /// The list of the pieces in hand is not closed, or is not last.
    #[error("the pieces in hand must follow the board, between '[' and ']'")]
    Brackets,
    /// A field after the board cannot be read.
    #[error("'{}' is not {}", .0.escape_debug(), .1)]
    Field(String, &'static str),
}

pub(super) fn bad_field(field: &str, meaning: &'static str) -> FenError {
    FenError::Field(field.chars().take(40).collect(), meaning)
}

/// Reads a FEN. Any fields after the board may be left off, and so may castling and en passant
/// before the counters. Castling rights that cannot apply are dropped.
pub fn read(variant: &Variant, dialect: Dialect, text: &str) -> Result<Setup, FenError> {
    let start_fields = || variant.start_fen.split_whitespace();
    // Programs put the count of checks in different places.
    let is_check_count =
        |field: &&str| variant.endings.counts_checks && field.contains('+') && !field.contains('/');
    let check_count = text.split_whitespace().find(is_check_count);
    let mut fields = text.split_whitespace().filter(|&field| Some(field) != check_count).peekable();
    let board = read_board(variant, fields.next().ok_or(FenError::Empty)?)?;
    let side = match fields.next() {
        None | Some("w" | "r") => Colour::White,
        Some("b") => Colour::Black,
        Some(other) => return Err(bad_field(other, "a side to move (w, r or b)")),
    };
    let mut setup = Setup { side, ..board };

    let is_word = |field: &&str| !field.starts_with(|c: char| c.is_ascii_digit());
    if let Some(field) = fields.next_if(is_word) {
        let start = read_board(variant, start_fields().next().unwrap_or_default())?;
        let start = Some(&start).filter(|_| !dialect.is_shuffled(variant));
        castling_rights::read(variant, start, &mut setup, field)
            .ok_or_else(|| bad_field(field, "a list of castling rights"))?;
    }
    // While a count runs, its limit replaces the en passant square, and its plies the halfmove
    // clock.
    let has_count = variant.special.counting.is_some() && fields.clone().count() == 3;
    let limit = fields.next_if(|field| has_count && !is_word(field));
    if let Some(field) = fields.next_if(is_word) {
        setup.en_passant = read_en_passant(variant.geometry, dialect, &setup, field)?;
    }
    if variant.endings.counts_checks {
        let at_start = start_fields().find(is_check_count).unwrap_or("1+1");
        let at_start = read_checks(at_start, [u8::MAX; 2])?;
        setup.checks_left =
            check_count.map_or(Ok(at_start), |field| read_checks(field, at_start))?;
    }
    if let Some(field) = fields.peek().filter(|field| field.contains('+')) {
        return Err(bad_field(field, "allowed in a game without checkCounting"));
    }
    let mut counter = |default, meaning| match fields.next() {
        Some(field) => field.parse().map_err(|_| bad_field(field, meaning)),
        None => Ok(default),
    };
    setup.halfmove_clock = counter(0, "a count of plies")?;
    if let Some(field) = limit.filter(|&field| field != "0") {
        let limit = field.parse().map_err(|_| bad_field(field, "the limit of a count"))?;
        let plies = std::mem::take(&mut setup.halfmove_clock).try_into().unwrap_or(u16::MAX);
        setup.count = Some(Count { limit, plies });
    }
    setup.fullmove_number = counter(1, "a move number")?.max(1);
    match fields.next() {
        Some(extra) => Err(bad_field(extra, "part of a FEN, which ends with the move number")),
        None => Ok(setup),
    }
}

/// Whether `text` has a castling right that was dropped when it was read as `setup`.
pub fn drops_castling_right(variant: &Variant, text: &str, setup: &Setup) -> bool {
    let rights = text.split_whitespace().nth(2).unwrap_or_default().matches(char::is_alphabetic);
    variant.castling.is_some()
        && !variant.special.has_gating()
        && rights.count() as u32 > (setup.castling_partners | setup.unmoved).count()
}

/// The pieces on the board and in hand, with White to move.
fn read_board(variant: &Variant, text: &str) -> Result<Setup, FenError> {
    let geometry = variant.geometry;
    let (board, hands) = fen_board::split_hands(text, geometry.ranks());
    if board.contains(['[', ']']) {
        return Err(FenError::Brackets);
    }
    let mut setup = Setup::new(Vec::new(), Colour::White);
    // Some programs write the pieces in hand in every game, even where there can be none.
    let hands = hands.filter(|&hands| hands != "-").unwrap_or_default();
    if !hands.is_empty() && variant.special.hands.is_none() && text.ends_with(']') {
        return Err(FenError::Hand);
    }
    let has_rank_too_many = !hands.is_empty() && variant.special.hands.is_none();
    let rows = fen_board::rows(if has_rank_too_many { text } else { board });
    if rows.len() != geometry.ranks() {
        return Err(FenError::Ranks { found: rows.len(), expected: geometry.ranks() });
    }
    for (rank, row) in rows.into_iter().enumerate() {
        let wrong_length = FenError::Files { rank: rank + 1, expected: geometry.files() };
        for cell in row.cells {
            let piece = (cell.letter != HOLE).then(|| read_piece(variant, &cell)).transpose()?;
            let square = geometry.square(cell.file, rank).ok_or(wrong_length.clone())?;
            match piece {
                Some((piece, origin)) => {
                    setup.pieces.push((piece, square));
                    setup.origins.extend(origin.map(|origin| (square, origin)));
                }
                None if variant.holes.contains(square) => {}
                None => return Err(FenError::Hole(geometry.name(square))),
            }
        }
        if row.length != geometry.files() {
            return Err(wrong_length);
        }
    }
    setup.hands =
        hands.chars().map(|letter| piece_of(variant, letter)).collect::<Result<_, _>>()?;
    setup.hands.sort_by_key(|piece| (piece.colour().index(), piece.kind()));
    Ok(setup)
}

fn piece_of(variant: &Variant, letter: char) -> Result<Piece, FenError> {
    let kind = variant.kind_of(letter).ok_or(FenError::Letter(letter))?;
    Ok(Piece::new(Colour::of_letter(letter), kind))
}

/// A `~` is dropped where it makes no difference to the game.
fn read_piece(variant: &Variant, cell: &Cell) -> Result<(Piece, Option<Origin>), FenError> {
    let (piece, rules) = (piece_of(variant, cell.letter)?, &variant.special);
    if cell.mark == Some(PROMOTED_PIECE) {
        let promoted = rules.promoted(piece.kind()).ok_or(FenError::Promoted(cell.letter))?;
        return Ok((Piece::new(piece.colour(), promoted), Some(Origin::flipped(piece.kind()))));
    }
    let is_marked = cell.mark.is_some() && rules.marks_promoted_pawns();
    Ok((piece, (is_marked && piece.kind() != Kind::KING).then_some(Origin::PAWN)))
}

/// The checks left to give. `2+3` states them, and `+1+0` states those given out of `at_start`.
fn read_checks(field: &str, at_start: PerColour<u8>) -> Result<PerColour<u8>, FenError> {
    let counts = field.strip_prefix('+').unwrap_or(field).split_once('+');
    let counts = counts.and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]));
    let counts: PerColour<u8> =
        counts.ok_or_else(|| bad_field(field, "a count of checks, such as 3+3"))?;
    let left = |colour: Colour| at_start[colour].saturating_sub(counts[colour]);
    Ok(if field.starts_with('+') { Colour::BOTH.map(left) } else { counts })
}

/// Programs that count a move's ranks from 0 disagree on whether this field does too. Only the
/// correct reading gives an empty square with a piece just beyond it.
fn read_en_passant(
    geometry: Geometry,
    dialect: Dialect,
    setup: &Setup,
    field: &str,
) -> Result<Region, FenError> {
    let read = |dialect: Dialect| {
        let mut squares = Region::EMPTY;
        let mut rest = if field == "-" { "" } else { field };
        while !rest.is_empty() {
            let (square, tail) = dialect.read_square(geometry, rest)?;
            (squares, rest) = (squares | Region::of(square), tail);
        }
        Some(squares)
    };
    let occupied = Region::from_squares(setup.pieces.iter().map(|placed| placed.1));
    let was_passed = |square| {
        let beyond = geometry.shifted(square, Offset::new(0, 1).seen_by(!setup.side));
        !occupied.contains(square) && beyond.is_some_and(|beyond| occupied.contains(beyond))
    };
    let from_one = read(Dialect::default()).filter(|squares| squares.squares().any(was_passed));
    from_one.or_else(|| read(dialect)).ok_or_else(|| bad_field(field, "an en passant square"))
}

/// The board field of a FEN whose squares hold the given text.
pub fn write_board<T: ToString>(
    geometry: Geometry,
    content: impl Fn(Square) -> Option<T>,
) -> String {
    let write_rank = |rank| {
        let cells: Vec<Option<T>> =
            (0..geometry.files()).map(|file| content(geometry.at(file, rank))).collect();
        let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].as_ref().map_or_else(|| run.len().to_string(), T::to_string))
            .collect::<String>()
    };
    (0..geometry.ranks()).rev().map(write_rank).collect::<Vec<_>>().join("/")
}

/// The board field of `setup`, without the hands.
pub fn write_pieces(variant: &Variant, dialect: Dialect, setup: &Setup) -> String {
    write_board(variant.geometry, |square| {
        let hole = || variant.holes.contains(square).then(|| HOLE.into());
        write_piece(variant, dialect, setup, square).or_else(hole)
    })
}

/// The piece on `square`, with its mark if it is promoted.
fn write_piece(
    variant: &Variant,
    dialect: Dialect,
    setup: &Setup,
    square: Square,
) -> Option<String> {
    let piece = setup.piece_on(square)?;
    let letter = |kind| piece.colour().cased(dialect.letter(variant, kind));
    Some(match setup.origin(square).map(Origin::other_face) {
        None => letter(piece.kind()).into(),
        Some(None) => format!("{}{PROMOTED_PAWN}", letter(piece.kind())),
        Some(Some(kind)) => format!("{PROMOTED_PIECE}{}", letter(kind)),
    })
}

/// The letters of the pieces in hand, White's first.
pub fn write_hands(variant: &Variant, dialect: Dialect, setup: &Setup) -> String {
    let mut hands = setup.hands.clone();
    hands.sort_by_key(|piece| (piece.colour().index(), variant.piece(piece.kind()).hand_order));
    hands.iter().map(|piece| piece.colour().cased(dialect.letter(variant, piece.kind()))).collect()
}

/// Writes a FEN with all its fields.
pub fn write(variant: &Variant, dialect: Dialect, setup: &Setup) -> String {
    let geometry = variant.geometry;
    let mut board = write_pieces(variant, dialect, setup);
    if variant.special.hands.is_some() {
        board += &format!("[{}]", write_hands(variant, dialect, setup));
    }
    let castling = castling_rights::write(variant, setup);
    let mut en_passant = Vec::from_iter(setup.en_passant.squares());
    en_passant.sort_by_key(|&square| setup.piece_on(square).is_some());
    let en_passant = String::from_iter(en_passant.into_iter().map(|at| geometry.name(at)));
    let [castling, en_passant] =
        [castling, en_passant].map(|field| if field.is_empty() { "-".into() } else { field });
    let side = ['w', 'b'][setup.side];
    let [white, black] = setup.checks_left;
    let checks =
        if variant.endings.counts_checks { format!(" {white}+{black}") } else { String::new() };
    let (en_passant, halfmove) = match setup.count {
        Some(Count { limit, plies }) => (limit.to_string(), plies.into()),
        None => (en_passant, setup.halfmove_clock),
    };
    let fullmove = setup.fullmove_number;
    format!("{board} {side} {castling} {en_passant}{checks} {halfmove} {fullmove}")
}
