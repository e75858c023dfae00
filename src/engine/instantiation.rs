//! Holds whichever of the three instantiations plays a variant.

#[derive(Clone, Debug)]
pub enum Instantiation<Narrow, Wide, General> {
    /// Ordinary rules on up to 64 squares.
    Narrow(Narrow),
    /// Ordinary rules on a larger board.
    Wide(Wide),
    /// Any rules.
    General(General),
}

/// A type that is generic over the bitboard, in any of its instantiations.
macro_rules! AnyOf {
    ($name:ident) => {
        Instantiation<$name<u64>, $name<$crate::board::WideBitboard>, $name<$crate::board::GeneralBitboard>>
    };
}
pub(super) use AnyOf;

/// Evaluates the same expression for whichever instantiation is there.
macro_rules! either {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            Instantiation::Narrow($inner) => $body,
            Instantiation::Wide($inner) => $body,
            Instantiation::General($inner) => $body,
        }
    };
}
pub(super) use either;

/// The same, with the result in that instantiation too.
macro_rules! map_either {
    ($any:expr, $inner:ident => $body:expr) => {
        match $any {
            Instantiation::Narrow($inner) => Instantiation::Narrow($body),
            Instantiation::Wide($inner) => Instantiation::Wide($body),
            Instantiation::General($inner) => Instantiation::General($body),
        }
    };
}
pub(super) use map_either;
