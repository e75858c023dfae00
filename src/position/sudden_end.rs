//! The endings that need no history, and that leave a position without moves.

use super::Position;
use crate::board::{Bitboard, Colour, Kind, PerColour};
use crate::variant::{Baring, Extinction, Goal, Mode};

/// An ending that the position alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuddenEnd {
    /// This side has only its king.
    Bared(Colour),
    /// Both sides have only their kings.
    BothBared,
    /// This side has too few pieces of this kind or, with none named, too few in all.
    Extinct(Colour, Option<Kind>),
    /// This side has reached its goal.
    Goal(Colour),
    /// Both sides have.
    BothGoals,
    /// This side has given its last check.
    Checks(Colour),
}

impl<B: Bitboard> Position<B> {
    /// The ending that the position alone decides, if there is one.
    #[inline(always)]
    pub fn sudden_end(&self) -> Option<SuddenEnd> {
        if !self.tables.has_sudden_ends {
            return None;
        }
        let (endings, mover) = (&self.variant().endings, !self.side);
        if let Some(baring) = endings.baring
            && (self.is_bare(Colour::White) || self.is_bare(Colour::Black))
            && let Some(end) = self.end_by_baring(baring)
        {
            return Some(end);
        }
        if (endings.extinction.is_some() || endings.goal.is_some())
            && let Some(end) = self.rare_end()
        {
            return Some(end);
        }
        if endings.counts_checks {
            return [mover, self.side]
                .into_iter()
                .find(|&colour| self.checks_left(colour) == 0)
                .map(SuddenEnd::Checks);
        }
        None
    }

    #[inline(never)]
    fn rare_end(&self) -> Option<SuddenEnd> {
        let endings = &self.variant().endings;
        let extinction = endings.extinction.as_ref().and_then(|rule| self.end_by_extinction(rule));
        extinction.or_else(|| self.end_by_goal(endings.goal.as_ref()?))
    }

    /// Each group of pieces that the rule counts, with how many each side has of it.
    pub fn endangered(
        &self,
        rule: &Extinction,
    ) -> impl Iterator<Item = (Option<Kind>, PerColour<u32>)> {
        let groups = rule.kinds.map(Some).chain(rule.of_all_pieces.then_some(None));
        groups.map(|kind| {
            let pieces = kind.map_or(B::FULL, |kind| self.of_kind(kind));
            (kind, Colour::BOTH.map(|colour| (pieces & self.army(colour)).count()))
        })
    }

    fn end_by_extinction(&self, rule: &Extinction) -> Option<SuddenEnd> {
        [!self.side, self.side].into_iter().find_map(|colour| {
            let enough = rule.opponent_count + u32::from(rule.allows_reply && colour == self.side);
            let mut groups = self.endangered(rule);
            let (kind, _) = groups
                .find(|(_, counts)| counts[colour] <= rule.count && counts[!colour] >= enough)?;
            Some(SuddenEnd::Extinct(colour, kind))
        })
    }

    fn end_by_goal(&self, goals: &PerColour<Goal>) -> Option<SuddenEnd> {
        let (us, them) = (self.side, !self.side);
        let Goal { must_be_safe, allows_reply, .. } = goals[us];
        let is_royal = |colour: Colour| goals[colour].kinds.eq([Kind::KING]);
        // A race of kings is drawn if Black arrives on the move after White.
        let is_race = allows_reply && is_royal(Colour::Black);
        if (allows_reply || must_be_safe) && self.has_reached(us, &goals[us]) {
            let may_tie = is_race && us == Colour::White || !allows_reply;
            let is_tie = may_tie && self.has_reached(them, &goals[them]);
            return Some(if is_tie { SuddenEnd::BothGoals } else { SuddenEnd::Goal(us) });
        }
        let has_reply = allows_reply && !must_be_safe && !is_royal(us)
            || is_race && us == Colour::Black && self.king_can_reach(&goals[us]);
        (!has_reply && self.has_reached(them, &goals[them])).then_some(SuddenEnd::Goal(them))
    }

    fn has_reached(&self, colour: Colour, goal: &Goal) -> bool {
        let region = B::from_region(goal.region);
        let runners = goal.kinds.fold(B::EMPTY, |all, kind| all | self.of_kind(kind));
        let arrived = region & runners & self.army(colour);
        let is_full = goal.is_met_when_full && (region & !self.occupied()).is_empty();
        let is_attacked =
            |square| self.attackers(square, !colour, self.occupied(), Mode::CAPTURE).any();
        // One that has survived the reply, or that has a spare beside it, need not be safe.
        let needs_safety = goal.must_be_safe
            && !(goal.allows_reply && colour == self.side)
            && arrived.count() == goal.count;
        arrived.any()
            && (arrived.count() >= goal.count || is_full)
            && !(needs_safety && arrived.squares().any(is_attacked))
    }

    fn king_can_reach(&self, goal: &Goal) -> bool {
        let (king, occupied) = (self.king(self.side), self.occupied());
        let targets = self.tables.targets(self.occupant(king), king, occupied);
        let steps = targets.quiet & !occupied | targets.capture & self.army(!self.side);
        let is_safe =
            |to| self.attackers(to, !self.side, occupied ^ B::of(king), Mode::CHECK).is_empty();
        (steps & B::from_region(goal.region)).squares().any(is_safe)
    }

    /// Whether `colour` has only its king.
    #[inline(always)]
    pub fn is_bare(&self, colour: Colour) -> bool {
        self.army(colour).without_first().is_empty()
    }

    #[cold]
    fn end_by_baring(&self, baring: Baring) -> Option<SuddenEnd> {
        let may_reply = baring == Baring::AfterReply;
        match (self.is_bare(self.side), self.army(!self.side).count()) {
            // Where a reply is allowed, two bare kings are merely dead material.
            (true, 1 | 2) if may_reply => None,
            (true, 1) => Some(SuddenEnd::BothBared),
            (true, _) => Some(SuddenEnd::Bared(self.side)),
            (false, _) => Some(SuddenEnd::Bared(!self.side)),
        }
    }
}
