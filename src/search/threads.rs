//! Runs one search. Helper threads search the same moves, and share only the hash table.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::report::{Conclusion, Report};
use super::request::{Control, Request};
use super::table::Table;
use super::worker::{Memory, Shared, Worker};
use crate::board::Bitboard;
use crate::eval::Evaluator;
use crate::game::Game;
use crate::network::Inference;

/// The system would not supply a hash table of this many megabytes.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("cannot allocate a hash table of {0} MB")]
pub struct OutOfMemory(usize);

/// All that lasts from one search to the next.
pub struct Searcher {
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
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
        let table = Table::new(megabytes).expect("a small table can be allocated");
        Searcher { table, memories: vec![Memory::default()] }
    }

    /// Replaces the hash table with one of another size. On failure the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), OutOfMemory> {
        if megabytes != self.table.megabytes() {
            self.table.resize(megabytes).map_err(|_| OutOfMemory(megabytes))?;
        }
        Ok(())
    }

    /// Sets the number of threads.
    pub fn set_threads(&mut self, threads: usize) {
        self.memories.resize_with(threads.max(1), Memory::default);
    }

    /// Forgets all that earlier searches learned. This must be done between variants.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::forget);
    }

    /// Searches the game's current position, whether or not a rule lets a player claim its end.
    /// The `network`, if there is one, scores positions in the evaluator's place.
    pub fn search<B: Bitboard>(
        &mut self,
        game: &Game<B>,
        evaluator: &Evaluator,
        network: Option<&Inference>,
        request: &Request,
        control: &Control,
        reporter: &mut dyn FnMut(&Report),
    ) -> Conclusion {
        let started = Instant::now();
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| !request.excluded.contains(mv));
        self.table.begin_search();
        let ([main, helpers @ ..], false) = (&mut self.memories[..], moves.is_empty()) else {
            return Conclusion::default();
        };
        // The move that an earlier search liked is the best to fall back on if time runs out.
        let remembered = self.table.probe(game.position().key(), 0).and_then(|entry| entry.best);
        moves.sort_by_key(|&mv| Some(mv) != remembered);

        let budget = request.limits.budget(request.overhead);
        // Only a search that no clock limits can be repeated, so only it has to choose alike.
        let is_timed = budget.hard != Duration::MAX;
        let seed = if is_timed { fastrand::u64(..) } else { game.position().key() };
        let seed = request.variety.unwrap_or(seed);
        let table = &self.table;
        let shared = Shared { table, evaluator, network, request, control, started, budget, seed };
        let (shared, moves) = (&shared, &moves);
        let conclusion = std::thread::scope(|scope| {
            for memory in helpers {
                let game = game.clone();
                let helper = move || drop(Worker::new(shared, memory, game).deepen(moves, None));
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, helper) {
                    log::warn!("searching with fewer threads: {error}");
                }
            }
            let conclusion = Worker::new(shared, main, game.clone()).deepen(moves, Some(reporter));
            control.stop.store(true, Relaxed);
            conclusion
        });
        Conclusion { nodes: control.nodes.load(Relaxed), ..conclusion }
    }
}
