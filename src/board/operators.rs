//! The bitwise operators of a bitboard that wraps another type.

/// Implements `&`, `|`, `^` and their assignments by those of the type's one field.
macro_rules! forward_operators {
    ($name:ident $(<$inner:ident>)?) => {
        forward_operators!($name $(<$inner>)?, BitAnd, bitand, BitAndAssign, bitand_assign);
        forward_operators!($name $(<$inner>)?, BitOr, bitor, BitOrAssign, bitor_assign);
        forward_operators!($name $(<$inner>)?, BitXor, bitxor, BitXorAssign, bitxor_assign);
    };
    ($name:ident $(<$inner:ident>)?, $operator:ident, $method:ident, $assign:ident, $assign_method:ident) => {
        impl $(<$inner: Bitboard>)? std::ops::$operator for $name $(<$inner>)? {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $name(std::ops::$operator::$method(self.0, other.0))
            }
        }

        impl $(<$inner: Bitboard>)? std::ops::$assign for $name $(<$inner>)? {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = std::ops::$operator::$method(*self, other);
            }
        }
    };
}
pub(super) use forward_operators;
