//! The attackers of a square, and the moves that give check or capture en passant.

use super::{Move, Position};
use crate::board::{Bitboard, Colour, Piece, Square};
use crate::tables::AttackRoute;
use crate::variant::Mode;

impl<B: Bitboard> Position<B> {
    /// The pieces of `by` that have a capturing route to `target`, open or not.
    #[inline(always)]
    pub fn potential_attackers(&self, target: Square, by: Colour) -> B {
        self.tables.attack_sources.pieces_on_sources(by, target, &self.placement.by_kind)
            & self.by_colour(by)
    }

    /// Calls `visit` with each route to `target` of the piece on `from`, a potential attacker.
    #[inline(always)]
    pub fn visit_routes(&self, from: Square, target: Square, visit: impl FnMut(&AttackRoute<B>)) {
        self.tables.attack_routes.visit(self.occupant(from), from, target, visit);
    }

    /// Whether the piece on `from`, a potential attacker of `target`, has an open route to it.
    #[inline(always)]
    pub fn has_open_route(&self, from: Square, target: Square, occupied: B, mode: Mode) -> bool {
        let cannons = self.variant().special.immune_hoppers;
        let cannons = if B::IS_GENERAL { self.by_kinds(cannons) & occupied } else { B::EMPTY };
        self.tables.has_open_route((self.occupant(from), from), target, occupied, cannons, mode)
    }

    /// The pieces of `by` that could move to `target` in `mode`, with `occupied` as the occupancy.
    /// A piece that is not in `occupied` is left out.
    #[inline(always)]
    pub fn attackers(&self, target: Square, by: Colour, occupied: B, mode: Mode) -> B {
        let mut attackers = B::EMPTY;
        for from in (self.potential_attackers(target, by) & occupied).squares() {
            if self.has_open_route(from, target, occupied, mode) {
                attackers |= B::of(from);
            }
        }
        attackers
    }

    /// Whether the moved piece would give check. Discovered checks and a pawn's promotions are
    /// missed.
    #[inline(always)]
    pub fn gives_direct_check(&self, mv: Move) -> bool {
        if B::IS_GENERAL && (mv.is_drop() || mv.is_flip()) {
            let piece = self.changes(mv).arrival.0;
            return self.checks_by(piece, B::of(mv.to()), B::of(mv.from())).any();
        }
        self.direct_checks(mv.from(), B::of(mv.to())).any()
    }

    /// Those of `targets` on which the piece on `from` would itself give check.
    #[inline(always)]
    pub fn direct_checks(&self, from: Square, targets: B) -> B {
        self.checks_by(self.occupant(from), targets, B::of(from))
    }

    /// Those of `targets` on which `piece`, of the side to move, would give check once it has
    /// `left` its square.
    #[inline(always)]
    pub fn checks_by(&self, piece: Piece, targets: B, left: B) -> B {
        let Some((_, king)) = self.main_royal(!self.side) else { return B::EMPTY };
        if (targets & self.tables.attack_sources.of(piece, king)).is_empty() {
            return B::EMPTY;
        }
        targets & self.tables.check_squares(piece, king, self.occupied() & !left)
    }

    /// The pieces of the side to move that can legally capture en passant on `to`.
    #[inline(always)]
    pub fn en_passant_capturers(&self, to: Square) -> B {
        let mut candidates = B::EMPTY;
        for &piece in &self.tables.sides[self.side].ep_capturers {
            candidates |= self.tables.attack_sources.of(piece, to) & self.pieces(piece);
        }
        if candidates.any() { self.legal_en_passant_capturers(candidates, to) } else { B::EMPTY }
    }

    /// Two pieces leave their squares at once, so legality is tested on the resulting occupancy.
    #[cold]
    fn legal_en_passant_capturers(&self, candidates: B, to: Square) -> B {
        let is_legal = |&from: &Square| {
            let after = self.occupied() & !B::of(from) & !B::of(self.state.ep_victim) | B::of(to);
            self.has_open_route(from, to, self.occupied(), Mode::EN_PASSANT)
                && match B::IS_GENERAL {
                    true => self.is_allowed(Move::en_passant(from, to)),
                    false => self.king_attackers(self.side, self.king(self.side), after).is_empty(),
                }
        };
        B::from_squares(candidates.squares().filter(is_legal))
    }
}
