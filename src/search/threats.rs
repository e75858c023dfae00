//! The squares that the opponent attacks, by which quiet moves are ordered.

use crate::board::{Bitboard, Kind, PerKind, Piece};
use crate::cpu::dispatch;
use crate::eval::PieceValues;
use crate::position::Position;

/// The attacks of the side that is not to move. The default is none.
#[derive(Default)]
pub struct Threats<B> {
    /// The squares that any of its pieces attacks.
    pub all: B,
    /// For each kind but the king, the squares that a clearly cheaper piece attacks.
    pub by_cheaper: PerKind<B>,
}

impl<B: Bitboard> Threats<B> {
    /// Finds the threats in `position`. It works in place, since the sets are slow to move.
    pub fn find(&mut self, position: &Position<B>, values: &PieceValues) {
        dispatch!({
            let (tables, them) = (position.tables(), !position.side_to_move());
            let mut all = B::EMPTY;
            for &group in values.value_groups() {
                let cheaper = all;
                for kind in group {
                    let piece = Piece::new(them, kind);
                    self.by_cheaper[kind] = cheaper;
                    tables.pieces[piece].attacks.for_each(
                        &tables.magic_table,
                        position.pieces(piece),
                        position.occupied(),
                        #[inline(always)]
                        |_, targets| all |= targets.capture,
                    );
                }
            }
            let attacks =
                |king| tables.attacks(Piece::new(them, Kind::KING), king, position.occupied());
            self.all = all | position.king_if_any(them).map_or(B::EMPTY, attacks);
        });
    }
}
