//! Starting positions that are reached at random, and kept only if a search finds them level.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use crate::engine::{AnyGame, CompiledVariant};
use crate::search::{Limits, Searcher};

/// The candidates that each thread tries between two checks of the count.
const BATCH: usize = 32;
/// After this many candidates without a new position, the rest are taken not to exist.
const MAX_FAILURES: usize = 20_000;
/// A search of this depth cheaply throws out the positions in which a piece simply hangs.
const GLANCE: u32 = 3;

/// What makes a position acceptable.
pub struct Filter {
    /// The random plies that lead to it.
    pub plies: usize,
    /// The depth of the search that judges it.
    pub depth: u32,
    /// The largest score, for either side, in hundredths of a pawn.
    pub margin: i32,
}

/// Hands `count` distinct positions to `found`. They depend on the seed, and not on the threads.
pub fn generate(
    compiled: &CompiledVariant,
    filter: &Filter,
    count: usize,
    seed: u64,
    mut found: impl FnMut(&AnyGame) -> Result<()>,
) -> Result<()> {
    let (mut seeds, mut seen, mut failures) = (Rng::with_seed(seed), HashSet::new(), 0);
    let mut searchers: Vec<Searcher> =
        (0..rayon::current_num_threads()).map(|_| Searcher::small()).collect();
    while seen.len() < count {
        let batch: Vec<u64> = (0..BATCH * searchers.len()).map(|_| seeds.u64(..)).collect();
        let try_all = |(searcher, seeds): (&mut Searcher, &[u64])| {
            seeds
                .iter()
                .map(|&seed| candidate(compiled, filter, searcher, seed, &seen))
                .collect::<Vec<_>>()
        };
        let games: Vec<Option<AnyGame>> =
            searchers.par_iter_mut().zip(batch.par_chunks(BATCH)).flat_map_iter(try_all).collect();
        for game in games {
            match game.filter(|game| seen.len() < count && seen.insert(game.key())) {
                Some(game) => {
                    found(&game)?;
                    failures = 0;
                }
                None => failures += 1,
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

fn candidate(
    compiled: &CompiledVariant,
    filter: &Filter,
    searcher: &mut Searcher,
    seed: u64,
    seen: &HashSet<u64>,
) -> Option<AnyGame> {
    let mut random = Rng::with_seed(seed);
    let mut game = compiled.random_start(&mut random);
    for _ in 0..filter.plies {
        game.play(random.choice(game.legal_moves())?);
    }
    // Only the position is written out, so its history must not count.
    let game = compiled.game_from_setup(&game.setup()).ok()?;
    if seen.contains(&game.key()) || game.in_check() || game.outcome().is_some() {
        return None;
    }
    searcher.clear();
    let mut is_within = |depth, margin: i32| {
        game.think(searcher, Limits::depth(depth))
            .score
            .is_some_and(|score| score.0.abs() <= margin)
    };
    (is_within(GLANCE, 2 * filter.margin + 50) && is_within(filter.depth, filter.margin))
        .then_some(game)
}
