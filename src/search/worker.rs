//! One thread's state, and the bookkeeping that every node shares.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::correction::{Corrections, Likeness};
use super::history::{Context, History, Row};
use super::limits::Budget;
use super::params::TEMPO;
use super::picker::{Buffer, Picker};
use super::ranking::Guide;
use super::request::{Control, Request};
use super::table::Table;
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::eval::{Evaluator, MAX_PLY, Score, Tally};
use crate::game::{Game, Outcome};
use crate::network::{Accumulator, Inference};
use crate::position::{Changes, Move, Position};

/// The clock is read after this many nodes.
const POLL_INTERVAL: u64 = 256;
/// Even an empty clock gets this many. They take under a millisecond, and avert a loss in one.
const LEAST_NODES: u64 = 1024;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub evaluator: &'a Evaluator,
    pub network: Option<&'a Inference>,
    pub request: &'a Request,
    pub control: &'a Control,
    pub started: Instant,
    pub budget: Budget,
    /// Decides which first moves are liked.
    pub seed: u64,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Memory {
    pub history: History,
    pub corrections: Corrections,
    buffers: Vec<Buffer>,
    /// The network's sums at each ply.
    accumulators: Vec<Accumulator>,
}

impl Memory {
    pub fn forget(&mut self) {
        (self.history, self.corrections) = Default::default();
    }
}

/// What is known at one ply of the line being searched.
#[derive(Clone, Default)]
pub struct Frame {
    pub tally: Tally,
    pub likeness: Likeness,
    /// What the last full evaluation in this line added to a glance, for the side to move.
    pub subtlety: i32,
    /// The history row of the move that led here.
    row: Row,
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
    pub memory: &'a mut Memory,
    pub game: Game<B>,
    pub frames: Vec<Frame>,
    pub ply: usize,
    /// The depth that the root is being searched to.
    pub iteration: u32,
    pub selective_depth: usize,
    pub nodes: u64,
    /// The nodes that have not been added to the shared count.
    unreported: u64,
    /// The 65,536ths of a lead that each ply without progress costs.
    fading_per_ply: i32,
    /// Once set, every score is meaningless and nothing more is stored.
    pub aborted: bool,
}

