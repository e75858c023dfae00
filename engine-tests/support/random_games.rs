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

pub fn start_position<B: Bitboard>(variant: &Arc<Variant>) -> Position<B> {
    let tables = Arc::new(Tables::new(Arc::clone(variant)).unwrap());
    Position::new(tables, &fen::read(variant, Dialect::default(), &variant.start_fen).unwrap())
        .unwrap()
}

/// Runs a check that is generic over the bitboard type on the start position of every variant.
macro_rules! for_each_variant {
    ($check:ident) => {
        for variant in $crate::support::LIBRARY.variants() {
            if variant.geometry.area() <= 64 {
                $check($crate::support::start_position::<u64>(variant))
            } else {
                $check($crate::support::start_position::<menagerie::internals::WideBitboard>(
                    variant,
                ))
            }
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
