//! The backward passes, one for each distance.

use std::sync::Arc;

use super::unmoves::Unmoves;
use super::work_array::{WorkArray, WorkEntry};
use super::{Metric, Solver};
use crate::board::{Bitboard, Region};
use crate::cpu::dispatch;
use crate::movegen::MoveList;
use crate::position::Position;
use crate::tablebase::error::TbError;
use crate::tablebase::index::TbIndex;

impl<B: Bitboard> Solver<'_, B> {
    /// Decides every entry whose distance is at most `max_plies`.
    pub(super) fn backward(&self, max_plies: u32) -> Result<(), TbError> {
        let (index, work) = (self.index, self.work);
        let of_man = |man| Unmoves::new(self.tables, index, man, self.metric == Metric::Dtm);
        let unmoves = Vec::from_iter((0..index.men.len()).map(of_man));
        for plies in (0..max_plies).take_while(|&plies| plies <= work.longest()) {
            self.control.for_each(work.chunks(), &|chunk| {
                let decided = work.decided_in(plies, chunk);
                let mut irregular = unmake_moves(index, &unmoves, work, &decided);
                if self.tables.variant.special.allows_passes() {
                    // A pass changes only the side to move, and its value needs the replies.
                    let passed = |&entry: &usize| {
                        let (side, arrangement) = index.split(entry);
                        index.entry(!side, arrangement)
                    };
                    irregular.extend(Vec::from_iter(irregular.iter().map(passed)));
                }
                if !irregular.is_empty() {
                    self.look_again(irregular, plies)?;
                }
                Ok(decided.len() as u64)
            })?;
        }
        Ok(())
    }

    /// Values irregular entries by all their moves, now that a child is decided in `plies`.
    fn look_again(&self, mut entries: Vec<usize>, plies: u32) -> Result<(), TbError> {
        let mut position = Position::empty(Arc::clone(self.tables));
        let mut moves = MoveList::new();
        entries.sort_unstable();
        entries.dedup();
        for entry in entries {
            let old = self.work.get(entry);
            if old.is_irregular() && old.value().plies().is_none_or(|known| known > plies + 1) {
                let (side, arrangement) = self.index.split(entry);
                self.arrange(arrangement, &mut position);
                position.set_side_to_move(side);
                position.list_moves(&mut moves);
                self.work.set(entry, WorkEntry::irregular(self.best_of(&mut position, &moves)?));
            }
        }
        Ok(())
    }
}

/// Gives the values of the `decided` entries to their parents. Returns the irregular parents, which
/// it leaves as they are.
fn unmake_moves(
    index: &TbIndex,
    unmoves: &[Unmoves],
    work: &WorkArray,
    decided: &[usize],
) -> Vec<usize> {
    let mut irregular = Vec::new();
    dispatch!(for &entry in decided {
        let (side, arrangement) = index.split(entry);
        let (squares, value) = (index.squares(arrangement), work.get(entry).value().before_move());
        let occupied = Region::from_squares(squares[..index.men.len()].iter().copied());
        let first_parent = index.entry(!side, 0);
        for (man, piece) in index.men.iter().enumerate() {
            if piece.colour() == side {
                continue;
            }
            let sources = unmoves[man].sources(squares[man], occupied ^ Region::of(squares[man]));
            index.visit_parents(
                (arrangement, &squares),
                man,
                sources,
                #[inline(always)]
                |parent| match work.get(first_parent + parent) {
                    state if !state.is_open() => {}
                    state if state.is_irregular() => irregular.push(first_parent + parent),
                    _ => work.record_move(first_parent + parent, value),
                },
            );
        }
    });
    irregular
}
