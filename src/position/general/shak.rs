//! Shatar's mate (`shatarMateRule`). A check by a knight, a rook or a bers is a shak.

use crate::board::Bitboard;
use crate::position::Position;
use crate::variant::{ShakMate, Wdl};

impl<B: Bitboard> Position<B> {
    /// Whether the side to move is in check, with a shak in this unbroken series of checks.
    pub(in crate::position) fn series_has_shak(&self, rule: &ShakMate) -> bool {
        let checkers = self.checkers(self.side);
        checkers.any()
            && (self.extra().has_shak[!self.side] || (checkers & self.by_kinds(rule.shak)).any())
    }

    /// The result for the side to move, which is checkmated.
    pub fn checkmate_result(&self) -> Wdl {
        let (variant, checkers) = (self.variant(), self.checkers(self.side));
        match variant.special.shak_mate.filter(|_| checkers.any()) {
            Some(rule) if (checkers & !self.by_kinds(rule.knights)).is_empty() => Wdl::Win,
            Some(_) if !self.extra().has_shak[!self.side] => Wdl::Draw,
            _ => variant.endings.checkmate,
        }
    }
}
