//! The legal move generator, which perft and the search share.
//!
//! No move is made to test it: [`CheckInfo`] says where each piece may legally move to, and the
//! tables say where it can. A general instantiation also previews the moves that are in doubt.

mod general;
mod generate;
mod hands;
pub mod perft;
mod sink;
mod special_moves;

pub use generate::{All, GenType, Noisy, Quiet};
pub use sink::{MoveList, Sink};

use crate::board::{Bitboard, Square};
use crate::cpu::dispatch;
use crate::position::{CheckInfo, Move, Position};
use generate::Generator;
use sink::{MoveCounter, MoveFinder};

impl<B: Bitboard> Position<B> {
    /// Gives `sink` the legal moves of type `S`. `check_info` must be this position's.
    #[inline(always)]
    pub fn generate<S: GenType>(&self, check_info: &CheckInfo<B>, sink: &mut impl Sink<B>) {
        if self.variant_end().is_none() {
            let generator = Generator::new(self, check_info);
            if B::IS_GENERAL {
                generator.general_out_of_line::<S>(sink)
            } else {
                generator.all_pieces::<S>(sink)
            }
        }
    }

    /// The number of legal moves, by bulk counting.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        dispatch!({
            let mut counter = MoveCounter(0);
            if !B::IS_GENERAL {
                self.generate::<All>(&CheckInfo::of(self), &mut counter);
            } else if self.variant_end().is_none() {
                let check_info = CheckInfo::under_any_rules(self);
                Generator::new(self, &check_info).general::<All>(&mut counter);
            }
            counter.0
        })
    }

    /// Whether there is a legal move.
    pub fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// Replaces the contents of `moves` with the legal moves.
    pub fn list_moves(&self, moves: &mut MoveList) {
        moves.clear();
        dispatch!(self.generate::<All>(&CheckInfo::of(self), moves));
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate::<All>(&CheckInfo::of(self), &mut moves);
        moves
    }

    /// Whether a move from another position, such as a TT move or a killer, is legal here.
    #[inline(always)]
    pub fn is_legal(&self, check_info: &CheckInfo<B>, mv: Move) -> bool {
        let on_board = |square: Square| square.index() < self.variant().geometry.area();
        let is_ours = B::IS_GENERAL && mv.is_drop()
            || on_board(mv.from()) && self.by_colour(self.side_to_move()).contains(mv.from());
        let mut finder = MoveFinder { wanted: mv, found: false };
        if is_ours && on_board(mv.to()) && self.variant_end().is_none() {
            Generator::new(self, check_info).candidates_for(mv, &mut finder);
        }
        finder.found
    }
}
