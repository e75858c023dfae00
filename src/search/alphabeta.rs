//! The search of one node: probe, prune, try the moves, store.

use arrayvec::ArrayVec;

use super::history;
use super::picker::Picker;
use super::table::{Bound, Entry};
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;

/// What the parent expects a node to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// On the principal variation, with an exact score.
    Pv,
    /// One good move will cut it off.
    Cut,
    /// No move will be good enough.
    All,
}

impl Expect {
    /// The expectation for the node after the first move.
    pub fn of_first_child(self) -> Expect {
        match self {
            Expect::Pv => Expect::Pv,
            Expect::Cut => Expect::All,
            Expect::All => Expect::Cut,
        }
    }
}

/// A node whose moves are about to be searched.
pub struct Node {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    pub expect: Expect,
    pub entry: Option<Entry>,
    /// The best guess at the score without searching, unless in check.
    pub estimate: Option<Score>,
    /// Whether the evaluation is higher than on this side's last turn.
    pub improving: bool,
}

impl Node {
    pub fn was_pv(&self) -> bool {
        self.expect == Expect::Pv || self.entry.is_some_and(|entry| entry.was_pv)
    }
}

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// How many of the node's moves have come up, this one included.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
}

/// The moves that were searched and did not cause the cutoff.
type Failures = ArrayVec<Move, 48>;

impl<B: Bitboard> Worker<'_, B> {
    /// The score of the current position if it is inside the window, and else a bound on it.
    pub fn search(&mut self, depth: i32, alpha: Score, beta: Score, expect: Expect) -> Score {
        if depth <= 0 {
            return self.quiesce(alpha, beta);
        }
        if let Some(score) = self.ending() {
            return score;
        }
        // Nothing here can beat a win that is already nearer the root.
        let (alpha, beta) =
            (alpha.max(Score::loss_at(self.ply)), beta.min(Score::win_at(self.ply)));
        if alpha >= beta || self.aborted {
            return alpha;
        }

        let entry = self.shared.table.probe(self.position().key(), self.ply);
        if let Some(entry) =
            entry.filter(|entry| self.trusts(entry, depth, expect) && entry.settles(alpha, beta))
        {
            return entry.score;
        }

        let mut node = self.survey(depth, alpha, beta, expect, entry);
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        // Without a hash move the ordering is poor, and a shallower search soon supplies one.
        if depth >= 4 && expect != Expect::All && entry.is_none_or(|entry| entry.best.is_none()) {
            node.depth -= 1;
        }
        self.search_moves(node)
    }

    /// Whether a stored score may stand in for a search. The key does not hold the move count.
    fn trusts(&self, entry: &Entry, depth: i32, expect: Expect) -> bool {
        let limit = self.position().variant().endings.move_limit;
        let nears_limit = limit.is_some_and(|limit| self.position().idle_plies() / 2 + 5 >= limit);
        expect != Expect::Pv && entry.depth >= depth && !nears_limit
    }

    /// Evaluates the position, and gathers what the pruning rules ask about it.
    pub fn survey(
        &mut self,
        depth: i32,
        alpha: Score,
        beta: Score,
        expect: Expect,
        entry: Option<Entry>,
    ) -> Node {
        let evaluation = (!self.game.in_check())
            .then(|| entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation));
        self.frames[self.ply].evaluation = evaluation;
        self.frames[self.ply + 1].killer = None;
        let earlier = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        let estimate = evaluation.map(|evaluation| match entry {
            Some(entry) if !entry.score.is_decisive() && entry.settles(evaluation, evaluation) => {
                entry.score
            }
            _ => evaluation,
        });
        Node { depth, alpha, beta, expect, entry, estimate, improving: evaluation > earlier }
    }

    fn search_moves(&mut self, mut node: Node) -> Score {
        let mut picker = Picker::new(self.position(), node.entry.and_then(|entry| entry.best));
        let (mut best_score, mut best_move) = (-Score::INFINITE, None);
        let mut failures = Failures::new();
        let mut number = 0;
        while let Some(mv) = self.next_move(&mut picker) {
            number += 1;
            let candidate = self.candidate(mv, number);
            // Until one move is known not to lose, any of the rest may be the only defence.
            if !best_score.is_loss() && self.prune_move(&node, &candidate, &mut picker) {
                continue;
            }
            let score = self.search_move(&node, &candidate);
            if self.aborted {
                return Score::DRAW;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(mv));
                if node.expect == Expect::Pv {
                    self.extend_line(mv);
                }
                if score >= node.beta {
                    self.learn_from_cutoff(&node, &candidate, &failures);
                    break;
                }
            }
            // Moves past the list's end go unpunished, which does no harm.
            let _ = failures.try_push(mv);
        }
        if number == 0 {
            return self.score_without_moves();
        }
        self.store(&node, best_score, best_move);
        best_score
    }

    pub fn candidate(&self, mv: Move, number: i32) -> Candidate {
        let (position, history) = (self.position(), &self.memory.history);
        let is_quiet = !position.is_noisy(mv);
        let history = if is_quiet {
            history.of_quiet(position, self.context(), mv)
        } else {
            history.of_noisy(position, mv)
        };
        Candidate { mv, number, is_quiet, history }
    }

    /// Searches the first move in full. A later one need only be shown to be no better, which a
    /// null window and a reduced depth usually do; if it is better, it is searched again.
    pub fn search_move(&mut self, node: &Node, candidate: &Candidate) -> Score {
        let Node { alpha, beta, .. } = *node;
        self.play(candidate.mv);
        let depth = node.depth - 1;
        let score = if candidate.number == 1 {
            -self.search(depth, -beta, -alpha, node.expect.of_first_child())
        } else {
            let reduced = (depth - self.reduction(node, candidate)).max(1).min(depth);
            let expect = if node.expect == Expect::Cut { Expect::All } else { Expect::Cut };
            let mut score = -self.search(
                reduced,
                -alpha - 1,
                -alpha,
                if reduced < depth { Expect::Cut } else { expect },
            );
            if score > alpha && reduced < depth {
                score = -self.search(depth, -alpha - 1, -alpha, expect);
            }
            if score > alpha && node.expect == Expect::Pv {
                score = -self.search(depth, -beta, -alpha, Expect::Pv);
            }
            score
        };
        self.undo();
        score
    }

    /// Rewards the move that caused a cutoff, and punishes those that were tried before it.
    fn learn_from_cutoff(&mut self, node: &Node, best: &Candidate, failures: &Failures) {
        let (bonus, context) = (history::bonus(node.depth), self.context());
        let (position, history) = (self.game.position(), &mut self.memory.history);
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best.mv, bonus)]) {
            if position.is_noisy(mv) {
                history.reward_noisy(position, mv, bonus);
            } else if best.is_quiet {
                history.reward_quiet(position, context, mv, bonus);
            }
        }
        if best.is_quiet {
            self.frames[self.ply].killer = Some(best.mv);
        }
    }

    /// Records a finished node. `best` is the move that raised alpha, if one did.
    pub fn store(&self, node: &Node, score: Score, best: Option<Move>) {
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            Some(_) if node.depth > 0 => Bound::Exact,
            _ => Bound::Upper,
        };
        let evaluation = self.frames[self.ply].evaluation.unwrap_or_default();
        let entry =
            Entry { best, score, bound, depth: node.depth, evaluation, was_pv: node.was_pv() };
        self.shared.table.store(self.position().key(), self.ply, entry);
    }
}
