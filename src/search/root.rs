//! Iterative deepening over the moves of the position that was asked about.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::node::{Node, NodeType};
use super::params::{ASPIRATION_DEPTH, ASPIRATION_WINDOW, VARIETY};
use super::report::{SearchInfo, SearchResult};
use super::time::TimeManager;
use super::tt::Bound;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{MAX_PLY, Score};
use crate::position::Move;

/// Scores that fall outside the window are reported only once a search has run this long.
const PATIENCE: Duration = Duration::from_secs(3);

/// A first move, with the last thing that was learned about it.
struct RootMove {
    line: Vec<Move>,
    score: Option<Score>,
    bound: Bound,
    depth: u32,
    /// What is added to its score, for the sake of variety or of weaker play.
    liking: i32,
    /// The nodes that have been spent on it.
    nodes: u64,
}

/// Where the main thread sends its reports. Helpers have nowhere to.
pub type Reporter<'a> = Option<&'a mut dyn FnMut(&SearchInfo)>;

impl<B: Bitboard> Worker<'_, B> {
    /// Searches `moves`, of which there is at least one, ever deeper until a limit is reached.
    pub fn deepen(&mut self, moves: &[Move], mut reporter: Reporter) -> SearchResult {
        let request = self.shared.request;
        let skill = request.skill.under(&request.limits);
        let whim = self.margin(skill.whim()) + request.noise_seed.map_or(0, |_| VARIETY / 2);
        let mut random = fastrand::Rng::with_seed(self.shared.seed);
        let unsearched = |&mv| RootMove {
            line: vec![mv],
            score: None,
            bound: Bound::Exact,
            depth: 0,
            liking: random.i32(-whim..=whim),
            nodes: 0,
        };
        let mut moves: Vec<RootMove> = moves.iter().map(unsearched).collect();
        let lines = request.multipv.clamp(1, moves.len());
        let deepest = skill.depth().min(MAX_PLY as u32 - 1);
        let mut time = TimeManager::default();
        for depth in 1..=request.limits.depth.unwrap_or(deepest).clamp(1, deepest) {
            (self.iteration, self.seldepth) = (depth, 0);
            for rank in 0..lines {
                self.aspire(&mut moves[rank..], depth, rank, &mut reporter);
                if self.aborted {
                    break;
                }
                moves[..=rank].sort_by_key(|root_move| Reverse(root_move.score));
            }
            for (rank, root_move) in moves[..lines].iter().enumerate() {
                self.report(root_move, rank, &mut reporter);
            }
            time.note(moves[0].line[0], moves[0].score, 100 * moves[0].nodes / self.nodes.max(1));
            if self.aborted || reporter.is_some() && self.is_satisfied(&moves, &time) {
                break;
            }
        }
        let best = moves.swap_remove(0);
        let score = best.score.map(|score| score.adjusted(-best.liking));
        SearchResult { pv: best.line, score, nodes: self.total_nodes() }
    }

    /// Whether another iteration is not worth its time.
    fn is_satisfied(&self, moves: &[RootMove], time: &TimeManager) -> bool {
        let (limits, best) = (&self.shared.request.limits, &moves[0]);
        let mate = best.score.and_then(Score::moves_to_mate);
        let is_quick_enough =
            mate.zip(limits.mate).is_some_and(|(found, asked)| found > 0 && found as u32 <= asked);
        // Pruning can hide a quicker mate for a few plies, but not for this many.
        let is_mate_settled = mate.is_some_and(|moves| best.depth >= 4 * moves.unsigned_abs() + 8);
        let is_mate_absent = limits
            .mate
            .is_some_and(|moves| best.depth >= moves.saturating_mul(4).saturating_add(14));
        let is_forced = moves.len() == 1 && best.depth >= 4;
        is_quick_enough
            || is_mate_absent
            || limits.soft_nodes.is_some_and(|enough| self.nodes >= enough)
            || limits.clock.is_some() && (is_forced || is_mate_settled)
            || best.depth >= 3
                && self.shared.started.elapsed() >= time.stretch(self.shared.budget.soft)
    }

    /// Brings the best of `moves` to the front. A narrow window around its last score cuts more,
    /// and is widened whenever the score falls outside it.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32, rank: usize, reporter: &mut Reporter) {
        let mut width = self.margin(ASPIRATION_WINDOW);
        let (mut alpha, mut beta) = match moves[0].score {
            Some(last) if depth as i32 >= ASPIRATION_DEPTH && !last.is_decisive() => {
                (last - width, last + width)
            }
            _ => (-Score::INFINITE, Score::INFINITE),
        };
        loop {
            let score = self.search_root(moves, depth, alpha, beta, reporter.is_some());
            if self.aborted || alpha < score && score < beta {
                return;
            }
            if self.shared.started.elapsed() >= PATIENCE {
                self.report(&moves[0], rank, reporter);
            }
            width = if score.is_decisive() { 2 * Score::INFINITE.0 } else { width + width / 2 };
            if score <= alpha {
                alpha = (score - width).max(-Score::INFINITE);
            } else {
                beta = (score + width).min(Score::INFINITE);
            }
        }
    }

    /// One pass over the moves. Each that beats those before it goes to the front at once, so
    /// an unfinished pass is not wasted.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: u32,
        alpha: Score,
        beta: Score,
        is_main: bool,
    ) -> Score {
        let mut node = self.survey(depth as i32, (alpha, beta), NodeType::Pv, None, None);
        let mut best_score = -Score::INFINITE;
        for index in 0..moves.len() {
            if is_main {
                self.shared.control.depth.store(depth, Relaxed);
                self.shared.control.moves_left.store(moves.len() - index - 1, Relaxed);
            }
            let candidate = self.candidate(moves[index].line[0], index as i32 + 1);
            let liking = moves[index].liking;
            let window =
                Node { alpha: node.alpha.adjusted(-liking), beta: beta.adjusted(-liking), ..node };
            let nodes_before = self.nodes;
            let score = self.search_move(&window, &candidate, window.alpha).adjusted(liking);
            moves[index].nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                self.extend_line(candidate.mv);
                let bound = if score >= beta { Bound::Lower } else { Bound::Exact };
                let line = self.stack[0].line.clone();
                moves[index] = RootMove { line, score: Some(score), bound, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
                node.alpha = score;
                if score >= beta {
                    break;
                }
            } else if index == 0 {
                (moves[0].score, moves[0].bound, moves[0].depth) =
                    (Some(score), Bound::Upper, depth);
            }
        }
        best_score
    }

    fn report(&mut self, root_move: &RootMove, rank: usize, reporter: &mut Reporter) {
        let (Some(reporter), Some(score)) = (reporter, root_move.score) else { return };
        reporter(&SearchInfo {
            depth: root_move.depth,
            seldepth: self.seldepth.max(root_move.line.len()),
            multipv: rank + 1,
            score: score.adjusted(-root_move.liking),
            bound: root_move.bound,
            nodes: self.total_nodes(),
            elapsed: self.shared.started.elapsed(),
            hashfull: self.shared.tt.fullness(),
            pv: root_move.line.clone(),
        });
    }
}
