//! Perft counts that other programs have confirmed.

use std::sync::atomic::AtomicBool;

use menagerie::internals::{Library, epd};

use crate::support::{data, game};

#[test]
fn every_built_in_variant_has_its_perft_counts() {
    for variant in Library::built_in().variants() {
        let cases = epd::read_perft_suite(&data(&format!("perft/{}.epd", variant.name))).unwrap();
        assert!(!cases.is_empty(), "{}", variant.name);
        for case in cases {
            let game = game(&variant.name, &case.fen, "");
            for (depth, expected) in case.counts {
                let found: u64 = game
                    .divide(depth, &AtomicBool::new(false))
                    .unwrap()
                    .iter()
                    .map(|count| count.1)
                    .sum();
                assert_eq!(found, expected, "{} at depth {depth}: {}", variant.name, case.fen);
            }
        }
    }
}
