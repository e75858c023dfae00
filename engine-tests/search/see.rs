//! Static exchange evaluation, where a capture opens or blocks another piece's route.

use std::sync::Arc;

use menagerie::internals::{
    ClassicalEval, Dialect, PieceValues, Position, Tables, WideBitboard, fen, see_ge,
};

use crate::support::{LIBRARY, game};

/// Checks that a capture wins exactly the pieces `won`, less the pieces `lost`.
fn assert_see(variant: &str, board: &str, capture: &str, [won, lost]: [&str; 2]) {
    let variant = LIBRARY.find(variant).unwrap();
    let tables = Arc::new(Tables::<WideBitboard>::new(Arc::clone(&variant)).unwrap());
    let setup = fen::read(&variant, Dialect::default(), &format!("{board} w")).unwrap();
    let position = Position::new(tables, &setup).unwrap();
    let values = PieceValues::new(&ClassicalEval::new(&position));
    let mv = game(&variant.name, &format!("{board} w"), "")
        .read_move(Dialect::default(), capture)
        .unwrap();
    let worth = |letters: &str| -> i32 {
        letters.chars().map(|letter| values.of(variant.kind_of(letter).unwrap())).sum()
    };
    let net = worth(won) - worth(lost);
    let passes = [net, net + 1].map(|threshold| see_ge(&position, &values, mv, threshold));
    assert_eq!(passes, [true, false], "{capture} in {board}");
}

#[test]
fn a_hopper_recaptures_only_over_one_screen() {
    // The capturing rook was the screen, was one of two screens, or was off the cannon's file.
    assert_see("mir32", "3c3k/8/8/3R4/8/3p4/8/K7", "d5d3", ["p", ""]);
    assert_see("mir32", "3c3k/3p4/8/3R4/8/3p4/8/K7", "d5d3", ["p", "r"]);
    assert_see("mir32", "3c3k/3p4/8/8/8/R2p4/8/K7", "a3d3", ["p", "r"]);
}

#[test]
fn a_lame_leaper_recaptures_only_when_its_leg_is_free() {
    assert_see("xiangqi", "3k5/9/1n7/1p7/2p5R/9/9/9/9/4K4", "i6c6", ["p", ""]);
    assert_see("xiangqi", "3k5/9/1n7/1R7/9/9/9/9/9/4K4", "b7b8", ["n", ""]);
    assert_see("xiangqi", "3k5/9/1n7/9/2p5R/9/9/9/9/4K4", "i6c6", ["p", "r"]);
}

#[test]
fn a_bent_rider_recaptures_along_the_route_that_the_capture_opens() {
    assert_see("beast", "2e4k/8/3Q4/8/3p4/8/8/K7", "d6d4", ["p", "q"]);
    assert_see("beast", "2e4k/3p4/3Q4/8/3p4/8/8/K7", "d6d4", ["p", ""]);
}
