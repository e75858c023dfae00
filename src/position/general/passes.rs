//! Passes (`pass`, `passOnStalemate`). Two in a row end the game.

use super::state::ExtraState;
use crate::board::{Bitboard, ExtraStorage};
use crate::position::{Move, Position, VariantEnd};

impl<B: Bitboard> Position<B> {
    /// The pass of the side to move, if no check forbids it. It is written as a move of the king,
    /// or else of the first piece, to its own square.
    #[inline(always)]
    pub fn pass(&self, in_check: bool) -> Option<Move> {
        let first_piece = || self.by_colour(self.side).squares().next();
        let square = self.king_if_any(self.side).or_else(first_piece)?;
        (!in_check || self.is_bikjang()).then(|| Move::pass(square))
    }

    /// Whether the last move was a pass.
    #[inline(always)]
    pub fn follows_pass(&self) -> bool {
        self.extra().passes > 0
    }

    /// Records that the last move was no pass.
    #[inline(always)]
    pub(in crate::position) fn forget_passes(&mut self) {
        self.state.extra = ExtraStorage::new(ExtraState { passes: 0, ..self.extra() });
    }

    /// The ending, if the pass that has just been made brings one.
    #[inline(never)]
    pub(in crate::position) fn end_by_passing(&self) -> Option<VariantEnd> {
        match self.extra().passes {
            _ if self.is_bikjang() => Some(VariantEnd::Bikjang),
            1 => None,
            _ => Some(VariantEnd::Passes),
        }
    }
}
