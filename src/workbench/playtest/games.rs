//! One game of the engine against itself.

use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use crate::board::{Colour, Kind};
use crate::engine::{AnyGame, CompiledVariant};

use crate::position::Move;
use crate::search::{Limits, Request, Searcher};

/// For this many plies, each side picks at random among the moves that are nearly its best.
const VARIED_PLIES: usize = 16;
/// A game that no rule has ended is given up as a draw at this length.
const LONGEST_GAME: usize = 1000;
/// Material counts only once it has stood for this many plies, and so is not in mid-exchange.
const SETTLED_PLIES: usize = 4;

/// What is kept of a game.
pub struct Played {
    /// The first player's points.
    pub points: f64,
    pub first_player: Colour,
    pub plies: usize,
    pub ending: &'static str,
    pub first_move: Option<Move>,
    /// The key of the first position.
    pub start: u64,
    /// The same only for games with the same moves.
    pub fingerprint: u64,
    /// Each settled balance of material, White's less Black's by kind, and the plies that it stood.
    pub balances: Vec<(Vec<i32>, usize)>,
}

pub fn play(
    compiled: &CompiledVariant,
    searcher: &mut Searcher,
    nodes: u64,
    is_at_odds: bool,
    seed: u64,
) -> Played {
    let mut random = Rng::with_seed(seed);
    let mut game = compiled.random_start(&mut random);
    if is_at_odds {
        game = (0..20).find_map(|_| at_odds(compiled, &game, &mut random)).unwrap_or(game);
    }
    searcher.clear();
    let (first_player, start, mut moves) = (game.side_to_move(), game.key(), Vec::new());
    let mut balances = vec![(game.material_balance(), 0)];
    let outcome = loop {
        let outcome = game.outcome();
        if outcome.is_some() || moves.len() == LONGEST_GAME {
            break outcome;
        }
        let noise_seed = (moves.len() < VARIED_PLIES).then(|| random.u64(..));
        let request = Request { noise_seed, ..Limits::nodes(nodes).into() };
        let mv = game.think(searcher, request).best_move().expect("the game is not over");
        let changes_material = game.is_noisy(mv);
        game.play(mv);
        moves.push(mv);
        if changes_material {
            balances.push((game.material_balance(), 0));
        }
        balances.last_mut().expect("there is one from the start").1 += 1;
    };
    balances.retain(|&(_, plies)| plies >= SETTLED_PLIES);
    let mut hasher = DefaultHasher::new();
    (start, &moves).hash(&mut hasher);
    let winner = outcome.as_ref().and_then(|outcome| outcome.winner);
    Played {
        points: winner.map_or(0.5, |winner| f64::from(winner == first_player)),
        first_player,
        plies: moves.len(),
        ending: outcome.map_or("no end in 500 moves", |outcome| outcome.reason.name()),
        first_move: moves.first().copied(),
        start,
        fingerprint: hasher.finish(),
        balances,
    }
}

/// The array with some pieces taken from each side. Level games seldom trade unlike pieces, so
/// they would say little about values. The odds are kept small enough to leave the result open.
fn at_odds(compiled: &CompiledVariant, array: &AnyGame, random: &mut Rng) -> Option<AnyGame> {
    let (mut setup, mut lead) = (array.setup(), 0);
    let mut side = random.choice(Colour::BOTH)?;
    for _ in 0..random.usize(1..=4) {
        let mut kinds: Vec<Kind> = setup
            .pieces
            .iter()
            .filter(|(piece, _)| piece.colour() == side)
            .map(|(piece, _)| piece.kind())
            .collect();
        kinds.sort_unstable();
        kinds.dedup();
        let kind = random.choice(kinds.split_off(1))?;
        let places = (0..setup.pieces.len()).filter(|&place| {
            (setup.pieces[place].0.colour(), setup.pieces[place].0.kind()) == (side, kind)
        });
        let (_, square) = setup.pieces.remove(random.choice(places.collect::<Vec<_>>())?);
        setup.castling_partners &= !(1 << square.index());
        lead -= compiled.evaluator().piece_values.of(kind) * side.sign();
        side = if lead > 0 { Colour::White } else { Colour::Black };
    }
    let game = compiled.game_from_setup(&setup).ok()?;
    (lead.abs() <= compiled.evaluator().margins.scale(400) && game.outcome().is_none())
        .then_some(game)
}
