//! Hands out a node's moves, best guess first, generating each batch only when it is needed.

use super::move_scoring::{Guide, NoisyRanker, QuietRanker, ScoredMoves};
use super::see::see_ge;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::movegen::{CheckInfo, Noisy, Quiet};
use crate::position::{Move, Position};

/// One ply's storage, kept outside the picker so that it is allocated once.
#[derive(Default)]
pub struct Buffer {
    move_scoring: ScoredMoves,
    /// The captures that lose material, which wait until last.
    losing: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    WinningNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    /// This many of them have been handed out.
    LosingNoisy(usize),
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    None,
    Checks,
    All,
}

/// The state of the walk through one node's moves.
pub struct MovePicker<B> {
    check_info: CheckInfo<B>,
    hash_move: Option<Move>,
    /// The quiet move that last caused a cutoff at this ply.
    killer: Option<Move>,
    stage: Stage,
    quiets: Quiets,
    wants_losing: bool,
}

impl<B: Bitboard> MovePicker<B> {
    /// A picker of all legal moves.
    #[inline(always)]
    pub fn new(
        position: &Position<B>,
        hash_move: Option<Move>,
        killer: Option<Move>,
    ) -> MovePicker<B> {
        dispatch!({
            let check_info = CheckInfo::of(position);
            let hash_move = match hash_move {
                Some(mv) if position.is_legal(&check_info, mv) => Some(mv),
                _ => None,
            };
            let (stage, quiets) = (Stage::HashMove, Quiets::All);
            MovePicker { check_info, hash_move, killer, stage, quiets, wants_losing: true }
        })
    }

    /// A picker of the captures and promotions that do not lose material.
    #[inline(always)]
    pub fn winning_noisy(position: &Position<B>, hash_move: Option<Move>) -> MovePicker<B> {
        let hash_move = hash_move.filter(|&mv| position.is_noisy(mv));
        MovePicker {
            quiets: Quiets::None,
            wants_losing: false,
            ..MovePicker::new(position, hash_move, None)
        }
    }

    /// Wants no more than these quiet moves from now on. `Checks` comes too late once they have
    /// been generated.
    #[inline(always)]
    pub fn narrow(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.min(quiets);
    }

    #[inline(always)]
    pub fn next(&mut self, buffer: &mut Buffer, guide: &Guide<B>) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if self.hash_move.is_some() {
                return self.hash_move;
            }
        }
        dispatch!(self.advance(buffer, guide))
    }

    #[inline(always)]
    fn advance(
        &mut self,
        Buffer { move_scoring, losing }: &mut Buffer,
        guide: &Guide<B>,
    ) -> Option<Move> {
        let position = guide.position;
        loop {
            match self.stage {
                Stage::HashMove | Stage::GenerateNoisy => {
                    move_scoring.clear();
                    losing.clear();
                    position.generate::<Noisy>(
                        &self.check_info,
                        &mut NoisyRanker { move_scoring, guide },
                    );
                    self.stage = Stage::WinningNoisy;
                }
                Stage::WinningNoisy => match move_scoring.take_best() {
                    Some(mv) if Some(mv) == self.hash_move => {}
                    Some(mv) if see_ge(position, guide.values, mv, 0) => {
                        return Some(mv);
                    }
                    Some(mv) => losing.push(mv),
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet
                    if self.quiets == Quiets::None =>
                {
                    self.stage = Stage::LosingNoisy(0);
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if let Some(mv) = self.killer
                        && self.killer != self.hash_move
                        && !position.is_noisy(mv)
                        && position.is_legal(&self.check_info, mv)
                        && (self.quiets == Quiets::All || position.gives_direct_check(mv))
                    {
                        return Some(mv);
                    }
                }
                Stage::GenerateQuiet => {
                    move_scoring.clear();
                    let checks_only = self.quiets == Quiets::Checks;
                    let ranker = &mut QuietRanker { move_scoring, guide, checks_only };
                    position.generate::<Quiet>(&self.check_info, ranker);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match move_scoring.take_best() {
                    None => self.stage = Stage::LosingNoisy(0),
                    mv if mv == self.hash_move || mv == self.killer => {}
                    mv => return mv,
                },
                Stage::LosingNoisy(taken) => {
                    self.stage = Stage::LosingNoisy(taken + 1);
                    return losing.get(taken).copied().filter(|_| self.wants_losing);
                }
            }
        }
    }
}
