//! Retrograde analysis.
//!
//! A forward pass puts each position to the move generator. The moves that leave the table get their
//! values from the smaller ones, and the others are counted. Then the backward passes take the
//! decided positions in order of distance, and unmake moves from them. The parent of a loss is a
//! win, and a position is a loss once all the moves that were counted have led to wins.

mod backward;
mod control;
mod forward;
mod unmoves;
mod work_array;

use std::sync::Arc;

pub use control::SolveControl;

use super::endgame::Endgame;
use super::error::TbError;
use super::index::TbIndex;
use super::lookahead;
use super::probe::Tablebases;
use super::value::{TbEntry, TbValue};
use crate::board::{Bitboard, KindSet, Piece};
use crate::position::{Move, Position};
use crate::tables::Tables;
use work_array::{WorkArray, WorkEntry, allocate};

/// The memory that [`solve`] needs for each entry.
pub const BYTES_PER_ENTRY: usize = size_of::<WorkEntry>() + size_of::<TbEntry>();

/// What a distance is counted to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Metric {
    Dtm,
    Dtz,
}

/// The analysis of one endgame by one metric.
struct Solver<'a, B: Bitboard> {
    tables: &'a Arc<Tables<B>>,
    smaller: &'a Tablebases,
    endgame: Endgame,
    index: &'a TbIndex,
    /// The kinds whose quiet moves may be zeroing moves, or allow a capture en passant.
    pawn_kinds: KindSet,
    metric: Metric,
    /// For DTZ, the entries so far. They give the values of the zeroing moves within the table.
    earlier: &'a [TbEntry],
    work: &'a WorkArray,
    control: &'a SolveControl<'a>,
}

/// The entries of an endgame's table. `smaller` must have every table that it leads to.
pub fn solve<B: Bitboard>(
    tables: &Arc<Tables<B>>,
    smaller: &Tablebases,
    (endgame, index): (Endgame, &TbIndex),
    control: &SolveControl,
) -> Result<Vec<TbEntry>, TbError> {
    let (size, limit) = (2 * index.arrangements(), smaller.rules().move_limit());
    let (mut entries, mut work) = (allocate(size)?, WorkArray::new(size)?);
    let is_pawn = |man: &&Piece| {
        let double_steps = &tables.pieces[**man].double_step_targets;
        tables.variant.endings.zeroing_kinds[man.colour()].contains(man.kind())
            || double_steps.iter().any(|targets| targets.any())
    };
    let pawn_kinds = index.men.iter().filter(is_pawn).map(|man| man.kind()).collect();
    let run = |metric, earlier: &[TbEntry], work: &WorkArray, max_plies| {
        let solver =
            Solver { tables, smaller, endgame, index, pawn_kinds, metric, earlier, work, control };
        let has_decisive_exit = solver.forward()?;
        solver.backward(max_plies).map(|()| has_decisive_exit)
    };
    let has_decisive_exit = run(Metric::Dtm, &[], &work, u32::MAX)?;
    entries.extend(work.values().map(|dtm| TbEntry { dtm, dtz: dtm.within(limit) }));

    // The metrics differ only through a zeroing move that is not a draw.
    let zeroes_within = unmoves::has_zeroing_moves(tables, index);
    if limit == u32::MAX || !has_decisive_exit && !zeroes_within {
        return Ok(entries);
    }
    // A zeroing move within the table needs its child's result under the n-move rule, which is at
    // first only a guess. No such move can be undone, so each round mends the guesses before one
    // more of them. Most tables need one round.
    entries.iter_mut().for_each(|entry| entry.dtz = entry.dtm);
    loop {
        work.clear();
        run(Metric::Dtz, &entries, &work, limit)?;
        let mut was_wrong = false;
        for (entry, dtz) in entries.iter_mut().zip(work.values()) {
            let dtz = dtz.within(limit);
            was_wrong |= dtz.at_once() != entry.dtz.at_once();
            entry.dtz = dtz;
        }
        if !(was_wrong && zeroes_within) {
            return Ok(entries);
        }
    }
}

impl<B: Bitboard> Solver<'_, B> {
    /// What is known so far of a position that a move has led to.
    fn find(&self, position: &Position<B>) -> Option<TbEntry> {
        if Endgame::of(position) != Some(self.endgame) {
            return self.smaller.find(position);
        }
        let entry = self.index.entry_of(position, None)?;
        Some(match self.metric == Metric::Dtz && position.halfmove_clock() == 0 {
            true => self.earlier[entry],
            false => TbEntry::both(self.work.get(entry).value()),
        })
    }

    /// The value of the best of these moves, by this metric and by what is known so far.
    fn best_of(&self, position: &mut Position<B>, moves: &[Move]) -> Result<TbValue, TbError> {
        let best = lookahead::best_of_moves(position, moves, &|it| self.find(it));
        let TbEntry { dtm, dtz } = best.ok_or(TbError::Unreadable)?;
        Ok(if self.metric == Metric::Dtm { dtm } else { dtz })
    }
}
