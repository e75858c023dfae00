//! Whether a side's material can still win, however much of it there is.

use crate::board::{Bitboard, Colour, Kind, PerPiece, Piece};
use crate::game;
use crate::position::Position;

/// A side with more pieces than this is not examined.
const MOST_PIECES: u32 = 6;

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
pub struct Sufficiency {
    force: PerPiece<Force>,
    king_can_win: bool,
}

impl Sufficiency {
    pub fn new<B: Bitboard>(start: &Position<B>) -> Sufficiency {
        let variant = start.variant();
        let mut force = [Force::Guard; _];
        for piece in variant.coloured_pieces().filter(|piece| piece.kind() != Kind::KING) {
            let meets_king =
                variant.zone(piece) & variant.zone(Piece::new(!piece.colour(), Kind::KING)) != 0;
            force[piece] = match (game::is_dead_alone(start.tables(), piece), meets_king) {
                (false, _) => Force::Sufficient,
                (true, true) => Force::Helper,
                (true, false) => Force::Guard,
            };
        }
        Sufficiency {
            force,
            king_can_win: variant.endings.goal.is_some() || variant.endings.extinction.is_some(),
        }
    }

    /// Whether `colour` could win against a bare king.
    #[inline(always)]
    pub fn can_win<B: Bitboard>(&self, position: &Position<B>, colour: Colour) -> bool {
        let pieces = position.army(colour).count();
        pieces > MOST_PIECES || self.king_can_win || {
            let forces =
                position.army(colour).squares().map(|square| self.force[position.occupant(square)]);
            forces.max().is_some_and(|best| {
                best == Force::Sufficient || best == Force::Helper && pieces > 2
            })
        }
    }
}
