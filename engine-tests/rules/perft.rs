//! Perft counts that other programs have confirmed.

use std::sync::atomic::{AtomicU32, Ordering};

use menagerie::internals::{LeafCounting, Library, Perft, PerftTable, epd};

use crate::support::{compiled, data, game};

#[test]
fn every_built_in_variant_has_its_perft_counts_by_every_method() {
    for variant in Library::built_in().variants() {
        let suite = data(&format!("perft/{}.epd", variant.name));
        let cases =
            (1..).zip(suite.lines()).filter_map(|(line, text)| epd::read_perft_case(line, text));
        let cases = Vec::from_iter(cases.map(Result::unwrap));
        assert!(!cases.is_empty(), "{}", variant.name);
        // One small table for all the cases forces collisions between similar positions.
        let table = PerftTable::new(1, variant).unwrap();
        let other =
            Perft { table: Some(&table), counting: LeafCounting::WriteOut, ..Perft::default() };
        let reusing = Perft { counting: LeafCounting::Reuse, ..Perft::default() };
        for case in cases {
            let game = game(&variant.name, &case.fen, "");
            for (depth, expected) in case.counts {
                for method in [Perft::default(), other, reusing] {
                    let found = game.perft(depth, method).unwrap().total;
                    assert_eq!(found, expected, "{} at depth {depth}: {}", variant.name, case.fen);
                }
            }
        }
    }
}

#[test]
fn the_hash_table_tells_apart_positions_that_differ_only_in_their_rights() {
    for (variant, fen) in [
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq"),
        ("chess", "4k3/1p1p4/8/2P5/5p2/8/4P1P1/4K3 w"),
        ("3check", "4k3/8/8/8/8/8/r7/1R2K3 w - - 2+2 0 1"),
    ] {
        let game = game(variant, fen, "");
        let table = PerftTable::new(8, game.variant()).unwrap();
        let hashed = game.perft(6, Perft { table: Some(&table), ..Perft::default() });
        assert_eq!(hashed, game.perft(6, Perft::default()), "{fen}");
    }
}

#[test]
fn a_short_count_reports_once_and_a_long_one_after_each_reply() {
    for (depth, expected) in [(1, 1), (4, 1), (5, 400)] {
        let reports = AtomicU32::new(0);
        let report = || _ = reports.fetch_add(1, Ordering::Relaxed);
        let method = Perft { on_progress: Some(&report), ..Perft::default() };
        compiled("chess").new_game().perft(depth, method).unwrap();
        assert_eq!(reports.into_inner(), expected);
    }
}
