//! Variant ends: the endings that the position alone decides. After one, there are no legal moves.

use super::{CheckInfo, Move, Position};
use crate::board::{Bitboard, Colour, Kind, PerColour};
use crate::variant::{Baring, Goal, Mode};

/// An ending that the position alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariantEnd {
    /// This side has only its king.
    Bared(Colour),
    /// Both sides have only their kings.
    BothBared,
    /// This side has too few pieces of this kind or, with none named, too few in all.
    Extinct(Colour, Option<Kind>),
    /// This side has reached its goal.
    Goal(Colour),
    /// Both sides have reached their goals.
    BothGoals,
    /// This side has given its last check.
    Checks(Colour),
    /// This side has made a castling that wins.
    Castled(Colour),
    /// This side has lost the right to every castling that wins.
    CannotCastle(Colour),
    /// Both sides have passed, one after the other.
    Passes,
    /// A side has passed while the kings face.
    Bikjang,
}

impl<B: Bitboard> Position<B> {
    /// The ending that the position alone decides, if there is one.
    #[inline(always)]
    pub fn variant_end(&self) -> Option<VariantEnd> {
        if !self.win_conditions().has_variant_end {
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
            && (!B::IS_GENERAL || self.is_near_extinction_or_goal())
            && let Some(end) = self.end_by_extinction_or_goal()
        {
            return Some(end);
        }
        if B::IS_GENERAL
            && self.variant().special.castling_can_win()
            && let Some(end) = self.end_by_castling()
        {
            return Some(end);
        }
        if self.follows_pass()
            && let Some(end) = self.end_by_passing()
        {
            return Some(end);
        }
        if endings.counts_checks {
            let has_won = |&colour: &Colour| self.checks_left(colour) == 0;
            return [mover, self.side].into_iter().find(has_won).map(VariantEnd::Checks);
        }
        None
    }

    /// A quick test that is true whenever either ending applies.
    #[inline(always)]
    fn is_near_extinction_or_goal(&self) -> bool {
        let endings = &self.variant().endings;
        let mut is_near = false;
        if let Some(rule) = &endings.extinction {
            is_near = self.is_near_extinction(rule);
        }
        if let Some([white, black]) = &endings.goal {
            is_near |= (self.by_kinds(white.kinds) & B::from_region(white.region)
                | self.by_kinds(black.kinds) & B::from_region(black.region))
            .any();
        }
        is_near
    }

    #[inline(never)]
    fn end_by_extinction_or_goal(&self) -> Option<VariantEnd> {
        let endings = &self.variant().endings;
        let extinct = endings.extinction.as_ref().and_then(|rule| self.extinct_side(rule));
        let extinction = extinct.map(|(colour, kind)| VariantEnd::Extinct(colour, kind));
        extinction.or_else(|| self.end_by_goal(endings.goal.as_ref()?))
    }

    fn end_by_goal(&self, goals: &PerColour<Goal>) -> Option<VariantEnd> {
        let (us, them) = (self.side, !self.side);
        let Goal { must_be_safe, allows_reply, .. } = goals[us];
        let is_royal = |colour: Colour| goals[colour].kinds.eq([Kind::KING]);
        // A race of kings is drawn if Black arrives on the move after White.
        let is_race = allows_reply && is_royal(Colour::Black);
        if (allows_reply || must_be_safe) && self.has_reached(us, &goals[us]) {
            let may_tie = is_race && us == Colour::White || !allows_reply;
            let is_tie = may_tie && self.has_reached(them, &goals[them]);
            return Some(if is_tie { VariantEnd::BothGoals } else { VariantEnd::Goal(us) });
        }
        let has_reply = allows_reply && !must_be_safe && !is_royal(us)
            || is_race && us == Colour::Black && self.king_can_reach(&goals[us]);
        (!has_reply && self.has_reached(them, &goals[them])).then_some(VariantEnd::Goal(them))
    }

    fn has_reached(&self, colour: Colour, goal: &Goal) -> bool {
        let region = B::from_region(goal.region);
        let candidates = self.by_kinds(goal.kinds);
        let arrived = region & candidates & self.by_colour(colour);
        let is_full = goal.is_met_when_full && (region & !self.occupied()).is_empty();
        let is_attacked =
            |square| self.attackers(square, !colour, self.occupied(), Mode::CAPTURE).any();
        // Safety is not needed once the enemy has had its reply, or if a spare piece is there too.
        let needs_safety = goal.must_be_safe
            && !(goal.allows_reply && colour == self.side)
            && arrived.count() == goal.count;
        arrived.any()
            && (arrived.count() >= goal.count || is_full)
            && !(needs_safety && arrived.squares().any(is_attacked))
    }

    fn king_can_reach(&self, goal: &Goal) -> bool {
        let Some(king) = self.king_if_any(self.side) else { return false };
        let mut steps = self.pseudo_legal_targets(king) & B::from_region(goal.region);
        if !B::IS_GENERAL {
            return self.safe_king_targets(self.side, steps).any();
        }
        if CheckInfo::of(self).must_capture() {
            steps &= self.occupied();
        }
        steps.squares().any(|to| self.is_allowed(Move::new(king, to)))
    }

    /// Whether `colour` has only its king.
    #[inline(always)]
    pub fn is_bare(&self, colour: Colour) -> bool {
        self.by_colour(colour).without_lsb().is_empty()
    }

    #[cold]
    fn end_by_baring(&self, baring: Baring) -> Option<VariantEnd> {
        let may_reply = baring == Baring::AfterReply;
        match (self.is_bare(self.side), self.by_colour(!self.side).count()) {
            // Where a reply is allowed, two bare kings are merely dead material.
            (true, 1 | 2) if may_reply => None,
            (true, 1) => Some(VariantEnd::BothBared),
            (true, _) => Some(VariantEnd::Bared(self.side)),
            (false, _) => Some(VariantEnd::Bared(!self.side)),
        }
    }
}
