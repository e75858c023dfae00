//! A game: a position with its history, and the rules that end it.

mod chase;
mod dead_material;
mod outcome;
mod repetition;

use std::cell::Cell;

pub use dead_material::is_insufficient_alone;
pub use outcome::{Outcome, Reason};

use crate::board::{Bitboard, Colour};
use crate::position::{Changes, Move, Position, Setup, Undo};

/// A position and the moves that led to it.
#[derive(Clone, Debug)]
pub struct Game<B> {
    position: Position<B>,
    turns: Vec<Turn<B>>,
    started_in_check: bool,
    /// The plies before the first position, had the game begun with White's first move.
    earlier_plies: u64,
    /// The last verdict on dead material, under the key of the first position that had it.
    deadness: Cell<Option<(u64, bool)>>,
}

/// One move, or a search's pass.
#[derive(Clone, Copy, Debug)]
struct Turn<B> {
    mv: Option<Move>,
    undo: Undo<B>,
    gave_check: bool,
    /// How many plies back a position might be the same as the one after this turn.
    reversible_plies: u32,
}

impl<B: Bitboard> Game<B> {
    /// A game that starts from `position`, at the given move number.
    pub fn new(position: Position<B>, fullmove_number: u32) -> Game<B> {
        Game {
            started_in_check: position.in_check(),
            earlier_plies: 2 * u64::from(fullmove_number.saturating_sub(1))
                + position.side_to_move().index() as u64,
            position,
            turns: Vec::new(),
            deadness: Cell::new(None),
        }
    }

    /// The current position.
    #[inline(always)]
    pub fn position(&self) -> &Position<B> {
        &self.position
    }

    /// The current position, with its move number.
    pub fn setup(&self) -> Setup {
        let plies = self.earlier_plies + self.turns.len() as u64;
        self.position.setup(u32::try_from(plies / 2 + 1).unwrap_or(u32::MAX))
    }

    /// The number of plies played.
    #[inline(always)]
    pub fn plies(&self) -> usize {
        self.turns.len()
    }

    /// The moves played, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.turns.iter().filter_map(|turn| turn.mv)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.turns.last().map_or(self.started_in_check, |turn| turn.gave_check)
    }

    /// Plays a legal move, and reports which pieces it changed.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Changes {
        let undo = self.position.make(mv);
        let reversible_plies = self.position.halfmove_clock().min(self.reversible_plies() + 1);
        let gave_check = self.position.in_check();
        self.turns.push(Turn { mv: Some(mv), undo, gave_check, reversible_plies });
        undo.changes.expect("a move changes the board")
    }

    /// Gives the move to the other side. No repetition is found across a pass.
    #[inline(always)]
    pub fn make_null_move(&mut self) {
        let undo = self.position.make_null_move();
        self.turns.push(Turn { mv: None, undo, gave_check: false, reversible_plies: 0 });
    }

    /// Takes back the last move or pass, if there is one.
    #[inline(always)]
    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.turns.last() else { return false };
        self.position.unmake(&turn.undo);
        self.turns.pop();
        true
    }

    #[inline(always)]
    fn reversible_plies(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.reversible_plies)
    }

    /// One side's turns among the last `plies`, latest first.
    fn turns_of(&self, colour: Colour, plies: usize) -> impl Iterator<Item = &Turn<B>> {
        let is_to_move = colour == self.position.side_to_move();
        self.turns.iter().rev().take(plies).skip(usize::from(is_to_move)).step_by(2)
    }
}
