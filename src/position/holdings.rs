//! The pieces in hand, and what each promoted piece on the board was.

use std::num::NonZeroU8;

use crate::board::{Kind, KindSet, PerColour, PerPiece, PerSquare, Piece, Square};

/// What a promoted piece was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin(NonZeroU8);

impl Origin {
    /// A pawn that promoted as in chess.
    pub const PAWN: Origin = Origin(NonZeroU8::new(32).unwrap());

    /// A piece of this kind, which is never the king, that was turned over.
    #[inline(always)]
    pub fn flipped(kind: Kind) -> Origin {
        Origin(Origin::PAWN.0 | kind.index() as u8)
    }

    /// The kind on the piece's other face, if it was turned over.
    #[inline(always)]
    pub fn other_face(self) -> Option<Kind> {
        (self != Origin::PAWN).then(|| Kind::new(self.index()))
    }

    /// A number below 32.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0.get() % 32)
    }
}

/// The hands, and the origins of promoted pieces. They are too large to be part of the `State`,
/// which every move saves.
#[derive(Clone, Copy, Debug)]
pub struct Holdings {
    pub counts: PerPiece<u8>,
    /// The kinds of which each side has any in hand.
    pub kinds: PerColour<KindSet>,
    /// The number of pieces in each hand.
    pub totals: PerColour<u8>,
    pub origins: PerSquare<Option<Origin>>,
}

impl Holdings {
    /// The most pieces that a position may have, on the board and in hand, so that no count
    /// overflows.
    pub const MAX_PIECES: usize = u8::MAX as usize;

    pub const EMPTY: Holdings = Holdings {
        counts: [0; _],
        kinds: [KindSet::EMPTY; 2],
        totals: [0; 2],
        origins: [None; Square::LIMIT],
    };

    #[inline(always)]
    pub fn add(&mut self, piece: Piece, change: i8) {
        let (colour, count) = (piece.colour(), self.counts[piece].wrapping_add_signed(change));
        self.counts[piece] = count;
        self.kinds[colour] = self.kinds[colour].with(piece.kind(), count > 0);
        self.totals[colour] = self.totals[colour].wrapping_add_signed(change);
    }
}
