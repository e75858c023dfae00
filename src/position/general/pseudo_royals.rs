//! Pseudo-royal pieces (`extinctionPseudoRoyal`), which are royal only while their side has few of
//! them, and duple check (`dupleCheck`), in which all of them are attacked at once.

use super::preview::Preview;
use crate::board::{Bitboard, Colour, Piece, Square};
use crate::position::Position;
use crate::variant::{Mode, PseudoRoyals};

impl<B: Bitboard> Position<B> {
    /// The pieces of `colour` that are royal by their number.
    #[inline(always)]
    pub fn pseudo_royals(&self, colour: Colour) -> B {
        let Some(rule) = &self.variant().special.pseudo_royals else { return B::EMPTY };
        let (own, mut royals) = (self.by_colour(colour), B::EMPTY);
        let if_few = |group: B| if group.count() <= rule.max_count { group } else { B::EMPTY };
        for kind in rule.kinds {
            royals |= if_few(self.by_kind(kind) & own);
        }
        if rule.of_all_pieces { royals | if_few(own) } else { royals }
    }

    /// The pieces of `colour` that are in duple check when all are attacked.
    #[inline(always)]
    fn duple_pieces(&self, colour: Colour) -> B {
        match &self.variant().special.pseudo_royals {
            Some(PseudoRoyals { has_duple_check: true, kinds, of_all_pieces, .. }) => {
                let group = if *of_all_pieces { B::FULL } else { self.by_kinds(*kinds) };
                group & self.by_colour(colour)
            }
            _ => B::EMPTY,
        }
    }

    /// The pieces of `colour` on which an attack can be a check, its king aside.
    #[inline(always)]
    pub(super) fn possible_pseudo_royals(&self, colour: Colour) -> B {
        self.pseudo_royals(colour) | self.duple_pieces(colour)
    }

    /// Whether `colour` is in check on a pseudo-royal piece, or in duple check.
    #[inline(always)]
    pub(in crate::position) fn is_in_pseudo_check(&self, colour: Colour) -> bool {
        let is_attacked = |square| {
            self.attackers(square, !colour, self.occupied(), Mode::CAPTURE).any()
                && !self.squares_shielded_by_blast(!colour).contains(square)
        };
        let duple = self.duple_pieces(colour);
        self.pseudo_royals(colour).squares().any(is_attacked)
            || duple.any() && duple.squares().all(is_attacked)
    }
}

impl<B: Bitboard> Preview<'_, B> {
    /// Whether no pseudo-royal piece of the mover explodes or is left in check. A move that removes
    /// one of the enemy's may leave them attacked.
    #[inline(always)]
    pub fn keeps_pseudo_royals_safe(&self) -> bool {
        let (position, us) = (self.position, self.position.side);
        let Some(rule) = &position.variant().special.pseudo_royals else { return true };
        let mut royals = self.follow(position.pseudo_royals(us));
        let mut duple = self.follow(position.duple_pieces(us));
        let (piece, to) = self.changes.arrival;
        // A piece that turns over stays as royal as it was until the next move.
        let is_promoted_pawn = piece != self.changes.departure.0 && !self.mv.is_flip();
        if let Some((entering, square)) = self.entering() {
            royals |= if rule.kinds.contains(entering.kind()) { B::of(square) } else { B::EMPTY };
        } else if is_promoted_pawn && rule.kinds.contains(piece.kind()) {
            let others = position.pieces(Piece::new(us, piece.kind()));
            royals =
                if others.count() < rule.max_count { royals | B::of(to) } else { royals & !others };
            duple |= if rule.has_duple_check { B::of(to) } else { B::EMPTY };
        }
        if (royals & !self.occupied).any() {
            return false;
        }
        let takes_royal = (position.pseudo_royals(!us) & !self.occupied).any();
        if !takes_royal {
            for royal in royals.squares() {
                if self.is_exposed(royal) {
                    return false;
                }
            }
        }
        duple.is_empty() || !duple.squares().all(|square| self.is_exposed(square))
    }

    #[inline(always)]
    fn is_exposed(&self, square: Square) -> bool {
        let them = !self.position.side;
        self.is_attacked(square, them, Mode::CAPTURE)
            && !self.position.squares_shielded_by_blast(them).contains(square)
    }
}
