//! Legality under any rules: which moves need a test, and the test.
//!
//! A move that neither leaves nor enters a route to a royal piece changes no attack on it. Most
//! moves are like that, and the generator takes them untested, a bitboard at a time.

use super::preview::Preview;
use crate::board::{Bitboard, Colour, Piece, Square};
use crate::cpu::dispatch;
use crate::position::{Move, Position, safe_for_king};
use crate::variant::Mode;

/// The moves of the side to move that might be illegal.
#[derive(Default)]
pub struct Doubts<B> {
    /// Any move from these squares.
    pub from: B,
    /// Any move to these squares.
    pub to: B,
    /// The pieces on any route to a royal piece, however many share it.
    blockers: B,
    /// Whether the side is in check. Every move is then in doubt.
    pub in_check: bool,
}

impl<B: Bitboard> Position<B> {
    /// Finds the moves that need [`Self::is_allowed`]. So do promotions, castling and en passant.
    #[inline(always)]
    pub(in crate::position) fn doubts(&self) -> Doubts<B> {
        let (us, rules) = (self.side, &self.variant().special);
        let royals = self.royals(us);
        let mut doubts = Doubts { from: royals, ..Doubts::default() };
        let mut is_attacked = false;
        for royal in royals.squares() {
            is_attacked |= self.doubt_routes(royal, !us, &mut doubts);
        }
        if let Some(king) = self.king_not_to_check() {
            self.doubt_routes(king, us, &mut doubts);
        }
        if let Some(rule) = &rules.explosions {
            doubts.to |= self.captures_that_remove(rule, doubts.blockers | royals);
        }
        doubts.in_check = is_attacked && self.in_check();
        if doubts.in_check || self.is_bikjang() {
            doubts.to = B::FULL;
        }
        doubts
    }

    /// Adds the moves that could open or close a route of `by` to `target`, and returns whether
    /// one may be open now.
    #[inline(always)]
    fn doubt_routes(&self, target: Square, by: Colour, doubts: &mut Doubts<B>) -> bool {
        let mut may_be_open = false;
        for sniper in self.potential_attackers(target, by).squares() {
            self.visit_routes(sniper, target, |route| {
                let excess = route.excess(self.occupied());
                doubts.from |= if excess <= 1 { route.via } else { B::EMPTY };
                doubts.to |= if excess <= 0 { route.via } else { B::EMPTY };
                doubts.blockers |= route.via & self.occupied();
                may_be_open |= excess == 0;
            });
        }
        may_be_open
    }

    /// Some squares that include every one on which a piece can answer a check, if it is neither
    /// the king nor on a route to it.
    #[inline(never)]
    pub fn evasion_squares(&self) -> B {
        let (checkers, mut squares) = (self.checkers(self.side), B::FULL);
        for checker in checkers.squares() {
            let mut routes = B::of(checker);
            self.visit_routes(checker, self.king(self.side), |route| routes |= route.via);
            squares &= routes;
        }
        squares
    }

    /// Those of `sure`, the squares that are not in doubt, that stay so for a move of `piece`.
    #[inline(always)]
    pub fn sure_targets(&self, piece: Piece, sure: B) -> B {
        let checks = |king| self.tables.attack_sources.of(piece, king);
        sure & !self.king_not_to_check().map_or(B::EMPTY, checks)
    }

    /// Some squares on which the piece on `from` is sure to be safe, if it is the only royal one.
    #[inline(always)]
    pub fn sure_royal_targets(&self, from: Square) -> B {
        let (us, rules) = (self.side, &self.variant().special);
        let piece = self.occupant(from);
        if Some(piece) != self.tables.sides[us].main_royal
            || self.royals(us) != B::of(from)
            || rules.bans_flight
            || self.is_bikjang()
        {
            return B::EMPTY;
        }
        let mut sure = if rules.explosions.is_some() { !self.occupied() } else { B::FULL };
        if let Some(king) = self.king_not_to_check() {
            let mut discoveries = Doubts::default();
            self.doubt_routes(king, us, &mut discoveries);
            sure &= if discoveries.from.contains(from) { B::EMPTY } else { !discoveries.to };
        }
        // The ring is that of its usual moves, so a first move is left in doubt.
        sure &= self.tables.targets(piece, from, self.occupied()).quiet;
        let sources = &self.tables.king_ring_sources;
        let snipers = sources.pieces_on_sources(!us, from, &self.placement.by_kind);
        let enemies = self.placed_on(snipers & self.by_colour(!us));
        safe_for_king(&self.tables, from, enemies, self.occupied(), sure)
    }

    /// The pieces of `colour` on which an attack can be a check.
    #[inline(always)]
    fn royals(&self, colour: Colour) -> B {
        self.king_if_any(colour).map_or(B::EMPTY, B::of) | self.possible_pseudo_royals(colour)
    }

    /// Whether a pseudo-legal move is legal, unless a compulsory capture rules it out.
    #[inline(never)]
    pub fn is_allowed(&self, mv: Move) -> bool {
        dispatch!({
            let (us, after) = (self.side, Preview::new(self, mv));
            if let Some(king) = after.king(us)
                && after.is_attacked(king, !us, Mode::CHECK)
            {
                return false;
            }
            after.keeps_pseudo_royals_safe()
                && after.obeys_check_ban()
                && after.obeys_bikjang()
                && after.obeys_flight_ban()
        })
    }

    /// Whether an unblocked castling is legal, whose king takes `path` and ends on `king_to`. Only
    /// a royal piece is stopped by attacks on its way.
    #[inline(never)]
    pub fn is_allowed_castling(&self, mv: Move, path: B, king_to: Square) -> bool {
        dispatch!({
            for square in path.squares() {
                if !self.may_castle_over(mv.from(), square, king_to) {
                    return false;
                }
            }
            self.is_allowed(mv)
        })
    }

    #[inline(always)]
    fn may_castle_over(&self, king: Square, square: Square, king_to: Square) -> bool {
        let us = self.side;
        if self.king_if_any(us) == Some(king) {
            return self.king_attackers(us, square, self.occupied()).is_empty();
        }
        // The partner may yet shield the last square, so the test of the whole move decides.
        square == king_to && king_to != king
            || self.attackers(square, !us, self.occupied() ^ B::of(king), Mode::CAPTURE).is_empty()
            || !self.pseudo_royals(us).contains(king)
            || self.is_shielded_by_blast(square, !us)
    }
}
