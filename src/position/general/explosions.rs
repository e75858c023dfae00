//! Explosions (`blastOnCapture`), as in Atomic. A capture removes the capturing piece too, and
//! every piece but a pawn on the eight squares around it.

use crate::board::{Bitboard, Colour, Square};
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
        let bystanders = self.occupied() & !(B::of(changes.departure.1) | B::of(victim));
        let around = self.tables.neighbourhoods[centre.index()].adjacent & bystanders;
        let at_centre =
            if rule.immune.contains(capturer.kind()) { B::EMPTY } else { B::of(centre) };
        around & !self.by_kinds(rule.pawns) & !self.by_kinds(rule.immune) | at_centre
    }

    /// The enemies whose capture would remove one of `pieces`, besides the capturing piece.
    #[inline(always)]
    pub(super) fn captures_that_remove(&self, rule: &Explosions, pieces: B) -> B {
        let mut centres = pieces;
        for square in (pieces & !self.by_kinds(rule.pawns)).squares() {
            centres |= self.tables.neighbourhoods[square.index()].adjacent;
        }
        centres & self.by_colour(!self.side)
    }

    /// Removes the pieces on `squares`.
    #[inline(always)]
    pub(in crate::position) fn explode(&mut self, squares: B) -> Blast {
        let mut blast = Blast::default();
        for (entry, square) in blast.0.iter_mut().zip(squares.squares()) {
            let piece = self.occupant(square);
            self.placement.remove((piece, square));
            self.state.key ^= self.tables.zobrist.piece[piece][square];
            *entry = Some((piece, square));
        }
        blast
    }

    /// Whether `attacker` cannot capture on `square`, since a royal piece of its own would explode.
    #[inline(always)]
    pub(super) fn is_shielded_by_blast(&self, square: Square, attacker: Colour) -> bool {
        self.variant().special.explosions.is_some()
            && (self.tables.neighbourhoods[square.index()].adjacent & self.pseudo_royals(attacker))
                .any()
    }
}
