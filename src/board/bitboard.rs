//! Bitboards: what every width offers, and the two widths that are integers.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::Square;
use super::extra::{Absent, ExtraData, ExtraStorage};

/// A set of squares on a board of any size, for rules and other code that is not hot.
pub type Region = u128;

/// A set of squares, one bit each.
///
/// Its type is the one compile-time parameter of positions, games and the search, which have four
/// instantiations: `u64` and `WideBitboard` for ordinary rules, and a `General` of each for any.
pub trait Bitboard:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// Whether this instantiation plays every rule. The others compile without the code for that.
    const IS_GENERAL: bool = false;
    /// A `T` in a general instantiation, and nothing in the others.
    type Extra<T: ExtraData>: ExtraStorage<T>;

    /// No square.
    const EMPTY: Self;
    /// Every square, those beyond the board's last included.
    const FULL: Self;

    /// The set of one square.
    fn of(square: Square) -> Self;
    /// The same squares as `region`, which must fit.
    fn from_region(region: Region) -> Self;
    /// The same squares, as a [`Region`].
    fn region(self) -> Region;
    /// The number of squares (popcount).
    fn count(self) -> u32;
    /// The lowest square, by its least significant bit. The set must not be empty.
    fn lsb(self) -> Square;
    /// The set without its lowest square.
    fn without_lsb(self) -> Self;
    /// Adds `delta` to the number of every square, wrapping at the ends.
    fn shifted(self, delta: i8) -> Self;
    /// The magic product: the sum of each 64-bit word times the same word of `multiplier`.
    fn fold_multiply(self, multiplier: Self) -> u64;

    /// The set of the given squares.
    fn from_squares(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }

    /// The squares whose numbers run from `a`'s to `b`'s, both included.
    #[inline(always)]
    fn span(a: Square, b: Square) -> Self {
        let from = |square: Square| Self::FULL << square.index() as u32;
        (from(a) ^ from(b)) | Self::of(a.max(b))
    }

    /// Whether there is no square.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether there is a square.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether `square` is a member.
    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        (self & Self::of(square)).any()
    }

    /// Calls `visit` with each square, lowest first. It takes one 64-bit word at a time, which
    /// is quicker than [`Self::squares`] on a wide board, but compiles `visit` twice.
    #[inline(always)]
    fn for_each_square(self, mut visit: impl FnMut(Square)) {
        let region = self.region();
        for square in (region as u64).squares() {
            visit(square);
        }
        for square in ((region >> 64) as u64).squares() {
            visit(Square::new(64 + square.index()));
        }
    }

    /// The squares, lowest first.
    #[inline(always)]
    fn squares(self) -> impl Iterator<Item = Square> + Clone {
        Squares(self)
    }
}

/// An iterator over the squares of a bitboard.
#[derive(Clone)]
struct Squares<B>(B);

impl<B: Bitboard> Iterator for Squares<B> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.lsb();
        self.0 = self.0.without_lsb();
        Some(square)
    }
}

/// The methods whose code is the same at both widths.
macro_rules! integer_methods {
    () => {
        type Extra<T: ExtraData> = Absent;

        const EMPTY: Self = 0;
        const FULL: Self = !0;

        #[inline(always)]
        fn from_region(region: Region) -> Self {
            region as Self
        }

        #[inline(always)]
        fn region(self) -> Region {
            self as Region
        }

        #[inline(always)]
        fn count(self) -> u32 {
            self.count_ones()
        }

        #[inline(always)]
        fn lsb(self) -> Square {
            debug_assert!(self != 0);
            Square::new(self.trailing_zeros() as usize)
        }

        #[inline(always)]
        fn without_lsb(self) -> Self {
            self & self.wrapping_sub(1)
        }

        #[inline(always)]
        fn shifted(self, delta: i8) -> Self {
            self.rotate_left(delta as u32)
        }
    };
}

impl Bitboard for u64 {
    integer_methods!();

    #[inline(always)]
    fn of(square: Square) -> u64 {
        // A TT move may name a square that this board lacks.
        1_u64.wrapping_shl(square.index() as u32)
    }

    #[inline(always)]
    fn fold_multiply(self, multiplier: u64) -> u64 {
        self.wrapping_mul(multiplier)
    }
}

impl Bitboard for u128 {
    integer_methods!();

    #[inline(always)]
    fn of(square: Square) -> u128 {
        1 << square.index()
    }

    #[inline(always)]
    fn fold_multiply(self, multiplier: u128) -> u64 {
        let low = (self as u64).wrapping_mul(multiplier as u64);
        let high = ((self >> 64) as u64).wrapping_mul((multiplier >> 64) as u64);
        low.wrapping_add(high)
    }
}
