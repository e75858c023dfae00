//! One thread's state, and the bookkeeping that every node shares.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::correction_history::{CorrectionHistory, CorrectionKeys};
use super::history::{Context, ContinuationRow, History};
use super::limits::TimeBudget;
use super::move_picker::{Buffer, MovePicker};
use super::move_scoring::Guide;
use super::params::TEMPO;
use super::request::{Request, SearchControl};
use super::tt::TranspositionTable;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::eval::{Evaluator, MAX_PLY, Material, Score, adjust_nnue};
use crate::game::{Game, Outcome};
use crate::nnue::Accumulator;
use crate::position::{Changes, Move, Position};

/// The clock is read after this many nodes.
const POLL_INTERVAL: u64 = 256;
/// Even an empty clock gets this many. They take under a millisecond, and avert a loss in one.
const MIN_NODES: u64 = 1024;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub tt: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,

    pub request: &'a Request,
    pub control: &'a SearchControl,
    pub started: Instant,
    pub budget: TimeBudget,
    /// Decides which first moves are liked.
    pub seed: u64,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadData {
    pub history: History,
    pub correction_history: CorrectionHistory,
    buffers: Vec<Buffer>,
    /// The network's sums at each ply.
    accumulators: Vec<Accumulator>,
}

impl ThreadData {
    pub fn forget(&mut self) {
        (self.history, self.correction_history) = Default::default();
    }
}

/// What is known at one ply of the line being searched.
#[derive(Clone, Default)]
pub struct StackEntry {
    pub material: Material,
    pub correction_keys: CorrectionKeys,
    /// What the last full evaluation in this line added to a glance, for the side to move.
    pub subtlety: i32,
    /// The history row of the move that led here.
    row: ContinuationRow,
    pub follows_pass: bool,
    /// The corrected evaluation, unless the side to move is in check.
    pub evaluation: Option<Score>,
    pub killer: Option<Move>,
    /// The best line from here.
    pub line: Vec<Move>,
}

/// One searching thread.
pub struct Worker<'a, B> {
    pub shared: &'a Shared<'a>,
    pub data: &'a mut ThreadData,
    pub game: Game<B>,
    pub stack: Vec<StackEntry>,
    pub ply: usize,
    /// The depth that the root is being searched to.
    pub iteration: u32,
    pub seldepth: usize,
    pub nodes: u64,
    /// The nodes that have not been added to the shared count.
    unreported: u64,
    /// The 65,536ths of a lead that each ply without progress costs.
    fading_per_ply: i32,
    /// Once set, every score is meaningless and nothing more is stored.
    pub aborted: bool,
}

