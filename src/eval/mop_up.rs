//! Mop-up: the bonus for driving a nearly bare king, or its last piece, to the edge.

use super::context::EvalContext;
use super::material::Material;
use super::piece_traits::Class;
use super::tapered::UNITS_PER_CP;
use crate::board::{Bitboard, Colour, Square};
use crate::position::Position;

/// The mop-up bonus for each step of the lone king from the centre, or of ours towards it.
const MOP_UP_STEP: i32 = 16 * UNITS_PER_CP;

impl<B: Bitboard> EvalContext<'_, B> {
    /// Mop-up: a nearly bare king is mated at the edge, with the other king's help. Where baring
    /// wins, its last piece is cornered instead, by all our pieces. A rook is too fast for that,
    /// but mate threats force it to give itself up.
    #[inline(always)]
    pub fn mop_up_bonus(&self, leader: Colour) -> i32 {
        let position = self.position;
        let Some(king) = self.king(!leader).filter(|_| is_mop_up(position, self.material, leader))
        else {
            return 0;
        };
        let last_piece = position.by_colour(!leader) ^ B::of(king);
        if position.win_conditions().by_baring
            && last_piece.any()
            && self.material[!leader].count(Class::RookLike) == 0
        {
            return self.cornering_score(last_piece.lsb(), position.by_colour(leader));
        }
        self.cornering_score(king, self.king(leader).map_or(position.by_colour(leader), B::of))
    }

    /// The bonus for `target` being far from the centre, and near `attackers`.
    fn cornering_score(&self, target: Square, attackers: B) -> i32 {
        let geometry = self.classical.geometry;
        let off_centre = (2 * geometry.file(target) + 1).abs_diff(geometry.files())
            + (2 * geometry.rank(target) + 1).abs_diff(geometry.ranks());
        let farthest = geometry.files().max(geometry.ranks()) as u32;
        let closeness: u32 =
            attackers.squares().map(|at| farthest - self.info.distance(target, at)).sum();
        MOP_UP_STEP * (off_centre as i32 / 2 + (closeness / attackers.count().div_ceil(2)) as i32)
    }
}

/// Whether `leader` has more non-pawn material, against a king with at most one piece.
#[inline(always)]
pub fn is_mop_up<B: Bitboard>(position: &Position<B>, material: &Material, leader: Colour) -> bool {
    position.by_colour(!leader).count() <= 2
        && !position.has_reserves()
        && material[leader].non_pawn_material > material[!leader].non_pawn_material
}
