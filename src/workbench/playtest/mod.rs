//! Finds out how a game plays, by playing it.

mod estimate;
mod games;
mod opening;
mod values;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

pub use estimate::Estimate;
pub use opening::{FirstMove, ForcedWin, Trap};

use crate::board::Kind;
use crate::engine::CompiledVariant;
use crate::search::Searcher;
use games::GameSummary;

/// How much to play.
#[derive(Clone, Copy, Debug)]
pub struct PlaytestConfig {
    /// The games from the array. As many more are played at odds.
    pub games: u32,
    /// The nodes for each move.
    pub nodes: u64,
    pub seed: u64,
}

/// What the games of one variant showed. Shares and scores are fractions of one.
pub struct Findings {
    pub compiled: CompiledVariant,
    /// The games that were not move for move the same as another.
    pub distinct_games: usize,
    /// The first player's wins, the draws, and the second player's wins.
    pub results: [usize; 3],
    pub first_score: Estimate,
    pub draw_rate: Estimate,
    /// In moves by each side.
    pub length: Estimate,
    /// Every game's length, in order of size.
    pub lengths: Vec<usize>,
    /// The share of the games that ended in each way, the commonest first.
    pub endings: Vec<(&'static str, Estimate)>,
    pub first_moves: Vec<FirstMove>,
    pub forced_win: Option<ForcedWin>,
    pub trap: Option<Trap>,
    /// The kind in which the values are counted, if the games could settle any.
    pub unit: Option<Kind>,
    pub values: Vec<(Kind, Estimate)>,
}

/// Plays on every core, and calls `progress` after each game. The findings depend only on `plan`.
pub fn run(
    compiled: &CompiledVariant,
    plan: PlaytestConfig,
    progress: &(dyn Fn() + Sync),
) -> Findings {
    let mut seeds = fastrand::Rng::with_seed(plan.seed);
    let schedule: Vec<(bool, u64)> =
        (0..2 * plan.games).map(|index| (index >= plan.games, seeds.u64(..))).collect();
    let play = |searcher: &mut Searcher, &(is_at_odds, seed)| {
        let game = games::play(compiled, searcher, plan.nodes, is_at_odds, seed);
        progress();
        game
    };
    let all: Vec<GameSummary> = schedule.par_iter().map_init(Searcher::small, play).collect();
    let games = &all[..plan.games as usize];

    let results =
        [1.0, 0.5, 0.0].map(|points| games.iter().filter(|game| game.points == points).count());
    let mut lengths: Vec<usize> = games.iter().map(|game| game.plies.div_ceil(2)).collect();
    lengths.sort_unstable();
    let survey = opening::survey(compiled, plan.nodes, games);
    let (unit, values) = values::fit(compiled, &all).unzip();
    Findings {
        compiled: compiled.clone(),
        distinct_games: games.iter().map(|game| game.hash).collect::<HashSet<_>>().len(),
        results,
        first_score: Estimate::score(games.iter().map(|game| game.points)),
        draw_rate: Estimate::share(results[1], games.len()),
        length: Estimate::mean(lengths.iter().map(|&moves| moves as f64)),
        lengths,
        endings: endings(games),
        first_moves: survey.first_moves,
        forced_win: survey.forced_win,
        trap: survey.trap,
        unit,
        values: values.unwrap_or_default(),
    }
}

fn endings(games: &[GameSummary]) -> Vec<(&'static str, Estimate)> {
    let mut counts = BTreeMap::new();
    games.iter().for_each(|game| *counts.entry(game.ending).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
        .into_iter()
        .map(|(ending, count)| (ending, Estimate::share(count, games.len())))
        .collect()
}
