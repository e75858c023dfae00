//! Runs searches and perft on a thread of their own, so that input is always read.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use super::AnyGame;
use crate::movegen::perft::{Perft, PerftError, PerftResult};
use crate::search::tsume::Tsume;
use crate::search::{Request, SearchControl, SearchInfo, SearchResult, Searcher};

/// The result of a job.
pub enum JobResult {
    /// A search, however it ended.
    Search(SearchResult),
    /// A perft, which may have been stopped.
    Perft(Result<PerftResult, PerftError>),
    /// A search for a mate by checks alone.
    Tsume(Tsume),
}

struct Job {
    result: Receiver<JobResult>,
    control: Arc<SearchControl>,
    is_done: Arc<AtomicBool>,
}

/// A searcher, and at most one job that is using it.
pub struct Engine {
    searcher: Arc<Mutex<Searcher>>,
    job: Option<Job>,
    /// Every job runs on the same thread. On a busy machine, to start a thread and to join one
    /// would each cost the clock a time slice.
    to_thread: Sender<Box<dyn FnOnce() + Send>>,
}

impl Engine {
    /// An idle engine. Each job calls `notify`, which must not block, from its thread as it ends.
    pub fn new(searcher: Searcher, notify: impl Fn() + Send + 'static) -> Engine {
        let (to_thread, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || {
            for job in jobs {
                job();
                notify();
            }
        });
        Engine { searcher: Arc::new(Mutex::new(searcher)), job: None, to_thread }
    }

    /// The searcher. Any job is abandoned first.
    pub fn searcher(&mut self) -> MutexGuard<'_, Searcher> {
        self.finish();
        self.searcher.lock().expect("no search has panicked")
    }

    /// Starts a search in place of any other job. `reporter` is called from its thread.
    pub fn search(
        &mut self,
        game: AnyGame,
        request: Request,
        mut reporter: impl FnMut(&AnyGame, &SearchInfo) + Send + 'static,
    ) {
        let searcher = Arc::clone(&self.searcher);
        self.start(move |control| {
            let mut searcher = searcher.lock().expect("no search has panicked");
            let reporter = &mut |info: &SearchInfo| reporter(&game, info);
            JobResult::Search(game.search(&mut searcher, &request, control, reporter))
        });
    }

    /// Starts a perft on `pool` in place of any other job.
    pub fn perft(&mut self, game: AnyGame, depth: u32, pool: rayon::ThreadPool) {
        self.start(move |control| {
            let method = Perft { stop: Some(&control.stop), ..Perft::default() };
            JobResult::Perft(pool.install(move || game.perft(depth, method)))
        });
    }

    /// Starts a search for a mate by checks alone, in place of any other job.
    pub fn solve_tsume(&mut self, game: AnyGame, deadline: Option<Instant>) {
        self.start(move |control| JobResult::Tsume(game.solve_tsume(deadline, &control.stop)));
    }

    fn start(&mut self, work: impl FnOnce(&SearchControl) -> JobResult + Send + 'static) {
        self.finish();
        let (control, is_done) = (Arc::<SearchControl>::default(), Arc::<AtomicBool>::default());
        let (sender, result) = mpsc::channel();
        let job = Job { result, control: Arc::clone(&control), is_done: Arc::clone(&is_done) };
        let run = move || {
            // The receiver is gone only if the engine's own thread has panicked.
            drop(sender.send(work(&control)));
            is_done.store(true, Release);
        };
        self.to_thread.send(Box::new(run)).expect("no job has panicked");
        self.job = Some(job);
    }

    /// The control of the running or finished job, until its result is collected.
    pub fn control(&self) -> Option<&SearchControl> {
        self.job.as_ref().map(|job| &*job.control)
    }

    /// Whether a job has ended by itself, and its result is waiting.
    pub fn is_done(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.is_done.load(Acquire))
    }

    /// Stops the job if it is still running, and collects its result.
    pub fn finish(&mut self) -> Option<JobResult> {
        let job = self.job.take()?;
        job.control.stop.store(true, Relaxed);
        Some(job.result.recv().expect("no job has panicked"))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.finish();
    }
}
