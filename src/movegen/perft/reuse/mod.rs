//! Reuses a count of replies across the moves that cannot change it.
//!
//! The replies are counted once, after a null move, in parts: the king, the pawns, and each other
//! piece. With each part goes the set of squares on which it depends. A move is then not made: only
//! the parts that depend on its two squares are counted again. A move that may change a check, a
//! pin, castling or en passant is left to the plain count.
//!
//! In this folder "our" is the side that moves, and "their" the side that replies.

mod king;
mod part;
mod pieces;
mod reusable;

use super::move_sets::MoveSets;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::movegen::generate::Generator;
use crate::position::{CheckInfo, Position};
use king::KingReplies;
use pieces::PieceReplies;
use reusable::ReusableMoves;

/// Takes out of `moves` those whose replies can be counted by reuse, and returns that count.
pub fn count_replies<B: Bitboard>(position: &mut Position<B>, moves: &mut MoveSets<B>) -> u64 {
    if position.win_conditions().by_quiet_move {
        return 0;
    }
    dispatch!({
        let undo = position.make_null_move();
        let has_replies = position.variant_end().is_none();
        let sum = if has_replies { count_after_null_move(position, moves) } else { 0 };
        position.unmake(&undo);
        sum
    })
}

#[inline(always)]
fn count_after_null_move<B: Bitboard>(position: &Position<B>, moves: &mut MoveSets<B>) -> u64 {
    let check_info = CheckInfo::of(position);
    let generator = Generator::new(position, &check_info);
    let (reusable, king) = (ReusableMoves::new(generator), KingReplies::new(generator));
    let mut pieces = PieceReplies::new(generator);
    pieces.count_parts();
    let mut sum = 0;
    for from in moves.movers().squares() {
        let targets = reusable.among(from, moves.targets(from));
        moves.remove(from, targets);
        let (quiet, captures) = (targets & !position.occupied(), targets & position.occupied());
        if quiet.any() {
            sum += u64::from(king.after_quiets(from, quiet) + pieces.after_quiets(from, quiet));
        }
        for to in captures.squares() {
            sum += u64::from(king.after_capture(from, to) + pieces.after_capture(from, to));
        }
    }
    sum
}
