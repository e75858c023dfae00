//! The counting rules of Makruk and its kin (`countingRule`), which draw an endgame that is not won
//! within a number of moves. The count starts by itself, as soon as the rule allows.

use super::state::Count;
use crate::board::{Bitboard, Colour};
use crate::position::{Changes, Position};
use crate::variant::{Counting, PiecesHonour};

impl<B: Bitboard> Position<B> {
    /// The count, if one is running.
    #[inline(always)]
    pub fn count(&self) -> Option<Count> {
        self.extra().count
    }

    /// The count after the move with these `changes`, which has just been made.
    #[inline(always)]
    pub(super) fn count_after(&self, rule: &Counting, changes: &Changes) -> Option<Count> {
        let count =
            self.count().map(|count| Count { plies: count.plies.saturating_add(1), ..count });
        if !rule.allows_pawns && self.by_kinds(rule.pawns).any() {
            return count;
        }
        self.restarted_count(rule, changes, count.is_some()).or(count)
    }

    /// The count that starts with this move, if one does.
    fn restarted_count(
        &self,
        rule: &Counting,
        changes: &Changes,
        is_running: bool,
    ) -> Option<Count> {
        let (mover, pieces) = (!self.side, self.occupied().count() as u16);
        let start = |counter, plies| Some(Count { limit: 2 * self.limit(rule, counter)?, plies });
        let takes_pawn =
            changes.captured().is_some_and(|(piece, _)| rule.pawns.contains(piece.kind()));
        // A bare king that takes the last pawn starts to count with that move.
        if takes_pawn
            && rule.starts_from_pieces
            && self.is_bare(mover)
            && let Some(count) = start(mover, (2 * pieces).saturating_sub(1))
        {
            return Some(count);
        }
        let changes_material =
            changes.captured().is_some() || changes.arrival.0 != changes.departure.0;
        let is_bare = self.is_bare(self.side);
        if is_running && !(changes_material && is_bare) {
            return None;
        }
        start(self.side, if is_bare && rule.starts_from_pieces { 2 * pieces } else { 0 })
    }

    /// The moves within which `counter` must be mated, if it may count.
    fn limit(&self, rule: &Counting, counter: Colour) -> Option<u16> {
        let is_bare = self.is_bare(counter);
        if self.is_bare(!counter)
            || self.by_kinds(rule.pawns).any() && (is_bare || !rule.allows_pawns)
            || rule.max_pieces.is_some_and(|most| self.by_colour(counter).count() > most)
        {
            return None;
        }
        let applies = |limit: &PiecesHonour| {
            is_bare
                && (self.by_kinds(limit.kinds) & self.by_colour(!counter)).count() >= limit.count
        };
        let pieces_honour = rule.pieces_honour.into_iter().flatten().find(applies);
        pieces_honour.map(|limit| limit.moves).or(rule.boards_honour)
    }
}
