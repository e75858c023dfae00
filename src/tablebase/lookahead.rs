//! The values of moves, and of the positions that no entry stands for: those in which the game is
//! over, a capture en passant is possible, a side has just passed, or a new royal piece is
//! attacked.

use super::value::{TbEntry, TbValue};
use crate::board::Bitboard;
use crate::position::{Move, Position};

/// Finds the entry for a position's pieces and side to move.
pub type FindEntry<'a, B> = &'a dyn Fn(&Position<B>) -> Option<TbEntry>;

/// The value of any position, unless an entry that it needs is missing.
#[inline(always)]
pub fn value_of<B: Bitboard>(position: &Position<B>, find: FindEntry<B>) -> Option<TbEntry> {
    let is_plain = position.en_passant_squares().is_empty()
        && has_entry(position)
        && position.variant_end().is_none();
    if is_plain { find(position) } else { value_beyond_entry(position, find) }
}

/// A piece that turns over to a royal one may be left attacked, which no entry allows for.
#[inline(always)]
fn has_entry<B: Bitboard>(position: &Position<B>) -> bool {
    !B::IS_GENERAL || !position.follows_pass() && position.is_valid()
}

#[inline(never)]
fn value_beyond_entry<B: Bitboard>(position: &Position<B>, find: FindEntry<B>) -> Option<TbEntry> {
    let mut moves = position.legal_moves();
    if let Some(outcome) = position.outcome(!moves.is_empty()) {
        return Some(TbEntry::both(TbValue::of_outcome(&outcome, position.side_to_move())));
    }
    let mut best = TbEntry::WORST;
    // The entry is right for all moves but the captures en passant, provided that there are others.
    if has_entry(position) && !moves.iter().all(|mv| mv.is_en_passant()) {
        best = find(position)?;
        moves.retain(|mv| mv.is_en_passant());
    }
    Some(best.best(best_of_moves(&mut position.clone(), &moves, find)?))
}

/// The best value among `moves`, or the worst possible one if there are none.
pub fn best_of_moves<B: Bitboard>(
    position: &mut Position<B>,
    moves: &[Move],
    find: FindEntry<B>,
) -> Option<TbEntry> {
    moves
        .iter()
        .try_fold(TbEntry::WORST, |best, &mv| Some(best.best(value_of_move(position, mv, find)?)))
}

/// The value of a legal move for the side that makes it.
pub fn value_of_move<B: Bitboard>(
    position: &mut Position<B>,
    mv: Move,
    find: FindEntry<B>,
) -> Option<TbEntry> {
    let undo = position.make(mv);
    let (value, is_zeroing) = (value_of(position, find), position.halfmove_clock() == 0);
    position.unmake(&undo);
    Some(value?.before_move(is_zeroing))
}
