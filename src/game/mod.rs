//! A game: a position with its history, and the rules that end it.

mod chase;
mod dead_material;
mod declaration;
mod disputed_moves;
mod key_counts;
mod material_counting;
mod move_repetition;
mod outcome;
mod position_outcome;
mod repetition;

use std::cell::Cell;

pub use dead_material::is_insufficient_alone;
pub use declaration::DeclarationRule;
pub use material_counting::lead_on_points;
pub use outcome::{Outcome, Reason, SearchOutcome};

use crate::board::{Bitboard, Colour};
use crate::position::{Changes, CheckInfo, Move, PlacedPiece, Position, Setup, Undo};
use key_counts::KeyCounts;

/// A position and the moves that led to it.
#[derive(Clone, Debug)]
pub struct Game<B: Bitboard> {
    position: Position<B>,
    history: Vec<HistoryEntry<B>>,
    start_check_info: CheckInfo<B>,
    /// The plies before the first position, had the game begun with White's first move.
    earlier_plies: u64,
    /// Whether the material is dead, cached under the key of the first position that had it.
    dead_material_cache: Cell<Option<(u64, bool)>>,
    /// In use only where captures go to the hand.
    key_counts: KeyCounts,
    /// The ply of the game's first repetition. It is kept only where `key_counts` is in use.
    first_repetition: Option<usize>,
}

/// One move or null move that has been made.
#[derive(Clone, Copy, Debug)]
struct HistoryEntry<B: Bitboard> {
    mv: Option<Move>,
    undo: Undo<B>,
    /// The checks and pins after the move.
    check_info: CheckInfo<B>,
    /// How many plies back the position after the move could have a repetition.
    reversible_plies: u32,
}

impl<B: Bitboard> Game<B> {
    /// A game that starts from `position`, at the given move number.
    pub fn new(position: Position<B>, fullmove_number: u32) -> Game<B> {
        let captures_to_hand = position.variant().special.captures_to_hand();
        Game {
            key_counts: if captures_to_hand { KeyCounts::new() } else { KeyCounts::default() },
            first_repetition: None,
            start_check_info: CheckInfo::of(&position),
            earlier_plies: 2 * u64::from(fullmove_number.saturating_sub(1))
                + position.side_to_move().index() as u64,
            position,
            history: Vec::new(),
            dead_material_cache: Cell::new(None),
        }
    }

    /// The current position.
    #[inline(always)]
    pub fn position(&self) -> &Position<B> {
        &self.position
    }

    /// The current position, with its move number.
    pub fn setup(&self) -> Setup {
        let plies = self.earlier_plies + self.history.len() as u64;
        self.position.setup(u32::try_from(plies / 2 + 1).unwrap_or(u32::MAX))
    }

    /// The number of plies played.
    #[inline(always)]
    pub fn plies(&self) -> usize {
        self.history.len()
    }

    /// The moves played, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.history.iter().filter_map(|entry| entry.mv)
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.check_info().is_check()
    }

    /// Whether the side to move is in check or must capture, so that it cannot stand pat.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.in_check() || self.check_info().must_capture()
    }

    /// The pieces that the last move blew up.
    #[inline(always)]
    pub fn exploded(&self) -> impl Iterator<Item = PlacedPiece> + use<B> {
        self.history.last().map(|entry| entry.undo.exploded()).into_iter().flatten()
    }

    /// The piece that the last move brought from the hand.
    #[inline(always)]
    pub fn entered(&self) -> Option<PlacedPiece> {
        self.history.last()?.undo.entered()
    }

    /// The checks and pins against the side to move, which are found once for each position.
    #[inline(always)]
    pub fn check_info(&self) -> &CheckInfo<B> {
        self.history.last().map_or(&self.start_check_info, |entry| &entry.check_info)
    }

    /// Plays a legal move, and reports which pieces it changed.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Changes {
        let undo = self.position.make(mv);
        let clock =
            if self.is_all_reversible() { u32::MAX } else { self.position.halfmove_clock() };
        let reversible_plies = clock.min(self.reversible_plies() + 1);
        let check_info = CheckInfo::of(&self.position);
        self.history.push(HistoryEntry { mv: Some(mv), undo, check_info, reversible_plies });
        if self.is_all_reversible() {
            self.key_counts.add(undo.key_before(), 1);
            if self.first_repetition.is_none() && self.repetition().is_some() {
                self.first_repetition = Some(self.history.len());
            }
        }
        undo.changes.expect("a move changes the board")
    }

    /// Gives the move to the other side. No repetition is found across a null move.
    #[inline(always)]
    pub fn make_null_move(&mut self) {
        let undo = self.position.make_null_move();
        let check_info = CheckInfo::of(&self.position);
        self.history.push(HistoryEntry { mv: None, undo, check_info, reversible_plies: 0 });
    }

    /// Takes back the last move or null move, if there is one.
    #[inline(always)]
    pub fn undo(&mut self) -> bool {
        let Some(entry) = self.history.last() else { return false };
        if self.is_all_reversible() && entry.mv.is_some() {
            self.key_counts.add(entry.undo.key_before(), -1);
            self.first_repetition.take_if(|plies| *plies == self.history.len());
        }
        self.position.unmake(&entry.undo);
        self.history.pop();
        true
    }

    /// Whether captures go to the hand, so that a position can come again after any move.
    #[inline(always)]
    fn is_all_reversible(&self) -> bool {
        B::IS_GENERAL && self.key_counts.is_in_use()
    }

    #[inline(always)]
    fn reversible_plies(&self) -> u32 {
        self.history.last().map_or(0, |entry| entry.reversible_plies)
    }

    /// Whether each of `colour`'s moves among the last `plies` gave check, latest first.
    fn checks_by(&self, colour: Colour, plies: usize) -> impl Iterator<Item = bool> {
        let is_to_move = colour == self.position.side_to_move();
        let entries = self.history.iter().rev().take(plies);
        entries.skip(usize::from(is_to_move)).step_by(2).map(|entry| entry.check_info.is_check())
    }
}
