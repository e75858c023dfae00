//! The settings of the self-play games that make data and test networks.

use fastrand::Rng;
use xxhash_rust::xxh64::xxh64;

use crate::engine::{AnyGame, CompiledVariant};
use crate::search::{Limits, Searcher};
use crate::selfplay::{BalanceFilter, OpeningSettings, ScoreAdjudication, SelfPlaySettings};

pub fn opening(compiled: &CompiledVariant, searcher: &mut Searcher, seed: u64) -> AnyGame {
    // A more lopsided opening teaches little.
    let filter = BalanceFilter { depth: 3, max_score: compiled.evaluator().margins.scale(400) };
    // More plies than `menagerie openings` makes by default, so that its books are not trained on.
    let settings = OpeningSettings { at_odds: false, random_plies: 8..10, filters: vec![filter] };
    settings.make(compiled, searcher, &mut Rng::with_seed(seed))
}

/// The settings for searches of about `nodes` a move.
pub fn settings(nodes: u64) -> SelfPlaySettings {
    let adjudication = Some(ScoreAdjudication {
        win_score: 1200,
        win_plies: 6,
        // The positions of a game without progress are all alike, whatever their score.
        max_halfmove_clock: 40,
        draw_score: i32::MAX,
        final_win_score: 500,
    });
    let limits = Limits { soft_nodes: Some(nodes), ..Limits::nodes(20 * nodes) };
    SelfPlaySettings { limits, noise_seeds: Vec::new(), max_plies: 600, adjudication }
}

/// The `number`th seed that follows from `seed`. Neighbouring seeds share no derived seed.
pub fn derive_seed(seed: u64, number: u64) -> u64 {
    xxh64([seed, number].map(u64::to_le_bytes).as_flattened(), 0)
}
