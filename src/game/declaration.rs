//! Shogi's entering king (`declarationPieces`): the side to move may declare a win on points, in
//! place of a move.

use super::{Game, Outcome, Reason};
use crate::board::{Bitboard, Kind, Piece};
use crate::position::Origin;

/// The pieces that must have entered the promotion region with the king.
const MIN_ENTERED: u32 = 10;
const MAJOR_POINTS: u32 = 5;

/// How many points a declaration needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeclarationRule {
    /// The 27-point rule: 28 for the first player, and 27 for the second.
    #[default]
    Points27,
    /// The 24-point rule: 31, which leaves the opponent fewer than 24.
    Points24,
}

impl DeclarationRule {
    /// Each rule, under the name that USI engines give it.
    pub const NAMED: [(&str, DeclarationRule); 2] =
        [("CSARule27", DeclarationRule::Points27), ("CSARule24", DeclarationRule::Points24)];

    /// The rule with this name, in any letter case.
    pub fn named(name: &str) -> Option<DeclarationRule> {
        let mut rules = DeclarationRule::NAMED.into_iter();
        rules.find(|rule| rule.0.eq_ignore_ascii_case(name)).map(|rule| rule.1)
    }
}

impl<B: Bitboard> Game<B> {
    /// The win that the side to move can declare, if it can.
    #[inline(always)]
    pub fn declaration(&self, rule: DeclarationRule) -> Option<Outcome> {
        let (position, us) = (&self.position, self.position.side_to_move());
        let entered = position.by_colour(us) & position.tables().sides[us].promotion_region;
        let needed = match rule {
            DeclarationRule::Points27 => [28, 27][us],
            DeclarationRule::Points24 => 31,
        };
        let has_won = entered.count() > MIN_ENTERED
            && (entered & position.by_kind(Kind::KING)).any()
            && !self.in_check()
            && self.points(entered).is_some_and(|points| points >= needed);
        has_won.then(|| Outcome::loss(!us, Reason::Declaration))
    }

    /// The points of the side to move for its pieces on `entered` and in hand.
    #[cold]
    fn points(&self, entered: B) -> Option<u32> {
        let (position, us) = (&self.position, self.position.side_to_move());
        let major = position.variant().special.declaration?.major;
        let points = |kind| match kind {
            Kind::KING => 0,
            _ if major.contains(kind) => MAJOR_POINTS,
            _ => 1,
        };
        let on_board = position.placed_on(entered).map(|(piece, square)| {
            points(position.origin(square).and_then(Origin::other_face).unwrap_or(piece.kind()))
        });
        let in_hand = |kind| points(kind) * position.in_hand(Piece::new(us, kind));
        Some(on_board.chain(position.kinds_in_hand(us).map(in_hand)).sum())
    }
}
