//! One game as a data file holds it: its result, and its scored positions as changes to a board.
//!
//! Reading one back takes no knowledge of the rules, so it is quick.

use crate::board::{Bitboard, Colour, PerSquare, Region, Square};
use crate::nnue::feature_set::FeatureSet;
use crate::nnue::file_format::{FormatError, require, take};

/// What is on a square: a piece by its number in a coverage, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant(u8);

impl Occupant {
    pub const NONE: Occupant = Occupant(u8::MAX);

    pub fn new(piece: usize, colour: Colour) -> Occupant {
        Occupant((2 * piece + colour.index()) as u8)
    }

    pub fn piece(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn colour(self) -> Colour {
        Colour::BOTH[usize::from(self.0 % 2)]
    }
}

/// A position, and what a search made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    pub board: PerSquare<Occupant>,
    pub occupied: Region,
    pub side: Colour,
    /// For the side to move, in hundredths of a pawn.
    pub score: i16,
}

impl Scored {
    pub fn empty() -> Scored {
        Scored { board: [Occupant::NONE; _], occupied: 0, side: Colour::White, score: 0 }
    }

    pub fn set(&mut self, square: Square, occupant: Occupant) {
        self.board[square] = occupant;
        let bit = Region::of(square);
        self.occupied =
            if occupant == Occupant::NONE { self.occupied & !bit } else { self.occupied | bit };
    }
}

/// What is known of a game as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    /// What decided its opening, by which a resumed run knows that it has been played.
    pub seed: u64,
    /// Its rules, by their number in the coverage.
    pub game: usize,
    pub winner: Option<Colour>,
    pub positions: u16,
}

impl Heading {
    /// Takes the heading off the front of a record.
    pub fn read(bytes: &mut &[u8], feature_set: &FeatureSet) -> Result<Heading, FormatError> {
        let seed = u64::from_le_bytes(take(bytes)?);
        let [game, result] = take(bytes)?.map(usize::from);
        require(game < feature_set.games.len() && result <= 2, "a game has no rules or no result")?;
        let winner = Colour::BOTH.get(result).copied();
        Ok(Heading { seed, game, winner, positions: u16::from_le_bytes(take(bytes)?) })
    }

    /// Calls `visit` with each position in the `bytes` that follow the heading.
    pub fn replay(
        &self,
        mut bytes: &[u8],
        feature_set: &FeatureSet,
        mut visit: impl FnMut(&Scored),
    ) -> Result<(), FormatError> {
        let mut scored = Scored::empty();
        for _ in 0..self.positions {
            let [changes] = take(&mut bytes)?;
            for _ in 0..changes {
                let [square, occupant] = take(&mut bytes)?;
                let (square, occupant) = (usize::from(square), Occupant(occupant));
                let is_known =
                    occupant == Occupant::NONE || occupant.piece() < feature_set.pieces.len();
                require(
                    is_known && square < feature_set.geometry.area(),
                    "a piece or square does not exist",
                )?;
                scored.set(Square::new(square), occupant);
            }
            let word = i16::from_le_bytes(take(&mut bytes)?);
            (scored.side, scored.score) = (Colour::BOTH[(word & 1) as usize], word >> 1);
            visit(&scored);
        }
        require(bytes.is_empty(), "a game has too many positions")
    }
}

/// The record of a game.
pub fn write(heading: &Heading, positions: &[Scored]) -> Vec<u8> {
    let mut bytes = Vec::from(heading.seed.to_le_bytes());
    bytes
        .extend([heading.game, heading.winner.map_or(2, Colour::index)].map(|number| number as u8));
    bytes.extend(heading.positions.to_le_bytes());
    let mut last = &Scored::empty();
    for scored in positions {
        let squares = (last.occupied | scored.occupied).squares();
        let changed: Vec<Square> =
            squares.filter(|&at| last.board[at] != scored.board[at]).collect();
        bytes.push(changed.len() as u8);
        bytes.extend(changed.iter().flat_map(|&at| [at.index() as u8, scored.board[at].0]));
        bytes.extend((scored.score << 1 | scored.side as i16).to_le_bytes());
        last = scored;
    }
    bytes
}
