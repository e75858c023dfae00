//! The choices in which programs' notations differ.

use crate::board::{Colour, Geometry, Kind, Square};
use crate::variant::Variant;

/// How moves are spelled. The default counts ranks from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// Whether a board of exactly ten ranks counts them 0 to 9.
    pub ranks_from_zero: bool,
    /// Whether every game is treated as shuffled, as under `UCI_Chess960`.
    pub shuffled_start: bool,
    /// Whether XBoard's spellings are used: its letters, such as H and E, `O-O` in a shuffled game,
    /// `@@@@` for a pass, and `+` for promotion as in shogi.
    pub is_xboard: bool,
    /// Whether squares are written as in USI: a file's number from the right, then a rank's letter
    /// from the top.
    pub is_usi: bool,
}

impl Dialect {
    /// The spelling of XBoard and its PGN files.
    pub const XBOARD: Dialect =
        Dialect { ranks_from_zero: true, shuffled_start: false, is_xboard: true, is_usi: false };

    /// The spelling of USI.
    pub const USI: Dialect =
        Dialect { ranks_from_zero: false, shuffled_start: false, is_xboard: false, is_usi: true };

    /// The capital letter that is written for `kind`.
    pub fn letter(self, variant: &Variant, kind: Kind) -> char {
        let piece = variant.piece(kind);
        let is_native = self.is_xboard && variant.xboard.native_name.is_some();
        piece.synonym.filter(|_| is_native).unwrap_or(piece.letter)
    }

    /// Whether the king and its partners may start anywhere on their rank.
    pub fn is_shuffled(self, variant: &Variant) -> bool {
        self.shuffled_start
            || variant.castling.as_ref().is_some_and(|castling| castling.is_shuffled)
    }

    fn first_rank(self, geometry: Geometry) -> usize {
        usize::from(!(self.ranks_from_zero && geometry.ranks() == 10))
    }

    /// The number that is written for `rank`, which counts from 0.
    pub fn rank_number(self, geometry: Geometry, rank: usize) -> usize {
        rank + self.first_rank(geometry)
    }

    /// The name of `square`.
    pub fn square_name(self, geometry: Geometry, square: Square) -> String {
        if self.is_usi {
            let turned = geometry.seen_by(Colour::Black, square);
            let rank = Geometry::file_letter(geometry.rank(turned));
            return format!("{}{rank}", geometry.file(turned) + 1);
        }
        let file = Geometry::file_letter(geometry.file(square));
        format!("{file}{}", self.rank_number(geometry, geometry.rank(square)))
    }

    /// The rank that `digits` names.
    pub fn read_rank(self, geometry: Geometry, digits: &str) -> Option<usize> {
        let rank = digits.parse::<usize>().ok()?.checked_sub(self.first_rank(geometry))?;
        (rank < geometry.ranks()).then_some(rank)
    }

    /// The square at the start of `text`, and the text after it.
    pub fn read_square(self, geometry: Geometry, text: &str) -> Option<(Square, &str)> {
        if self.is_usi {
            let (file, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            let rank = rest.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
            let turned =
                geometry.square(file.parse::<usize>().ok()?.checked_sub(1)?, rank.into())?;
            return Some((geometry.seen_by(Colour::Black, turned), &rest[1..]));
        }
        let file = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let (rank, rest) = text[1..].split_at(digits);
        Some((geometry.square(file.into(), self.read_rank(geometry, rank)?)?, rest))
    }
}
