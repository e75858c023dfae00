//! Forsyth-Edwards notation.

use thiserror::Error;

use super::Dialect;
use crate::board::{Bitboard, Colour, Geometry, Kind, Piece, Region, Square};
use crate::position::{Placed, Setup};
use crate::variant::{Variant, Wing};

/// Text that is not a FEN of the variant.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FenError {
    /// There is no text.
    #[error("it is empty")]
    Empty,
    /// The board has the wrong height.
    #[error("it has {found} ranks, and the board has {expected}")]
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
    /// A field after the board cannot be read.
    #[error("'{}' is not {}", .0.escape_debug(), .1)]
    Field(String, &'static str),
}

fn bad_field(field: &str, meaning: &'static str) -> FenError {
    FenError::Field(field.chars().take(40).collect(), meaning)
}

/// Reads a FEN. Any fields after the board may be left off, and so may castling and en passant
/// before the counters. Castling rights that cannot apply are dropped.
pub fn read(variant: &Variant, text: &str) -> Result<Setup, FenError> {
    let mut fields = text.split_whitespace().peekable();
    let pieces = read_board(variant, fields.next().ok_or(FenError::Empty)?)?;
    let side = match fields.next() {
        None | Some("w" | "r") => Colour::White,
        Some("b") => Colour::Black,
        Some(other) => return Err(bad_field(other, "a side to move (w, r or b)")),
    };
    let mut setup = Setup::new(pieces, side);

    let is_word = |field: &&str| !field.starts_with(|c: char| c.is_ascii_digit());
    if let Some(field) = fields.next_if(is_word) {
        setup.castling_partners = read_castling(variant, &setup, field)?;
    }
    if let Some(field) = fields.next_if(is_word) {
        setup.en_passant = read_squares(variant.geometry, field)?;
    }
    let mut counter = |default, meaning| {
        fields
            .next()
            .map_or(Ok(default), |field| field.parse().map_err(|_| bad_field(field, meaning)))
    };
    setup.idle_plies = counter(0, "a count of plies")?;
    setup.move_number = counter(1, "a move number")?.max(1);
    match fields.next() {
        Some(extra) => Err(bad_field(extra, "part of a FEN, which ends with the move number")),
        None => Ok(setup),
    }
}

fn read_board(variant: &Variant, text: &str) -> Result<Vec<Placed>, FenError> {
    let geometry = variant.geometry;
    let rows: Vec<&str> = text.split('/').rev().collect();
    if rows.len() != geometry.ranks() {
        return Err(FenError::Ranks { found: rows.len(), expected: geometry.ranks() });
    }
    let mut pieces = Vec::new();
    for (rank, row) in rows.into_iter().enumerate() {
        let wrong_length = FenError::Files { rank: rank + 1, expected: geometry.files() };
        let (mut file, mut gap) = (0_usize, 0_usize);
        for letter in row.chars() {
            if let Some(digit) = letter.to_digit(10) {
                gap = (gap * 10 + digit as usize).min(Square::LIMIT);
                continue;
            }
            file += std::mem::take(&mut gap);
            let kind = variant.kind_of(letter).ok_or(FenError::Letter(letter))?;
            let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
            pieces.push((
                Piece::new(colour, kind),
                geometry.square(file, rank).ok_or(wrong_length.clone())?,
            ));
            file += 1;
        }
        if file + gap != geometry.files() {
            return Err(wrong_length);
        }
    }
    Ok(pieces)
}

fn read_castling(variant: &Variant, setup: &Setup, field: &str) -> Result<Region, FenError> {
    let mut partners = Region::EMPTY;
    if field == "-" {
        return Ok(partners);
    }
    let array = variant.start_fen.split_whitespace().next().unwrap_or_default();
    let array = Setup::new(read_board(variant, array)?, Colour::White);
    for letter in field.chars() {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        let wing = match letter.to_ascii_uppercase() {
            'K' => Wing::King,
            'Q' => Wing::Queen,
            _ => return Err(bad_field(field, "a list of castling rights")),
        };
        // Both pieces must stand where the game began.
        let found = castlers(variant, setup, colour, wing);
        if let Some((_, partner)) =
            found.filter(|_| found == castlers(variant, &array, colour, wing))
        {
            partners |= Region::of(partner);
        }
    }
    Ok(partners)
}

/// The king on its first rank, and the outermost piece on one wing that it could castle with.
fn castlers(
    variant: &Variant,
    setup: &Setup,
    colour: Colour,
    wing: Wing,
) -> Option<(Square, Square)> {
    let geometry = variant.geometry;
    let is_home = |&square: &Square| geometry.own_rank(colour, square) == 0;
    let king = setup.squares_of(Piece::new(colour, Kind::KING)).find(is_home)?;
    let partners = variant
        .castling
        .as_ref()?
        .partners
        .flat_map(|kind| setup.squares_of(Piece::new(colour, kind)));
    let on_wing = partners.filter(is_home).filter(|&square| Wing::of(square, king) == wing);
    Some((king, on_wing.max_by_key(|&square| geometry.distance(square, king))?))
}

fn read_squares(geometry: Geometry, field: &str) -> Result<Region, FenError> {
    let mut squares = Region::EMPTY;
    let mut rest = if field == "-" { "" } else { field };
    while !rest.is_empty() {
        let (square, tail) = Dialect::default()
            .read_square(geometry, rest)
            .ok_or_else(|| bad_field(field, "an en passant square"))?;
        squares |= Region::of(square);
        rest = tail;
    }
    Ok(squares)
}

/// The board field of a FEN whose squares hold the given characters.
pub fn write_board(geometry: Geometry, content: impl Fn(Square) -> Option<char>) -> String {
    let write_rank = |rank| {
        let cells: Vec<Option<char>> =
            (0..geometry.files()).map(|file| content(geometry.at(file, rank))).collect();
        let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from))
            .collect::<String>()
    };
    (0..geometry.ranks()).rev().map(write_rank).collect::<Vec<_>>().join("/")
}

/// Writes a FEN with all its fields.
pub fn write(variant: &Variant, setup: &Setup) -> String {
    let geometry = variant.geometry;
    let board = write_board(geometry, |square| {
        setup.pieces.iter().find(|placed| placed.1 == square).map(|placed| variant.letter(placed.0))
    });
    let mut castling = String::new();
    for (colour, letters) in [(Colour::White, ['K', 'Q']), (Colour::Black, ['k', 'q'])] {
        for (wing, letter) in [Wing::King, Wing::Queen].into_iter().zip(letters) {
            let found = castlers(variant, setup, colour, wing);
            if found.is_some_and(|(_, partner)| setup.castling_partners.contains(partner)) {
                castling.push(letter);
            }
        }
    }
    let en_passant: String =
        setup.en_passant.squares().map(|square| geometry.name(square)).collect();
    let [castling, en_passant] =
        [castling, en_passant].map(|field| if field.is_empty() { "-".into() } else { field });
    let side = ['w', 'b'][setup.side];
    format!("{board} {side} {castling} {en_passant} {} {}", setup.idle_plies, setup.move_number)
}
