//! Endgame tables, for a game of any instantiation.

use std::path::Path;
use std::sync::Arc;

use super::instantiation::{Instantiation, with_any};
use super::{AnyGame, CompiledVariant};
use crate::position::Move;
use crate::tablebase::{
    Endgame, RepeatedPositions, SolveControl, Tablebases, TbError, TbFolder, TbPlan, TbResult,
    TbRules,
};

impl CompiledVariant {
    /// The rules as tables need them, unless tables cannot describe the game.
    pub fn tb_rules(&self) -> Result<Arc<TbRules>, TbError> {
        with_any!(&*self.start, start => TbRules::new(start.tables())).map(Arc::new)
    }

    /// Makes each table that `endgame` needs and `folder` lacks, and returns them all.
    pub fn make_tables(
        &self,
        folder: &Path,
        rules: &Arc<TbRules>,
        endgame: Endgame,
    ) -> anyhow::Result<Tablebases> {
        with_any!(&*self.start, start => TbFolder::make(folder, start.tables(), rules, endgame))
    }

    /// Solves `endgame` in memory and adds it to `known`, unless that would cost more than is left
    /// of `budget`, which counts entries. Returns whether it has.
    pub fn solve_within(
        &self,
        known: &mut Tablebases,
        endgame: Endgame,
        budget: &mut u128,
    ) -> Result<bool, TbError> {
        with_any!(&*self.start, start => {
            let Some(plan) = TbPlan::within(start.tables(), known, endgame, *budget) else {
                return Ok(false);
            };
            *budget -= plan.cost(known.rules());
            plan.solve(start.tables(), known, &SolveControl::UNWATCHED).map(|()| true)
        })
    }
}

impl AnyGame {
    /// The material on the board, unless there are more men than a table can have.
    pub fn endgame(&self) -> Option<Endgame> {
        with_any!(&self.game, game => Endgame::of(game.position()))
    }

    /// Whether a side may yet castle, make a piece's first move, or bring one from its hand.
    pub fn has_lasting_rights(&self) -> bool {
        with_any!(&self.game, game => game.position().has_lasting_rights())
    }

    /// The result of the current position, if it is in these tables.
    pub fn probe(&self, tables: &Tablebases) -> Option<TbResult> {
        with_any!(&self.game, game => tables.probe(game.position()))
    }

    /// Whether the tables' `result` can be had without a repetition that ends the game.
    pub fn avoids_repetition(&self, tables: &Tablebases, result: TbResult) -> bool {
        with_any!(&self.game, game => {
            let repeated = RepeatedPositions::of(game, tables);
            repeated.allow(tables, (game.position(), result), u32::MAX, &mut || false)
        })
    }

    /// The tables' shortest win against the longest defence, with no limit on the number of moves.
    pub fn mating_line(&self, tables: &Tablebases) -> Vec<Move> {
        with_any!(&self.game, game => tables.mating_line(game))
    }
}
