//! The start position, on which XBoard bases castling and initial moves.

use crate::board::Colour;
use crate::notation::{Dialect, fen};
use crate::position::Setup;
use crate::variant::Variant;

/// The variant's start position, or an empty board if the variant was loaded with no check of its
/// `startFen`.
pub fn start_position(variant: &Variant) -> Setup {
    let start = fen::read(variant, Dialect::default(), &variant.start_fen);
    start.unwrap_or_else(|_| Setup::new(Vec::new(), Colour::White))
}
