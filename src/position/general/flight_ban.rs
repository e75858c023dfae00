//! Makpong's rule (`makpongRule`): a king in check may move only to capture the one checker.

use super::preview::Preview;
use crate::board::{Bitboard, Kind};

impl<B: Bitboard> Preview<'_, B> {
    #[inline(always)]
    pub fn obeys_flight_ban(&self) -> bool {
        let (position, (piece, to)) = (self.position, self.changes.arrival);
        !position.variant().special.bans_flight
            || piece.kind() != Kind::KING
            || (position.checkers(piece.colour()) & !B::of(to)).is_empty()
    }
}
