//! Castling that wins (`castlingWins`), and castling that must be on opposite wings
//! (`oppositeCastling`).

use crate::board::{Bitboard, Colour, Square};
use crate::position::{Move, Position, VariantEnd};
use crate::variant::Wing;

impl<B: Bitboard> Position<B> {
    /// Whether the castling that has just been made wins.
    pub(super) fn is_winning_castling(&self, mv: Move) -> bool {
        self.variant().special.castling_wins[!self.side][Wing::of(mv.to(), mv.from()) as usize]
    }

    /// Ends the right of the side to move on the wing of the castling that has just been made.
    pub(super) fn end_opposite_castling(&mut self, mv: Move) {
        if self.variant().special.opposite_castling {
            let wing = Wing::of(mv.to(), mv.from());
            let partners = self.castling_partners(self.side).squares();
            let lost = partners.filter(|&partner| self.wing_of(partner) == wing);
            self.remove_castling_rights(B::from_squares(lost));
        }
    }

    #[cold]
    pub(in crate::position) fn end_by_castling(&self) -> Option<VariantEnd> {
        let wins = self.variant().special.castling_wins;
        if self.extra().has_castled_to_win {
            return Some(VariantEnd::Castled(!self.side));
        }
        let has_lost = |&colour: &Colour| {
            let mut partners = self.castling_partners(colour).squares();
            wins[colour] != [false; 2]
                && !partners.any(|partner| wins[colour][self.wing_of(partner) as usize])
        };
        [!self.side, self.side].into_iter().find(has_lost).map(VariantEnd::CannotCastle)
    }

    fn wing_of(&self, partner: Square) -> Wing {
        Wing::of(partner, self.castling_king(self.occupant(partner).colour()))
    }
}
