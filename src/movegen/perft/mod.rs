//! Perft: counts the legal move sequences of a given length.

mod table;

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use thiserror::Error;

pub use table::PerftTable;

use super::{All, MoveList};
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::position::{CheckInfo, Move, Position};

/// The longest sequences that can be asked for.
pub const MAX_PERFT_DEPTH: u32 = 64;
/// From this depth each reply is a task of its own, so that the threads finish together.
pub const SPLIT_DEPTH: u32 = 5;

/// How to count. The counts are the same in every way.
#[derive(Clone, Copy, Default)]
pub struct Perft<'a> {
    /// The hash table of counts, for transpositions.
    pub table: Option<&'a PerftTable>,
    /// Whether the last ply's moves are written to a list, instead of being bulk counted.
    pub writes_out: bool,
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
        let mut lists: Vec<MoveList> = (0..depth).map(|_| MoveList::new()).collect();
        match &mut lists[..] {
            [] => 1,
            [_] => position.count_moves().into(),
            lists if self.writes_out => self.count_hashed::<B, true>(&mut position, lists),
            lists => self.count_hashed::<B, false>(&mut position, lists),
        }
    }

    /// The count for as many plies as there are `lists`, which is two or more.
    fn count_hashed<B: Bitboard, const WRITES_OUT: bool>(
        &self,
        position: &mut Position<B>,
        lists: &mut [MoveList],
    ) -> u64 {
        if self.is_stopped() {
            return 0;
        }
        let Some(table) = self.table else {
            return self.count_unhashed::<B, WRITES_OUT>(position, lists);
        };
        let key = table::PerftKey::new(position, lists.len());
        table.probe(&key).unwrap_or_else(|| {
            let count = self.count_unhashed::<B, WRITES_OUT>(position, lists);
            if !self.is_stopped() {
                table.store(&key, count);
            }
            count
        })
    }

    fn count_unhashed<B: Bitboard, const WRITES_OUT: bool>(
        &self,
        position: &mut Position<B>,
        lists: &mut [MoveList],
    ) -> u64 {
        let (moves, deeper) = lists.split_first_mut().expect("there is a ply to play");
        dispatch!({
            list(position, moves);
            let mut nodes = 0_u64;
            if let [last] = deeper {
                for &mv in moves.iter() {
                    nodes += position.peek(
                        mv,
                        #[inline(always)]
                        |position| leaves::<B, WRITES_OUT>(position, last),
                    );
                }
            } else {
                for &mv in moves.iter() {
                    let undo = position.make(mv);
                    nodes =
                        nodes.saturating_add(self.count_hashed::<B, WRITES_OUT>(position, deeper));
                    position.unmake(&undo);
                }
            }
            nodes
        })
    }
}

#[inline(always)]
fn leaves<B: Bitboard, const WRITES_OUT: bool>(
    position: &Position<B>,
    moves: &mut MoveList,
) -> u64 {
    if WRITES_OUT {
        list(position, moves);
        black_box(moves).len() as u64
    } else {
        position.count_moves().into()
    }
}

#[inline(always)]
fn list<B: Bitboard>(position: &Position<B>, moves: &mut MoveList) {
    moves.clear();
    position.generate::<All>(&CheckInfo::of(position), moves);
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
