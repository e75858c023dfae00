//! Receivers of moves. The generator passes whole bitboards of targets, which allows bulk counting.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Kind, Square};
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

    /// Takes the moves from one square to each of `targets` that turn the piece over to `kind`.
    #[inline(always)]
    fn push_flips(&mut self, from: Square, targets: B, kind: Kind) {
        targets.squares().for_each(|to| self.push(Move::flipping(from, to, kind)));
    }

    /// Takes the drops of a `kind` on each of `targets`.
    #[inline(always)]
    fn push_drops(&mut self, kind: Kind, targets: B, is_promoted: bool) {
        targets.squares().for_each(|to| self.push(Move::drop(kind, to, is_promoted)));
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

    #[inline(always)]
    fn push_flips(&mut self, _: Square, targets: B, _: Kind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn push_drops(&mut self, _: Kind, targets: B, _: bool) {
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
