//! The count of a position's moves and replies, where perft spends nearly all its time.

use std::hint::black_box;

use super::move_sets::MoveSets;
use super::reuse;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::movegen::{All, MoveList};
use crate::position::{CheckInfo, Move, Position};

/// How the last ply's moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LeafCounting {
    /// By the size of each bitboard of targets.
    #[default]
    Bulk,
    /// By writing each move to a list.
    WriteOut,
    /// In bulk, but only where the move before may have changed the count.
    Reuse,
}

/// A way of counting, with the lists that it needs.
pub struct LastPlies<B> {
    counting: LeafCounting,
    moves: MoveSets<B>,
    written_out: MoveList,
}

impl<B: Bitboard> LastPlies<B> {
    pub fn new(counting: LeafCounting) -> LastPlies<B> {
        LastPlies { counting, moves: MoveSets::new(), written_out: MoveList::new() }
    }

    /// The perft of `position` to depth 2.
    pub fn count(&mut self, position: &mut Position<B>) -> u64 {
        let LastPlies { counting, ref mut moves, ref mut written_out } = *self;
        let mut leaves = |position: &Position<B>| match counting {
            LeafCounting::Bulk | LeafCounting::Reuse => u64::from(position.count_moves()),
            LeafCounting::WriteOut => {
                position.list_moves(written_out);
                black_box(&*written_out).len() as u64
            }
        };
        dispatch!({
            let check_info = CheckInfo::of(position);
            position.generate::<All>(&check_info, moves);
            // In check there are too few moves to pay for the first count.
            let reuses =
                !B::IS_GENERAL && counting == LeafCounting::Reuse && !check_info.is_check();
            let mut sum = if reuses { reuse::count_replies(position, moves) } else { 0 };
            while let Some((from, targets)) = moves.pop_plain() {
                let peekable = position.peekable(from, targets);
                for to in (targets ^ peekable).squares() {
                    moves.special.push(Move::new(from, to));
                }
                position.peek(
                    from,
                    peekable,
                    #[inline(always)]
                    |position| sum += leaves(position),
                );
            }
            while let Some(mv) = moves.special.pop() {
                let undo = position.make(mv);
                sum += leaves(position);
                position.unmake(&undo);
            }
            sum
        })
    }
}
