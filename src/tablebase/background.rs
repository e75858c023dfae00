//! Solves the small endgames that a game comes to, on a thread of its own, and keeps them in
//! memory.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use super::endgame::Endgame;
use super::error::TbError;
use super::plan::TbPlan;
use super::probe::Tablebases;
use super::rules::TbRules;
use super::solver::SolveControl;
use crate::board::Bitboard;
use crate::position::Position;
use crate::tables::Tables;
use crate::variant::Variant;

/// The entries that a quick game can wait for: four men without a pawn on 8x8.
const QUICK_BUDGET: u128 = 6_000_000;
/// The entries that a slow game can wait for, and the most that are kept.
const SLOW_BUDGET: u128 = 32_000_000;

/// A solver for one game. It stops when it is dropped.
pub struct BackgroundSolver {
    variant: Arc<Variant>,
    /// The tables that it starts from.
    from_files: Option<Arc<Tablebases>>,
    state: Arc<Mutex<BackgroundState>>,
}

#[derive(Default)]
struct BackgroundState {
    target: Option<SolverTarget>,
    is_running: bool,
    /// All the tables, once its thread has solved one or has ended.
    tables: Option<Arc<Tablebases>>,
    /// The entries of those that it has solved.
    held: u128,
}

/// The material on the board, and whether the game is slow.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SolverTarget {
    endgame: Endgame,
    is_slow: bool,
}

fn lock(state: &Mutex<BackgroundState>) -> MutexGuard<'_, BackgroundState> {
    state.lock().expect("nothing that can panic is done under the lock")
}

impl BackgroundSolver {
    /// An idle solver, which will add to these tables.
    pub fn new(variant: &Arc<Variant>, from_files: Option<&Arc<Tablebases>>) -> BackgroundSolver {
        let (variant, from_files) = (Arc::clone(variant), from_files.cloned());
        BackgroundSolver { variant, from_files, state: Arc::default() }
    }

    /// Whether it was made with these arguments.
    pub fn is_for(&self, variant: &Arc<Variant>, from_files: Option<&Arc<Tablebases>>) -> bool {
        Arc::ptr_eq(&self.variant, variant)
            && self.from_files.as_ref().map(Arc::as_ptr) == from_files.map(Arc::as_ptr)
    }

    /// The tables that there are so far.
    pub fn tables(&self) -> Option<Arc<Tablebases>> {
        lock(&self.state).tables.clone().or_else(|| self.from_files.clone())
    }

    /// Starts to solve the endgame of `position`, if that is small, and drops any work that this
    /// does not need. It returns at once. In a slow game the limit is higher, and an endgame is
    /// begun when it is one move away.
    pub fn set_target<B: Bitboard>(&self, position: &Position<B>, is_slow: bool) {
        let mut state = lock(&self.state);
        let endgame = Endgame::of(position);
        // A clock that runs down is no reason to drop a table that is half done.
        let was_slow = state.target.is_some_and(|old| old.is_slow && Some(old.endgame) == endgame);
        let target = endgame.map(|endgame| SolverTarget { endgame, is_slow: is_slow || was_slow });
        let old_target = std::mem::replace(&mut state.target, target);
        if target == old_target || target.is_none() || state.is_running {
            return;
        }
        let (move_tables, from_files) = (Arc::clone(position.tables()), self.from_files.clone());
        let shared = Arc::clone(&self.state);
        match thread::Builder::new().spawn(move || run(&move_tables, from_files, &shared)) {
            Ok(_) => state.is_running = true,
            Err(error) => log::warn!("cannot solve an endgame: {error}"),
        }
    }
}

impl Drop for BackgroundSolver {
    fn drop(&mut self) {
        lock(&self.state).target = None;
    }
}

/// The solver's thread. It ends when nothing is left to do.
fn run<B: Bitboard>(
    move_tables: &Arc<Tables<B>>,
    from_files: Option<Arc<Tablebases>>,
    state: &Mutex<BackgroundState>,
) {
    let solved = lock(state).tables.clone();
    let rules = solved.as_ref().or(from_files.as_ref()).map(|known| Arc::clone(known.rules()));
    // A game that tables cannot describe stays marked as running, so that no other thread starts.
    let Some(rules) = rules.or_else(|| TbRules::new(move_tables).ok().map(Arc::new)) else {
        return;
    };
    let base = from_files.unwrap_or_else(|| Arc::new(Tablebases::new(rules)));
    let mut known = solved.unwrap_or_else(|| Arc::clone(&base));
    let mut last_cleared_for = None;
    loop {
        let target = lock(state).target;
        let mut plan = plan_for(move_tables, &known, target);
        if lock(state).held + plan.entries() > SLOW_BUDGET {
            // Room is made only once for a target, or its own tables would push one another out.
            plan = TbPlan::default();
            if last_cleared_for != target {
                last_cleared_for = target;
                (known, lock(state).held) = (Arc::clone(&base), 0);
                plan = plan_for(move_tables, &known, target);
            }
        }
        let Some(&step) = plan.steps.first() else {
            let mut state = lock(state);
            if state.target == target {
                (state.is_running, state.tables) = (false, Some(known));
                return;
            }
            continue;
        };
        // To plan again takes a while, so it is done only when the target has changed.
        let checked = Mutex::new(target);
        let is_still_wanted = |_| {
            let target = lock(state).target;
            let last = std::mem::replace(&mut *checked.lock().expect("one thread uses it"), target);
            target == last || plan_for(move_tables, &known, target).steps.contains(&step)
        };
        let control = SolveControl { is_parallel: false, advance: &is_still_wanted };
        let mut extended = Tablebases::clone(&known);
        match (TbPlan { steps: vec![step] }).solve(move_tables, &mut extended, &control) {
            Ok(()) => {
                known = Arc::new(extended);
                let mut state = lock(state);
                (state.tables, state.held) = (Some(Arc::clone(&known)), state.held + step.entries);
            }
            Err(TbError::Stopped) => {}
            Err(error) => {
                lock(state).is_running = false;
                return log::warn!("cannot solve an endgame: {error}");
            }
        }
    }
}

/// What is left to solve for `target`.
fn plan_for<B: Bitboard>(
    move_tables: &Arc<Tables<B>>,
    known: &Tablebases,
    target: Option<SolverTarget>,
) -> TbPlan {
    let Some(SolverTarget { endgame, is_slow }) = target else { return TbPlan::default() };
    let within = |endgame, budget| TbPlan::within(move_tables, known, endgame, budget);
    let in_sight = || {
        let successors = known.rules().successors(endgame).into_iter();
        successors
            .filter_map(|endgame| within(endgame, QUICK_BUDGET))
            .find(|plan| !plan.steps.is_empty())
    };
    match is_slow {
        true => within(endgame, SLOW_BUDGET).or_else(in_sight),
        false => within(endgame, QUICK_BUDGET),
    }
    .unwrap_or_default()
}
