//! What a table says of one position.

use std::cmp::Ordering;

use crate::board::Colour;
use crate::game::Outcome;
use crate::variant::Wdl;

/// A result for the side to move and, unless it is a draw, a distance in plies. The better value is
/// the greater: a shorter win, or a longer loss.
///
/// Files hold the number itself. A short distance leaves its high byte 0, which compresses well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TbValue(pub(super) u16);

impl TbValue {
    /// Neither side can force a win.
    pub const DRAW: TbValue = TbValue(0);
    /// The mark of an entry that is no legal position.
    pub(super) const ILLEGAL: TbValue = TbValue(1);

    /// A loss in so many plies.
    #[inline(always)]
    pub const fn loss_in(plies: u32) -> TbValue {
        TbValue(2 * plies as u16 + 2)
    }

    /// A win in so many plies.
    #[inline(always)]
    pub const fn win_in(plies: u32) -> TbValue {
        TbValue(2 * plies as u16 + 3)
    }

    /// The value of a finished game for `side`.
    pub(super) fn of_outcome(outcome: &Outcome, side: Colour) -> TbValue {
        match outcome.winner {
            None => TbValue::DRAW,
            Some(winner) if winner == side => TbValue::win_in(0),
            Some(_) => TbValue::loss_in(0),
        }
    }

    /// The result for the side to move.
    #[inline(always)]
    pub fn wdl(self) -> Wdl {
        match self.0 {
            ..2 => Wdl::Draw,
            code if code % 2 == 0 => Wdl::Loss,
            _ => Wdl::Win,
        }
    }

    /// The distance, unless it is a draw.
    #[inline(always)]
    pub fn plies(self) -> Option<u32> {
        (u32::from(self.0) / 2).checked_sub(1)
    }

    /// The distance in moves of the side to move, or 0 for a draw.
    pub fn moves(self) -> u32 {
        self.plies().unwrap_or(0).div_ceil(2)
    }

    /// The value of the move that led here, for the side that made it.
    #[inline(always)]
    pub(super) fn before_move(self) -> TbValue {
        if self.plies().is_some() { TbValue(self.0.saturating_add(2) ^ 1) } else { TbValue::DRAW }
    }

    /// The same result, at a distance of 0.
    #[inline(always)]
    pub(super) fn at_once(self) -> TbValue {
        if self.plies().is_some() { TbValue(2 | self.0 & 1) } else { self }
    }

    /// The same, or a draw if it takes more than `max_plies`.
    #[inline(always)]
    pub(super) fn within(self, max_plies: u32) -> TbValue {
        if self.plies().is_some_and(|plies| plies > max_plies) { TbValue::DRAW } else { self }
    }

    #[inline(always)]
    fn rank(self) -> i32 {
        let urgency = (1 << 16) - i32::from(self.0);
        match self.wdl() {
            Wdl::Win => urgency,
            Wdl::Draw => -i32::from(self.0),
            Wdl::Loss => -urgency,
        }
    }
}

impl Ord for TbValue {
    #[inline(always)]
    fn cmp(&self, other: &TbValue) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for TbValue {
    #[inline(always)]
    fn partial_cmp(&self, other: &TbValue) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A position's value by each metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// With the alignment of the solver's array, it can take over that array's memory.
#[repr(align(4))]
pub struct TbEntry {
    /// Distance to mate (DTM), or to any other end of the game, with no n-move rule.
    pub dtm: TbValue,
    /// Distance to zeroing (DTZ): to the next zeroing move or the end of the game. It is a draw if
    /// the n-move rule would stop the win, now or after that move.
    pub dtz: TbValue,
}

impl TbEntry {
    /// What every move is at least as good as.
    pub const WORST: TbEntry = TbEntry::both(TbValue::loss_in(0));

    /// The same value by both metrics.
    #[inline(always)]
    pub const fn both(value: TbValue) -> TbEntry {
        TbEntry { dtm: value, dtz: value }
    }

    /// The values of the move that led here, for the side that made it.
    #[inline(always)]
    pub fn before_move(self, is_zeroing: bool) -> TbEntry {
        let dtz = if is_zeroing { self.dtz.at_once() } else { self.dtz };
        TbEntry { dtm: self.dtm.before_move(), dtz: dtz.before_move() }
    }

    /// The better value by each metric.
    #[inline(always)]
    pub fn best(self, other: TbEntry) -> TbEntry {
        TbEntry { dtm: self.dtm.max(other.dtm), dtz: self.dtz.max(other.dtz) }
    }
}
