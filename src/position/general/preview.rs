//! The board as a move would leave it, for tests of legality that do not make the move.

use crate::board::{Bitboard, Colour, Kind, Square};
use crate::position::{Changes, Move, PlacedPiece, Position};
use crate::variant::Mode;

/// A position and one of its pseudo-legal moves.
pub struct Preview<'a, B: Bitboard> {
    pub position: &'a Position<B>,
    pub mv: Move,
    pub changes: Changes,
    /// The occupancy after the move.
    pub occupied: B,
    /// The pieces that stand where they did.
    stayed: B,
    immune_hoppers: B,
}

impl<'a, B: Bitboard> Preview<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, mv: Move) -> Self {
        let changes = position.changes(mv);
        let square = |placed: Option<PlacedPiece>| placed.map_or(B::EMPTY, |(_, at)| B::of(at));
        let blast = position.blast_squares(&changes);
        let stayed = position.occupied() & !(B::of(mv.from()) | square(changes.removed) | blast);
        let arrived = (B::of(changes.arrival.1) | square(changes.added)) & !blast;
        let cannons = position.variant().special.immune_hoppers;
        let is_cannon = |(piece, _): &PlacedPiece| cannons.contains(piece.kind());
        let immune_hoppers = position.by_kinds(cannons) & stayed
            | square(Some(changes.arrival).filter(is_cannon))
            | square(changes.added.filter(is_cannon));
        let occupied = stayed | arrived;
        let mut preview = Preview { position, mv, changes, occupied, stayed, immune_hoppers };
        if let Some((piece, gate)) = preview.entering() {
            preview.occupied |= B::of(gate);
            preview.immune_hoppers |= square(Some((piece, gate)).filter(is_cannon));
        }
        preview
    }

    /// The piece that comes from the hand, by a drop or by gating.
    #[inline(always)]
    pub fn entering(&self) -> Option<PlacedPiece> {
        if self.mv.is_plain() { None } else { self.position.entering(self.mv) }
    }

    /// Where the mover's pieces on `squares` are afterwards, whether or not they explode there.
    #[inline(always)]
    pub fn follow(&self, squares: B) -> B {
        let Changes { departure, arrival, removed, added } = self.changes;
        let (mut left, mut entered) = (B::EMPTY, B::EMPTY);
        let mut record = |(_, from): PlacedPiece, (_, to): PlacedPiece| {
            if squares.contains(from) {
                (left, entered) = (left | B::of(from), entered | B::of(to));
            }
        };
        record(departure, arrival);
        if let (Some(removed), Some(added)) = (removed, added) {
            record(removed, added);
        }
        squares & !left | entered
    }

    /// The square of `colour`'s king, if it has one.
    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Option<Square> {
        let (piece, to) = self.changes.arrival;
        let has_moved = piece.kind() == Kind::KING && piece.colour() == colour;
        if has_moved { Some(to) } else { self.position.king_if_any(colour) }
    }

    /// Whether a piece of `by` that has not moved could take in `mode` on `target`.
    #[inline(always)]
    pub fn is_attacked(&self, target: Square, by: Colour, mode: Mode) -> bool {
        for from in (self.position.potential_attackers(target, by) & self.stayed).squares() {
            if self.has_open_route((self.position.occupant(from), from), target, mode) {
                return true;
            }
        }
        false
    }

    /// Whether a piece that has a route to `target` has an open one.
    #[inline(always)]
    pub fn has_open_route(&self, placed: PlacedPiece, target: Square, mode: Mode) -> bool {
        let tables = self.position.tables();
        tables.has_open_route(placed, target, self.occupied, self.immune_hoppers, mode)
    }
}
