//! Whether a side has mating material, or enough to win in another way.

use crate::board::{Bitboard, Colour, Kind, PerPiece};
use crate::game;
use crate::position::Position;

/// A side with more pieces than this is not examined.
const MAX_PIECES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum MatingPower {
    /// It can never come near the enemy king.
    Guard,
    /// It can help to mate, but cannot with only its king, like a knight in chess.
    Helper,
    Sufficient,
}

/// What each piece can do towards a win.
#[derive(Debug)]
pub struct MatingMaterial(PerPiece<MatingPower>);

impl MatingMaterial {
    pub fn new<B: Bitboard>(start: &Position<B>) -> MatingMaterial {
        let variant = start.variant();
        let mut power = [MatingPower::Guard; _];
        if !variant.has_ordinary_check() {
            return MatingMaterial([MatingPower::Sufficient; _]);
        }
        for piece in variant.coloured_pieces().filter(|piece| piece.kind() != Kind::KING) {
            let meets_king = variant.meets_enemy_king(piece);
            power[piece] = match (game::is_insufficient_alone(start.tables(), piece), meets_king) {
                (false, _) => MatingPower::Sufficient,
                (true, true) => MatingPower::Helper,
                (true, false) => MatingPower::Guard,
            };
        }
        MatingMaterial(power)
    }

    /// Whether `colour` could win against a bare king.
    #[inline(always)]
    pub fn can_win<B: Bitboard>(&self, position: &Position<B>, colour: Colour) -> bool {
        let pieces = position.by_colour(colour).count();
        if pieces > MAX_PIECES || position.win_conditions().with_bare_king {
            return true;
        }
        let powers = position.by_colour(colour).squares().map(|at| self.0[position.occupant(at)]);
        let best = powers.max();
        best == Some(MatingPower::Sufficient) || best == Some(MatingPower::Helper) && pieces > 2
    }
}
