//! Receivers of moves. The generator passes whole bitboards of targets, which allows bulk counting.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Square};
use crate::position::Move;
use crate::tables::MAX_MOVES;

/// Room for the moves of any position. It is large, so allocate one for each ply and reuse it.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// What the generator gives its moves to.
pub trait Sink<B: Bitboard> {
    /// Takes one move.
    fn push(&mut self, mv: Move);

    /// Takes the plain moves from one square to each of `targets`.
    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        targets.for_each_square(
            #[inline(always)]
            |to| self.push(Move::new(from, to)),
        );
    }

    /// Takes the plain moves that add `delta` to a square and end on one of `targets`.
    #[inline(always)]
    fn push_shifted(&mut self, delta: i8, targets: B) {
        targets.for_each_square(
            #[inline(always)]
            |to| self.push(Move::new(Square::new(to.index().wrapping_sub(delta as usize)), to)),
        );
    }
}

impl<B: Bitboard> Sink<B> for MoveList {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.push(mv);
    }
}

impl<B: Bitboard> Sink<B> for Vec<Move> {
    fn push(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// Counts the moves.
pub struct MoveCounter(pub u32);

impl<B: Bitboard> Sink<B> for MoveCounter {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn push_from(&mut self, _: Square, targets: B) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn push_shifted(&mut self, _: i8, targets: B) {
        self.0 += targets.count();
    }
}

/// Looks for one move.
pub struct MoveFinder {
    pub wanted: Move,
    pub found: bool,
}

impl<B: Bitboard> Sink<B> for MoveFinder {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }

    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        let to = self.wanted.to();
        self.found |= self.wanted == Move::new(from, to) && targets.contains(to);
    }
}
