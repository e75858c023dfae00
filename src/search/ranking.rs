//! A node's moves with their priorities, from which the best is taken again and again.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History};
use super::params::CHECK_PRIORITY;
use crate::board::{Bitboard, Square};
use crate::eval::Evaluator;
use crate::movegen::{MoveList, Sink};
use crate::position::{Move, Position};
use crate::tables::MOST_MOVES;

/// The low bits of a key hold its move's place in the list.
const PLACE_BITS: u32 = MOST_MOVES.ilog2() + 1;
const HIGHEST_PRIORITY: i32 = i32::MAX >> PLACE_BITS;
/// The key of a move that has been taken.
const TAKEN: i32 = i32::MIN;

/// What moves are ranked by.
pub struct Guide<'a, B> {
    pub position: &'a Position<B>,
    pub evaluator: &'a Evaluator,
    pub history: &'a History,
    pub context: Context,
}

/// Most nodes are cut off after a move or two, so nothing is sorted. The greatest key is found
/// afresh each time, which vector instructions do without a branch.
#[derive(Default)]
pub struct Ranking {
    moves: MoveList,
    keys: ArrayVec<i32, MOST_MOVES>,
}

impl Ranking {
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
    pub ranking: &'a mut Ranking,
    pub guide: &'a Guide<'a, B>,
}

impl<B: Bitboard> Sink<B> for NoisyRanker<'_, B> {
    fn one(&mut self, mv: Move) {
        let Guide { position, evaluator, history, .. } = *self.guide;
        let priority =
            16 * exchange::gain(position, evaluator, mv) + history.of_noisy(position, mv) / 2;
        self.ranking.add(mv, priority.clamp(-HIGHEST_PRIORITY, HIGHEST_PRIORITY));
    }
}

/// Ranks quiet moves by their history. Late ones are pruned unseen, and a check among them may be
/// mate, so checks move up.
pub struct QuietRanker<'a, B> {
    pub ranking: &'a mut Ranking,
    pub guide: &'a Guide<'a, B>,
    /// Whether to drop the moves that give no check.
    pub checks_only: bool,
}

impl<B: Bitboard> Sink<B> for QuietRanker<'_, B> {
    #[inline(never)]
    fn one(&mut self, mv: Move) {
        let Guide { position, history, context, .. } = *self.guide;
        let checks = position.seems_to_check(mv);
        if checks || !self.checks_only {
            let priority = history.of_quiet(history.cells(position, context, mv));
            self.ranking.add(mv, priority + CHECK_PRIORITY * i32::from(checks));
        }
    }

    /// One piece's moves have their histories side by side, and share their checking squares.
    #[inline(always)]
    fn spread(&mut self, from: Square, targets: B) {
        let Guide { position, history, context, .. } = *self.guide;
        let checks = position.likely_checks(from, targets);
        let others = if self.checks_only { B::EMPTY } else { targets & !checks };
        let scores = history.of_quiet_from(position, context, from);
        for to in others.squares() {
            self.ranking.add(Move::new(from, to), scores(to));
        }
        for to in checks.squares() {
            self.ranking.add(Move::new(from, to), scores(to) + CHECK_PRIORITY);
        }
    }
}
