//! One search thread's state, and its updates when a move is made or unmade.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::correction_history::{CorrectionHistory, CorrectionKeys};
use super::history::{CONTINUATION_PLIES, ContinuationRow, History, QuietContext};
use super::move_picker::{MoveBuffer, MovePicker};
use super::move_scoring::OrderingContext;
use super::node::PriorQuiet;
use super::params;
use super::request::{Request, SearchControl};
use super::tb_state::TbState;
use super::threats::Threats;
use super::time::TimeBudget;
use super::tt::TranspositionTable;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::eval::{Evaluator, MAX_PLY, Material, Score};
use crate::game::Game;
use crate::nnue::Accumulator;
use crate::position::{Changes, Move, Position};
use crate::tablebase::{BackgroundSolver, Tablebases};

/// The nodes between two checks of the clock and the stop flag.
const POLL_INTERVAL: u64 = 256;
/// The nodes searched even with no time left. They take under a millisecond, and are enough to
/// avoid being mated in one.
const MIN_NODES: u64 = 1024;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub tt: TranspositionTable<'a>,
    pub evaluator: &'a Evaluator,
    pub request: &'a Request,
    pub control: &'a SearchControl,
    pub started: Instant,
    pub root_noise_seed: u64,
    /// The solver, if this search may use its tables.
    pub solver: Option<&'a BackgroundSolver>,
}

impl Shared<'_> {
    /// The time used and the time limits, once the clock has started. Pondering counts half, so
    /// that a ponder hit gives both a deeper search and a saving on the clock.
    pub fn time(&self) -> Option<(Duration, TimeBudget)> {
        let &(clock_started, budget) = self.control.clock.get()?;
        let pondered = clock_started.saturating_duration_since(self.started);
        Some((clock_started.elapsed() + pondered / 2, budget))
    }

    /// The endgame tables that there are now for this search.
    pub fn tablebases(&self) -> Option<Arc<Tablebases>> {
        let from_files =
            || self.request.tablebases.clone().filter(|_| self.request.is_at_full_strength());
        self.solver.map_or_else(from_files, BackgroundSolver::tables)
    }
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadData {
    pub history: History,
    pub correction_history: CorrectionHistory,
    /// One for each ply, like the accumulators.
    move_buffers: Vec<MoveBuffer>,
    pub accumulators: Vec<Accumulator>,
}

impl ThreadData {
    pub fn clear(&mut self) {
        (self.history, self.correction_history) = Default::default();
    }
}

/// The search stack's entry for one ply.
#[derive(Clone, Default)]
pub struct StackEntry {
    pub material: Material,
    pub correction_keys: CorrectionKeys,
    /// The last full evaluation in this line, less its PSQT score, for the side to move here.
    pub positional_delta: i32,
    /// The continuation history of the move that led here.
    continuation: ContinuationRow,
    /// That move, if the main search made it and it is quiet.
    pub prior_quiet: Option<PriorQuiet>,
    pub follows_null_move: bool,
    /// The network's evaluation, if there is a network. There is none in check, or at the root.
    pub network_eval: Option<Score>,
    /// The corrected or lazy evaluation. There is none in check.
    pub static_eval: Option<Score>,
    pub killer: Option<Move>,
    pub pv: Vec<Move>,
}

/// One search thread.
pub struct Worker<'a, B: Bitboard> {
    pub shared: &'a Shared<'a>,
    pub data: &'a mut ThreadData,
    pub game: Game<B>,
    pub stack: Vec<StackEntry>,
    pub ply: usize,
    pub root_depth: u32,
    pub seldepth: usize,
    pub nodes: u64,
    /// The nodes that have not yet been added to the shared count.
    unreported_nodes: u64,
    /// The 65,536ths of the evaluation that each tick of the halfmove clock takes off.
    pub damping_per_halfmove: i32,
    /// Whether every move of the game is a capture, which a quiescence search cannot play out.
    pub has_only_captures: bool,
    pub tb: TbState,
    /// Once set, every score is meaningless and nothing more is stored.
    pub aborted: bool,
}

