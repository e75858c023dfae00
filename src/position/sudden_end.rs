//! The endings that need no history, and that leave a position without moves.

use super::Position;
use crate::board::{Bitboard, Colour};
use crate::variant::Baring;

/// An ending that the position alone decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuddenEnd {
    /// This side has only its king.
    Bared(Colour),
    /// Both sides have only their kings.
    BothBared,
    /// This side has reached its goal.
    Goal(Colour),
    /// This side has given its last check.
    Checks(Colour),
}

impl<B: Bitboard> Position<B> {
    /// The ending that the position alone decides, if there is one.
    #[inline(always)]
    pub fn sudden_end(&self) -> Option<SuddenEnd> {
        let (endings, mover) = (&self.variant().endings, !self.side);
        if let Some(baring) = endings.baring
            && (self.is_bare(Colour::White) || self.is_bare(Colour::Black))
            && let Some(end) = self.end_by_baring(baring)
        {
            return Some(end);
        }
        if let Some(goals) = &endings.goal {
            let arrived = self.army(mover) & B::from_region(goals[mover].region);
            if arrived
                .squares()
                .any(|square| goals[mover].kinds.contains(self.occupant(square).kind()))
            {
                return Some(SuddenEnd::Goal(mover));
            }
        }
        if endings.counts_checks {
            return [mover, self.side]
                .into_iter()
                .find(|&colour| self.checks_left(colour) == 0)
                .map(SuddenEnd::Checks);
        }
        None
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
