//! The bitboards of 128 bits, each in one SIMD register. A `u128` takes two ordinary registers, of
//! which there are too few.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use wide::u64x2;

use super::extra::{Absent, ExtraData, Present};
use super::{Bitboard, PerSquare, Region, Square};

macro_rules! bitwise_operator {
    ($name:ident, $operator:ident, $method:ident, $assign_operator:ident, $assign_method:ident) => {
        impl $operator for $name {
            type Output = $name;

            #[inline(always)]
            fn $method(self, other: $name) -> $name {
                $name(self.0.$method(other.0))
            }
        }

        impl $assign_operator for $name {
            #[inline(always)]
            fn $assign_method(&mut self, other: $name) {
                *self = self.$method(other);
            }
        }
    };
}

macro_rules! wide_bitboard {
    ($(#[$doc:meta])+ $name:ident, is_general: $is_general:literal, extra: $extra:ty) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(u64x2);

        impl $name {
            #[inline(always)]
            const fn new(region: Region) -> $name {
                $name(u64x2::from_array([region as u64, (region >> 64) as u64]))
            }
        }

        bitwise_operator!($name, BitAnd, bitand, BitAndAssign, bitand_assign);
        bitwise_operator!($name, BitOr, bitor, BitOrAssign, bitor_assign);
        bitwise_operator!($name, BitXor, bitxor, BitXorAssign, bitxor_assign);

        impl Not for $name {
            type Output = $name;

            #[inline(always)]
            fn not(self) -> $name {
                self ^ $name::FULL
            }
        }

        impl Shl<u32> for $name {
            type Output = $name;

            #[inline(always)]
            fn shl(self, bits: u32) -> $name {
                $name::new(self.region() << bits)
            }
        }

        impl Shr<u32> for $name {
            type Output = $name;

            #[inline(always)]
            fn shr(self, bits: u32) -> $name {
                $name::new(self.region() >> bits)
            }
        }

        impl Bitboard for $name {
            const IS_GENERAL: bool = $is_general;
            type Extra<T: ExtraData> = $extra;

            const EMPTY: $name = $name::new(0);
            const FULL: $name = $name::new(!0);

            #[inline(always)]
            fn of(square: Square) -> $name {
                // One load beats the six instructions of a variable 128-bit shift.
                static SINGLES: PerSquare<$name> = {
                    let mut singles = [$name::EMPTY; Square::LIMIT];
                    let mut index = 0;
                    while index < Square::LIMIT {
                        singles[index] = $name::new(1 << index);
                        index += 1;
                    }
                    singles
                };
                SINGLES[square]
            }

            #[inline(always)]
            fn from_region(region: Region) -> $name {
                $name::new(region)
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
            fn without_lsb(self) -> $name {
                $name::new(self.region().without_lsb())
            }

            #[inline(always)]
            fn shifted(self, delta: i8) -> $name {
                $name::new(self.region().shifted(delta))
            }

            #[inline(always)]
            fn fold_multiply(self, multiplier: $name) -> u64 {
                let ([low, high], factors) = (self.0.to_array(), multiplier.0.to_array());
                low.wrapping_mul(factors[0]).wrapping_add(high.wrapping_mul(factors[1]))
            }

            #[inline(always)]
            fn squares(self) -> impl Iterator<Item = Square> + Clone {
                self.region().squares()
            }
        }
    };
}

wide_bitboard! {
    /// For ordinary rules on a board of more than 64 squares.
    WideBitboard, is_general: false, extra: Absent
}

wide_bitboard! {
    /// For any rules, on any board.
    GeneralBitboard, is_general: true, extra: Present<T>
}
