//! The search of one node: probe, prune, try the moves, learn, store.

use std::ops::ControlFlow::{Break, Continue};

use super::learning::Failures;
use super::move_picker::{MovePicker, Quiets};
use super::node::{Candidate, Node, NodeType};
use super::params::{DEEPER_SEARCH_MARGIN, UNORDERED_DEPTH};
use super::tt::{Bound, TtEntry};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

impl<B: Bitboard> Worker<'_, B> {
    /// The score of the current position if it is inside the window, and else a bound on it.
    pub fn search(&mut self, depth: i32, alpha: Score, beta: Score, expect: NodeType) -> Score {
        if depth <= 0 {
            return self.quiesce(alpha, beta);
        }
        if let Some(score) = self.ending() {
            return score;
        }
        // Nothing here can beat a win that is already nearer the root.
        let (alpha, beta) =
            (alpha.max(Score::mated_in(self.ply)), beta.min(Score::mate_in(self.ply)));
        if alpha >= beta || self.aborted {
            return alpha;
        }
        let guess = self.guess(depth, alpha, beta);
        if let Some(score) = self.obvious_cutoff(depth, guess, beta) {
            return score;
        }

        let entry = self.shared.tt.probe(self.position().key(), self.ply);
        if let Some(entry) =
            entry.filter(|entry| self.trusts(entry, depth, expect) && entry.settles(alpha, beta))
        {
            return entry.score;
        }

        let guess = guess.filter(|&guess| self.is_far_behind(guess, alpha));
        let mut node = self.survey(depth, (alpha, beta), expect, entry, guess);
        if entry.is_none() && node.raw_evaluation.is_some() {
            self.store_evaluation(&node);
        }
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        // Without a hash move the ordering is poor, and a shallower search soon supplies one.
        if depth >= UNORDERED_DEPTH && expect != NodeType::All && node.hash_move().is_none() {
            node.depth -= 1;
        }
        self.search_moves(node)
    }

    /// Whether a stored score may stand in for a search. The key does not hold the move count.
    fn trusts(&self, entry: &TtEntry, depth: i32, expect: NodeType) -> bool {
        let limit = self.position().variant().endings.n_move_rule;
        let nears_limit =
            limit.is_some_and(|limit| self.position().halfmove_clock() / 2 + 5 >= limit);
        expect != NodeType::Pv && entry.depth >= depth && !nears_limit
    }

    /// Evaluates the position, unless `guess` will do, and gathers what the pruning rules ask.
    #[inline(always)]
    pub fn survey(
        &mut self,
        depth: i32,
        (alpha, beta): (Score, Score),
        expect: NodeType,
        entry: Option<TtEntry>,
        guess: Option<Score>,
    ) -> Node {
        let mut raw = entry.and_then(|entry| entry.evaluation).filter(|_| !self.game.in_check());
        if raw.is_none() && guess.is_none() && !self.game.in_check() {
            raw = Some(self.evaluate());
        }
        let corrected = raw.map(|raw| self.corrected(raw));
        if let Some(corrected) = corrected {
            self.stack[self.ply].subtlety = corrected.0 - self.glance();
        }
        let evaluation = corrected.or(guess);
        self.stack[self.ply].evaluation = evaluation;
        self.stack[self.ply + 1].killer = None;
        let earlier = |plies| self.stack[self.ply.checked_sub(plies)?].evaluation;
        let estimate = evaluation.map(|evaluation| match entry {
            Some(entry) if !entry.score.is_decisive() && entry.settles(evaluation, evaluation) => {
                entry.score
            }
            _ => evaluation,
        });
        Node {
            depth,
            alpha,
            beta,
            expect,
            entry,
            raw_evaluation: raw,
            estimate,
            improving: evaluation > earlier(2).or_else(|| earlier(4)),
            excluded: None,
        }
    }

    pub fn search_moves(&mut self, mut node: Node) -> Score {
        let mut picker =
            MovePicker::new(self.position(), node.hash_move(), self.stack[self.ply].killer);
        let (mut best_score, mut best_move) = (-Score::INFINITE, None);
        let mut failures = Failures::new();
        let mut number = 0;
        while let Some(mv) = self.next_move(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let mut candidate = self.candidate(mv, number);
            // Until one move is known not to lose, any of the rest may be the only defence.
            if !best_score.is_loss() && self.prune_move(&node, &candidate, &mut picker) {
                continue;
            }
            if Some(mv) == node.hash_move() {
                match self.extension(&node) {
                    Continue(plies) => candidate.extension = plies,
                    Break(score) => return score,
                }
            }
            let score = self.search_move(&node, &candidate, best_score);
            if self.aborted {
                return Score::DRAW;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if node.expect == NodeType::Pv {
                    self.extend_line(mv);
                }
                if score >= node.beta {
                    self.learn_from_cutoff(&node, &candidate, &failures);
                    break;
                }
            }
            // Moves past the list's end go unpunished, which does no harm.
            let _ = failures.try_push(mv);
            if !best_score.is_loss() && self.only_checks_matter(&node) {
                picker.narrow(Quiets::Checks);
            }
        }
        if node.excluded.is_some() {
            return best_score;
        }
        if number == 0 {
            return self.score_without_moves();
        }
        self.learn_from_result(&node, best_score, best_move);
        self.store(&node, best_score, best_move);
        best_score
    }

    #[inline(always)]
    pub fn candidate(&self, mv: Move, number: i32) -> Candidate {
        let (position, history) = (self.position(), &self.data.history);
        let cells = (!position.is_noisy(mv)).then(|| history.cells(position, self.context(), mv));
        let history =
            cells.map_or_else(|| history.of_noisy(position, mv), |cells| history.of_quiet(cells));
        Candidate { mv, number, cells, history, extension: 0 }
    }

    /// Searches the first move in full. A later one need only be shown to be no better than `best`,
    /// which a null window usually does; if it is better, it is searched again.
    pub fn search_move(&mut self, node: &Node, candidate: &Candidate, best: Score) -> Score {
        let Node { alpha, beta, expect, .. } = *node;
        self.play(candidate.mv);
        let depth = node.depth - 1 + candidate.extension;
        let score = if candidate.number == 1 {
            -self.search(depth, -beta, -alpha, expect.of_first_child())
        } else {
            match self.scout(node, candidate, depth, best) {
                score if score > alpha && expect == NodeType::Pv => {
                    -self.search(depth, -beta, -alpha, NodeType::Pv)
                }
                score => score,
            }
        };
        self.undo();
        score
    }

    /// Tests whether the move just played beats alpha, at a reduced depth unless it seems to.
    #[inline(always)]
    fn scout(&mut self, node: &Node, candidate: &Candidate, depth: i32, best: Score) -> Score {
        let (floor, expect) = (-node.alpha - 1, node.expect.of_later_child());
        let reduced = (depth - self.reduction(node, candidate)).max(1).min(depth);
        if reduced == depth {
            return -self.search(depth, floor, floor + 1, expect);
        }
        let score = -self.search(reduced, floor, floor + 1, NodeType::Cut);
        if score <= node.alpha {
            return score;
        }
        // A move that is far better than the rest deserves a closer look than they had.
        let surprises = score > best + self.margin(DEEPER_SEARCH_MARGIN) && self.may_extend();
        -self.search(depth + i32::from(surprises), floor, floor + 1, expect)
    }

    /// Records a finished node. `best` is the move that raised alpha, if one did.
    pub fn store(&self, node: &Node, score: Score, best: Option<Move>) {
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            Some(_) if node.depth > 0 => Bound::Exact,
            _ => Bound::Upper,
        };
        let Node { depth, raw_evaluation: evaluation, .. } = *node;
        let entry = TtEntry { best, score, bound, depth, evaluation, was_pv: node.was_pv() };
        self.shared.tt.store(self.position().key(), self.ply, entry);
    }

    /// Saves the evaluation of a node that may be pruned, under a bound that says nothing.
    fn store_evaluation(&self, node: &Node) {
        let worst = Score::mated_in(self.ply);
        self.store(&Node { depth: 0, beta: worst, ..*node }, worst, None);
    }
}
