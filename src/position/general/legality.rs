//! Legality under any rules: which moves need a test, and the test.
//!
//! A move that neither leaves nor enters a route to a royal piece changes no attack on it. Most
//! moves are like that, and the generator takes them untested, a bitboard at a time.

use super::preview::Preview;
use crate::board::{Bitboard, Colour, Square};
use crate::cpu::dispatch;
use crate::position::doubts::Doubts;
use crate::position::{Move, Position, safe_for_king};
use crate::variant::Mode;

/// The squares to which one piece's plain moves need no test.
#[derive(Clone, Copy, Default)]
pub struct KnownTargets<B> {
    pub legal: B,
    pub illegal: B,
}

impl<B: Bitboard> Position<B> {
    /// Finds the moves that need [`Self::is_allowed`]. So do castling and en passant.
    #[inline(always)]
    pub(in crate::position) fn doubts(&self) -> Doubts<B> {
        let (us, rules) = (self.side, &self.variant().special);
        let royals = self.king_if_any(us).map_or(B::EMPTY, B::of) | self.possible_pseudo_royals(us);
        let mut doubts = Doubts { from: royals, royals, ..Doubts::default() };
        let mut is_attacked = false;
        for royal in royals.squares() {
            is_attacked |= self.doubt_routes(royal, !us, &mut doubts);
        }
        if let Some(king) = self.king_not_to_check() {
            self.doubt_routes(king, us, &mut doubts);
        }
        if let Some(rule) = &rules.explosions {
            doubts.to |= self.captures_that_remove(rule, doubts.routes & self.occupied() | royals);
        }
        doubts.in_check = is_attacked && self.in_check();
        if doubts.in_check {
            doubts.to = B::FULL;
        }
        if self.is_bikjang() {
            (doubts.to, doubts.routes) = (B::FULL, B::FULL);
        }
        doubts
    }

    /// Adds the moves that could open or close a route of `by` to `target`, and returns whether
    /// one may be open now.
    #[inline(always)]
    pub(super) fn doubt_routes(&self, target: Square, by: Colour, doubts: &mut Doubts<B>) -> bool {
        let mut may_be_open = false;
        for sniper in self.potential_attackers(target, by).squares() {
            self.visit_routes(sniper, target, |route| {
                let excess = route.excess(self.occupied());
                doubts.from |= if excess <= 1 { route.via } else { B::EMPTY };
                doubts.to |= if excess <= 0 { route.via } else { B::EMPTY };
                doubts.routes |= route.via;
                may_be_open |= excess == 0;
            });
        }
        may_be_open
    }

    /// The squares on which a promotion from `from` needs no test. The new piece might be royal,
    /// give a banned check, or screen a hopper otherwise.
    #[inline(always)]
    pub fn known_promotions(&self, doubts: &Doubts<B>, from: Square) -> B {
        let rules = &self.variant().special;
        let is_doubtful =
            doubts.from.contains(from) || rules.pseudo_royals.is_some() || rules.bans_check;
        let routes = if rules.immune_hoppers.is_empty() { B::EMPTY } else { doubts.routes };
        if is_doubtful { B::EMPTY } else { !doubts.to & !routes }
    }

    /// What is known of the plain moves from `from` to `targets`, which give no banned check.
    #[inline(always)]
    pub fn known_targets(&self, doubts: &Doubts<B>, from: Square, targets: B) -> KnownTargets<B> {
        if doubts.royals.contains(from) {
            return self.known_royal_targets(doubts, from);
        }
        if !doubts.from.contains(from) {
            // Only a capture or a piece on a route can answer a check.
            let idle = if doubts.in_check { !doubts.routes & !self.occupied() } else { B::EMPTY };
            return KnownTargets { legal: !doubts.to, illegal: idle };
        }
        let alike = targets & !doubts.routes & !self.occupied();
        match alike.any() && self.is_allowed(Move::new(from, alike.lsb())) {
            true => KnownTargets { legal: alike, illegal: B::EMPTY },
            false => KnownTargets { legal: B::EMPTY, illegal: alike },
        }
    }

    /// If the piece on `from` is the only royal one, the enemy's attacks decide most of its moves.
    #[inline(always)]
    fn known_royal_targets(&self, doubts: &Doubts<B>, from: Square) -> KnownTargets<B> {
        let (us, rules, piece) = (self.side, &self.variant().special, self.occupant(from));
        let side = &self.tables.sides[us];
        if Some(piece) != side.main_royal
            || doubts.royals != B::of(from)
            || rules.bans_flight
            || self.is_bikjang()
        {
            return KnownTargets::default();
        }
        // The ring is that of its usual moves, so a first move is left in doubt.
        let ring = self.tables.pieces[piece].pseudo_targets[from.index()].quiet;
        let enemies = self.placed_on(self.find_ring_snipers(us, from));
        let mut legal = safe_for_king(&self.tables, from, enemies, self.occupied(), ring);
        let mut illegal = if side.has_exact_attackers { ring & !legal } else { B::EMPTY };
        if rules.explosions.is_some() {
            legal &= !self.occupied();
            illegal = illegal & !self.squares_shielded_by_blast(!us) | self.occupied();
        } else if rules.pseudo_royals.is_some() {
            // A capture of a pseudo-royal piece may be legal even on an attacked square.
            illegal &= !self.occupied();
        }
        if let Some(king) = self.king_not_to_check()
            && doubts.routes.any()
        {
            let mut discoveries = Doubts::default();
            self.doubt_routes(king, us, &mut discoveries);
            legal &= if discoveries.from.contains(from) { B::EMPTY } else { !discoveries.to };
        }
        KnownTargets { legal, illegal }
    }

    /// Whether a pseudo-legal move is legal, unless a compulsory capture rules it out.
    #[inline(never)]
    pub fn is_allowed(&self, mv: Move) -> bool {
        dispatch!({
            let after = Preview::new(self, mv);
            after.keeps_royals_safe() && after.obeys_check_ban() && after.obeys_flight_ban()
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
            || self.squares_shielded_by_blast(!us).contains(square)
    }
}

impl<B: Bitboard> Preview<'_, B> {
    /// Whether the mover is left in no check of any sort.
    #[inline(always)]
    pub fn keeps_royals_safe(&self) -> bool {
        let us = self.position.side;
        if let Some(king) = self.king(us)
            && self.is_attacked(king, !us, Mode::CHECK)
        {
            return false;
        }
        self.keeps_pseudo_royals_safe() && self.obeys_bikjang()
    }
}
