//! Draw odds: a side that wins every draw is ahead in a level position.

use super::context::EvalContext;
use super::piece_traits::Class;
use super::tapered::UNITS_PER_CP;
use crate::board::{Bitboard, Colour};

/// What the odds are worth while the other side can still hope to win. It is a guess.
const DRAW_ODDS: i32 = 100 * UNITS_PER_CP;
/// What they are worth once it cannot.
const SURE_DRAW: i32 = 1000 * UNITS_PER_CP;
/// With no pawn, a side needs more than a minor piece to force mate.
const MIN_MATING_MATERIAL: i32 = 400;

impl<B: Bitboard> EvalContext<'_, B> {
    /// White's bonus, in a game where `holder` has the odds.
    #[inline(always)]
    pub(super) fn draw_odds(&self, holder: Colour) -> i32 {
        let other = &self.material[!holder];
        let is_sure = other.count(Class::Pawn) == 0
            && other.non_pawn_material < MIN_MATING_MATERIAL
            && !self.position.win_conditions().has_variant_end;
        holder.sign() * if is_sure { SURE_DRAW } else { DRAW_ODDS }
    }
}