impl<'a, B: Bitboard> Worker<'a, B> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, game: Game<B>) -> Self {
        let position = game.position();
        if !data.history.fits(position.variant()) {
            data.history = History::new(position.variant());
        }
        data.history.age();
        data.move_buffers.resize_with(MAX_PLY, MoveBuffer::default);
        if let Some(nnue) = &shared.evaluator.nnue {
            data.accumulators.resize_with(MAX_PLY + 1, Accumulator::default);
            data.accumulators[0] = nnue.refresh(position);
        }
        let mut stack = vec![StackEntry::default(); MAX_PLY + 2];
        stack[0].material = shared.evaluator.classical.material(position);
        stack[0].correction_keys = CorrectionKeys::of(position);
        let n_move_rule = position.variant().endings.n_move_rule.unwrap_or(500).min(500);
        let has_only_captures = position.variant().has_only_captures();
        Worker {
            has_only_captures,
            shared,
            data,
            game,
            stack,
            ply: 0,
            root_depth: 0,
            seldepth: 0,
            nodes: 0,
            unreported_nodes: 0,
            damping_per_halfmove: (1 << 14) / n_move_rule as i32,
            tb: TbState::default(),
            aborted: false,
        }
    }

    #[inline(always)]
    pub fn position(&self) -> &Position<B> {
        self.game.position()
    }

    pub fn make_move(&mut self, mv: Move) {
        dispatch!({
            let has_holdings = self.position().has_holdings();
            if !has_holdings {
                self.shared.tt.prefetch(self.position().key_after(mv));
            }
            let changes = self.game.play(mv);
            if has_holdings {
                self.shared.tt.prefetch(self.position().tt_key());
            }
            self.push_ply(Some(&changes));
            self.count_node();
        });
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        self.unreported_nodes += 1;
        let is_at_limit = Some(self.nodes) == self.shared.request.limits.nodes;
        if self.unreported_nodes == POLL_INTERVAL || is_at_limit {
            self.check_limits();
        }
    }

    pub fn make_null_move(&mut self) {
        dispatch!({
            self.game.make_null_move();
            self.shared.tt.prefetch(self.position().key());
            self.push_ply(None);
        });
    }

    /// Updates the accumulator and the stack for the next ply. A null move has no `changes`.
    #[inline(always)]
    fn push_ply(&mut self, changes: Option<&Changes>) {
        let Evaluator { classical, nnue, .. } = self.shared.evaluator;
        if let Some(nnue) = nnue
            && let Some(accumulators) = self.data.accumulators[self.ply..].first_chunk_mut()
        {
            nnue.update(accumulators, &self.game, changes);
        }
        let [parent, child, ..] = &mut self.stack[self.ply..] else { unreachable!() };
        (child.material, child.correction_keys, child.continuation) = match changes {
            Some(changes) => (
                classical.update(parent.material, changes),
                parent.correction_keys.after(self.game.position(), changes),
                self.data.history.continuation_row(changes.arrival),
            ),
            None => (parent.material, parent.correction_keys, ContinuationRow::default()),
        };
        if B::IS_GENERAL {
            for placed in self.game.exploded() {
                classical.remove(&mut child.material, placed);
                child.correction_keys.toggle(self.game.position(), placed);
            }
        }
        if self.game.position().has_holdings() && changes.is_some() {
            let position = self.game.position();
            position.visit_hand_changes(|piece, before, after| {
                classical.count_in_hand(&mut child.material, piece, before, after);
            });
            if let Some(placed) = self.game.entered() {
                classical.add(&mut child.material, placed);
                child.correction_keys.toggle(position, placed);
            }
        }
        child.positional_delta = 2 * params::tempo() - parent.positional_delta;
        child.follows_null_move = changes.is_none();
        child.prior_quiet = None;
        child.pv.clear();
        self.ply += 1;
        self.seldepth = self.seldepth.max(self.ply);
        // Nearly every node needs this, some twice, and the CPU is waiting for the TT entry anyway.
        self.stack[self.ply].network_eval =
            if self.game.in_check() { None } else { self.run_network() };
    }

    pub fn unmake_move(&mut self) {
        self.game.undo();
        self.ply -= 1;
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let (nodes, shared) = (self.total_nodes(), self.shared);
        self.aborted |= shared.control.stop.load(Relaxed)
            || shared.request.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.nodes >= MIN_NODES
                && shared.time().is_some_and(|(used, limit)| used >= limit.hard);
    }

    /// Adds this thread's latest nodes to the shared count, and returns that count.
    pub fn total_nodes(&mut self) -> u64 {
        let new_nodes = std::mem::take(&mut self.unreported_nodes);
        self.shared.control.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    /// Whether a mate was asked for. Reductions that trust the best move so far would delay it.
    #[inline(always)]
    pub fn is_mate_search(&self) -> bool {
        self.shared.request.limits.mate.is_some()
    }

    /// A margin from `params`, scaled to the variant's piece values.
    #[inline(always)]
    pub fn margin(&self, centipawns: i32) -> i32 {
        self.shared.evaluator.margins.scale(centipawns)
    }

    #[inline(always)]
    pub fn quiet_context(&self, threatened: B) -> QuietContext<B> {
        let row = |plies| {
            (self.ply + 1)
                .checked_sub(plies)
                .map_or_else(ContinuationRow::default, |ply: usize| self.stack[ply].continuation)
        };
        QuietContext { threatened, continuations: CONTINUATION_PLIES.map(row) }
    }

    #[inline(always)]
    pub fn next_move(
        &mut self,
        picker: &mut MovePicker,
        quiet: &QuietContext<B>,
        threats: Option<&Threats<B>>,
    ) -> Option<Move> {
        let context = OrderingContext {
            quiet,
            threats,
            game: &self.game,
            values: &self.shared.evaluator.piece_values,
            history: &self.data.history,
        };
        picker.next(&mut self.data.move_buffers[self.ply], &context)
    }

    /// Makes `mv`, followed by the child's principal variation, this ply's principal variation.
    pub fn update_pv(&mut self, mv: Move) {
        let [entry, child, ..] = &mut self.stack[self.ply..] else { return };
        entry.pv.clear();
        entry.pv.push(mv);
        entry.pv.extend(&child.pv);
    }
}
