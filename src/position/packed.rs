//! A position as bytes, for perft's table, where a hash collision must be impossible.

use arrayvec::ArrayVec;

use super::Position;
use crate::board::{Bitboard, Colour, PerPiece, Square};
use crate::variant::Variant;

/// Marks a piece that may castle, or an empty square on which a capture en passant lands.
const SPECIAL: u8 = 0x80;
/// Marks a piece that still has its first move.
const UNMOVED: u8 = 0x40;
/// The side to move with the special rules' flags, the piece that can be taken en passant, and each
/// side's checks.
const TRAILER: usize = 4;
/// The number of each piece in hand.
const HANDS: usize = size_of::<PerPiece<u8>>();

/// All that decides which moves are legal, now and later: a byte for each square, and a trailer. A
/// game with holdings also has each square's origin, and the hands.
pub struct PackedPosition(ArrayVec<u8, { 2 * Square::LIMIT + TRAILER + HANDS }>);

impl PackedPosition {
    pub fn length(variant: &Variant) -> usize {
        let area = variant.geometry.area();
        let holdings = area + 2 * variant.pieces.len();
        area + TRAILER + if variant.special.has_holdings() { holdings } else { 0 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl<B: Bitboard> Position<B> {
    /// Two positions of a variant pack to the same bytes only if they have the same moves.
    pub fn packed(&self) -> PackedPosition {
        let (state, area) = (&self.state, self.variant().geometry.area());
        let squares = self.placement.by_square[..area].iter();
        let mut bytes: ArrayVec<u8, _> =
            squares.map(|piece| piece.map_or(0, |piece| piece.index() as u8 + 1)).collect();
        for square in (state.castling_rights | state.en_passant).squares() {
            bytes[square.index()] |= SPECIAL;
        }
        for square in self.extra().unmoved.squares() {
            bytes[square.index()] |= UNMOVED;
        }
        let ep_victim = if state.en_passant.any() { state.ep_victim.index() as u8 } else { 0 };
        bytes.extend([self.extra().ending_flags() << 1 | self.side as u8, ep_victim]);
        bytes.extend(Colour::BOTH.map(|colour| self.checks_left(colour)));
        if self.has_holdings() {
            let origins = self.holdings.origins[..area].iter();
            bytes.extend(origins.map(|origin| origin.map_or(0, |origin| origin.index() as u8 + 1)));
            bytes.extend(self.holdings.counts[..2 * self.variant().pieces.len()].iter().copied());
        }
        PackedPosition(bytes)
    }
}
