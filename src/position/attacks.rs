//! Who attacks a square.

use super::{Move, Position};
use crate::board::{Bitboard, Colour, Square};
use crate::variant::Mode;

impl<B: Bitboard> Position<B> {
    /// The pieces of `by` that have a capturing route to `target`, open or not.
    #[inline(always)]
    pub fn aiming_at(&self, target: Square, by: Colour) -> B {
        self.tables.reach.occupied(by, target, &self.placement.by_kind) & self.army(by)
    }

    /// The pieces of `by` that have a capturing route to a square beside the king on `king`.
    #[inline(always)]
    pub fn aiming_around(&self, king: Square, by: Colour) -> B {
        self.tables.reach_around.occupied(by, king, &self.placement.by_kind) & self.army(by)
    }

    /// Whether the piece on `from`, which is aiming at `target`, has an open route to it.
    #[inline(always)]
    pub fn hits(&self, from: Square, target: Square, occupied: B, mode: Mode) -> bool {
        let mut hits = false;
        self.tables.pieces[self.occupant(from)].lines.visit(from, target, |line| {
            hits |= (line.excess(occupied) == 0) & line.mode.allows(mode);
        });
        hits
    }

    /// The pieces of `by` that could move to `target` in `mode`, if `occupied` were the
    /// occupied squares. A piece that is not on one of them does not count.
    #[inline(always)]
    pub fn attackers(&self, target: Square, by: Colour, occupied: B, mode: Mode) -> B {
        let mut attackers = B::EMPTY;
        for from in (self.aiming_at(target, by) & occupied).squares() {
            if self.hits(from, target, occupied, mode) {
                attackers |= B::of(from);
            }
        }
        attackers
    }

    /// The pieces that attack `colour`'s king.
    #[inline(always)]
    pub fn checkers(&self, colour: Colour) -> B {
        self.attackers(self.king(colour), !colour, self.occupied(), Mode::CHECK)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers(self.side).any()
    }

    /// A quick guess at whether `mv` gives check.
    #[inline(always)]
    pub fn seems_to_check(&self, mv: Move) -> bool {
        self.likely_checks(mv.from(), B::of(mv.to())).any()
    }

    /// Those of `targets` on which the piece on `from` would itself give check.
    #[inline(always)]
    pub fn likely_checks(&self, from: Square, targets: B) -> B {
        let (piece, king) = (self.occupant(from), self.king(!self.side));
        if (targets & self.tables.reach.of(piece, king)).is_empty() {
            return B::EMPTY;
        }
        targets & self.tables.posts(piece, king, self.occupied() ^ B::of(from))
    }

    /// The pieces of the side to move that can legally capture en passant on `to`.
    #[inline(always)]
    pub fn en_passant_captors(&self, to: Square) -> B {
        let mut candidates = B::EMPTY;
        for &piece in &self.tables.armies[self.side].passing {
            candidates |= self.tables.reach.of(piece, to) & self.pieces(piece);
        }
        if candidates.any() { self.safe_en_passant_captors(candidates, to) } else { B::EMPTY }
    }

    /// Two pieces leave their squares at once, so only the edited board can tell what is legal.
    #[cold]
    fn safe_en_passant_captors(&self, candidates: B, to: Square) -> B {
        let is_legal = |&from: &Square| {
            let after = self.occupied() & !B::of(from) & !B::of(self.state.passer) | B::of(to);
            self.hits(from, to, self.occupied(), Mode::EN_PASSANT)
                && self.attackers(self.king(self.side), !self.side, after, Mode::CHECK).is_empty()
        };
        B::from_squares(candidates.squares().filter(is_legal))
    }
}
