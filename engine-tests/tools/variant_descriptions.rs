//! `menagerie variants NAME`.

use menagerie::internals::Kind;

use crate::support::{LIBRARY, data_path, run};

#[test]
fn a_description_tells_moves_captures_blocks_and_hops_apart() {
    let text = run(&["variants", "xiangqi"], "").stdout;
    for expected in [
        "White's elephant must stay on ranks 1 to 5.",
        "one who is stalemated loses.",
        "  o . + . o\n  . + N + .\n",
        "  o o o o * C * o o o o     ^ ^ ^ ^ + C + ^ ^ ^ ^\n",
        "moves and captures, from ranks 6 to 10",
        "R chariot (R), value ",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn every_variant_can_be_described() {
    let file = data_path("extremes.ini").display().to_string();
    for variant in LIBRARY.variants() {
        let text =
            run(&["variants", &variant.name, "--no-endgames", "--variants", &file], "").stdout;
        assert_eq!(
            text.matches("), value ").count(),
            variant.kinds().filter(|&kind| kind != Kind::KING).count(),
            "{}",
            variant.name
        );
    }
}

#[test]
fn the_special_rules_are_put_in_words() {
    for (variant, sentence) in [
        ("antichess", "A side that has no piece left wins."),
        ("threekings", "A side that has no more than 2 kings left loses."),
        ("spartan", "Black's hoplite promotes"),
        ("coregal", "No queen may be left attacked."),
        ("janggi", "Diagonal lines join d1, f1, e2"),
    ] {
        let text = run(&["variants", variant, "--no-endgames"], "").stdout;
        assert!(text.contains(sentence), "{text}");
    }
}
