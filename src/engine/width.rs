//! Holds whichever of `u64` and `WideBitboard` a variant uses.

#[derive(Clone, Debug)]
pub enum Width<Narrow, Wide> {
    Narrow(Narrow),
    Wide(Wide),
}

/// Evaluates the same expression for whichever width is there.
macro_rules! either {
    ($width:expr, $inner:ident => $body:expr) => {
        match $width {
            Width::Narrow($inner) => $body,
            Width::Wide($inner) => $body,
        }
    };
}
pub(super) use either;
