//! Pieces that cannot capture their own kind (`mutuallyImmuneTypes`), and Janggi's cannon
//! (`janggiCannon`), which cannot hop one either.

use crate::board::{Bitboard, Square};
use crate::position::Position;

impl<B: Bitboard> Position<B> {
    /// A superset of the targets that these rules leave to the piece on `from`.
    #[inline(always)]
    pub(super) fn targets_despite_immunity(&self, from: Square) -> B {
        let (piece, rules) = (self.occupant(from), &self.variant().special);
        let same_kind = self.by_kind(piece.kind());
        if rules.immune_hoppers.contains(piece.kind()) {
            // With the cannons off the board, a hop over one lands elsewhere.
            let hops = self.tables.targets(piece, from, self.occupied() ^ same_kind);
            hops.quiet & !same_kind
        } else if rules.mutually_immune.contains(piece.kind()) {
            !same_kind
        } else {
            B::FULL
        }
    }
}
