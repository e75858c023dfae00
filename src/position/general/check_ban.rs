//! The ban on check (`checking = false`), as in Racing Kings.

use super::preview::Preview;
use crate::board::{Bitboard, Piece, Square};
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Mode;

impl<B: Bitboard> Position<B> {
    /// The enemy king, if the side to move may not check it.
    #[inline(always)]
    pub(super) fn king_not_to_check(&self) -> Option<Square> {
        if self.variant().special.bans_check { self.king_if_any(!self.side) } else { None }
    }

    /// The squares from which `piece` has a route to a king that it may not check.
    #[inline(always)]
    pub fn possibly_banned_checks(&self, piece: Piece) -> B {
        self.king_not_to_check().map_or(B::EMPTY, |king| self.tables.attack_sources.of(piece, king))
    }

    /// Those of `targets` from which the piece on `from` would itself give a banned check.
    #[inline(always)]
    pub fn banned_checks(&self, from: Square, targets: B) -> B {
        let Some(king) = self.king_not_to_check() else { return B::EMPTY };
        let (piece, occupied) = (self.occupant(from), self.occupied() ^ B::of(from));
        let kinds = self.variant().special.immune_hoppers;
        let (others, mut checks) = (self.by_kinds(kinds) & occupied, B::EMPTY);
        for to in (targets & self.tables.attack_sources.of(piece, king)).squares() {
            let cannons =
                if kinds.contains(piece.kind()) { others | B::of(to) } else { others & !B::of(to) };
            if self.tables.has_open_route((piece, to), king, occupied, cannons, Mode::CHECK) {
                checks |= B::of(to);
            }
        }
        checks
    }

    /// Whether a pseudo-legal move checks the enemy king, in any way.
    #[inline(never)]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.king_if_any(!self.side).is_some_and(|king| Preview::new(self, mv).checks(king))
    }
}

impl<B: Bitboard> Preview<'_, B> {
    #[inline(always)]
    pub fn obeys_check_ban(&self) -> bool {
        self.position.king_not_to_check().is_none_or(|king| !self.checks(king))
    }

    #[inline(always)]
    fn checks(&self, king: Square) -> bool {
        let checks = |(piece, square): PlacedPiece| {
            self.position.tables.attack_sources.of(piece, king).contains(square)
                && self.has_open_route((piece, square), king, Mode::CHECK)
        };
        checks(self.changes.arrival)
            || self.changes.added.is_some_and(checks)
            || self.entering().is_some_and(checks)
            || self.is_attacked(king, self.position.side, Mode::CHECK)
    }
}
