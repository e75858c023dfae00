//! Janggi's bikjang (`bikjangRule`). A move may leave the kings facing on an open line. The other
//! side must then part them, or pass and so end the game, which it may do even in check.

use super::preview::Preview;
use crate::board::{Bitboard, Square};
use crate::position::Position;

impl<B: Bitboard> Position<B> {
    /// Whether the kings face, in a game that has the rule.
    #[inline(always)]
    pub fn is_bikjang(&self) -> bool {
        self.variant().special.bikjang
            && self.faces_enemy_king(self.king(self.side), self.occupied())
    }

    #[inline(always)]
    fn faces_enemy_king(&self, king: Square, occupied: B) -> bool {
        let (enemy, lines) = (self.king(!self.side), &self.tables.neighbourhoods);
        let (ours, theirs) = (lines.rank_and_file(king), lines.rank_and_file(enemy));
        let blockers = occupied | B::from_region(self.variant().holes);
        ours.contains(enemy) && (ours & theirs & B::span(king, enemy) & blockers).is_empty()
    }
}

impl<B: Bitboard> Preview<'_, B> {
    #[inline(always)]
    pub fn obeys_bikjang(&self) -> bool {
        let position = self.position;
        let still_faces = |king| position.faces_enemy_king(king, self.occupied);
        !position.is_bikjang() || !self.king(position.side).is_some_and(still_faces)
    }
}