impl<'a, B: Bitboard> Worker<'a, B> {
    pub fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, game: Game<B>) -> Self {
        if !data.history.fits(game.position().variant()) {
            data.history = History::new(game.position().variant());
        }
        data.buffers.resize_with(MAX_PLY, Buffer::default);
        if let Some(network) = &shared.evaluator.nnue {
            data.accumulators.resize_with(MAX_PLY + 1, Accumulator::default);
            data.accumulators[0] = network.refresh(game.position());
        }
        let mut stack = vec![StackEntry::default(); MAX_PLY + 2];
        stack[0].material = shared.evaluator.classical.material(game.position());
        stack[0].correction_keys = CorrectionKeys::of(game.position());
        let n_move_rule = game.position().variant().endings.n_move_rule.unwrap_or(500).min(500);
        Worker {
            shared,
            data,
            game,
            stack,
            ply: 0,
            iteration: 0,
            seldepth: 0,
            nodes: 0,
            unreported: 0,
            fading_per_ply: (1 << 14) / n_move_rule as i32,
            aborted: false,
        }
    }

    #[inline(always)]
    pub fn position(&self) -> &Position<B> {
        self.game.position()
    }

    pub fn play(&mut self, mv: Move) {
        dispatch!(self.play_inlined(mv));
    }

    #[inline(always)]
    fn play_inlined(&mut self, mv: Move) {
        self.shared.tt.prefetch(self.position().key_after(mv));
        let changes = self.game.play(mv);
        self.accumulate(Some(&changes));
        let frame = &self.stack[self.ply];
        let material = self.shared.evaluator.classical.update(frame.material, &changes);
        let correction_keys = frame.correction_keys.after(self.position(), &changes);
        self.descend(material, correction_keys, Some(self.data.history.row(changes.arrival)));
        self.nodes += 1;
        self.unreported += 1;
        if self.unreported == POLL_INTERVAL || Some(self.nodes) == self.shared.request.limits.nodes
        {
            self.poll();
        }
    }

    pub fn pass(&mut self) {
        self.game.make_null_move();
        self.shared.tt.prefetch(self.position().key());
        self.accumulate(None);
        let frame = &self.stack[self.ply];
        self.descend(frame.material, frame.correction_keys, None);
    }

    /// Brings the network's sums down to the next ply. A pass has no `changes`.
    #[inline(always)]
    fn accumulate(&mut self, changes: Option<&Changes>) {
        if let Some(network) = &self.shared.evaluator.nnue
            && let [before, after, ..] = &mut self.data.accumulators[self.ply..]
        {
            network.update(before, after, changes);
        }
    }

    /// A pass has no `row`.
    #[inline(always)]
    fn descend(
        &mut self,
        material: Material,
        correction_keys: CorrectionKeys,
        row: Option<ContinuationRow>,
    ) {
        let subtlety = 2 * TEMPO - self.stack[self.ply].subtlety;
        self.ply += 1;
        self.seldepth = self.seldepth.max(self.ply);
        let frame = &mut self.stack[self.ply];
        (frame.material, frame.correction_keys, frame.subtlety) =
            (material, correction_keys, subtlety);
        (frame.row, frame.follows_pass) = (row.unwrap_or_default(), row.is_none());
        frame.line.clear();
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.ply -= 1;
    }

    #[cold]
    fn poll(&mut self) {
        let (nodes, shared) = (self.total_nodes(), self.shared);
        self.aborted |= shared.control.is_stopped()
            || shared.request.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.nodes >= MIN_NODES && shared.started.elapsed() >= shared.budget.hard;
    }

    /// The nodes of all threads, this one's brought up to date.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.unreported);
        self.shared.control.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn evaluate(&self) -> Score {
        let (evaluator, position) = (&*self.shared.evaluator.classical, self.position());
        let material = &self.stack[self.ply].material;
        let Some(network) = &self.shared.evaluator.nnue else {
            return evaluator.evaluate(position, material);
        };
        let sums = &self.data.accumulators[self.ply];
        dispatch!(adjust_nnue(evaluator, position, material, network.score(position, sums)))
    }

    #[inline(always)]
    pub fn glance(&self) -> i32 {
        self.shared
            .evaluator
            .classical
            .psqt_score(&self.stack[self.ply].material, self.position().side_to_move())
    }

    /// An evaluation, with what the search has learned of its errors and what the key leaves out.
    #[inline(always)]
    pub fn corrected(&self, raw: Score) -> Score {
        let position = self.position();
        // What cannot be won is not misjudged.
        if raw == Score::DRAW {
            return raw;
        }
        let score = raw.0
            + self
                .data
                .correction_history
                .of(self.stack[self.ply].correction_keys, position.side_to_move());
        // A lead shrinks to a half as the move limit nears, which makes the leader press on.
        let fading =
            (position.halfmove_clock().min(1000) as i32 * self.fading_per_ply).min(1 << 15);
        Score::from_eval(score - score * fading / (1 << 16))
    }

    /// A margin, scaled to the variant's piece values.
    #[inline(always)]
    pub fn margin(&self, declared: i32) -> i32 {
        self.shared.evaluator.margins.scale(declared)
    }

    #[inline(always)]
    pub fn context(&self) -> Context {
        [
            self.stack[self.ply].row,
            self.ply.checked_sub(1).map_or(ContinuationRow::default(), |ply| self.stack[ply].row),
        ]
    }

    #[inline(always)]
    pub fn next_move(&mut self, picker: &mut MovePicker<B>) -> Option<Move> {
        let guide = Guide {
            context: self.context(),
            position: self.game.position(),
            values: &self.shared.evaluator.piece_values,
            history: &self.data.history,
        };
        picker.next(&mut self.data.buffers[self.ply], &guide)
    }

    /// Makes `mv`, and the line that was found after it, the best line from this ply.
    pub fn extend_line(&mut self, mv: Move) {
        let [here, next, ..] = &mut self.stack[self.ply..] else { return };
        here.line.clear();
        here.line.push(mv);
        here.line.extend(&next.line);
    }

    /// The score of a position that needs no search: the game is over, or the line too long.
    #[inline(always)]
    pub fn ending(&self) -> Option<Score> {
        if let Some(end) = self.position().variant_end() {
            return Some(self.score_of(&Outcome::of_variant_end(self.position().variant(), end)));
        }
        if self.game.is_n_move_draw() {
            return Some(if self.position().has_moves() {
                Score::DRAW
            } else {
                self.score_without_moves()
            });
        }
        // A side that can force a position back once can do so again, so within the tree the
        // first return is judged. A loss so found has no known distance, and is no mate score.
        if let Some(repetition) =
            self.game.repetition().filter(|found| found.is_final || found.plies <= self.ply)
        {
            let score = self.score_of(&self.game.judge_repetition(repetition));
            return Some(if repetition.is_final {
                score
            } else {
                score.clamp(-Score::KNOWN_WIN, Score::KNOWN_WIN)
            });
        }
        (self.ply >= MAX_PLY - 1).then(|| self.evaluate())
    }

    /// The score of checkmate or stalemate, whichever this is.
    pub fn score_without_moves(&self) -> Score {
        self.score_of(&self.game.outcome_without_moves())
    }

    fn score_of(&self, outcome: &Outcome) -> Score {
        match outcome.winner {
            None => Score::DRAW,
            Some(winner) if winner == self.position().side_to_move() => Score::mate_in(self.ply),
            Some(_) => Score::mated_in(self.ply),
        }
    }
}
