//! One game as a data file holds it: its result, and its scored positions as changes to a board.
//!
//! Reading a game back needs no knowledge of the rules, so it is quick.

use crate::board::{Bitboard, Colour, PerSquare, Region, Square};
use crate::nnue::feature_set::FeatureSet;
use crate::storage::file_format::{FormatError, require, take};

/// What is on a square: a piece by its number in the feature set, or nothing.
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredPosition {
    pub board: PerSquare<Occupant>,
    pub occupied: Region,
    /// Each count that is not 0, with its counter and its side.
    pub counts: Vec<(Occupant, u8)>,
    pub side: Colour,
    /// For the side to move, in centipawns.
    pub score: i16,
}

impl ScoredPosition {
    pub fn empty() -> ScoredPosition {
        Self {
            board: [Occupant::NONE; _],
            occupied: 0,
            counts: Vec::new(),
            side: Colour::White,
            score: 0,
        }
    }

    pub fn set(&mut self, square: Square, occupant: Occupant) {
        self.board[square] = occupant;
        let bit = Region::of(square);
        self.occupied =
            if occupant == Occupant::NONE { self.occupied & !bit } else { self.occupied | bit };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameHeader {
    /// The seed of the opening, by which a resumed run knows that the game has been played.
    pub seed: u64,
    /// The number of its rules in the feature set.
    pub variant: usize,
    pub winner: Option<Colour>,
    pub positions: u16,
}

impl GameHeader {
    /// Splits a record into its header and the bytes that follow.
    pub fn read<'a>(
        mut record: &'a [u8],
        set: &FeatureSet,
    ) -> Result<(Self, &'a [u8]), FormatError> {
        let bytes = &mut record;
        let seed = u64::from_le_bytes(take(bytes)?);
        let [variant, result] = take(bytes)?.map(usize::from);
        require(variant < set.variants.len() && result <= 2, "a game has no rules or no result")?;
        let winner = Colour::BOTH.get(result).copied();
        Ok((
            GameHeader { seed, variant, winner, positions: u16::from_le_bytes(take(bytes)?) },
            record,
        ))
    }

    /// Calls `visit` with each position in the `bytes` that follow the header.
    pub fn replay(
        &self,
        mut bytes: &[u8],
        feature_set: &FeatureSet,
        has_counts: bool,
        mut visit: impl FnMut(&ScoredPosition),
    ) -> Result<(), FormatError> {
        let (pieces, area) = (feature_set.pieces.len(), feature_set.geometry.area());
        let mut position = ScoredPosition::empty();
        for _ in 0..self.positions {
            let [changes] = take(&mut bytes)?;
            for _ in 0..changes {
                let [square, occupant] = take(&mut bytes)?;
                let (square, occupant) = (usize::from(square), Occupant(occupant));
                let is_known = occupant == Occupant::NONE || occupant.piece() < pieces;
                require(is_known && square < area, "a piece or square does not exist")?;
                position.set(Square::new(square), occupant);
            }
            position.counts.clear();
            let [counts] = if has_counts { take(&mut bytes)? } else { [0] };
            for _ in 0..counts {
                let [counter, count] = take(&mut bytes)?;
                let is_known = Occupant(counter).piece() < pieces && usize::from(count) <= area;
                require(is_known, "a counter does not exist, or is too high")?;
                position.counts.push((Occupant(counter), count));
            }
            let word = i16::from_le_bytes(take(&mut bytes)?);
            (position.side, position.score) = (Colour::BOTH[(word & 1) as usize], word >> 1);
            visit(&position);
        }
        require(bytes.is_empty(), "a game has too many positions")
    }
}

pub fn write(header: &GameHeader, positions: &[ScoredPosition], has_counts: bool) -> Vec<u8> {
    let mut bytes = Vec::from(header.seed.to_le_bytes());
    bytes.extend([header.variant as u8, header.winner.map_or(2, Colour::index) as u8]);
    bytes.extend(header.positions.to_le_bytes());
    let mut last = &ScoredPosition::empty();
    for position in positions {
        let squares = (last.occupied | position.occupied).squares();
        let changed = Vec::from_iter(squares.filter(|&at| last.board[at] != position.board[at]));
        bytes.push(changed.len() as u8);
        bytes.extend(changed.iter().flat_map(|&at| [at.index() as u8, position.board[at].0]));
        if has_counts {
            bytes.push(position.counts.len() as u8);
            bytes.extend(position.counts.iter().flat_map(|&(counter, count)| [counter.0, count]));
        }
        bytes.extend((position.score << 1 | position.side as i16).to_le_bytes());
        last = position;
    }
    bytes
}
