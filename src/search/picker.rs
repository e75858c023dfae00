//! Hands out a node's moves, best guess first, generating each batch only when it is needed.

use super::exchange;
use super::history::{Context, History};
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::eval::Evaluator;
use crate::movegen::{MoveList, Noisy, Quiet, Threats};
use crate::position::{Move, Position};

/// One ply's storage, kept outside the picker so that it is allocated once.
#[derive(Default)]
pub struct Buffer {
    moves: MoveList,
    scores: Vec<i32>,
}

/// What moves are ranked by.
pub struct Guide<'a, B> {
    pub position: &'a Position<B>,
    pub evaluator: &'a Evaluator,
    pub history: &'a History,
    pub context: Context,
    /// The quiet move that last caused a cutoff at this ply.
    pub killer: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    Quiet,
    LosingNoisy,
}

/// The state of the walk through one node's moves.
pub struct Picker<B> {
    threats: Threats<B>,
    hash_move: Option<Move>,
    stage: Stage,
    /// The next move of the buffer to look at.
    cursor: usize,
    /// The captures that lose material are set aside in this many places at the buffer's start.
    losing: usize,
    wants_quiet: bool,
    wants_losing: bool,
}

impl<B: Bitboard> Picker<B> {
    /// A picker of all legal moves.
    #[inline(always)]
    pub fn new(position: &Position<B>, hash_move: Option<Move>) -> Picker<B> {
        dispatch!({
            let threats = Threats::of(position);
            let hash_move = match hash_move {
                Some(mv) if position.is_legal(&threats, mv) => Some(mv),
                _ => None,
            };
            Picker {
                threats,
                hash_move,
                stage: Stage::HashMove,
                cursor: 0,
                losing: 0,
                wants_quiet: true,
                wants_losing: true,
            }
        })
    }

    /// A picker of the captures and promotions that do not lose material.
    #[inline(always)]
    pub fn winning_noisy(position: &Position<B>, hash_move: Option<Move>) -> Picker<B> {
        let hash_move = hash_move.filter(|&mv| position.is_noisy(mv));
        Picker { wants_quiet: false, wants_losing: false, ..Picker::new(position, hash_move) }
    }

    /// Drops the quiet moves that have not been handed out.
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    pub fn next(&mut self, buffer: &mut Buffer, guide: &Guide<B>) -> Option<Move> {
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.hash_move.is_some() {
                        return self.hash_move;
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(buffer, guide);
                    self.stage = Stage::WinningNoisy;
                }
                Stage::WinningNoisy => match self.take_best(buffer) {
                    Some(mv) if exchange::wins(guide.position, guide.evaluator, mv, 0) => {
                        return Some(mv);
                    }
                    Some(mv) => {
                        buffer.moves[self.losing] = mv;
                        self.losing += 1;
                    }
                    None => {
                        if self.wants_quiet {
                            self.generate_quiet(buffer, guide);
                        }
                        self.stage = Stage::Quiet;
                    }
                },
                Stage::Quiet => {
                    if let Some(mv) = self.wants_quiet.then(|| self.take_best(buffer)).flatten() {
                        return Some(mv);
                    }
                    (self.stage, self.cursor) = (Stage::LosingNoisy, 0);
                }
                Stage::LosingNoisy => {
                    self.cursor += 1;
                    return (self.wants_losing && self.cursor <= self.losing)
                        .then(|| buffer.moves[self.cursor - 1]);
                }
            }
        }
    }

    /// The most valuable victim comes first, and history decides among equals.
    fn generate_noisy(&self, buffer: &mut Buffer, guide: &Guide<B>) {
        buffer.moves.clear();
        buffer.scores.clear();
        dispatch!(guide.position.generate::<Noisy>(&self.threats, &mut buffer.moves));
        buffer.scores.extend(buffer.moves.iter().map(|&mv| {
            16 * exchange::gain(guide.position, guide.evaluator, mv)
                + guide.history.of_noisy(guide.position, mv) / 2
        }));
    }

    fn generate_quiet(&self, buffer: &mut Buffer, guide: &Guide<B>) {
        dispatch!(guide.position.generate::<Quiet>(&self.threats, &mut buffer.moves));
        buffer.scores.extend(buffer.moves[self.cursor..].iter().map(|&mv| {
            if Some(mv) == guide.killer {
                i32::MAX
            } else {
                guide.history.of_quiet(guide.position, guide.context, mv)
            }
        }));
    }

    /// Selection beats sorting, since most nodes are cut off after a move or two.
    #[inline(always)]
    fn take_best(&mut self, buffer: &mut Buffer) -> Option<Move> {
        loop {
            let scores = &buffer.scores[self.cursor..];
            let (mut best, mut highest) = (0, *scores.first()?);
            for (index, &score) in scores.iter().enumerate() {
                if score > highest {
                    (best, highest) = (index, score);
                }
            }
            let mv = buffer.moves[self.cursor + best];
            buffer.moves[self.cursor + best] = buffer.moves[self.cursor];
            buffer.scores[self.cursor + best] = buffer.scores[self.cursor];
            self.cursor += 1;
            if Some(mv) != self.hash_move {
                return Some(mv);
            }
        }
    }
}
