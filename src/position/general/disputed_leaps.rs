//! The first leaps of `cambodianMoves`, on which referees differ. Under cutechess-cli the fers may
//! capture with its leap, and so give check, and no rook ends the king's. The engine accepts such
//! moves from a GUI and avoids its own that would be refused, so that it never forfeits.

use crate::board::{Bitboard, Kind, Square};
use crate::position::{Move, Position};

impl<B: Bitboard> Position<B> {
    /// The leaps of the side to move that some referee allows, whether or not they are legal here.
    pub fn tolerated_leaps(&self) -> Vec<Move> {
        let (us, mut leaps) = (self.side, Vec::new());
        for (piece, from) in self.placed_on(self.by_colour(us)) {
            let open = match piece.kind() {
                Kind::KING if !self.in_check() => !self.occupied(),
                Kind::KING => B::EMPTY,
                _ if self.extra().unmoved.contains(from) => self.by_colour(!us),
                _ => B::EMPTY,
            };
            let targets = self.leap_targets(from) & open & !self.by_kind(Kind::KING);
            leaps.extend(targets.squares().map(|to| Move::new(from, to)));
        }
        leaps.retain(|&mv| self.is_allowed(mv) && self.variant_end().is_none());
        leaps
    }

    /// Whether `mv` puts the king where a fers could leap, which some referee takes for a check.
    pub fn enters_leap(&self, mv: Move) -> bool {
        let leapers = self.extra().unmoved & self.by_colour(!self.side) & !self.by_kind(Kind::KING);
        self.by_kind(Kind::KING).contains(mv.from())
            && leapers.squares().any(|from| self.leap_targets(from).contains(mv.to()))
    }

    fn leap_targets(&self, from: Square) -> B {
        self.variant().special.king_leap.map_or(B::EMPTY, |_| self.first_move_reach(from))
    }
}
