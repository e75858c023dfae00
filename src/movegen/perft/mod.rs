//! Perft: counts the legal move sequences of a given length.

mod last_plies;
mod move_sets;
mod reuse;
mod table;

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use thiserror::Error;

pub use last_plies::LeafCounting;
pub use table::PerftTable;

use super::MoveList;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::position::{Move, Position};
use last_plies::LastPlies;

/// The longest sequences that can be asked for.
pub const MAX_PERFT_DEPTH: u32 = 64;
/// From this depth each reply is a task of its own, so that the threads finish together.
pub const SPLIT_DEPTH: u32 = 5;

/// How to count. The counts are the same in every way.
#[derive(Clone, Copy, Default)]
pub struct Perft<'a> {
    /// The hash table of counts, for transpositions.
    pub table: Option<&'a PerftTable>,
    /// How the last ply's moves are counted.
    pub counting: LeafCounting,
    /// Ends the count when it is set.
    pub stop: Option<&'a AtomicBool>,
    /// Called as each branch is finished. From [`SPLIT_DEPTH`] a branch is a move and a reply, and
    /// below it the whole count is one branch.
    pub on_progress: Option<&'a (dyn Fn() + Sync)>,
}

/// The result of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerftResult {
    /// The sequences that begin with each move.
    pub by_move: Vec<(Move, u64)>,
    /// All the sequences.
    pub total: u64,
}

/// Why there is no result.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum PerftError {
    /// It was told to stop.
    #[error("perft stopped")]
    Stopped,
    /// The count exceeds 64 bits, which only a run with a hash table is fast enough to reach.
    #[error("the count does not fit in 64 bits")]
    Overflow,
}

impl Perft<'_> {
    /// Counts the sequences of `depth` moves, on the threads of the current rayon pool.
    pub fn divide<B: Bitboard>(
        &self,
        position: &Position<B>,
        depth: u32,
    ) -> Result<PerftResult, PerftError> {
        let Some(rest) = depth.checked_sub(1) else {
            return Ok(PerftResult { by_move: Vec::new(), total: 1 });
        };
        let after_reply = |position| self.report_progress(self.count(position, rest - 1));
        let by_move = match depth {
            SPLIT_DEPTH.. => count_in_parallel(position, |position| {
                sum(&count_in_parallel(&position, after_reply))
            }),
            _ => self.report_progress(count_in_parallel(position, |position| {
                self.count(position, rest)
            })),
        };
        match sum(&by_move) {
            _ if self.is_stopped() => Err(PerftError::Stopped),
            u64::MAX => Err(PerftError::Overflow),
            total => Ok(PerftResult { by_move, total }),
        }
    }

    fn report_progress<T>(&self, branch: T) -> T {
        self.on_progress.inspect(|report| report());
        branch
    }

    fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    fn count<B: Bitboard>(&self, mut position: Position<B>, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => position.count_moves().into(),
            _ => {
                let mut lists = Vec::from_iter((2..depth).map(|_| MoveList::new()));
                let mut last = Box::new(LastPlies::new(self.counting));
                self.count_hashed(&mut position, &mut lists, &mut last)
            }
        }
    }

    /// The count for two plies more than there are `lists`.
    fn count_hashed<B: Bitboard>(
        &self,
        position: &mut Position<B>,
        lists: &mut [MoveList],
        last: &mut LastPlies<B>,
    ) -> u64 {
        if self.is_stopped() {
            return 0;
        }
        let Some(table) = self.table else { return self.count_unhashed(position, lists, last) };
        let key = table::PerftKey::new(position, lists.len() + 2);
        table.probe(&key).unwrap_or_else(|| {
            let count = self.count_unhashed(position, lists, last);
            if !self.is_stopped() {
                table.store(&key, count);
            }
            count
        })
    }

    fn count_unhashed<B: Bitboard>(
        &self,
        position: &mut Position<B>,
        lists: &mut [MoveList],
        last: &mut LastPlies<B>,
    ) -> u64 {
        let Some((moves, deeper)) = lists.split_first_mut() else {
            return last.count(position);
        };
        position.list_moves(moves);
        let mut nodes = 0_u64;
        for &mv in moves.iter() {
            let undo = dispatch!(position.make(mv));
            nodes = nodes.saturating_add(self.count_hashed(position, deeper, last));
            position.unmake(&undo);
        }
        nodes
    }
}

/// Each legal move, with the `count` of the position after it. Each is a task for the thread pool.
fn count_in_parallel<B: Bitboard>(
    position: &Position<B>,
    count: impl Fn(Position<B>) -> u64 + Sync,
) -> Vec<(Move, u64)> {
    let count_after = |mv| {
        let mut position = position.clone();
        position.make(mv);
        (mv, count(position))
    };
    position.legal_moves().into_par_iter().with_max_len(1).map(count_after).collect()
}

/// Every sum that could overflow saturates, so an overflow shows in the total.
fn sum(counts: &[(Move, u64)]) -> u64 {
    counts.iter().fold(0, |sum, &(_, count)| sum.saturating_add(count))
}
