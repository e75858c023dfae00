//! What a move changes.

use menagerie::internals::{Kind, Mode, Move, Piece, Square};

use super::{Promoted, ReferencePosition};

impl ReferencePosition<'_> {
    pub fn play(&mut self, mv: Move) {
        let (us, mut after) = (self.us, self.with_pieces_moved(mv));
        after.us = !us;
        after.passes = if mv.is_pass() { self.passes + 1 } else { 0 };
        after.double_step = (!mv.is_en_passant() && !mv.is_drop() && mv.promotion().is_none())
            .then(|| (mv.to(), self.squares_passed(mv)));
        if mv.is_drop() {
            after.grant_castling(us, mv.to());
        } else if !mv.is_pass() {
            after.end_rights(self, mv);
        }
        if self.variant.special.has_gating() && !self.variant.special.captures_to_hand() {
            let has_use = |at: &Square| after.held(after.board[*at].unwrap().colour(), None) > 0;
            after.unmoved = after.unmoved.iter().copied().filter(has_use).collect();
        }
        if self.variant.endings.counts_checks && after.is_king_in_check(!us) {
            after.checks_left[us] -= 1;
        }
        *self = after;
    }

    fn squares_passed(&self, mv: Move) -> Vec<Square> {
        let is_taken = |to, mode: Mode| to == mv.to() && mode.allows(Mode::QUIET);
        let paths =
            self.open_paths(mv.from()).into_iter().filter(|_| self.board[mv.to()].is_none());
        paths.filter(|path| is_taken(path.to, path.mode)).flat_map(|path| path.passed).collect()
    }

    /// Ends the rights to castle and the first moves that `mv`, made in `before`, has ended.
    fn end_rights(&mut self, before: &Self, mv: Move) {
        let (board, rules) = (self.board, &self.variant.special);
        let has_stayed = |at: Square| board[at].is_some() && at != mv.from() && at != mv.to();
        self.castling_rights.retain(|right| has_stayed(right.king) && has_stayed(right.partner));
        self.unmoved.retain(|&at| has_stayed(at));
        if mv.is_castling() {
            let wing = usize::from(mv.to() > mv.from());
            self.has_castled_to_win = rules.castling_wins[before.us][wing];
            self.castling_rights.retain(|right| !rules.opposite_castling || right.wing() != wing);
        }
        let is_rook = |kind: Kind| rules.king_leap.is_some_and(|it| it.rooks.contains(kind));
        if let Some(king) = self.king(self.us)
            && is_rook(before.kind_on(mv.from()))
            && self.distance(king, mv.to()).contains(&0)
        {
            self.unmoved.retain(|&at| at != king);
        }
    }

    /// The same side is still to move.
    pub(super) fn with_pieces_moved(&self, mv: Move) -> Self {
        let mut after = self.clone();
        if mv.is_castling() {
            let [king_to, partner_to] = self.castling_targets(mv);
            let [king, partner] = [mv.from(), mv.to()].map(|at| after.lift(at));
            (after.board[king_to], after.promoted[king_to]) = king;
            (after.board[partner_to], after.promoted[partner_to]) = partner;
        } else if !mv.is_drop() {
            let (piece, _) = after.lift(mv.from());
            after.capture(if mv.is_en_passant() {
                self.double_step.as_ref().unwrap().0
            } else {
                mv.to()
            });
            after.board[mv.to()] = mv.promotion().map(|kind| Piece::new(self.us, kind)).or(piece);
            after.promoted[mv.to()] = self.promoted_after(mv);
        }
        after.enter(mv);
        if self.is_capture(mv) {
            after.explode(mv.to());
        }
        after
    }

    fn lift(&mut self, square: Square) -> (Option<Piece>, Option<Promoted>) {
        (self.board[square].take(), self.promoted[square].take())
    }

    fn explode(&mut self, centre: Square) {
        let Some(rule) = self.variant.special.explosions else { return };
        for square in self.variant.geometry.squares() {
            let Some(kind) = self.board[square].map(|piece| piece.kind()) else { continue };
            let is_beside = self.are_adjacent(square, centre) && !rule.pawns.contains(kind);
            if (square == centre || is_beside) && !rule.immune.contains(kind) {
                self.capture(square);
            }
        }
    }
}
