//! Piece values for SEE and move ordering: in centipawns, and the same in every game phase.

use super::classical::ClassicalEval;
use super::tapered::{Tapered, UNITS_PER_CP};
use crate::board::{Colour, Kind, KindSet, PerKind, PerPiece, PerSquare, Piece};
use crate::position::PlacedPiece;

/// A kind is in the same group as the next cheaper one if it is worth less than this much more.
const GROUP_GAP: i32 = 60;

/// The classical evaluation's values and PSQT, averaged over middlegame and endgame.
#[derive(Debug)]
pub struct PieceValues {
    by_kind: PerKind<i32>,
    in_hand: PerKind<i32>,
    by_square: PerPiece<PerSquare<i16>>,
    value_groups: Vec<KindSet>,
}

impl PieceValues {
    /// The values that `classical` implies.
    pub fn new(classical: &ClassicalEval) -> PieceValues {
        let mean = |amount: Tapered| amount.split().iter().sum::<i32>() / (2 * UNITS_PER_CP);
        let mut values = PieceValues {
            by_kind: [0; _],
            in_hand: [0; _],
            by_square: [[0; _]; _],
            value_groups: Vec::new(),
        };
        for piece in classical.info.variant.coloured_pieces() {
            let white = classical.piece_eval(Piece::new(Colour::White, piece.kind()));
            values.by_kind[piece.kind()] = mean(white.value);
            values.in_hand[piece.kind()] = mean(white.in_hand[0]);
            values.by_square[piece] =
                classical.piece_eval(piece).psqt.map(|cell| mean(cell) as i16);
        }
        let mut kinds =
            Vec::from_iter(classical.info.variant.kinds().filter(|&kind| kind != Kind::KING));
        kinds.sort_by_key(|&kind| values.of(kind));
        let groups = kinds.chunk_by(|&a, &b| values.of(b) - values.of(a) < GROUP_GAP);
        values.value_groups = groups.map(|group| group.iter().copied().collect()).collect();
        values
    }

    /// All kinds but the king, in groups of about the same value, cheapest first.
    #[inline(always)]
    pub fn value_groups(&self) -> &[KindSet] {
        &self.value_groups
    }

    /// The value of a kind of piece. The king's is 0.
    #[inline(always)]
    pub fn of(&self, kind: Kind) -> i32 {
        self.by_kind[kind]
    }

    /// The value of a kind of piece in hand.
    #[inline(always)]
    pub fn in_hand(&self, kind: Kind) -> i32 {
        self.in_hand[kind]
    }

    /// The value of a piece on its square, which for an advanced pawn is well above its kind's.
    #[inline(always)]
    pub fn on_square(&self, (piece, square): PlacedPiece) -> i32 {
        self.by_square[piece][square].into()
    }
}
