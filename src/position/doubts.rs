//! What a general instantiation finds in place of checks and pins.

/// The moves of the side to move that might be illegal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubts<B> {
    /// Any move from these squares.
    pub from: B,
    /// Any move to these squares.
    pub to: B,
    /// Its pieces on which an attack can be a check.
    pub royals: B,
    /// The squares of every route to a royal piece, however many pieces block it. The quiet moves of
    /// one other piece to all other squares are legal or illegal together.
    pub routes: B,
    /// Whether the side is in check. Every move is then in doubt.
    pub in_check: bool,
}
