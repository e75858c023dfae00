//! The board field of a FEN, as characters on squares. Some rules depend on the start position's.

use crate::board::{Bitboard, Colour, Geometry, Region, Square};

/// The character of a square that is not part of the board.
pub const HOLE: char = '*';

/// One rank of a board field.
pub struct Row {
    /// Each character that is no digit, with its file.
    pub cells: Vec<(char, usize)>,
    /// The number of squares.
    pub length: usize,
}

/// The ranks of `field`, the first rank first.
pub fn rows(field: &str) -> Vec<Row> {
    let read_row = |text: &str| {
        let (mut cells, mut file, mut gap) = (Vec::new(), 0, 0);
        for character in text.chars() {
            if let Some(digit) = character.to_digit(10) {
                gap = (gap * 10 + digit as usize).min(Square::LIMIT);
            } else {
                file += std::mem::take(&mut gap) + 1;
                cells.push((character, file - 1));
            }
        }
        Row { cells, length: file + gap }
    };
    field.split('/').rev().map(read_row).collect()
}

/// What a `startFen` puts on the board. Its errors are found later, when it is read as a position.
pub struct StartBoard(Vec<(char, Square)>);

impl StartBoard {
    pub fn new(start_fen: &str, geometry: Geometry) -> StartBoard {
        let field = start_fen.split([' ', '\t', '[']).next().unwrap_or_default();
        let mut cells = Vec::new();
        for (rank, row) in rows(field).into_iter().enumerate() {
            let place = |(character, file)| Some((character, geometry.square(file, rank)?));
            cells.extend(row.cells.into_iter().filter_map(place));
        }
        StartBoard(cells)
    }

    /// The squares that hold `character`.
    pub fn squares_of(&self, character: char) -> Region {
        Region::from_squares(self.0.iter().filter(|cell| cell.0 == character).map(|cell| cell.1))
    }

    /// The squares of `colour`'s pieces that have one of `letters`.
    pub fn pieces(&self, colour: Colour, letters: impl IntoIterator<Item = char>) -> Region {
        letters.into_iter().fold(0, |all, letter| all | self.squares_of(colour.cased(letter)))
    }
}
