//! Learns by how much the evaluation tends to be wrong in positions that share some pieces.

use super::params::{CORRECTION_DIVISOR, CORRECTION_RATE};
use crate::board::{Bitboard, Colour};
use crate::position::{Changes, PlacedPiece, Position};

const CEILING: i32 = 1024;
const SLOTS: usize = 1 << 12;
/// The infantry, each side's other pieces, and the last move.
const PARTS: usize = 4;

/// A hash of 16 bits for each part of a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct CorrectionKeys(u64);

impl CorrectionKeys {
    pub fn of<B: Bitboard>(position: &Position<B>) -> CorrectionKeys {
        let mut correction_keys = CorrectionKeys::default();
        position.placed().for_each(|placed| correction_keys.toggle(position, placed));
        correction_keys
    }

    #[inline(always)]
    pub fn after<B: Bitboard>(
        mut self,
        position: &Position<B>,
        changes: &Changes,
    ) -> CorrectionKeys {
        changes.visit(
            #[inline(always)]
            |placed, _| self.toggle(position, placed),
        );
        let (piece, square) = changes.arrival;
        let last_move = position.tables().zobrist.piece[piece][square] << 48;
        CorrectionKeys((self.0 % (1 << 48)) | last_move)
    }

    #[inline(always)]
    fn slot(self, part: usize) -> usize {
        (self.0 >> (16 * part)) as usize % SLOTS
    }

    #[inline(always)]
    fn toggle<B: Bitboard>(&mut self, position: &Position<B>, (piece, square): PlacedPiece) {
        let is_pawn_like = position.variant().piece(piece.kind()).is_pawn_like;
        let part = if is_pawn_like { 2 } else { piece.colour().index() };
        self.0 ^= u64::from(position.tables().zobrist.piece[piece][square] as u16) << (16 * part);
    }
}

/// The errors seen so far, by part, hash and side to move.
pub struct CorrectionHistory(Box<[[[i16; 2]; SLOTS]; PARTS]>);

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        let parts = vec![[[0; 2]; SLOTS]; PARTS].into_boxed_slice();
        CorrectionHistory(parts.try_into().expect("there is one table for each part"))
    }
}

impl CorrectionHistory {
    /// What to add to the evaluation.
    #[inline(always)]
    pub fn of(&self, correction_keys: CorrectionKeys, side: Colour) -> i32 {
        let cell = |part: usize| self.0[part][correction_keys.slot(part)][side];
        (0..PARTS).map(|part| i32::from(cell(part))).sum::<i32>() / CORRECTION_DIVISOR
    }

    /// Records that a search of this depth came out `error` above the corrected evaluation.
    pub fn learn(&mut self, correction_keys: CorrectionKeys, side: Colour, depth: i32, error: i32) {
        let step = (error * depth * CORRECTION_RATE / 100).clamp(-CEILING / 4, CEILING / 4);
        for (part, tt) in self.0.iter_mut().enumerate() {
            let cell = &mut tt[correction_keys.slot(part)][side];
            *cell += (step - i32::from(*cell) * step.abs() / CEILING) as i16;
        }
    }
}
