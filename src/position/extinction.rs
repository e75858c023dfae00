//! Extinction (`extinctionValue`): the ending in which a side has too few of some group of pieces.

use super::Position;
use crate::board::{Bitboard, Colour, Kind, PerColour, Piece};
use crate::variant::{Extinction, Wdl};

impl<B: Bitboard> Position<B> {
    /// Each group that the rule counts (a kind, or all pieces), with its squares of both sides.
    #[inline(always)]
    fn extinction_groups(&self, rule: &Extinction) -> impl Iterator<Item = (Option<Kind>, B)> {
        let kinds = rule.kinds.map(|kind| (Some(kind), self.by_kind(kind)));
        kinds.chain(rule.of_all_pieces.then(|| (None, self.occupied())))
    }

    /// How many pieces of one such group `colour` has, those in hand included.
    #[inline(always)]
    fn group_size(&self, colour: Colour, kind: Option<Kind>, group: B) -> u32 {
        (group & self.by_colour(colour)).count()
            + kind.map_or(self.hand_size(colour), |kind| self.in_hand(Piece::new(colour, kind)))
    }

    /// Each of those groups, with how many pieces of it each side has.
    #[inline(always)]
    pub fn extinction_counts(
        &self,
        rule: &Extinction,
    ) -> impl Iterator<Item = (Option<Kind>, PerColour<u32>)> {
        self.extinction_groups(rule).map(
            #[inline(always)]
            |(kind, group)| {
                let count = |colour| self.group_size(colour, kind, group);
                (kind, [count(Colour::White), count(Colour::Black)])
            },
        )
    }

    /// The pieces of which `colour` cannot lose one without losing the game.
    #[inline(always)]
    pub fn vital_pieces(&self, colour: Colour) -> B {
        let mut vital = self.pseudo_royals(colour);
        let rule = self.variant().endings.extinction.filter(|rule| rule.result == Wdl::Loss);
        let Some(rule) = rule else { return vital };
        for (kind, group) in self.extinction_groups(&rule) {
            let is_few = self.group_size(colour, kind, group) <= rule.count + 1;
            vital |= if is_few { group & self.by_colour(colour) } else { B::EMPTY };
        }
        vital
    }

    /// A quick test that is true whenever a side is extinct.
    #[inline(always)]
    pub(super) fn is_near_extinction(&self, rule: &Extinction) -> bool {
        let mut is_near = false;
        for (_, [white, black]) in self.extinction_counts(rule) {
            is_near |= white.min(black) <= rule.count;
        }
        is_near
    }

    /// The side that is extinct, if there is one, with the kind of which it has too few.
    pub(super) fn extinct_side(&self, rule: &Extinction) -> Option<(Colour, Option<Kind>)> {
        [!self.side, self.side].into_iter().find_map(|colour| {
            let enough = rule.opponent_count + u32::from(rule.allows_reply && colour == self.side);
            let mut groups = self.extinction_counts(rule);
            let (kind, _) = groups
                .find(|(_, counts)| counts[colour] <= rule.count && counts[!colour] >= enough)?;
            Some((colour, kind))
        })
    }
}
