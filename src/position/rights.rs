//! Updates the castling rights, the en passant squares and the count of checks, with their keys.

use super::{Changes, Move, Position};
use crate::board::{Bitboard, Colour, Square};

impl<B: Bitboard> Position<B> {
    /// Updates the castling rights, the en passant squares and the count of checks.
    #[inline(always)]
    pub(super) fn update_rights(&mut self, mv: Move, changes: &Changes, blast: B) {
        self.clear_en_passant();
        let moved = self.state.castling_rights & (B::of(mv.from()) | B::of(mv.to()) | blast);
        if moved.any() && !(B::IS_GENERAL && mv.is_pass()) {
            self.remove_castling_rights(moved);
        }
        let mover = &self.tables.pieces[changes.departure.0];
        if mover.double_step_targets[mv.from().index()].contains(mv.to())
            && changes.removed.is_none()
            && mv.promotion().is_none()
        {
            let passed = mover.squares_passed(mv.from(), mv.to(), self.occupied());
            self.set_en_passant(passed, mv.to());
        }
        if self.variant().endings.counts_checks {
            self.count_check();
        }
    }

    #[inline(never)]
    fn count_check(&mut self) {
        if self.checkers(self.side).any() {
            self.set_checks_left(!self.side, self.checks_left(!self.side).saturating_sub(1));
        }
    }

    pub(super) fn set_checks_left(&mut self, colour: Colour, checks: u8) {
        let keys = &self.tables.zobrist.checks_left[colour];
        self.state.key ^=
            keys[usize::from(self.state.checks_left[colour])] ^ keys[usize::from(checks)];
        self.state.checks_left[colour] = checks;
    }

    #[inline(always)]
    pub(super) fn clear_en_passant(&mut self) {
        for square in std::mem::take(&mut self.state.en_passant).squares() {
            self.state.key ^= self.tables.zobrist.en_passant[square];
        }
    }

    /// Ends the rights of the pieces on `moved`, and of any that are left without a king or
    /// partner.
    pub(super) fn remove_castling_rights(&mut self, moved: B) {
        let left = self.state.castling_rights & !moved;
        let mut kept = B::EMPTY;
        for colour in Colour::BOTH {
            let own = left & self.by_colour(colour);
            if (own & self.castling_kings(colour)).any() && own.without_lsb().any() {
                kept |= own;
            }
        }
        self.set_castling_rights(kept);
    }

    pub(super) fn set_castling_rights(&mut self, castling_rights: B) {
        for square in (self.state.castling_rights ^ castling_rights).squares() {
            self.state.key ^= self.tables.zobrist.castling[square];
        }
        self.state.castling_rights = castling_rights;
    }

    /// Sets only the squares on which a capture is legal, so that equal positions have equal keys.
    #[inline(always)]
    pub(super) fn set_en_passant(&mut self, passed: B, ep_victim: Square) {
        self.state.ep_victim = ep_victim;
        for square in passed.squares() {
            if self.en_passant_capturers(square).any() {
                self.state.en_passant |= B::of(square);
                self.state.key ^= self.tables.zobrist.en_passant[square];
            }
        }
    }
}
