//! A position's moves, kept as one bitboard for each piece, so that a piece's moves share work.

use crate::board::{Bitboard, PerSquare, Square};
use crate::movegen::{MoveList, Sink};
use crate::position::Move;

/// A [`Sink`] that is empty again once its moves have been taken.
pub struct MoveSets<B> {
    /// The from-squares of the plain moves.
    movers: B,
    /// By from-square, the to-squares of the plain moves.
    targets: PerSquare<B>,
    /// The other moves.
    pub special: MoveList,
}

impl<B: Bitboard> MoveSets<B> {
    pub fn new() -> MoveSets<B> {
        MoveSets { movers: B::EMPTY, targets: [B::EMPTY; _], special: MoveList::new() }
    }

    /// The squares of the pieces that have plain moves.
    #[inline(always)]
    pub fn movers(&self) -> B {
        self.movers
    }

    /// The targets of the plain moves from `from`.
    #[inline(always)]
    pub fn targets(&self, from: Square) -> B {
        self.targets[from]
    }

    /// Takes out the plain moves from `from` to `targets`.
    #[inline(always)]
    pub fn remove(&mut self, from: Square, targets: B) {
        self.targets[from] &= !targets;
        self.movers &= if self.targets[from].any() { B::FULL } else { !B::of(from) };
    }

    /// Takes one piece's plain moves: its square and their targets.
    #[inline(always)]
    pub fn pop_plain(&mut self) -> Option<(Square, B)> {
        let from = self.movers.squares().next()?;
        self.movers = self.movers.without_lsb();
        Some((from, std::mem::take(&mut self.targets[from])))
    }
}

impl<B: Bitboard> Sink<B> for MoveSets<B> {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        if mv.is_plain() {
            self.push_from(mv.from(), B::of(mv.to()));
        } else {
            self.special.push(mv);
        }
    }

    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        self.movers |= if targets.any() { B::of(from) } else { B::EMPTY };
        self.targets[from] |= targets;
    }
}
