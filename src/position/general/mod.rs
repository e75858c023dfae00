//! The rules that only a general instantiation plays, each in a file of its own.
//!
//! A rule joins in at these places:
//!
//! - In [`legality`], `is_allowed` asks it whether a move is legal. Most moves are never asked
//!   about, so the rule must also put those that it might forbid in `doubts`, and keep them out of
//!   the `known_` sets there.
//! - [`Position::update_extra`] lets it record a move. The pieces in hand have
//!   [`Position::update_holdings`].
//! - If it changes where a piece can go, it joins `irregular_pieces` and `pseudo_legal_targets`. A
//!   new sort of move is generated in `movegen/general.rs`.
//! - If the replies depend on what it records, `peekable_under_special_rules` must leave out the
//!   moves that change that.
//! - `variant_end` asks whether it has ended the game.

mod bikjang;
mod castling_wins;
mod check_ban;
mod counting;
mod disputed_leaps;
mod drops;
mod explosions;
mod first_moves;
mod flight_ban;
mod gating;
mod hands;
mod immunity;
mod legality;
mod must_capture;
mod passes;
mod piece_promotion;
mod preview;
mod pseudo_royals;
mod shak;
mod standing_promotion;
mod state;

pub use explosions::Blast;
pub use state::{Count, ExtraState};

use crate::board::{Bitboard, ExtraStorage, KindSet, Square};
use crate::position::{Changes, Move, Position};

impl<B: Bitboard> Position<B> {
    /// The state of the special rules.
    #[inline(always)]
    pub(super) fn extra(&self) -> ExtraState<B> {
        self.state.extra.get()
    }

    /// Brings that state up to date for `mv`, which has just been made.
    #[inline(always)]
    pub(super) fn update_extra(&mut self, mv: Move, changes: &Changes) {
        let mut extra = self.extra();
        extra.passes = if mv.is_pass() { extra.passes + 1 } else { 0 };
        if extra.unmoved.any() && !mv.is_pass() {
            extra.unmoved = self.without_idle_gates(self.unmoved_after(mv, changes));
        }
        let rules = &self.variant().special;
        if let Some(rule) = &rules.counting {
            extra.count = self.count_after(rule, changes);
        }
        if let Some(rule) = &rules.shak_mate {
            extra.has_shak[!self.side] = self.series_has_shak(rule);
        }
        if mv.is_drop() && rules.drops().is_some_and(|rule| rule.grants_castling) {
            self.grant_castling(changes.arrival);
        } else if mv.is_castling() {
            extra.has_castled_to_win = self.is_winning_castling(mv);
            self.end_opposite_castling(mv);
        }
        self.set_extra(extra);
    }

    /// Replaces the state of the special rules. Of all that, only first moves enter the key.
    #[inline(always)]
    pub(super) fn set_extra(&mut self, extra: ExtraState<B>) {
        for square in (self.extra().unmoved ^ extra.unmoved).squares() {
            self.state.key ^= self.tables.zobrist.first_move[square];
        }
        self.state.extra = ExtraStorage::new(extra);
    }

    /// Where a plain move may end without changing any special rule's state on which the replies
    /// depend.
    #[inline(always)]
    pub(super) fn peekable_under_special_rules(&self) -> B {
        let rules = &self.variant().special;
        match () {
            () if self.extra().unmoved.any() || rules.castling_can_win() => B::EMPTY,
            () if rules.explosions.is_some() => !self.occupied(),
            () if rules.hands.is_some() && self.win_conditions().by_extinction => !self.occupied(),
            () => !self.state.castling_rights,
        }
    }

    /// The key for the TT. Unlike a repetition, a score also depends on passes and on the count.
    #[inline(always)]
    pub fn tt_key(&self) -> u64 {
        if B::IS_GENERAL { self.key() ^ self.extra().tt_hash() } else { self.key() }
    }

    /// The squares of both sides' pieces of these kinds.
    #[inline(always)]
    pub fn by_kinds(&self, kinds: KindSet) -> B {
        kinds.fold(B::EMPTY, |all, kind| all | self.by_kind(kind))
    }

    /// The pseudo-legal targets of the piece on `from`, under every rule about where it can go.
    #[inline(always)]
    pub fn pseudo_legal_targets(&self, from: Square) -> B {
        let (piece, occupied) = (self.occupant(from), self.occupied());
        let targets = self.tables.targets(piece, from, occupied);
        let usual = targets.quiet & !occupied | targets.capture & self.by_colour(!piece.colour());
        if B::IS_GENERAL && self.irregular_pieces().contains(from) {
            usual & self.targets_despite_immunity(from) | self.first_move_targets(from)
        } else {
            usual
        }
    }

    /// The pieces whose targets are not simply those of their routes.
    #[inline(always)]
    pub fn irregular_pieces(&self) -> B {
        let rules = &self.variant().special;
        self.by_kinds(rules.immune_hoppers)
            | self.by_kinds(rules.mutually_immune)
            | self.extra().unmoved
    }
}
