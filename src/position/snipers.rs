//! The enemies that have a route to a king or to the squares around it. A move changes these sets
//! by one square unless it is the king's, so they are updated incrementally.
//! A general instantiation keeps only the kings' squares.

use super::{PlacedPiece, Position};
use crate::board::{Bitboard, Colour, Kind, Square};

/// One king's snipers. A set may also hold squares on which no enemy stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Snipers<B> {
    at_king: B,
    at_ring: B,
}

impl<B: Bitboard> Position<B> {
    /// The enemies that have a capturing route to `colour`'s king, open or not.
    #[inline(always)]
    pub fn snipers(&self, colour: Colour) -> B {
        if B::IS_GENERAL {
            let attackers = |(_, royal)| self.potential_attackers(royal, !colour);
            return self.main_royal(colour).map_or(B::EMPTY, attackers);
        }
        self.state.snipers[colour].at_king & self.by_colour(!colour)
    }

    /// The enemies that have a capturing route to a square that the king might move to.
    #[inline(always)]
    pub fn ring_snipers(&self, colour: Colour) -> B {
        if B::IS_GENERAL {
            return self.find_ring_snipers(colour, self.king(colour));
        }
        self.state.snipers[colour].at_ring & self.by_colour(!colour)
    }

    /// The same, found afresh for `colour`'s main royal piece on `royal`.
    #[inline(always)]
    pub(super) fn find_ring_snipers(&self, colour: Colour, royal: Square) -> B {
        let (sources, by_kind) = (&self.tables.king_ring_sources, &self.placement.by_kind);
        sources.pieces_on_sources(!colour, royal, by_kind) & self.by_colour(!colour)
    }

    /// Updates the snipers and the kings' squares for a piece that has just been put on the board.
    #[inline(always)]
    pub(super) fn record_arrival(&mut self, (piece, square): PlacedPiece) {
        if B::IS_GENERAL {
            if piece.kind() == Kind::KING {
                self.state.kings[piece.colour()] = square;
            }
            return;
        }
        let (them, arrival) = (!piece.colour(), B::of(square));
        let (king, snipers) = (self.state.kings[them], &mut self.state.snipers[them]);
        let update = |set: &mut B, sources: B| *set = *set & !arrival | sources & arrival;
        update(&mut snipers.at_king, self.tables.attack_sources.of(piece, king));
        update(&mut snipers.at_ring, self.tables.king_ring_sources.of(piece, king));
        if piece.kind() == Kind::KING {
            self.find_snipers(piece.colour(), square);
        }
    }

    #[inline(always)]
    pub(super) fn find_snipers(&mut self, colour: Colour, king: Square) {
        let (tables, by_kind) = (&self.tables, &self.placement.by_kind);
        self.state.kings[colour] = king;
        self.state.snipers[colour] = Snipers {
            at_king: tables.attack_sources.pieces_on_sources(!colour, king, by_kind),
            at_ring: tables.king_ring_sources.pieces_on_sources(!colour, king, by_kind),
        };
    }
}
