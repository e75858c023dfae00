//! Lazy SMP: every thread searches the same root moves, and they share only the TT.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::report::{SearchInfo, SearchResult};
use super::request::{Request, SearchControl};
use super::tt::TtMemory;
use super::worker::{Shared, ThreadData, Worker};
use crate::board::Bitboard;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::position::Position;
use crate::tablebase::BackgroundSolver;

/// With this long for a move, a game is slow enough to wait for the larger endgame tables.
const SLOW_MOVE: Duration = Duration::from_millis(500);

/// The system would not supply a hash table of this many megabytes.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("cannot allocate a hash table of {0} MB")]
pub struct OutOfMemory(usize);

/// What lasts from one search to the next: the TT, each thread's histories, and the endgames that
/// have been solved.
pub struct Searcher {
    tt: TtMemory,
    /// One for each thread.
    thread_data: Vec<ThreadData>,
    solver: Option<BackgroundSolver>,
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::with_megabytes(Searcher::DEFAULT_MEGABYTES)
    }
}

impl Searcher {
    /// The size of a new searcher's hash table.
    pub const DEFAULT_MEGABYTES: usize = 16;

    /// A searcher with a small table, which is quick to clear between short searches.
    pub fn small() -> Searcher {
        Searcher::with_megabytes(1)
    }

    fn with_megabytes(megabytes: usize) -> Searcher {
        let tt = TtMemory::new(megabytes).expect("a small table can be allocated");
        Searcher { tt, thread_data: vec![ThreadData::default()], solver: None }
    }

    /// Replaces the hash table with one of another size. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.tt.megabytes() {
            self.tt.resize(megabytes).map_err(|_| OutOfMemory(megabytes))?;
        }
        Ok(())
    }

    /// Sets the number of threads.
    pub fn set_threads(&mut self, threads: usize) {
        self.thread_data.resize_with(threads.max(1), ThreadData::default);
    }

    /// Clears the TT and the histories. This must be done between variants.
    pub fn clear(&mut self) {
        self.tt.clear();
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches the game's current position, even if a draw could be claimed in it.
    pub fn search<B: Bitboard>(
        &mut self,
        game: &Game<B>,
        evaluator: &Evaluator,
        request: &Request,
        control: &SearchControl,
        reporter: &mut dyn FnMut(&SearchInfo),
    ) -> SearchResult {
        let started = Instant::now();
        if !request.ponders {
            control.start_clock(request);
        }
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| !request.excluded.contains(mv));
        let solver = start_solver(&mut self.solver, game.position(), request);
        let tt = self.tt.new_search();
        let ([main, helpers @ ..], false) = (&mut self.thread_data[..], moves.is_empty()) else {
            return SearchResult::default();
        };
        // The TT move goes first, since the first move is played if time runs out at once.
        let tt_move = tt.probe(game.position().tt_key(), 0).and_then(|entry| entry.best_move);
        moves.sort_by_key(|&mv| Some(mv) != tt_move);

        // A search with no time limit must be reproducible, so its root noise comes from the
        // position.
        let is_timed = request.limits.budget(request.overhead).hard != Duration::MAX;
        let seed = if is_timed { fastrand::u64(..) } else { game.position().key() };
        let root_noise_seed = request.noise_seed.unwrap_or(seed);

        let shared = Shared { tt, evaluator, request, control, started, root_noise_seed, solver };
        let (shared, moves) = (&shared, &moves);
        let result = std::thread::scope(|scope| {
            for data in helpers {
                let game = game.clone();
                let helper =
                    move || Worker::new(shared, data, game).iterative_deepening(moves, None);
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, helper) {
                    log::warn!("searching with fewer threads: {error}");
                }
            }
            let result =
                Worker::new(shared, main, game.clone()).iterative_deepening(moves, Some(reporter));
            control.stop.store(true, Relaxed);
            result
        });
        let (nodes, tbhits) = (control.nodes.load(Relaxed), control.tbhits.load(Relaxed));
        SearchResult { nodes, tbhits, ..result }
    }
}

/// Turns the background solver to `position` and returns it, if `request` may use it.
fn start_solver<'a, B: Bitboard>(
    solver: &'a mut Option<BackgroundSolver>,
    position: &Position<B>,
    request: &Request,
) -> Option<&'a BackgroundSolver> {
    let (variant, files) = (&position.tables().variant, request.tablebases.as_ref());
    solver.take_if(|solver| !request.solves_endgames || !solver.is_for(variant, files));
    if !request.solves_endgames
        || request.limits.must_be_repeatable()
        || !request.is_at_full_strength()
    {
        return None;
    }
    let solver = solver.get_or_insert_with(|| BackgroundSolver::new(variant, files));
    let budget = request.limits.budget(request.overhead);
    solver.set_target(position, budget.soft.min(budget.hard) >= SLOW_MOVE);
    Some(solver)
}
