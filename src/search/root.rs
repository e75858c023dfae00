//! The root: iterative deepening, aspiration windows and MultiPV.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::node::{Node, NodeType};
use super::params;
use super::report::{SearchInfo, SearchResult};
use super::tb_state::TbState;
use super::threats::Threats;
use super::time::TimeManager;
use super::tt::Bound;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{MAX_PLY, Score};
use crate::position::Move;

/// Fail highs and fail lows are reported only once a search has run this long.
const REPORT_BOUNDS_AFTER: Duration = Duration::from_secs(3);

/// A root move, with the result of its latest search.
struct RootMove {
    pv: Vec<Move>,
    score: Option<Score>,
    bound: Bound,
    depth: u32,
    /// Root noise: a random amount added to the score, to vary or to weaken play.
    noise: i32,
    /// The nodes spent on it in all iterations.
    nodes: u64,
}

/// Where the main thread sends its reports. A helper thread has none.
pub type Reporter<'a> = Option<&'a mut dyn FnMut(&SearchInfo)>;

impl<B: Bitboard> Worker<'_, B> {
    /// Searches `moves`, of which there is at least one, ever deeper until a limit is reached.
    pub fn iterative_deepening(&mut self, moves: &[Move], mut reporter: Reporter) -> SearchResult {
        let request = self.shared.request;
        let skill = request.skill.under(&request.limits);
        let max_noise =
            self.margin(skill.max_noise()) + request.noise_seed.map_or(0, |_| params::ROOT_NOISE);
        let mut random = fastrand::Rng::with_seed(self.shared.root_noise_seed);
        let mut moves = Vec::from_iter(moves.iter().map(|&mv| {
            let noise = random.i32(-max_noise..=max_noise);
            RootMove { pv: vec![mv], score: None, bound: Bound::Exact, depth: 0, noise, nodes: 0 }
        }));
        let multipv = request.multipv.clamp(1, moves.len());
        let max_depth = skill.max_depth().min(MAX_PLY as u32 - 1);
        let mut time = TimeManager::default();
        for depth in 1..=request.limits.depth.unwrap_or(max_depth).clamp(1, max_depth) {
            (self.root_depth, self.seldepth) = (depth, 0);
            // The background solver may have finished a table since the last iteration.
            self.tb = TbState::new(self.shared.tablebases(), &self.game);
            for pv_index in 0..multipv {
                self.aspiration_search(&mut moves[pv_index..], pv_index, &mut reporter);
                if self.aborted {
                    break;
                }
                moves[..=pv_index].sort_by_key(|root_move| Reverse(root_move.score));
            }
            // The moves that took the most nodes to refute are the likeliest to become best.
            moves[multipv..].sort_by_key(|root_move| Reverse(root_move.nodes));
            for (pv_index, root_move) in moves[..multipv].iter().enumerate() {
                self.report(root_move, pv_index, &mut reporter);
            }
            time.update(moves[0].pv[0], moves[0].score, 100 * moves[0].nodes / self.nodes.max(1));
            if self.aborted || reporter.is_some() && self.should_stop(&moves, &time) {
                break;
            }
        }
        let best = moves.swap_remove(0);
        let score = best.score.map(|score| self.reported_score(score.adjusted(-best.noise)));
        SearchResult { pv: best.pv, score, nodes: self.total_nodes(), tbhits: 0 }
    }

    /// Whether a soft limit is reached, or another iteration could not change the move.
    fn should_stop(&self, moves: &[RootMove], time: &TimeManager) -> bool {
        let (limits, best) = (&self.shared.request.limits, &moves[0]);
        let mate = best.score.and_then(Score::moves_to_mate);
        // `go mate` ends when it finds the mate, or is well past the depth that would show one.
        let is_mate_search_over = limits.mate.is_some_and(|wanted| {
            mate.is_some_and(|found| found > 0 && found as u32 <= wanted)
                || best.depth >= wanted.saturating_mul(4).saturating_add(14)
        });
        // Pruning can hide a shorter mate for a few plies, but not for this many.
        let is_mate_final = mate.is_some_and(|moves| best.depth >= 4 * moves.unsigned_abs() + 8);
        let is_only_move = moves.len() == 1 && best.depth >= 4;
        let is_time_to_move = self.shared.time().is_some_and(|(used, budget)| {
            limits.clock.is_some() && (is_only_move || is_mate_final)
                || best.depth >= 3 && used >= time.scale(budget.soft)
        });
        is_mate_search_over
            || self.tb.decides_root() && limits.depth.is_none()
            || limits.soft_nodes.is_some_and(|limit| self.nodes >= limit)
            || is_time_to_move
    }

    /// Brings the best of `moves` to the front. An aspiration window around its last score gives
    /// more cutoffs, and is widened after each fail high or fail low.
    fn aspiration_search(
        &mut self,
        moves: &mut [RootMove],
        pv_index: usize,
        reporter: &mut Reporter,
    ) {
        let mut delta = self.margin(params::aspiration_window());
        let is_usable = |last: &Score| {
            self.root_depth as i32 >= params::aspiration_depth() && !last.is_decisive()
        };
        let (mut alpha, mut beta) = match moves[0].score.filter(is_usable) {
            Some(last) => (last - delta, last + delta),
            None => (-Score::INFINITE, Score::INFINITE),
        };
        // A move that failed high is known to be good, so a shallower search may settle its score.
        let mut reduction = 0;
        loop {
            let score = self.search_root(moves, (alpha, beta), reduction, reporter.is_some());
            if self.aborted || alpha < score && score < beta {
                return;
            }
            if self.shared.started.elapsed() >= REPORT_BOUNDS_AFTER {
                self.report(&moves[0], pv_index, reporter);
            }
            delta = if score.is_decisive() { 2 * Score::INFINITE.0 } else { delta + delta / 2 };
            if score <= alpha {
                beta = Score((alpha.0 + beta.0) / 2);
                (alpha, reduction) = ((score - delta).max(-Score::INFINITE), 0);
            } else {
                beta = (score + delta).min(Score::INFINITE);
                let needs_full_depth = score.is_decisive() || self.is_mate_search();
                let max_reduction =
                    if needs_full_depth { 0 } else { params::aspiration_reduction() };
                reduction = (reduction + 1).min(max_reduction);
            }
        }
    }

    /// The root's move loop. A move that raises alpha goes to the front at once, so that an
    /// unfinished iteration still improves the choice.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        window: (Score, Score),
        reduction: i32,
        is_main: bool,
    ) -> Score {
        let depth = self.root_depth;
        let mut root =
            self.evaluate_node((depth as i32 - reduction).max(1), window, NodeType::Pv, None, None);
        let mut threats = Threats::default();
        threats.find(self.position(), &self.shared.evaluator.piece_values);
        let (context, mut best_score) = (self.quiet_context(threats.all), -Score::INFINITE);
        for index in 0..moves.len() {
            if is_main {
                self.shared.control.depth.store(depth, Relaxed);
                self.shared.control.moves_left.store(moves.len() - index - 1, Relaxed);
            }
            let candidate = self.candidate(moves[index].pv[0], index as i32 + 1, &context);
            let (noise, nodes_before) = (moves[index].noise, self.nodes);
            let (alpha, beta) = (root.alpha.adjusted(-noise), root.beta.adjusted(-noise));
            let score = self.pvs(&Node { alpha, beta, ..root }, &candidate, alpha).adjusted(noise);
            moves[index].nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            if score > root.alpha {
                self.update_pv(candidate.mv);
                let bound = if score >= root.beta { Bound::Lower } else { Bound::Exact };
                let pv = self.stack[0].pv.clone();
                moves[index] = RootMove { pv, score: Some(score), bound, depth, ..moves[index] };
                moves[..=index].rotate_right(1);
                root.alpha = score;
                if score >= root.beta {
                    break;
                }
            } else if index == 0 {
                let first = &mut moves[0];
                (first.score, first.bound, first.depth) = (Some(score), Bound::Upper, depth);
            }
        }
        best_score
    }

    fn report(&mut self, root_move: &RootMove, pv_index: usize, reporter: &mut Reporter) {
        let reporter = reporter.as_mut().filter(|_| !self.shared.request.is_silent);
        let (Some(reporter), Some(score)) = (reporter, root_move.score) else { return };
        let score = self.reported_score(score.adjusted(-root_move.noise));
        reporter(&SearchInfo {
            depth: root_move.depth,
            seldepth: self.seldepth.max(root_move.pv.len()),
            multipv: pv_index + 1,
            score,
            bound: root_move.bound,
            wdl: match self.tb.draws_root() && score == Score::DRAW {
                true => [0, 1000, 0],
                false => self.shared.evaluator.wdl(self.position(), score),
            },
            nodes: self.total_nodes(),
            elapsed: self.shared.started.elapsed(),
            hashfull: self.shared.tt.hashfull(),
            tbhits: self.shared.control.tbhits.load(Relaxed),
            pv: match score.is_decisive() {
                true => self.extended_pv(&root_move.pv),
                false => root_move.pv.clone(),
            },
        });
    }
}
