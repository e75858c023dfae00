//! Measures how a variant plays, by self-play.

mod estimate;
mod first_moves;
mod games;
mod values;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

pub use estimate::Estimate;
pub use first_moves::{FirstMove, ForcedWin, TRAP_MOVES, Trap};

use crate::board::Kind;
use crate::engine::CompiledVariant;
use crate::progress::Progress;
use crate::search::Searcher;
use games::GameSummary;

#[derive(Clone, Copy, Debug)]
pub struct PlaytestConfig {
    /// The games from the start position. As many more are played at odds, because level games
    /// seldom trade unlike pieces, and so say little about piece values.
    pub games: u32,
    /// The nodes for each move.
    pub nodes: u64,
    pub seed: u64,
}

/// What the games of one variant showed. Shares and scores are fractions of one.
pub struct Findings {
    pub compiled: CompiledVariant,
    /// The number of games, if those with the same moves count as one.
    pub distinct_games: usize,
    /// The first player's wins, draws and losses.
    pub results: [usize; 3],
    pub first_player_score: Estimate,
    pub draw_rate: Estimate,
    /// In full moves.
    pub mean_length: Estimate,
    /// Every game's length, the shortest first.
    pub lengths: Vec<usize>,
    /// The share of the games that ended in each way, the commonest first.
    pub endings: Vec<(&'static str, Estimate)>,
    pub first_moves: Vec<FirstMove>,
    pub forced_win: Option<ForcedWin>,
    pub trap: Option<Trap>,
    /// Each piece's value, counted in the first. It is empty if the games did not settle them.
    pub values: Vec<(Kind, Estimate)>,
}

impl Findings {
    pub fn piece_name(&self, kind: Kind) -> &str {
        &self.compiled.variant().piece(kind).name
    }

    /// The name of the piece in which the values are counted.
    pub fn value_unit(&self) -> Option<&str> {
        self.values.first().map(|&(kind, _)| self.piece_name(kind))
    }
}

/// Plays on every core. The findings depend on `config`, and not on the threads.
pub fn run(compiled: &CompiledVariant, config: PlaytestConfig, progress: &Progress) -> Findings {
    let mut random = fastrand::Rng::with_seed(config.seed);
    let schedule = (0..2 * config.games).map(|index| (index >= config.games, random.u64(..)));
    let play = |searcher: &mut Searcher, &(at_odds, seed)| {
        let game = games::play(compiled, searcher, config.nodes, at_odds, seed);
        progress.advance(1);
        game
    };
    let all: Vec<_> = Vec::from_iter(schedule).par_iter().map_init(Searcher::small, play).collect();
    let games = &all[..config.games as usize];

    let points = games.iter().map(|game| game.points);
    let results = [1.0, 0.5, 0.0].map(|result| points.clone().filter(|&p| p == result).count());
    let mut lengths: Vec<usize> = games.iter().map(|game| game.plies.div_ceil(2)).collect();
    lengths.sort_unstable();
    let (first_moves, forced_win) = first_moves::best(compiled, config.nodes, games);
    Findings {
        compiled: compiled.clone(),
        distinct_games: games.iter().map(|game| game.hash).collect::<HashSet<_>>().len(),
        results,
        first_player_score: Estimate::score(points),
        draw_rate: Estimate::share(results[1], games.len()),
        mean_length: Estimate::mean(lengths.iter().map(|&moves| moves as f64)),
        lengths,
        endings: ending_shares(games),
        first_moves,
        forced_win,
        trap: first_moves::sharpest_trap(compiled),
        values: values::fit(compiled, &all).unwrap_or_default(),
    }
}

fn ending_shares(games: &[GameSummary]) -> Vec<(&'static str, Estimate)> {
    let mut counts = BTreeMap::new();
    games.iter().for_each(|game| *counts.entry(game.ending).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().map(|&(ending, count)| (ending, Estimate::share(count, games.len()))).collect()
}
