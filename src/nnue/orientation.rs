//! How Black's perspective sees the board, so that one set of weights can serve both sides.

use crate::board::{Bitboard, Colour, Geometry, Square};
use crate::position::Position;

/// What makes Black's game look like White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Half a turn, for sides that face each other.
    Rotated,
    /// Left and right swapped, for sides that race in the same direction.
    Mirrored,
}

impl Orientation {
    /// In the order of their numbers in a file.
    pub const ALL: [Orientation; 2] = [Orientation::Rotated, Orientation::Mirrored];

    /// The orientation that suits the variant whose start position is `start`.
    pub fn of<B: Bitboard>(start: &Position<B>) -> Orientation {
        let (variant, geometry) = (start.variant(), start.variant().geometry);
        let Some([white, black]) = variant.endings.goal else { return Orientation::Rotated };
        let matches_goals = |orientation: Orientation| {
            let seen = |square| orientation.seen_by(geometry, Colour::Black, square);
            geometry.region(|square| black.region.contains(seen(square))) == white.region
        };
        // The two sides' pawns face each other, wherever the goals are.
        let has_pawns = start.placed().any(|(piece, _)| variant.piece(piece.kind()).is_pawn_like);
        let best = Orientation::ALL.into_iter().find(|&orientation| matches_goals(orientation));
        best.filter(|_| !has_pawns).unwrap_or(Orientation::Rotated)
    }

    /// `square` from `colour`'s perspective. Applied twice, this gives `square` again.
    #[inline]
    pub fn seen_by(self, geometry: Geometry, colour: Colour, square: Square) -> Square {
        match (self, colour) {
            (Orientation::Mirrored, Colour::Black) => geometry.mirrored(square),
            _ => geometry.seen_by(colour, square),
        }
    }
}
