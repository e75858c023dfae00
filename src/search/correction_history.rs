//! Correction history: the static evaluation's usual error in positions that share some pieces.

use super::history::apply_gravity;
use super::params;
use crate::board::{Bitboard, Colour};
use crate::position::{Changes, PlacedPiece, Position};

const MAX_CORRECTION: i32 = 1024;
const SLOTS: usize = 1 << 12;
/// One table each for White's non-pawns, Black's non-pawns, the pawns, and the last move.
const TABLES: usize = 4;

/// A 16-bit Zobrist key for each table, packed in one word.
#[derive(Clone, Copy, Debug, Default)]
pub struct CorrectionKeys(u64);

impl CorrectionKeys {
    pub fn of<B: Bitboard>(position: &Position<B>) -> Self {
        let mut keys = CorrectionKeys::default();
        position.placed().for_each(|placed| keys.toggle(position, placed));
        keys
    }

    #[inline(always)]
    pub fn after<B: Bitboard>(mut self, position: &Position<B>, changes: &Changes) -> Self {
        changes.visit(
            #[inline(always)]
            |placed, _| self.toggle(position, placed),
        );
        let (piece, square) = changes.arrival;
        let last_move = position.tables().zobrist.piece[piece][square] << 48;
        CorrectionKeys((self.0 % (1 << 48)) | last_move)
    }

    #[inline(always)]
    fn slot(self, table: usize) -> usize {
        (self.0 >> (16 * table)) as usize % SLOTS
    }

    #[inline(always)]
    pub fn toggle<B: Bitboard>(&mut self, position: &Position<B>, (piece, square): PlacedPiece) {
        let is_pawn = position.variant().piece(piece.kind()).is_pawn_like;
        let table = if is_pawn { 2 } else { piece.colour().index() };
        self.0 ^= u64::from(position.tables().zobrist.piece[piece][square] as u16) << (16 * table);
    }
}

/// The errors seen so far, by table, key and side to move.
pub struct CorrectionHistory(Box<[[[i16; 2]; SLOTS]; TABLES]>);

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        let tables = vec![[[0; 2]; SLOTS]; TABLES].into_boxed_slice();
        CorrectionHistory(tables.try_into().expect("the lengths agree"))
    }
}

impl CorrectionHistory {
    /// What to add to the raw evaluation.
    #[inline(always)]
    pub fn get(&self, keys: CorrectionKeys, side: Colour) -> i32 {
        let entry = |table: usize| i32::from(self.0[table][keys.slot(table)][side]);
        (0..TABLES).map(entry).sum::<i32>() / params::correction_divisor()
    }

    /// Records that a search of this depth came out `error` above the corrected evaluation.
    pub fn update(&mut self, keys: CorrectionKeys, side: Colour, depth: i32, error: i32) {
        let max_bonus = MAX_CORRECTION / 4;
        let bonus = (error * depth * params::correction_rate() / 100).clamp(-max_bonus, max_bonus);
        for (index, table) in self.0.iter_mut().enumerate() {
            apply_gravity(&mut table[keys.slot(index)][side], bonus, MAX_CORRECTION);
        }
    }
}
