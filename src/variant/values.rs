//! The kinds of value that a key in a variants file can have.

use std::ops::RangeInclusive;

use super::ending_rules::Wdl;
use crate::board::{Bitboard, Geometry, PerColour, Region};

/// A value, or what is wrong with it.
pub type Parsed<T> = Result<T, String>;

/// What is wrong with an [`Area`] that has squares, but none on the board.
pub const OFF_BOARD: &str = "none of these squares is on the board";

/// The value that `words` pairs with `text`.
pub fn choice<T: Copy>(text: &str, words: &[(&str, T)]) -> Parsed<T> {
    let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
        format!("'{text}' is not one of {}", words.join(", "))
    })
}

pub fn boolean(text: &str) -> Parsed<bool> {
    choice(text, &[("true", true), ("false", false)])
}

pub fn wdl(text: &str) -> Parsed<Wdl> {
    choice(text, &[("win", Wdl::Win), ("draw", Wdl::Draw), ("loss", Wdl::Loss)])
}

pub fn wdl_or_none(text: &str) -> Parsed<Option<Wdl>> {
    (!text.eq_ignore_ascii_case("none")).then(|| wdl(text)).transpose()
}

pub fn number(text: &str) -> Parsed<u32> {
    let number = text.parse::<u16>().map(u32::from);
    number.map_err(|_| format!("'{text}' is not a number from 0 to 65535"))
}

/// Converts a value on Fairy-Stockfish's scale, where a rook is about 1300, to centipawns.
pub fn piece_value(text: &str) -> Parsed<i32> {
    Ok(number(text)? as i32 * 2 / 5)
}

/// A rank, written from 1 and returned from 0.
pub fn rank(text: &str) -> Parsed<usize> {
    let rank = text.parse().ok().filter(|rank| (1..=Geometry::MAX_SIDE).contains(rank));
    rank.map(|rank| rank - 1).ok_or_else(|| format!("'{text}' is not a rank from 1 to 16"))
}

/// A file, written as a letter or a number from 1, and returned from 0.
pub fn file(text: &str) -> Parsed<usize> {
    match text.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'p'] => Ok(usize::from(letter - b'a')),
        _ => rank(text).map_err(|_| format!("'{text}' is not a file from a to p, or 1 to 16")),
    }
}

/// A piece's letter, as a capital.
pub fn letter(text: &str) -> Parsed<char> {
    let letter = text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
    letter.map(|c| c.to_ascii_uppercase()).ok_or_else(|| format!("'{text}' is not a single letter"))
}

/// Castlings such as `Kq`, by side and wing.
pub fn castlings(text: &str) -> Parsed<PerColour<[bool; 2]>> {
    if text != "-" && !text.chars().all(|letter| "KQkq ".contains(letter)) {
        return Err(format!("'{text}' is not a list of castlings, such as KQkq"));
    }
    Ok([['Q', 'K'], ['q', 'k']].map(|letters| letters.map(|letter| text.contains(letter))))
}

/// Squares such as `d4 e4 *8`, kept as (file, rank) patterns since a child may resize the board.
#[derive(Clone, Debug, Default)]
pub struct Area(Vec<(Option<usize>, Option<usize>)>);

impl Area {
    pub fn everywhere() -> Area {
        Area(vec![(None, None)])
    }

    /// Every square of `ranks`.
    pub fn ranks(ranks: RangeInclusive<usize>) -> Area {
        Area(ranks.map(|rank| (None, Some(rank))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn highest_rank(&self) -> Option<usize> {
        self.0.iter().filter_map(|&(_, rank)| rank).max()
    }

    pub fn parse(text: &str) -> Parsed<Area> {
        let square = |word: &str| {
            let (left, right) = word.split_at_checked(1).unwrap_or((word, ""));
            let file = (left != "*").then(|| file(left)).transpose();
            let rank = (right != "*" && word != "*").then(|| rank(right)).transpose();
            let square = file.ok().zip(rank.ok());
            square.ok_or_else(|| format!("'{word}' is not a square like e4 or *8"))
        };
        let words = text.split_whitespace().filter(|&word| word != "-");
        words.map(square).collect::<Parsed<_>>().map(Area)
    }

    /// The area's squares that are on the board.
    pub fn on(&self, geometry: Geometry) -> Region {
        let one_or_all = |index: Option<usize>, count| index.map_or(0..count, |it| it..it + 1);
        let squares = self.0.iter().flat_map(|&(file, rank)| {
            let ranks = one_or_all(rank, geometry.ranks());
            let on_file =
                move |file| ranks.clone().filter_map(move |rank| geometry.square(file, rank));
            one_or_all(file, geometry.files()).flat_map(on_file)
        });
        Region::from_squares(squares)
    }
}
