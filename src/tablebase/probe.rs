//! A game's tables, and what they show of a position once the rules that they ignore are applied.

use std::sync::Arc;

use super::endgame::Endgame;
use super::file::TbFile;
use super::lookahead;
use super::rules::TbRules;
use super::symmetry::BoardSymmetry;
use super::table::Tablebase;
use super::value::{TbEntry, TbValue};
use crate::board::Bitboard;
use crate::position::{Count, Move, Position};
use crate::storage::file_format::FileError;
use crate::variant::Wdl;

/// The result of a position with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TbResult {
    /// A win or a loss, at this distance from the end of the game.
    Mate(TbValue),
    /// A win or a loss, at this distance from a zeroing move or the end. The n-move rule may allow
    /// only a longer way than the shortest.
    Conversion(TbValue),
    /// A draw. It would have this value if no rule limited the number of moves.
    Draw(TbValue),
    /// No win is proved, but a rule that tables do not know may yet decide the game.
    Undecided(TbValue),
}

/// Some tables of one game. Clones share them.
#[derive(Clone, Debug)]
pub struct Tablebases {
    rules: Arc<TbRules>,
    /// Sorted by key.
    slots: Vec<TbSlot>,
}

#[derive(Clone, Debug)]
struct TbSlot {
    /// The [key](Endgame::key) of the material.
    key: u64,
    table: Arc<Tablebase>,
    /// How to turn the board, if the table has the colours swapped.
    swap: Option<BoardSymmetry>,
}

impl Tablebases {
    /// No tables yet.
    pub fn new(rules: Arc<TbRules>) -> Tablebases {
        Tablebases { rules, slots: Vec::new() }
    }

    /// The game's rules.
    pub fn rules(&self) -> &Arc<TbRules> {
        &self.rules
    }

    /// Adds the table in `file`, unless that was made for other rules.
    pub fn add_file(&mut self, file: &Arc<TbFile>) -> Result<(), FileError> {
        Tablebase::of_file(&self.rules, file).map(|table| self.add(table))
    }

    pub(super) fn add(&mut self, table: Tablebase) {
        let (endgame, table) = (table.endgame, Arc::new(table));
        let swapped =
            self.rules.colour_symmetry(endgame).map(|it| (endgame.swapped(), Some(it.clone())));
        for (endgame, swap) in [(endgame, None)].into_iter().chain(swapped) {
            if let Err(at) = self.slots.binary_search_by_key(&endgame.key(), |slot| slot.key) {
                self.slots
                    .insert(at, TbSlot { key: endgame.key(), table: Arc::clone(&table), swap });
            }
        }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> Option<&TbSlot> {
        let at = self.slots.binary_search_by_key(&key, |slot| slot.key).ok()?;
        Some(&self.slots[at])
    }

    /// Whether there is a table for this material.
    pub fn contains(&self, endgame: Endgame) -> bool {
        self.slot(endgame.key()).is_some()
    }

    /// The table for this material, and how to turn the board if it has the colours swapped.
    pub(super) fn table(&self, endgame: Endgame) -> Option<(&Tablebase, Option<&BoardSymmetry>)> {
        self.slot(endgame.key()).map(|slot| (&*slot.table, slot.swap.as_ref()))
    }

    /// The number of tables.
    pub fn count(&self) -> usize {
        self.slots.iter().filter(|slot| slot.swap.is_none()).count()
    }

    /// The most men that a table has.
    pub fn max_men(&self) -> u32 {
        self.slots.iter().map(|slot| slot.table.index.men.len() as u32).max().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn find<B: Bitboard>(&self, position: &Position<B>) -> Option<TbEntry> {
        let slot = self.slot(Endgame::key_of(position))?;
        slot.table.look_up(position, slot.swap.as_ref())
    }

    /// The values of `position` with the halfmove clock at 0, if it is in these tables.
    pub(super) fn entry<B: Bitboard>(&self, position: &Position<B>) -> Option<TbEntry> {
        if position.has_lasting_rights() {
            return None;
        }
        lookahead::value_of(position, &|it| self.find(it))
    }

    /// The values of a legal move, for the side that makes it.
    pub(super) fn entry_of_move<B: Bitboard>(
        &self,
        position: &mut Position<B>,
        mv: Move,
    ) -> Option<TbEntry> {
        lookahead::value_of_move(position, mv, &|it| self.find(it))
    }

    /// The result of `position`, if it is in these tables. It takes no account of the game's
    /// [earlier positions](super::RepeatedPositions).
    pub fn probe<B: Bitboard>(&self, position: &Position<B>) -> Option<TbResult> {
        let TbEntry { dtm, dtz } = self.entry(position)?;
        let plies_left = self.rules.move_limit().saturating_sub(position.halfmove_clock());
        let no_win =
            if self.rules.has_exact_draws { TbResult::Draw(dtm) } else { TbResult::Undecided(dtm) };
        let Some(plies) = dtm.plies() else { return Some(no_win) };
        let is_counted = position.variant().special.counting.is_some() && plies > 0;
        Some(match self.final_count(position, dtm) {
            Some(count) if plies > count.plies_left() => no_win,
            None if is_counted => TbResult::Undecided(dtm),
            _ if plies <= plies_left => TbResult::Mate(dtm),
            _ if is_counted => TbResult::Undecided(dtm),
            _ if dtz.within(plies_left) != TbValue::DRAW => TbResult::Conversion(dtz),
            _ => no_win,
        })
    }

    /// The count of a counting rule, if nothing on the way to the win can start it again: the loser
    /// is bare, and no piece can promote.
    fn final_count<B: Bitboard>(&self, position: &Position<B>, dtm: TbValue) -> Option<Count> {
        let us = position.side_to_move();
        position.count().filter(|_| {
            position.is_bare(if dtm.wdl() == Wdl::Win { !us } else { us })
                && !position.placed().any(|(piece, _)| self.rules.promotes(piece))
        })
    }
}
