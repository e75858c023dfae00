//! The bitboard of a board with more than 64 squares.

use std::ops::{Not, Shl, Shr};

use wide::u64x2;

use super::extra::{Absent, ExtraData};
use super::operators::forward_operators;
use super::{Bitboard, PerSquare, Region, Square};

/// 128 bits in one SIMD register. A `u128` takes two ordinary ones, of which there are too few.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WideBitboard(u64x2);

impl WideBitboard {
    #[inline(always)]
    const fn new(region: Region) -> WideBitboard {
        WideBitboard(u64x2::from_array([region as u64, (region >> 64) as u64]))
    }
}

forward_operators!(WideBitboard);

impl Not for WideBitboard {
    type Output = WideBitboard;

    #[inline(always)]
    fn not(self) -> WideBitboard {
        self ^ WideBitboard::FULL
    }
}

impl Shl<u32> for WideBitboard {
    type Output = WideBitboard;

    #[inline(always)]
    fn shl(self, bits: u32) -> WideBitboard {
        WideBitboard::new(self.region() << bits)
    }
}

impl Shr<u32> for WideBitboard {
    type Output = WideBitboard;

    #[inline(always)]
    fn shr(self, bits: u32) -> WideBitboard {
        WideBitboard::new(self.region() >> bits)
    }
}

impl Bitboard for WideBitboard {
    type Extra<T: ExtraData> = Absent;

    const EMPTY: WideBitboard = WideBitboard::new(0);
    const FULL: WideBitboard = WideBitboard::new(!0);

    #[inline(always)]
    fn of(square: Square) -> WideBitboard {
        // One load beats the six instructions of a variable 128-bit shift.
        static SINGLES: PerSquare<WideBitboard> = {
            let mut singles = [WideBitboard::EMPTY; Square::LIMIT];
            let mut index = 0;
            while index < Square::LIMIT {
                singles[index] = WideBitboard::new(1 << index);
                index += 1;
            }
            singles
        };
        SINGLES[square]
    }

    #[inline(always)]
    fn from_region(region: Region) -> WideBitboard {
        WideBitboard::new(region)
    }

    #[inline(always)]
    fn region(self) -> Region {
        let [low, high] = self.0.to_array();
        Region::from(low) | Region::from(high) << 64
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [low, high] = self.0.to_array();
        low.count_ones() + high.count_ones()
    }

    #[inline(always)]
    fn lsb(self) -> Square {
        self.region().lsb()
    }

    #[inline(always)]
    fn without_lsb(self) -> WideBitboard {
        WideBitboard::new(self.region().without_lsb())
    }

    #[inline(always)]
    fn shifted(self, delta: i8) -> WideBitboard {
        WideBitboard::new(self.region().shifted(delta))
    }

    #[inline(always)]
    fn fold_multiply(self, multiplier: WideBitboard) -> u64 {
        let ([low, high], factors) = (self.0.to_array(), multiplier.0.to_array());
        low.wrapping_mul(factors[0]).wrapping_add(high.wrapping_mul(factors[1]))
    }

    #[inline(always)]
    fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.region().squares()
    }
}
