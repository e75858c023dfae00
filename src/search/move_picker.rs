//! Staged move generation: yields a node's moves best first, and generates each stage only if the
//! earlier ones gave no cutoff.

use super::move_scoring::{NoisyScorer, OrderingContext, QuietScorer, ScoredMoves};
use super::see::see_ge;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::game::Game;
use crate::movegen::{Noisy, Quiet};
use crate::position::Move;

/// One ply's move lists, kept outside the picker so that they are allocated once.
#[derive(Default)]
pub struct MoveBuffer {
    moves: ScoredMoves,
    /// The captures that SEE finds to lose material.
    bad_noisy: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    /// With the index of the next one.
    BadNoisy(usize),
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    None,
    Checks,
    All,
}

pub struct MovePicker {
    tt_move: Option<Move>,
    /// The quiet move that last caused a cutoff at this ply.
    killer: Option<Move>,
    stage: Stage,
    quiets: Quiets,
    wants_bad_noisy: bool,
}

impl MovePicker {
    /// A picker of all legal moves.
    #[inline(always)]
    pub fn new<B: Bitboard>(game: &Game<B>, tt_move: Option<Move>, killer: Option<Move>) -> Self {
        let tt_move =
            tt_move.filter(|&mv| dispatch!(game.position().is_legal(game.check_info(), mv)));
        let (stage, quiets) = (Stage::TtMove, Quiets::All);
        MovePicker { tt_move, killer, stage, quiets, wants_bad_noisy: true }
    }

    /// A picker of the captures and promotions that do not lose material.
    #[inline(always)]
    pub fn good_noisy<B: Bitboard>(game: &Game<B>, tt_move: Option<Move>) -> Self {
        let all = MovePicker::new(game, tt_move.filter(|&mv| game.position().is_noisy(mv)), None);
        MovePicker { quiets: Quiets::None, wants_bad_noisy: false, ..all }
    }

    /// Skips the other quiet moves from now on. `Checks` has no effect once they are generated.
    #[inline(always)]
    pub fn limit_quiets(&mut self, quiets: Quiets) {
        self.quiets = self.quiets.min(quiets);
    }

    #[inline(always)]
    pub fn next<B: Bitboard>(
        &mut self,
        buffer: &mut MoveBuffer,
        context: &OrderingContext<B>,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        let MoveBuffer { moves, bad_noisy } = buffer;
        let (position, check_info) = (context.game.position(), context.game.check_info());
        dispatch!(loop {
            match self.stage {
                Stage::TtMove | Stage::GenerateNoisy => {
                    moves.clear();
                    bad_noisy.clear();
                    position.generate::<Noisy>(check_info, &mut NoisyScorer { moves, context });
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match moves.pop_best() {
                    Some(mv) if Some(mv) == self.tt_move => {}
                    Some(mv) if see_ge(position, context.values, mv, 0) => return Some(mv),
                    Some(mv) => bad_noisy.push(mv),
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet
                    if self.quiets == Quiets::None =>
                {
                    self.stage = Stage::BadNoisy(0);
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if let Some(mv) = self.killer
                        && self.killer != self.tt_move
                        && !position.is_noisy(mv)
                        && position.is_legal(check_info, mv)
                        && (self.quiets == Quiets::All || position.gives_direct_check(mv))
                    {
                        return Some(mv);
                    }
                }
                Stage::GenerateQuiet => {
                    moves.clear();
                    let checks_only = self.quiets == Quiets::Checks;
                    let scorer = &mut QuietScorer { moves, context, checks_only };
                    position.generate::<Quiet>(check_info, scorer);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match moves.pop_best() {
                    None => self.stage = Stage::BadNoisy(0),
                    mv if mv == self.tt_move || mv == self.killer => {}
                    mv => return mv,
                },
                Stage::BadNoisy(index) => {
                    self.stage = Stage::BadNoisy(index + 1);
                    return bad_noisy.get(index).copied().filter(|_| self.wants_bad_noisy);
                }
            }
        })
    }
}
