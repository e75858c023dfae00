//! How a solver shares out its work, reports its progress and is stopped.

use rayon::prelude::*;

use crate::tablebase::error::TbError;

/// What a caller asks of the solver.
pub struct SolveControl<'a> {
    /// Whether to use every core, and not just the calling thread.
    pub is_parallel: bool,
    /// Is told of the steps that have been done, and returns whether to go on.
    pub advance: &'a (dyn Fn(u64) -> bool + Sync),
}

impl SolveControl<'_> {
    /// The most steps that an entry takes, in all but a few tables: one forward, and one backward
    /// by each metric.
    pub const STEPS_PER_ENTRY: u64 = 3;

    /// On every core, with no one watching.
    pub const UNWATCHED: SolveControl<'static> =
        SolveControl { is_parallel: true, advance: &|_| true };

    /// Calls `work` with each number below `count`. `work` returns the steps that it has done.
    pub(super) fn for_each(
        &self,
        count: usize,
        work: &(dyn Fn(usize) -> Result<u64, TbError> + Sync),
    ) -> Result<(), TbError> {
        let run = |number| match work(number)? {
            0 => Ok(()),
            steps => (self.advance)(steps).then_some(()).ok_or(TbError::Stopped),
        };
        match self.is_parallel {
            true => (0..count).into_par_iter().try_for_each(run),
            false => (0..count).try_for_each(run),
        }
    }
}
