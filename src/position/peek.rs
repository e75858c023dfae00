//! Perft's shortcut: a look at the position after a move, without all the work of making it.

use super::Position;
use crate::board::{Bitboard, Square};

impl<B: Bitboard> Position<B> {
    /// Those of `targets` that [`Self::peek`] can move the piece on `from` to: the moves that can
    /// neither allow en passant nor add to a count of checks.
    #[inline(always)]
    pub fn peekable(&self, from: Square, targets: B) -> B {
        let targets =
            if B::IS_GENERAL { targets & self.peekable_under_special_rules() } else { targets };
        if !self.tables.has_rights {
            return targets;
        }
        let piece = self.occupant(from);
        let tables = &self.tables.pieces[piece];
        if self.variant().endings.counts_checks {
            B::EMPTY
        } else if (tables.ep_sources[from.index()] & self.by_colour(!piece.colour())).any() {
            targets & !tables.double_step_targets[from.index()]
        } else {
            targets
        }
    }

    /// Calls `read` with the position after each plain move from `from` to one of `targets`. This
    /// is faster than make and unmake, but gives only the right legal moves: the key, the halfmove
    /// clock, the castling rights and the mover's holdings are not updated.
    #[inline(always)]
    pub fn peek(&mut self, from: Square, targets: B, mut read: impl FnMut(&Self)) {
        let (piece, state) = (self.occupant(from), self.state);
        self.state.en_passant = B::EMPTY;
        self.forget_passes();
        self.placement.remove((piece, from));
        self.side = !self.side;
        for to in targets.squares() {
            let victim = self.piece_on(to);
            if let Some(victim) = victim {
                self.placement.remove((victim, to));
            }
            self.placement.put((piece, to));
            self.record_arrival((piece, to));
            read(self);
            self.placement.remove((piece, to));
            if let Some(victim) = victim {
                self.placement.put((victim, to));
            }
        }
        self.side = !self.side;
        self.placement.put((piece, from));
        self.state = state;
    }
}
