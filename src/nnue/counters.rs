//! The state beyond the board that a network sees. Each part of it is a count for each side.
//!
//! A feature set lists a counter as it does a piece. A count of `n` is that piece on the first `n`
//! squares, as its owner sees them. So networks need no other format for it.

use crate::board::{Bitboard, Colour, Kind, PerColour, Piece};
use crate::position::Position;

/// Something of which each side has a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    /// Its pieces of this kind in hand.
    InHand(Kind),
    /// The checks that it has given, out of those that it needed at the start.
    ChecksGiven(PerColour<u8>),
    /// Its gates.
    Gates,
}

impl Counter {
    /// The counters of the variant whose start position is `start`.
    pub fn all<B: Bitboard>(start: &Position<B>) -> Vec<Counter> {
        let variant = start.variant();
        let in_hand = variant.kinds().map(Counter::InHand);
        let checks = Counter::ChecksGiven(Colour::BOTH.map(|colour| start.checks_left(colour)));
        (in_hand.filter(|_| variant.special.hands.is_some()))
            .chain(variant.endings.counts_checks.then_some(checks))
            .chain(variant.special.has_gating().then_some(Counter::Gates))
            .collect()
    }

    /// `colour`'s count, up to the number of squares.
    #[inline(always)]
    pub fn value<B: Bitboard>(self, position: &Position<B>, colour: Colour) -> usize {
        let count = match self {
            Counter::InHand(kind) => position.in_hand(Piece::new(colour, kind)),
            Counter::ChecksGiven(at_start) => {
                at_start[colour].saturating_sub(position.checks_left(colour)).into()
            }
            Counter::Gates => position.gates(colour).count(),
        };
        (count as usize).min(position.variant().geometry.area())
    }
}
