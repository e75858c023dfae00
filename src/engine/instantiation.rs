//! Holds whichever of the four instantiations plays a variant.

#[derive(Clone, Debug)]
pub enum Instantiation<Narrow, Wide, NarrowGeneral, WideGeneral> {
    /// Ordinary rules on up to 64 squares.
    Narrow(Narrow),
    /// Ordinary rules on a larger board.
    Wide(Wide),
    /// Any rules on up to 64 squares.
    NarrowGeneral(NarrowGeneral),
    /// Any rules on a larger board.
    WideGeneral(WideGeneral),
}

/// A type that is generic over the bitboard, in any of its instantiations.
macro_rules! AnyOf {
    ($name:ident) => {
        Instantiation<
            $name<u64>,
            $name<$crate::board::WideBitboard>,
            $name<$crate::board::General<u64>>,
            $name<$crate::board::General<$crate::board::WideBitboard>>,
        >
    };
}
pub(super) use AnyOf;

/// Evaluates the same expression for whichever instantiation is there.
macro_rules! with_any {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            Instantiation::Narrow($inner) => $body,
            Instantiation::Wide($inner) => $body,
            Instantiation::NarrowGeneral($inner) => $body,
            Instantiation::WideGeneral($inner) => $body,
        }
    };
}
pub(super) use with_any;

/// The same, with the result in that instantiation too.
macro_rules! map_any {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            Instantiation::Narrow($inner) => Instantiation::Narrow($body),
            Instantiation::Wide($inner) => Instantiation::Wide($body),
            Instantiation::NarrowGeneral($inner) => Instantiation::NarrowGeneral($body),
            Instantiation::WideGeneral($inner) => Instantiation::WideGeneral($body),
        }
    };
}
pub(super) use map_any;
