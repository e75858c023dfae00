//! Move ordering scores, which moves get as the generator produces them.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::history::{History, QuietContext};
use super::params;
use super::see::material_gain;
use super::threats::Threats;
use crate::board::{Bitboard, Kind, Square};
use crate::cpu::dispatch;
use crate::eval::PieceValues;
use crate::game::Game;
use crate::movegen::{MoveList, Sink};
use crate::position::Move;
use crate::tables::MAX_MOVES;

/// A sort key is a move's score, with its index in the list in this many low bits.
const INDEX_BITS: u32 = MAX_MOVES.ilog2() + 1;
const MAX_SCORE: i32 = i32::MAX >> INDEX_BITS;
/// The sort key of a move that has been popped.
const POPPED: i32 = i32::MIN;

/// What a node's moves are scored from.
pub struct OrderingContext<'a, B: Bitboard> {
    pub game: &'a Game<B>,
    pub values: &'a PieceValues,
    pub history: &'a History,
    pub quiet: &'a QuietContext<B>,
    /// The quiescence search has too few quiet moves to look for threats.
    pub threats: Option<&'a Threats<B>>,
}

/// A list for selection sort, since most nodes cut off after a move or two. SIMD finds the
/// greatest key without a branch.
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
    fn push(&mut self, mv: Move, score: i32) {
        self.keys.push(score << INDEX_BITS | self.moves.len() as i32);
        self.moves.push(mv);
    }

    #[inline(always)]
    pub fn pop_best(&mut self) -> Option<Move> {
        let mut best = POPPED;
        for &key in self.keys.as_slice() {
            best = best.max(key);
        }
        if best == POPPED {
            return None;
        }
        let index = best as usize % (1 << INDEX_BITS);
        self.keys[index] = POPPED;
        Some(self.moves[index])
    }
}

/// Scores captures and promotions by the victim's value (MVV) plus capture history.
pub struct NoisyScorer<'a, B: Bitboard> {
    pub moves: &'a mut ScoredMoves,
    pub context: &'a OrderingContext<'a, B>,
}

impl<B: Bitboard> Sink<B> for NoisyScorer<'_, B> {
    fn push(&mut self, mv: Move) {
        let OrderingContext { game, values, history, .. } = *self.context;
        let position = game.position();
        let score = 16 * material_gain(position, values, mv) + history.noisy(position, mv) / 2;
        self.moves.push(mv, score.clamp(-MAX_SCORE, MAX_SCORE));
    }
}

/// Scores quiet moves by history, and by whether they leave or enter a cheaper piece's attack.
/// Checks get a bonus, so that late move pruning misses fewer mates.
pub struct QuietScorer<'a, B: Bitboard> {
    pub moves: &'a mut ScoredMoves,
    pub context: &'a OrderingContext<'a, B>,
    /// Whether to leave out the moves that give no check.
    pub checks_only: bool,
}

impl<B: Bitboard> Sink<B> for QuietScorer<'_, B> {
    #[inline(never)]
    fn push(&mut self, mv: Move) {
        let gives_check = self.context.game.position().gives_direct_check(mv);
        if gives_check || !self.checks_only {
            let score = self.context.quiets_like(mv)(mv.to());
            self.moves.push(mv, score + params::check_bonus() * i32::from(gives_check));
        }
    }

    /// Faster than one move at a time: a piece's moves share their history rows and check squares.
    #[inline(always)]
    fn push_from(&mut self, from: Square, targets: B) {
        let checks = self.context.game.position().direct_checks(from, targets);
        self.push_alike(|to| Move::new(from, to), targets, checks);
    }

    #[inline(always)]
    fn push_drops(&mut self, kind: Kind, targets: B, is_promoted: bool) {
        let (position, drop) =
            (self.context.game.position(), |to| Move::drop(kind, to, is_promoted));
        let checks =
            position.checks_by(position.moved_piece(drop(Square::default())), targets, B::EMPTY);
        dispatch!(self.push_alike(drop, targets, checks));
    }
}

impl<B: Bitboard> QuietScorer<'_, B> {
    /// Scores one piece's moves to `targets`, of which those to `checks` give check.
    #[inline(always)]
    fn push_alike(&mut self, move_to: impl Fn(Square) -> Move, targets: B, checks: B) {
        let others = if self.checks_only { B::EMPTY } else { targets & !checks };
        let score = self.context.quiets_like(move_to(Square::default()));
        for to in others.squares() {
            self.moves.push(move_to(to), score(to));
        }
        for to in checks.squares() {
            self.moves.push(move_to(to), score(to) + params::check_bonus());
        }
    }
}

impl<B: Bitboard> OrderingContext<'_, B> {
    /// The score of each quiet move of the piece that makes `mv`, checks aside, by its to-square.
    #[inline(always)]
    fn quiets_like(&self, mv: Move) -> impl Fn(Square) -> i32 {
        let position = self.game.position();
        let history = self.history.quiets_like(position, self.quiet, mv);
        let kind = position.moved_piece(mv).kind();
        let attacked = self.threats.map_or(B::EMPTY, |threats| threats.by_cheaper[kind]);
        let escapes = attacked.contains(mv.from()) && !(B::IS_GENERAL && mv.is_drop());
        let escape = params::threat_escape_bonus() * i32::from(escapes);
        let enter = -params::threat_enter_malus();
        #[inline(always)]
        move |to| history(to) + select_unpredictable(attacked.contains(to), enter, escape)
    }
}
