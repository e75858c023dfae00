//! Counts the legal move sequences of a given length.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::{All, MoveList, Threats};
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::position::{Move, Position};

/// The longest sequences that can be asked for. No machine will finish them.
pub const DEEPEST: u32 = 64;

/// The number of sequences of `depth` moves, or nothing if `stop` was set first.
pub fn count<B: Bitboard>(position: &Position<B>, depth: u32, stop: &AtomicBool) -> Option<u64> {
    match depth {
        0 => Some(1),
        1 => Some(position.count_moves().into()),
        _ => {
            let mut lists: Vec<MoveList> = (1..depth).map(|_| MoveList::new()).collect();
            let nodes = walk(&mut position.clone(), &mut lists, stop);
            (!stop.load(Ordering::Relaxed)).then_some(nodes)
        }
    }
}

/// [`count`] for each first move, shared among the threads of the current rayon pool.
pub fn divide<B: Bitboard>(
    position: &Position<B>,
    depth: u32,
    stop: &AtomicBool,
) -> Option<Vec<(Move, u64)>> {
    let first_moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    let count_after = |mv| {
        let mut position = position.clone();
        position.make(mv);
        Some((mv, count(&position, depth - 1, stop)?))
    };
    first_moves.into_par_iter().with_max_len(1).map(count_after).collect()
}

/// Plays one ply for each of `lists`, and counts the moves of the ply after in bulk.
fn walk<B: Bitboard>(position: &mut Position<B>, lists: &mut [MoveList], stop: &AtomicBool) -> u64 {
    let [moves, deeper @ ..] = lists else { return 0 };
    if stop.load(Ordering::Relaxed) {
        return 0;
    }
    dispatch!({
        moves.clear();
        position.generate::<All>(&Threats::of(position), moves);
        let mut nodes = 0;
        for &mv in moves.iter() {
            let undo = position.make(mv);
            nodes += match deeper {
                [] => position.count_moves().into(),
                _ => walk(position, deeper, stop),
            };
            position.unmake(&undo);
        }
        nodes
    })
}
