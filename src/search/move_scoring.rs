//! A node's moves with their priorities, from which the best is taken again and again.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::params::CHECK_PRIORITY;
use super::see;
use crate::board::{Bitboard, Square};
use crate::eval::PieceValues;
use crate::movegen::{MoveList, Sink};
use crate::position::{Move, Position};
use crate::tables::MAX_MOVES;

/// The low bits of a key hold its move's place in the list.
const PLACE_BITS: u32 = MAX_MOVES.ilog2() + 1;
const HIGHEST_PRIORITY: i32 = i32::MAX >> PLACE_BITS;
/// The key of a move that has been taken.
const TAKEN: i32 = i32::MIN;

/// What moves are ranked by.
pub struct Guide<'a, B> {
    pub position: &'a Position<B>,
    pub values: &'a PieceValues,
    pub history: &'a History,
    pub context: Context,
}

/// Most nodes are cut off after a move or two, so nothing is sorted. The greatest key is found
/// afresh each time, which vector instructions do without a branch.
#[derive(Default)]
pub struct ScoredMoves {
    moves: MoveList,
    keys: ArrayVec<i32, MAX_MOVES>,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    #[inline(always)]
    fn add(&mut self, mv: Move, priority: i32) {
        self.keys.push(priority << PLACE_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Move> {
        let mut key = TAKEN;
        for &other in self.keys.as_slice() {
            key = key.max(other);
        }
        if key == TAKEN {
            return None;
        }
        let place = key as usize % (1 << PLACE_BITS);
        self.keys[place] = TAKEN;
        Some(self.moves[place])
    }
}

/// Ranks captures and promotions. The greatest gain comes first, and history decides among equals.
pub struct NoisyRanker<'a, B> {
    pub move_scoring: &'a mut ScoredMoves,
    pub guide: &'a Guide<'a, B>,
}

impl<B: Bitboard> Sink<B> for NoisyRanker<'_, B> {
    fn push(&mut self, mv: Move) {
        let Guide { position, values, history, .. } = *self.guide;
        let priority = 16 * see::gain(position, values, mv) + history.of_noisy(position, mv) / 2;
        self.move_scoring.add(mv, priority.clamp(-HIGHEST_PRIORITY, HIGHEST_PRIORITY));
    }
}

/// Ranks quiet moves by their history. Late ones are pruned unseen, and a check among them may be
/// mate, so checks move up.
pub struct QuietRanker<'a, B> {
    pub move_scoring: &'a mut ScoredMoves,
    pub guide: &'a Guide<'a, B>,
    /// Whether to drop the moves that give no check.
    pub checks_only: bool,
}

impl<B: Bitboard> Sink<B> for QuietRanker<'_, B> {
    #[inline(never)]
    fn push(&mut self, mv: Move) {
        let Guide { position, history, context, .. } = *self.guide;
        let checks = position.gives_direct_check(mv);
        if checks || !self.checks_only {
            let priority = history.of_quiet(history.cells(position, context, mv));
            self.move_scoring.add(mv, priority + CHECK_PRIORITY * i32::from(checks));
        }
    }

    /// One piece's moves have their histories side by side, and share their checking squares.
    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        let Guide { position, history, context, .. } = *self.guide;
        let checks = position.direct_checks(from, targets);
        let others = if self.checks_only { B::EMPTY } else { targets & !checks };
        let scores = history.of_quiet_from(position, context, from);
        for to in others.squares() {
            self.move_scoring.add(Move::new(from, to), scores(to));
        }
        for to in checks.squares() {
            self.move_scoring.add(Move::new(from, to), scores(to) + CHECK_PRIORITY);
        }
    }
}
