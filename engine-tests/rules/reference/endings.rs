//! The endings after which no move is legal.

use std::cmp::Ordering;

use menagerie::internals::{Baring, Bitboard, Colour, Kind, Mode, Move, Square};

use super::ReferencePosition;

impl ReferencePosition<'_> {
    /// Whether the game has ended by a rule that leaves no legal move, other than mate.
    pub fn is_variant_end(&self) -> bool {
        self.variant.endings.counts_checks && self.checks_left.contains(&0)
            || self.ends_by_baring()
            || self.ends_by_extinction()
            || self.ends_by_goal()
            || self.ends_by_castling()
            || self.passes >= if self.is_bikjang() { 1 } else { 2 }
    }

    fn ends_by_castling(&self) -> bool {
        let cannot_win = |colour: Colour| {
            let wins = self.variant.special.castling_wins[colour];
            let mut rights = self.castling_rights.iter().filter(|right| right.colour == colour);
            wins.contains(&true) && !rights.any(|right| wins[right.wing()])
        };
        self.has_castled_to_win || Colour::BOTH.into_iter().any(cannot_win)
    }

    fn ends_by_baring(&self) -> bool {
        let [ours, theirs] = [self.us, !self.us].map(|colour| self.count(colour, None));
        match self.variant.endings.baring {
            None => false,
            Some(Baring::AtOnce) => ours == 1 || theirs == 1,
            Some(Baring::AfterReply) => ours == 1 && theirs > 2 || theirs == 1 && ours > 1,
        }
    }

    fn ends_by_extinction(&self) -> bool {
        let Some(rule) = self.variant.endings.extinction else { return false };
        rule.kinds.map(Some).chain(rule.of_all_pieces.then_some(None)).any(|kind| {
            let [ours, theirs] = [self.us, !self.us]
                .map(|colour| self.count(colour, kind) + self.held(colour, kind));
            // Only the side to move can still take a piece in reply.
            let spare = u32::from(rule.allows_reply);
            ours <= rule.count && theirs >= rule.opponent_count + spare
                || theirs <= rule.count && ours >= rule.opponent_count
        })
    }

    fn ends_by_goal(&self) -> bool {
        let Some(goals) = self.variant.endings.goal else { return false };
        let goal = goals[self.us];
        let is_delayed = goal.allows_reply || goal.must_be_safe;
        let has_reply = || match (goal.allows_reply, goal.kinds.eq([Kind::KING])) {
            (false, _) => false,
            // In a race of kings only Black has a reply, and only if it draws by arriving too.
            (true, true) => {
                let arrives = |mv: &Move| {
                    let is_king = Some(mv.from()) == self.king(self.us);
                    is_king && mv.is_plain() && goal.region.contains(mv.to())
                };
                self.us == Colour::Black && self.moves_if_not_over().iter().any(arrives)
            }
            // A piece that cannot be taken wins at once.
            (true, false) => !goal.must_be_safe,
        };
        is_delayed && self.has_reached_goal(self.us)
            || self.has_reached_goal(!self.us) && !has_reply()
    }

    fn has_reached_goal(&self, colour: Colour) -> bool {
        let goal = self.variant.endings.goal.unwrap()[colour];
        let counts =
            |&at: &Square| goal.region.contains(at) && goal.kinds.contains(self.kind_on(at));
        let arrived = Vec::from_iter(self.squares_of(colour).filter(counts));
        let has_survived_reply = goal.allows_reply && colour == self.us;
        let is_in_danger = goal.must_be_safe
            && !has_survived_reply
            && arrived.iter().any(|&at| self.is_attacked(at, !colour, Mode::CAPTURE));
        match (arrived.len() as u32).cmp(&goal.count) {
            _ if arrived.is_empty() => false,
            Ordering::Less => {
                goal.is_met_when_full && goal.region.squares().all(|at| self.board[at].is_some())
            }
            Ordering::Equal => !is_in_danger,
            // One capture would still leave enough.
            Ordering::Greater => true,
        }
    }
}
