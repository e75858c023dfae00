//! The backward passes, one for each value.

use std::sync::Arc;

use super::Solver;
use super::unmoves::{self, Unmoves};
use super::work_array::{WorkArray, WorkEntry, chunk_of};
use crate::board::Bitboard;
use crate::movegen::MoveList;
use crate::position::Position;
use crate::tablebase::endgame::Endgame;
use crate::tablebase::error::TbError;
use crate::tablebase::lookahead;
use crate::tablebase::value::{TbEntry, TbValue};

/// What a distance is counted to.
#[derive(Clone, Copy)]
pub enum Metric<'a> {
    Dtm,
    /// The guesses give the values of the zeroing moves within the table.
    Dtz {
        guesses: &'a [TbEntry],
    },
}

/// The backward passes by one metric.
struct BackwardPasses<'a, B: Bitboard> {
    solver: &'a Solver<'a, B>,
    metric: Metric<'a>,
    work: &'a WorkArray,
}

impl<B: Bitboard> Solver<'_, B> {
    /// Decides every entry of `work`, which the forward pass has filled.
    pub(super) fn backward(&self, metric: Metric, work: &WorkArray) -> Result<(), TbError> {
        let passes = BackwardPasses { solver: self, metric, work };
        self.control.for_each(work.chunks(), &|chunk| {
            passes.look_again(work.select(chunk, WorkEntry::is_irregular), 0).map(|()| 0)
        })?;
        let unmoves = |is_wanted| Unmoves::of_men(self.move_tables, self.index, is_wanted);
        let (unmoves, max_plies) = match metric {
            Metric::Dtm => (unmoves(|_| true), u32::MAX),
            Metric::Dtz { guesses } => {
                if unmoves::has_zeroing_moves(self.move_tables, self.index) {
                    passes.unmake_zeroing_moves(&unmoves(|is_zeroing| is_zeroing), guesses)?;
                }
                (unmoves(|is_zeroing| !is_zeroing), self.smaller.rules().move_limit())
            }
        };
        for plies in (0..max_plies).take_while(|&plies| plies <= work.longest()) {
            for value in [TbValue::loss_in(plies), TbValue::win_in(plies)] {
                self.control.for_each(work.chunks(), &|chunk| {
                    let decided = work.decided_as(value, chunk);
                    passes.unmake_moves(&unmoves, &decided, value).map(|()| decided.len() as u64)
                })?;
            }
        }
        Ok(())
    }
}

impl<B: Bitboard> BackwardPasses<'_, B> {
    /// By DTZ, a zeroing move is one ply from its goal however long the rest takes.
    fn unmake_zeroing_moves(
        &self,
        unmoves: &[Unmoves<B>],
        guesses: &[TbEntry],
    ) -> Result<(), TbError> {
        self.solver.control.for_each(self.work.chunks(), &|chunk| {
            for value in [TbValue::loss_in(0), TbValue::win_in(0)] {
                let has_value = |&entry: &usize| guesses[entry].dtz.at_once() == value;
                let decided = Vec::from_iter(chunk_of(chunk, guesses.len()).filter(has_value));
                unmoves::unmake(self.solver.index, unmoves, self.work, (&decided, value));
            }
            Ok(0)
        })
    }

    /// Gives the parents of the `decided` entries the moves that lead to their `value`.
    fn unmake_moves(
        &self,
        unmoves: &[Unmoves<B>],
        decided: &[usize],
        value: TbValue,
    ) -> Result<(), TbError> {
        let Solver { index, move_tables, .. } = self.solver;
        if decided.is_empty() {
            return Ok(());
        }
        let mut irregular = unmoves::unmake(index, unmoves, self.work, (decided, value));
        if move_tables.variant.special.allows_passes() {
            // A pass changes only the side to move, and its value comes from the replies to it.
            let before_pass = |&entry: &usize| {
                let (side, arrangement) = index.split(entry);
                index.entry(!side, arrangement)
            };
            irregular.extend(Vec::from_iter(irregular.iter().map(before_pass)));
        }
        self.look_again(irregular, value.plies().unwrap_or_default())
    }

    /// Values irregular entries by all their moves, now that all distances up to `plies` are final.
    fn look_again(&self, mut entries: Vec<usize>, plies: u32) -> Result<(), TbError> {
        if entries.is_empty() {
            return Ok(());
        }
        let mut position = Position::empty(Arc::clone(self.solver.move_tables));
        let mut moves = MoveList::new();
        entries.sort_unstable();
        entries.dedup();
        for entry in entries {
            let old = self.work.get(entry);
            if !old.is_irregular() || old.value().plies().is_some_and(|known| known <= plies + 1) {
                continue;
            }
            let (side, arrangement) = self.solver.index.split(entry);
            self.solver.arrange(arrangement, &mut position);
            position.set_side_to_move(side);
            position.list_moves(&mut moves);
            let best = lookahead::best_of_moves(&mut position, &moves, &|it| self.find(it));
            let TbEntry { dtm, dtz } = best.ok_or(TbError::Unreadable)?;
            let value = if matches!(self.metric, Metric::Dtm) { dtm } else { dtz };
            self.work.set(entry, WorkEntry::irregular(value));
        }
        Ok(())
    }

    /// What is known so far of a position that a move has led to.
    fn find(&self, position: &Position<B>) -> Option<TbEntry> {
        if Endgame::key_of(position) != self.solver.key {
            return self.solver.smaller.find(position);
        }
        let entry = self.solver.index.entry_of(position, None)?;
        Some(match self.metric {
            Metric::Dtz { guesses } if position.halfmove_clock() == 0 => guesses[entry],
            _ => TbEntry::both(self.work.get(entry).value()),
        })
    }
}
