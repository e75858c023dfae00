//! Whether a side's material can still win, however much of it there is.

use crate::board::{Bitboard, Colour, Kind, PerPiece, Piece};
use crate::game;
use crate::position::Position;

/// A side with more pieces than this is not examined.
const MAX_PIECES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// It can never come near the enemy king.
    Guard,
    /// It can win, but not with only its king's help.
    Helper,
    Sufficient,
}

/// What each piece can do towards a win.
#[derive(Debug)]
pub struct MatingMaterial {
    non_pawn_material: PerPiece<Force>,
    king_can_win: bool,
}

impl MatingMaterial {
    pub fn new<B: Bitboard>(start: &Position<B>) -> MatingMaterial {
        let variant = start.variant();
        let mut non_pawn_material = [Force::Guard; _];
        for piece in variant.coloured_pieces().filter(|piece| piece.kind() != Kind::KING) {
            let meets_king =
                variant.zone(piece) & variant.zone(Piece::new(!piece.colour(), Kind::KING)) != 0;
            non_pawn_material[piece] =
                match (game::is_insufficient_alone(start.tables(), piece), meets_king) {
                    (false, _) => Force::Sufficient,
                    (true, true) => Force::Helper,
                    (true, false) => Force::Guard,
                };
        }
        MatingMaterial {
            non_pawn_material,
            king_can_win: variant.endings.goal.is_some() || variant.endings.extinction.is_some(),
        }
    }

    /// Whether `colour` could win against a bare king.
    #[inline(always)]
    pub fn can_win<B: Bitboard>(&self, position: &Position<B>, colour: Colour) -> bool {
        let pieces = position.by_colour(colour).count();
        pieces > MAX_PIECES || self.king_can_win || {
            let forces = position
                .by_colour(colour)
                .squares()
                .map(|square| self.non_pawn_material[position.occupant(square)]);
            forces.max().is_some_and(|best| {
                best == Force::Sufficient || best == Force::Helper && pieces > 2
            })
        }
    }
}
