//! Plays one game of a playtest, and keeps what the report needs of it.

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use crate::board::Colour;
use crate::engine::CompiledVariant;
use crate::position::Move;
use crate::search::{Limits, Searcher};
use crate::selfplay::{OpeningSettings, SelfPlaySettings, SelfPlayer, points_of};

/// For this many plies, each side picks at random among the moves that are nearly its best.
const NOISY_PLIES: usize = 16;
/// A game that no rule has ended is drawn at this length.
const MAX_GAME_PLIES: usize = 1000;
/// A material balance counts only if it lasts this many plies, and so is not in mid-exchange.
const MIN_BALANCE_PLIES: usize = 4;

pub struct GameSummary {
    /// The first player's points.
    pub points: f64,
    pub first_player: Colour,
    pub plies: usize,
    pub ending: &'static str,
    pub first_move: Option<Move>,
    pub start_key: u64,
    /// A hash of the first position and the moves.
    pub hash: u64,
    /// Each lasting material balance (White's count less Black's, by kind), and its plies.
    pub balances: Vec<(Vec<i32>, usize)>,
}

pub fn play(
    compiled: &CompiledVariant,
    searcher: &mut Searcher,
    nodes: u64,
    at_odds: bool,
    seed: u64,
) -> GameSummary {
    let random = &mut Rng::with_seed(seed);
    let mut game =
        OpeningSettings { at_odds, ..Default::default() }.make(compiled, searcher, random);
    let settings = SelfPlaySettings {
        limits: Limits::nodes(nodes),
        noise_seeds: (0..NOISY_PLIES).map(|_| random.u64(..)).collect(),
        max_plies: MAX_GAME_PLIES,
        adjudication: None,
    };
    let players = &mut [SelfPlayer { compiled, searcher }];
    let played = settings.play(game.clone(), players, |_, _, _| ());

    let (first_player, start_key) = (game.side_to_move(), game.key());
    let mut balances = vec![(game.material_balance(), 0)];
    for &mv in &played.moves {
        let changes_material = game.is_noisy(mv);
        game.play(mv);
        if changes_material {
            balances.push((game.material_balance(), 0));
        }
        balances.last_mut().expect("there is one from the start").1 += 1;
    }
    balances.retain(|&(_, plies)| plies >= MIN_BALANCE_PLIES);
    let mut hasher = DefaultHasher::new();
    (start_key, &played.moves).hash(&mut hasher);
    GameSummary {
        points: points_of(first_player, played.winner).into(),
        first_player,
        plies: played.moves.len(),
        ending: played.outcome.map_or("no end in 500 moves", |outcome| outcome.reason.name()),
        first_move: played.moves.first().copied(),
        start_key,
        hash: hasher.finish(),
        balances,
    }
}
