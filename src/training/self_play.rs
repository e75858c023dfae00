//! The games that are played for data, and to test a network.

use fastrand::Rng;
use xxhash_rust::xxh64::xxh64;

use crate::board::Colour;
use crate::engine::{AnyGame, CompiledVariant};
use crate::eval::Score;
use crate::position::Move;
use crate::search::{Limits, Searcher};

/// A game opens with this many random plies or one more. That is more than `menagerie openings`
/// makes by default, so that its positions are not trained on.
const RANDOM_PLIES: usize = 8;
/// An opening that leaves one side further ahead than this teaches little.
const LOPSIDED: i32 = 400;
/// The openings that are tried before a lopsided one is put up with.
const ATTEMPTS: usize = 50;
/// A lead that wins if it stands for [`CONFIRMING_PLIES`].
const OVERWHELMING: i32 = 1200;
const CONFIRMING_PLIES: usize = 6;
/// After this many plies without progress a game is cut short, since its positions are all alike.
const STAGNANT_PLIES: u32 = 40;
/// The lead that is then taken to win.
const CLEAR_LEAD: i32 = 500;
const LONGEST_GAME: usize = 600;

/// The limits of a search that is meant to take about `nodes`.
fn limits(nodes: u64) -> Limits {
    Limits { soft_nodes: Some(nodes), ..Limits::nodes(20 * nodes) }
}

/// A game that has begun with random moves.
pub fn opening(compiled: &CompiledVariant, searcher: &mut Searcher, seed: u64) -> AnyGame {
    let mut random = Rng::with_seed(seed);
    let mut fallback = compiled.new_game();
    searcher.clear();
    for _ in 0..ATTEMPTS {
        let mut game = compiled.random_start(&mut random);
        for _ in 0..RANDOM_PLIES + random.usize(..2) {
            let mv = random.choice(game.legal_moves()).expect("the game is not over");
            game.play(mv);
            if game.outcome().is_some() {
                game.undo();
                break;
            }
        }
        let score = game.think(searcher, Limits::depth(3)).score;
        if score.is_some_and(|score| score.0.abs() <= compiled.evaluator().margins.scale(LOPSIDED))
        {
            return game;
        }
        fallback = game;
    }
    fallback
}

/// One side's evaluation, and what its searches remember.
pub struct Player<'a> {
    pub compiled: &'a CompiledVariant,
    pub searcher: &'a mut Searcher,
}

/// Plays `game` out and returns its winner. The `players` are White and Black, or one for both.
/// `watch` sees each position with the move chosen there and its score.
pub fn play(
    mut game: AnyGame,
    players: &mut [Player],
    nodes: u64,
    mut watch: impl FnMut(&AnyGame, Move, Score),
) -> Option<Colour> {
    let mut leads = Vec::new();
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.winner;
        }
        let Player { compiled, searcher } =
            &mut players[game.side_to_move().index() % players.len()];
        game.use_evaluation_of(compiled);
        let conclusion = game.think(searcher, limits(nodes));
        let mv = conclusion.best_move().expect("the game is not over");
        if let Some(score) = conclusion.score {
            watch(&game, mv, score);
            leads.push(score.0 * game.side_to_move().sign());
        }
        let leader = |lead| steady_leader(&leads, compiled.evaluator().margins.scale(lead));
        if let Some(winner) = leader(OVERWHELMING) {
            return Some(winner);
        }
        if game.halfmove_clock() >= STAGNANT_PLIES || game.plies() >= LONGEST_GAME {
            return leader(CLEAR_LEAD);
        }
        game.play(mv);
    }
}

/// The side that the last few of White's `leads` all put at least `least` ahead.
fn steady_leader(leads: &[i32], least: i32) -> Option<Colour> {
    let last = leads.last_chunk::<CONFIRMING_PLIES>()?;
    Colour::BOTH.into_iter().find(|&side| last.iter().all(|lead| lead * side.sign() >= least))
}

/// The seed of one of the games that follow from `seed`. Neighbouring seeds share no game.
pub fn seed_of_game(seed: u64, number: u64) -> u64 {
    xxh64([seed, number].map(u64::to_le_bytes).as_flattened(), 0)
}
