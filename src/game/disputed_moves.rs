//! Legal moves for which cutechess-cli would forfeit the engine. The engine plays one only if it
//! has no other.

use super::Game;
use crate::board::{Bitboard, Piece};
use crate::position::Move;

impl<B: Bitboard> Game<B> {
    /// The legal moves that some referee refuses, unless there is no other.
    pub fn disputed_moves(&self) -> Vec<Move> {
        if !B::IS_GENERAL {
            return Vec::new();
        }
        let (disputed, others): (Vec<Move>, _) = (self.position.legal_moves().into_iter())
            .partition(|&mv| self.position.enters_leap(mv) || self.is_misread_promotion(mv));
        if others.is_empty() { Vec::new() } else { disputed }
    }

    /// cutechess-cli takes any move from the square on which the side's king was captured for a
    /// castling, and so drops the letter of a promotion.
    fn is_misread_promotion(&self, mv: Move) -> bool {
        let us = self.position.side_to_move();
        let king = self.position.variant().kind_of('K').map(|kind| Piece::new(us, kind));
        let mut captures = self.history.iter().filter_map(|entry| entry.undo.changes?.captured());
        mv.promotion().is_some()
            && captures.any(|(victim, square)| Some(victim) == king && square == mv.from())
    }
}
