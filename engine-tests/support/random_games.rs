//! Seeded random games, for property tests.

use std::sync::Arc;

use menagerie::internals::{Bitboard, Dialect, Position, Tables, Variant, fen};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Calls `play` once for each game with its random move choices. A failing list is shrunk.
pub fn random_games(games: u32, play: impl Fn(&[Index])) {
    let config = Config {
        cases: games,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let played = TestRunner::new(config).run(&vec(any::<Index>(), 0..300), |choices| {
        play(&choices);
        Ok(())
    });
    played.unwrap_or_else(|error| {
        panic!("{}", error.to_string().lines().take(20).collect::<Vec<_>>().join("\n"))
    });
}

/// Calls `check` with the position after each move of some random games.
pub fn random_positions<B: Bitboard>(
    start: &Position<B>,
    games: u32,
    check: impl Fn(&Position<B>),
) {
    random_games(games, |choices| {
        let mut position = start.clone();
        for choice in choices {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            position.make(*choice.get(&moves));
            check(&position);
        }
    });
}

pub fn start_position<B: Bitboard>(variant: &Arc<Variant>) -> Position<B> {
    let tables = Arc::new(Tables::new(Arc::clone(variant)).unwrap());
    Position::new(tables, &fen::read(variant, Dialect::default(), &variant.start_fen).unwrap())
        .unwrap()
}

/// Evaluates `$body`, which is generic over the bitboard type, for a variant's start position.
macro_rules! with_start_position {
    ($variant:expr, |$start:ident| $body:expr) => {{
        use menagerie::internals::{General, WideBitboard};
        use $crate::support::start_position;
        let variant = $variant;
        match (variant.is_general(), variant.geometry.area()) {
            (false, ..=64) => {
                let $start = start_position::<u64>(variant);
                $body
            }
            (false, _) => {
                let $start = start_position::<WideBitboard>(variant);
                $body
            }
            (true, ..=64) => {
                let $start = start_position::<General<u64>>(variant);
                $body
            }
            (true, _) => {
                let $start = start_position::<General<WideBitboard>>(variant);
                $body
            }
        }
    }};
}
pub(crate) use with_start_position;

/// Runs a check that is generic over the bitboard type on the start position of every variant.
macro_rules! for_each_variant {
    ($check:ident) => {
        for variant in $crate::support::LIBRARY.variants() {
            $crate::support::with_start_position!(variant, |start| $check(start))
        }
    };
}
pub(crate) use for_each_variant;

pub fn describe<B: Bitboard>(position: &Position<B>) -> String {
    format!(
        "{} {}",
        position.variant().name,
        fen::write(position.variant(), Dialect::default(), &position.setup(1))
    )
}