impl<'a, B: Bitboard> Worker<'a, B> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory, game: Game<B>) -> Self {
        if !memory.history.fits(game.position().variant()) {
            memory.history = History::new(game.position().variant());
        }
        memory.buffers.resize_with(MAX_PLY, Buffer::default);
        if let Some(network) = shared.network {
            memory.accumulators.resize_with(MAX_PLY + 1, Accumulator::default);
            memory.accumulators[0] = network.accumulate(game.position());
        }
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].tally = shared.evaluator.tally(game.position());
        frames[0].likeness = Likeness::of(game.position());
        let move_limit = game.position().variant().endings.move_limit.unwrap_or(500).min(500);
        Worker {
            shared,
            memory,
            game,
            frames,
            ply: 0,
            iteration: 0,
            selective_depth: 0,
            nodes: 0,
            unreported: 0,
            fading_per_ply: (1 << 14) / move_limit as i32,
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
        self.shared.table.prefetch(self.position().likely_key_after(mv));
        let changes = self.game.play(mv);
        self.accumulate(Some(&changes));
        let frame = &self.frames[self.ply];
        let tally = self.shared.evaluator.update(frame.tally, &changes);
        let likeness = frame.likeness.after(self.position(), &changes);
        self.descend(tally, likeness, Some(self.memory.history.row(changes.arrival)));
        self.nodes += 1;
        self.unreported += 1;
        if self.unreported == POLL_INTERVAL || Some(self.nodes) == self.shared.request.limits.nodes
        {
            self.poll();
        }
    }

    pub fn pass(&mut self) {
        self.game.pass();
        self.shared.table.prefetch(self.position().key());
        self.accumulate(None);
        let frame = &self.frames[self.ply];
        self.descend(frame.tally, frame.likeness, None);
    }

    /// Brings the network's sums down to the next ply. A pass has no `changes`.
    #[inline(always)]
    fn accumulate(&mut self, changes: Option<&Changes>) {
        if let Some(network) = self.shared.network
            && let [before, after, ..] = &mut self.memory.accumulators[self.ply..]
        {
            network.update(before, after, changes);
        }
    }

    /// A pass has no `row`.
    #[inline(always)]
    fn descend(&mut self, tally: Tally, likeness: Likeness, row: Option<Row>) {
        let subtlety = 2 * TEMPO - self.frames[self.ply].subtlety;
        self.ply += 1;
        self.selective_depth = self.selective_depth.max(self.ply);
        let frame = &mut self.frames[self.ply];
        (frame.tally, frame.likeness, frame.subtlety) = (tally, likeness, subtlety);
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
            || self.nodes >= LEAST_NODES && shared.started.elapsed() >= shared.budget.hard;
    }

    /// The nodes of all threads, this one's brought up to date.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.unreported);
        self.shared.control.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    pub fn evaluate(&self) -> Score {
        let (evaluator, position) = (self.shared.evaluator, self.position());
        let tally = &self.frames[self.ply].tally;
        let Some(network) = self.shared.network else { return evaluator.evaluate(position, tally) };
        let sums = &self.memory.accumulators[self.ply];
        dispatch!(evaluator.temper(position, tally, network.score(position, sums)))
    }

    #[inline(always)]
    pub fn glance(&self) -> i32 {
        self.shared.evaluator.glance(&self.frames[self.ply].tally, self.position().side())
    }

    /// An evaluation, with what the search has learned of its errors and what the key leaves out.
    #[inline(always)]
    pub fn corrected(&self, raw: Score) -> Score {
        let position = self.position();
        // What cannot be won is not misjudged.
        if raw == Score::DRAW {
            return raw;
        }
        let score =
            raw.0 + self.memory.corrections.of(self.frames[self.ply].likeness, position.side());
        // A lead shrinks to a half as the move limit nears, which makes the leader press on.
        let fading = (position.idle_plies().min(1000) as i32 * self.fading_per_ply).min(1 << 15);
        Score::estimate(score - score * fading / (1 << 16))
    }

    /// A margin, scaled to the variant's piece values.
    #[inline(always)]
    pub fn margin(&self, declared: i32) -> i32 {
        self.shared.evaluator.margin(declared)
    }

    #[inline(always)]
    pub fn context(&self) -> Context {
        [
            self.frames[self.ply].row,
            self.ply.checked_sub(1).map_or(Row::default(), |ply| self.frames[ply].row),
        ]
    }

    #[inline(always)]
    pub fn next_move(&mut self, picker: &mut Picker<B>) -> Option<Move> {
        let guide = Guide {
            context: self.context(),
            position: self.game.position(),
            evaluator: self.shared.evaluator,
            history: &self.memory.history,
        };
        picker.next(&mut self.memory.buffers[self.ply], &guide)
    }

    /// Makes `mv`, and the line that was found after it, the best line from this ply.
    pub fn extend_line(&mut self, mv: Move) {
        let [here, next, ..] = &mut self.frames[self.ply..] else { return };
        here.line.clear();
        here.line.push(mv);
        here.line.extend(&next.line);
    }

    /// The score of a position that needs no search: the game is over, or the line too long.
    #[inline(always)]
    pub fn ending(&self) -> Option<Score> {
        if let Some(end) = self.position().sudden_end() {
            return Some(self.score_of(&Outcome::sudden(self.position().variant(), end)));
        }
        if self.game.reached_move_limit() {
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
                score.clamp(-Score::WON, Score::WON)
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
            Some(winner) if winner == self.position().side() => Score::win_at(self.ply),
            Some(_) => Score::loss_at(self.ply),
        }
    }
}
