//! An opening book of distinct, balanced positions.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use super::opening::OpeningSettings;
use crate::engine::{AnyGame, CompiledVariant};
use crate::search::Searcher;

/// The candidates that each thread tries between two checks of the count.
const BATCH: usize = 32;
/// After this many candidates without a new position, no more are taken to exist.
const MAX_FAILURES: usize = 20_000;

/// Passes `count` positions to `on_found`. They depend on the seed, and not on the threads.
pub fn make_book(
    compiled: &CompiledVariant,
    settings: &OpeningSettings,
    count: usize,
    seed: u64,
    mut on_found: impl FnMut(&AnyGame) -> Result<()>,
) -> Result<()> {
    let (mut seeds, mut seen, mut failures) = (Rng::with_seed(seed), HashSet::new(), 0);
    let mut searchers =
        Vec::from_iter((0..rayon::current_num_threads()).map(|_| Searcher::small()));
    while seen.len() < count {
        let try_seed = |searcher: &mut Searcher, seed| {
            // A book holds only the position, so no ending on the way to it counts.
            let game = settings.candidate(compiled, &mut Rng::with_seed(seed), |_| false);
            let game = compiled.game_from_setup(&game.setup()).ok()?;
            if seen.contains(&game.key()) || game.in_check() || game.outcome().is_some() {
                return None;
            }
            searcher.clear();
            settings.is_balanced(&game, searcher).then_some(game)
        };
        let batch: Vec<u64> = (0..BATCH * searchers.len()).map(|_| seeds.u64(..)).collect();
        let tasks = searchers.par_iter_mut().zip(batch.par_chunks(BATCH));
        let games = tasks
            .flat_map_iter(|(searcher, seeds)| seeds.iter().map(|&seed| try_seed(searcher, seed)));
        for game in games.collect::<Vec<_>>() {
            failures += 1;
            if let Some(game) = game.filter(|game| seen.len() < count && seen.insert(game.key())) {
                on_found(&game)?;
                failures = 0;
            }
        }
        ensure!(
            failures < MAX_FAILURES,
            "only {} such positions were found: allow more plies, or a wider margin",
            seen.len()
        );
    }
    Ok(())
}
