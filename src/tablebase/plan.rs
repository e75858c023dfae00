//! The tables that an endgame needs, in an order in which they can be solved.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::endgame::Endgame;
use super::error::TbError;
use super::index::TbIndex;
use super::probe::Tablebases;
use super::rules::TbRules;
use super::solver::{self, SolveControl};
use super::table::Tablebase;
use super::value::TbEntry;
use crate::board::{Bitboard, Colour, Piece, Square};
use crate::position::{Position, VariantEnd};
use crate::tables::Tables;

/// A game with passes takes about this many times as long to solve, since every entry is irregular.
const COST_OF_PASSES: u128 = 32;

/// Endgames, each after those that it leads to.
#[derive(Clone, Debug, Default)]
pub struct TbPlan {
    /// In order.
    pub steps: Vec<TbStep>,
}

/// One table to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TbStep {
    pub endgame: Endgame,
    pub entries: u128,
}

impl TbPlan {
    /// The plan for `endgame`. With many pawns it is long, so first see that the table is not too
    /// large itself.
    pub fn new<B: Bitboard>(
        move_tables: &Arc<Tables<B>>,
        rules: &TbRules,
        endgame: Endgame,
    ) -> TbPlan {
        let (mut plan, root) = (TbPlan::default(), rules.canonical(endgame));
        let is_wanted = |endgame| {
            endgame == root || has_royals(rules, endgame) && !is_over(move_tables, endgame)
        };
        plan.add(rules, root, &is_wanted, &mut BTreeSet::new());
        plan
    }

    fn add(
        &mut self,
        rules: &TbRules,
        endgame: Endgame,
        is_wanted: &dyn Fn(Endgame) -> bool,
        seen: &mut BTreeSet<Endgame>,
    ) {
        if !seen.insert(endgame) {
            return;
        }
        rules
            .successors(endgame)
            .into_iter()
            .for_each(|next| self.add(rules, next, is_wanted, seen));
        if is_wanted(endgame) {
            self.steps.push(TbStep { endgame, entries: TbPlan::entries_of(rules, endgame) });
        }
    }

    /// The plan for what `known` lacks of `endgame`, if that costs no more than `budget`.
    pub fn within<B: Bitboard>(
        move_tables: &Arc<Tables<B>>,
        known: &Tablebases,
        endgame: Endgame,
        budget: u128,
    ) -> Option<TbPlan> {
        let rules = known.rules();
        if TbPlan::entries_of(rules, endgame) > budget {
            return None;
        }
        let mut plan = TbPlan::new(move_tables, rules, endgame);
        plan.steps.retain(|step| !known.contains(step.endgame));
        (plan.cost(rules) <= budget).then_some(plan)
    }

    /// The number of entries in an endgame's table.
    pub fn entries_of(rules: &TbRules, endgame: Endgame) -> u128 {
        TbIndex::new(rules, endgame).size()
    }

    /// The number of entries in all its tables.
    pub fn entries(&self) -> u128 {
        self.steps.iter().map(|step| step.entries).sum()
    }

    /// Roughly how long it takes to solve, as a number of ordinary entries.
    pub fn cost(&self, rules: &TbRules) -> u128 {
        self.entries() * if rules.variant.special.allows_passes() { COST_OF_PASSES } else { 1 }
    }

    /// The bytes that it takes to solve one endgame, with the tables that its moves lead to.
    pub fn memory_for(rules: &TbRules, endgame: Endgame) -> u128 {
        let smaller = rules.successors(endgame).into_iter().map(|it| TbPlan::entries_of(rules, it));
        TbPlan::entries_of(rules, endgame) * solver::BYTES_PER_ENTRY as u128
            + smaller.sum::<u128>() * size_of::<TbEntry>() as u128
    }

    /// Solves each endgame, and adds its table to `known`.
    pub fn solve<B: Bitboard>(
        &self,
        move_tables: &Arc<Tables<B>>,
        known: &mut Tablebases,
        control: &SolveControl,
    ) -> Result<(), TbError> {
        for &TbStep { endgame, .. } in &self.steps {
            let index = TbIndex::new(known.rules(), endgame);
            let entries = solver::solve(move_tables, known, (endgame, &index), control)?;
            known.add(Tablebase::new(endgame, index, entries));
        }
        Ok(())
    }
}

/// Whether each side has the pseudo-royal piece that it needs, without which no game reaches it.
fn has_royals(rules: &TbRules, endgame: Endgame) -> bool {
    Colour::BOTH.into_iter().all(|side| {
        !rules.variant.special.lacks_royal(side, |kind| endgame.count(Piece::new(side, kind)) > 0)
    })
}

/// Whether the material alone has ended the game, so that it needs no table.
fn is_over<B: Bitboard>(move_tables: &Arc<Tables<B>>, endgame: Endgame) -> bool {
    use VariantEnd::{Bared, BothBared, Extinct};
    let mut position = Position::empty(Arc::clone(move_tables));
    position.arrange(endgame.men().zip((0..).map(Square::new)));
    Colour::BOTH.into_iter().all(|side| {
        position.set_side_to_move(side);
        matches!(position.variant_end(), Some(Bared(_) | BothBared | Extinct(..)))
    })
}
