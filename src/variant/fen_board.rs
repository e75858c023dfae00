//! The board field of a FEN, as characters on squares and in hand. Some rules depend on the start
//! position's.

use crate::board::{Bitboard, Colour, Geometry, Region, Square};

/// The character of a square that is not part of the board.
pub const HOLE: char = '*';
/// What comes before the letter that a piece had, if it has promoted as in shogi.
pub const PROMOTED_PIECE: char = '+';
/// What follows the letter of a piece that was a pawn.
pub const PROMOTED_PAWN: char = '~';

/// A character that is no digit, on its file.
pub struct Cell {
    /// The character.
    pub letter: char,
    /// The file.
    pub file: usize,
    /// [`PROMOTED_PIECE`] or [`PROMOTED_PAWN`], if it has one.
    pub mark: Option<char>,
}

/// One rank of a board field.
pub struct Row {
    /// What stands on it.
    pub cells: Vec<Cell>,
    /// The number of squares.
    pub length: usize,
}

/// The board of `field`, and the pieces in hand: in brackets, or as one more rank than `ranks`.
pub fn split_hands(field: &str, ranks: usize) -> (&str, Option<&str>) {
    let in_brackets = field.strip_suffix(']').and_then(|field| field.split_once('['));
    let as_rank = field.rsplit_once('/').filter(|(board, hands)| {
        board.split('/').count() == ranks && !hands.contains(|c: char| c.is_ascii_digit())
    });
    in_brackets.or(as_rank).map_or((field, None), |(board, hands)| (board, Some(hands)))
}

/// The board of a whole FEN, and its pieces in hand.
pub fn board_and_hands(fen: &str, ranks: usize) -> (&str, &str) {
    let (board, hands) = split_hands(fen.split_whitespace().next().unwrap_or_default(), ranks);
    (board, hands.unwrap_or_default())
}

/// The ranks of `board`, the first rank first.
pub fn rows(board: &str) -> Vec<Row> {
    board.split('/').rev().map(read_row).collect()
}

fn read_row(text: &str) -> Row {
    let (mut cells, mut file, mut gap) = (Vec::new(), 0, 0);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if let Some(digit) = character.to_digit(10) {
            gap = (gap * 10 + digit as usize).min(Square::LIMIT);
            continue;
        }
        let promoted = characters.next_if(|c| character == PROMOTED_PIECE && c.is_alphabetic());
        let (letter, mark) = match promoted {
            Some(letter) => (letter, Some(PROMOTED_PIECE)),
            None => (character, characters.next_if_eq(&PROMOTED_PAWN)),
        };
        file += std::mem::take(&mut gap) + 1;
        cells.push(Cell { letter, file: file - 1, mark });
    }
    Row { cells, length: file + gap }
}

/// What a `startFen` puts on the board, promoted pieces aside, and in hand. Its errors are found
/// later, when it is read as a position.
pub struct StartBoard {
    cells: Vec<(char, Square)>,
    hands: String,
}

impl StartBoard {
    pub fn new(start_fen: &str, geometry: Geometry) -> StartBoard {
        let (board, hands) = board_and_hands(start_fen, geometry.ranks());
        let mut cells = Vec::new();
        for (rank, row) in rows(board).into_iter().enumerate() {
            let unpromoted = row.cells.into_iter().filter(|cell| cell.mark != Some(PROMOTED_PIECE));
            let place = |cell: Cell| Some((cell.letter, geometry.square(cell.file, rank)?));
            cells.extend(unpromoted.filter_map(place));
        }
        StartBoard { cells, hands: hands.into() }
    }

    /// The squares that are not part of the board.
    pub fn holes(&self) -> Region {
        self.squares_of(HOLE)
    }

    /// The squares of `colour`'s pieces that have one of `letters`.
    pub fn pieces(&self, colour: Colour, letters: impl IntoIterator<Item = char>) -> Region {
        letters.into_iter().fold(0, |all, letter| all | self.squares_of(colour.cased(letter)))
    }

    /// Whether `colour` has a piece with this letter in hand.
    pub fn holds(&self, colour: Colour, letter: char) -> bool {
        self.hands.contains(colour.cased(letter))
    }

    fn squares_of(&self, letter: char) -> Region {
        let cells = self.cells.iter().filter(|cell| cell.0 == letter);
        Region::from_squares(cells.map(|cell| cell.1))
    }
}
