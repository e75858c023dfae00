//! Retrograde analysis.
//!
//! A forward pass puts each position to the move generator. The moves that leave the table get
//! their values from the smaller ones, and the others are counted. Then, for each metric, backward
//! passes take the decided positions in order of distance, and unmake moves from them. The parent
//! of a loss is a win, and a position is a loss once all the moves that were counted have led to
//! wins.

mod backward;
mod control;
mod forward;
mod unmoves;
mod work_array;

use std::sync::Arc;

pub use control::SolveControl;

use super::endgame::Endgame;
use super::error::TbError;
use super::index::{MenSquares, TbIndex};
use super::probe::Tablebases;
use super::value::TbEntry;
use crate::board::Bitboard;
use crate::position::Position;
use crate::tables::Tables;
use backward::Metric;
use work_array::{WorkArray, WorkEntry};

/// The memory that [`solve`] needs for each entry.
pub const BYTES_PER_ENTRY: usize = 2 * size_of::<WorkEntry>();

/// The analysis of one endgame.
struct Solver<'a, B: Bitboard> {
    move_tables: &'a Arc<Tables<B>>,
    smaller: &'a Tablebases,
    /// The [key](Endgame::key) of its material.
    key: u64,
    index: &'a TbIndex,
    control: &'a SolveControl<'a>,
}

/// The entries of an endgame's table. `smaller` must have every table that it leads to.
pub fn solve<B: Bitboard>(
    move_tables: &Arc<Tables<B>>,
    smaller: &Tablebases,
    (endgame, index): (Endgame, &TbIndex),
    control: &SolveControl,
) -> Result<Vec<TbEntry>, TbError> {
    let solver = Solver { move_tables, smaller, key: endgame.key(), index, control };
    let (size, limit) = (2 * index.arrangements(), smaller.rules().move_limit());
    let (dtm, dtz) = (WorkArray::new(size)?, WorkArray::new(size)?);
    let has_decisive_exit = solver.forward(Some(&dtm), &dtz)?;
    solver.backward(Metric::Dtm, &dtm)?;
    let mut entries = Vec::from_iter(dtm.into_values().map(TbEntry::both));

    // The metrics differ only through a zeroing move that is not a draw.
    let zeroes_within = unmoves::has_zeroing_moves(move_tables, index);
    if limit == u32::MAX || !has_decisive_exit && !zeroes_within {
        entries.iter_mut().for_each(|entry| entry.dtz = entry.dtm.within(limit));
        return Ok(entries);
    }
    // A zeroing move within the table needs its child's result under the n-move rule, for which the
    // result without it is a first guess. No such move can be undone, so each round corrects the
    // positions that are one more zeroing move from the end. Most tables need one round.
    loop {
        solver.backward(Metric::Dtz { guesses: &entries }, &dtz)?;
        let mut was_wrong = false;
        for (number, entry) in entries.iter_mut().enumerate() {
            let value = dtz.get(number).value().within(limit);
            was_wrong |= value.at_once() != entry.dtz.at_once();
            entry.dtz = value;
        }
        if !(was_wrong && zeroes_within) {
            return Ok(entries);
        }
        solver.forward(None, &dtz)?;
    }
}

impl<B: Bitboard> Solver<'_, B> {
    /// Sets up an arrangement, unless two of its men share a square.
    #[inline(always)]
    fn arrange(&self, arrangement: usize, position: &mut Position<B>) -> bool {
        let (men, mut squares) = (&self.index.men, MenSquares::default());
        self.index.place_men(arrangement, &mut squares);
        let occupied = B::from_squares(squares[..men.len()].iter().copied());
        let is_possible = occupied.count() as usize == men.len();
        if is_possible {
            position.arrange(men.iter().copied().zip(squares.iter().copied()));
        }
        is_possible
    }
}
