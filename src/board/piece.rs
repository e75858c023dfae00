//! Colours, piece types (called kinds), and pieces.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::Not;

use super::index_arrays_by;

/// One value for each colour.
pub type PerColour<T> = [T; 2];
/// One value for each kind of piece.
pub type PerKind<T> = [T; 32];
/// One value for each kind of piece in each colour.
pub type PerPiece<T> = [T; 64];

index_arrays_by!(Colour, 2);
index_arrays_by!(Kind, 32);
index_arrays_by!(Piece, 64);

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Starts on the low ranks, and is written in capitals.
    White,
    /// Starts on the high ranks.
    Black,
}

impl Colour {
    /// White, then Black.
    pub const BOTH: [Colour; 2] = [Colour::White, Colour::Black];

    /// 1 for White and -1 for Black: the factor between White's score and this side's.
    #[inline(always)]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// The side that a letter's case stands for.
    pub const fn of_letter(letter: char) -> Colour {
        if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black }
    }

    /// `letter` in this side's case.
    pub const fn cased(self, letter: char) -> char {
        match self {
            Colour::White => letter.to_ascii_uppercase(),
            Colour::Black => letter.to_ascii_lowercase(),
        }
    }

    /// 0 for White, 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Colour {
    type Output = Colour;

    #[inline(always)]
    fn not(self) -> Colour {
        match self {
            Colour::White => Colour::Black,
            Colour::Black => Colour::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["White", "Black"][*self])
    }
}

/// A piece type, numbered within its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(u8);

impl Kind {
    /// The king. It has the first number even in a variant that has no such piece.
    pub const KING: Kind = Kind(0);

    /// The kind with this number, which must be below 32.
    #[inline(always)]
    pub const fn new(index: usize) -> Kind {
        debug_assert!(index < 32);
        Kind(index as u8)
    }

    /// The kind's number.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 31
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(u32);

impl KindSet {
    /// No kind.
    pub const EMPTY: KindSet = KindSet(0);

    /// Whether `kind` is a member.
    #[inline(always)]
    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }

    /// The same set, with `kind` in it or not.
    #[inline(always)]
    pub fn with(self, kind: Kind, is_member: bool) -> KindSet {
        KindSet(self.0 & !(1 << kind.index()) | u32::from(is_member) << kind.index())
    }

    /// The kinds that are in both sets.
    #[inline(always)]
    pub fn intersection(self, other: KindSet) -> KindSet {
        KindSet(self.0 & other.0)
    }

    /// The kinds that are in either set.
    #[inline(always)]
    pub fn union(self, other: KindSet) -> KindSet {
        KindSet(self.0 | other.0)
    }

    /// Whether there is no member.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for KindSet {
    type Item = Kind;

    #[inline(always)]
    fn next(&mut self) -> Option<Kind> {
        if self.0 == 0 {
            return None;
        }
        let kind = Kind(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(kind)
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> KindSet {
        KindSet(kinds.into_iter().fold(0, |set, kind| set | 1 << kind.index()))
    }
}

/// A kind of piece in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    /// Always set, so that `Option<Piece>` fits one byte.
    const PRESENT: NonZeroU8 = NonZeroU8::new(64).unwrap();

    /// The piece of this colour and kind.
    #[inline(always)]
    pub fn new(colour: Colour, kind: Kind) -> Piece {
        Piece(Piece::PRESENT | (kind.0 << 1 | colour as u8))
    }

    /// The piece's owner.
    #[inline(always)]
    pub const fn colour(self) -> Colour {
        if self.0.get() & 1 == 0 { Colour::White } else { Colour::Black }
    }

    /// The piece's kind.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind(self.0.get() >> 1 & 31)
    }

    /// A number below twice the variant's count of kinds.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.get() as usize & 63
    }
}
