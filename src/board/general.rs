//! The bitboards that select the code for the special rules.

use std::ops::{Not, Shl, Shr};

use super::extra::{ExtraData, Present};
use super::operators::forward_operators;
use super::{Bitboard, Region, Square};

/// The same set of squares as `B`, in an instantiation that plays any rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct General<B>(B);

forward_operators!(General<B>);

impl<B: Bitboard> Not for General<B> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        General(!self.0)
    }
}

impl<B: Bitboard> Shl<u32> for General<B> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        General(self.0 << bits)
    }
}

impl<B: Bitboard> Shr<u32> for General<B> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        General(self.0 >> bits)
    }
}

impl<B: Bitboard> Bitboard for General<B> {
    const IS_GENERAL: bool = true;
    type Extra<T: ExtraData> = Present<T>;

    const EMPTY: Self = General(B::EMPTY);
    const FULL: Self = General(B::FULL);

    #[inline(always)]
    fn of(square: Square) -> Self {
        General(B::of(square))
    }

    #[inline(always)]
    fn from_region(region: Region) -> Self {
        General(B::from_region(region))
    }

    #[inline(always)]
    fn region(self) -> Region {
        self.0.region()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count()
    }

    #[inline(always)]
    fn lsb(self) -> Square {
        self.0.lsb()
    }

    #[inline(always)]
    fn without_lsb(self) -> Self {
        General(self.0.without_lsb())
    }

    #[inline(always)]
    fn shifted(self, delta: i8) -> Self {
        General(self.0.shifted(delta))
    }

    #[inline(always)]
    fn fold_multiply(self, multiplier: Self) -> u64 {
        self.0.fold_multiply(multiplier.0)
    }

    #[inline(always)]
    fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.0.squares()
    }
}
