//! The legal move generator, which perft and the search share.
//!
//! It makes no trial moves: [`CheckInfo`] says where each piece may land, and the tables say
//! where it can go.

mod generate;
pub mod perft;
mod sink;
mod special;
mod threats;

pub use generate::{All, GenType, Noisy, Quiet};
pub use sink::{MoveList, Sink};
pub use threats::CheckInfo;

use crate::board::{Bitboard, Square};
use crate::cpu::dispatch;
use crate::position::{Move, Position};
use generate::Generator;
use sink::{Counter, Finder};

impl<B: Bitboard> Position<B> {
    /// Hands the selected legal moves to `sink`. `threats` must be this position's.
    #[inline(always)]
    pub fn generate<S: GenType>(&self, check_info: &CheckInfo<B>, sink: &mut impl Sink<B>) {
        if self.variant_end().is_none() {
            Generator::new(self, check_info).all_pieces::<S>(sink);
        }
    }

    /// The number of legal moves, counted without listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut counter = Counter(0);
        self.generate::<All>(&CheckInfo::of(self), &mut counter);
        counter.0
    }

    /// Whether there is a legal move.
    pub fn has_moves(&self) -> bool {
        dispatch!(self.count_moves()) > 0
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate::<All>(&CheckInfo::of(self), &mut moves);
        moves
    }

    /// Whether a move from elsewhere, such as a hash table, is legal here.
    #[inline(always)]
    pub fn is_legal(&self, check_info: &CheckInfo<B>, mv: Move) -> bool {
        let on_board = |square: Square| square.index() < self.variant().geometry.area();
        on_board(mv.from())
            && on_board(mv.to())
            && self.by_colour(self.side_to_move()).contains(mv.from())
            && self.variant_end().is_none()
            && {
                let mut finder = Finder { wanted: mv, found: false };
                Generator::new(self, check_info).candidates_for(mv, &mut finder);
                finder.found
            }
    }
}
