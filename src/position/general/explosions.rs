//! Explosions (`blastOnCapture`), as in Atomic. A capture removes the capturing piece too, and
//! every piece but a pawn on the eight squares around it.

use crate::board::{Bitboard, Colour};
use crate::position::{Changes, PlacedPiece, Position};
use crate::variant::Explosions;

/// The pieces that one explosion removed, besides the one that was captured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blast([Option<PlacedPiece>; 9]);

impl Blast {
    /// Each piece, on its square.
    #[inline(always)]
    pub fn pieces(self) -> impl Iterator<Item = PlacedPiece> {
        self.0.into_iter().map_while(|placed| placed)
    }
}

impl<B: Bitboard> Position<B> {
    /// The squares of the pieces that explode once the move with these `changes` is made.
    #[inline(always)]
    pub fn blast_squares(&self, changes: &Changes) -> B {
        let (Some(rule), Some((_, victim))) =
            (&self.variant().special.explosions, changes.captured())
        else {
            return B::EMPTY;
        };
        let (capturer, centre) = changes.arrival;
        let movers = B::of(changes.departure.1) | B::of(victim);
        let around = self.tables.neighbourhoods.adjacent(centre) & self.blastable(rule) & !movers;
        if rule.immune.contains(capturer.kind()) { around } else { around | B::of(centre) }
    }

    /// The pieces that an explosion on an adjacent square removes.
    #[inline(always)]
    pub fn blastable(&self, rule: &Explosions) -> B {
        self.occupied() & !self.by_kinds(rule.pawns) & !self.by_kinds(rule.immune)
    }

    /// The enemies whose capture would remove one of `pieces`, besides the capturing piece.
    #[inline(always)]
    pub(super) fn captures_that_remove(&self, rule: &Explosions, pieces: B) -> B {
        let beside = self.tables.neighbourhoods.adjacent_to_any(pieces & self.blastable(rule));
        (pieces | beside) & self.by_colour(!self.side)
    }

    /// Removes the pieces on `squares`.
    #[inline(always)]
    pub(in crate::position) fn explode(&mut self, squares: B) -> Blast {
        let mut blast = Blast::default();
        for (entry, square) in blast.0.iter_mut().zip(squares.squares()) {
            let piece = self.occupant(square);
            self.placement.remove((piece, square));
            self.state.key ^= self.tables.zobrist.piece[piece][square];
            if self.has_holdings() {
                self.take_into_hand((piece, square));
            }
            *entry = Some((piece, square));
        }
        blast
    }

    /// The squares on which `attacker` cannot capture, since a royal piece of its own would
    /// explode.
    #[inline(always)]
    pub(super) fn squares_shielded_by_blast(&self, attacker: Colour) -> B {
        match self.variant().special.explosions {
            Some(_) => self.tables.neighbourhoods.adjacent_to_any(self.pseudo_royals(attacker)),
            None => B::EMPTY,
        }
    }
}
