//! Rules that a variants file can set, and that no built-in variant has.

use menagerie::internals::{AnyGame, Dialect, Limits, Reason, Searcher};

use crate::support::chess_with;

#[test]
fn each_ending_gives_its_result() {
    let (shuffle, race) =
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(2), "flagPiece = k\nflagRegion = *8\nflagMove = true");
    let rooks = "r3k3/8/8/8/8/8/8/R3K3 w";
    for (keys, fen, moves, expected) in [
        ("checkmateValue = win", "", "f3 e5 g4 Qh4", "1-0"),
        ("checkmateValue = draw", "", "f3 e5 g4 Qh4", "1/2-1/2"),
        ("nFoldValue = loss", "", shuffle.as_str(), "0-1"),
        ("nFoldValue = loss", "", "e3 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1", "1-0"),
        (
            "nFoldValue = loss\nnFoldValueAbsolute = true",
            "",
            "e3 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1",
            "0-1",
        ),
        ("extinctionValue = loss\nextinctionPieceTypes = r", rooks, "Rxa8", "1-0"),
        ("extinctionValue = win\nextinctionPieceTypes = r", rooks, "Rxa8", "0-1"),
        (
            "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 15",
            "",
            "e4 d5 exd5",
            "1-0",
        ),
        (
            "extinctionValue = loss\nextinctionPieceTypes = p",
            "7k/P6p/8/8/8/8/8/K7 w",
            "a8=N",
            "0-1",
        ),
        ("flagRegion = a4 h4\nflagPieceCount = 2", "", "a4 a6", "*"),
        ("flagRegion = a4 h4\nflagPieceCount = 2", "", "a4 a6 h4", "1-0"),
        ("flagRegionWhite = a6\nflagPieceSafe = true", rooks, "Ra6", "*"),
        ("flagRegionWhite = a6\nflagPieceSafe = true", rooks, "Ra6 Rb8", "1-0"),
        ("flagRegionWhite = b1\nflagMove = true", rooks, "Rb1", "*"),
        ("flagRegionWhite = b1\nflagMove = true", rooks, "Rb1 Rb8", "1-0"),
        // Only a race of kings is drawn by arriving on the next move.
        ("flagRegionWhite = b1\nflagRegionBlack = b8\nflagMove = true", rooks, "Rb1 Rb8", "1-0"),
        (race, "8/K6k/8/8/8/8/8/8 w", "Ka8 Kh8", "1/2-1/2"),
        // The bishop guards g8, but Black can still arrive by taking the knight.
        (race, "7N/K6k/8/8/8/8/B7/8 w", "Ka8", "*"),
        (race, "8/K7/7k/8/8/8/8/8 w", "Ka8", "1-0"),
    ] {
        let outcome = chess_with(keys, fen, moves).outcome();
        assert_eq!(outcome.map_or("*", |outcome| outcome.result()), expected, "{keys}: {moves}");
    }
}

#[test]
fn material_is_not_dead_while_another_rule_can_decide_the_game() {
    let kings = "7k/8/8/8/8/8/8/K7 w";
    let apart = "stalemateValue = loss\nimmobile = i\nmobilityRegionWhiteKing = a1 b1\n\
        mobilityRegionBlackKing = g8 h8\nstartFen = 7k/8/8/8/8/8/8/K7";
    for (keys, fen, is_dead) in [
        ("", kings, true),
        ("nFoldRule = 0\nnFoldValue = loss", kings, true),
        ("nFoldValue = loss", kings, false),
        ("flagPiece = k\nflagRegion = d4", kings, false),
        ("extinctionValue = loss\nextinctionPieceTypes = n", "6nk/8/8/8/8/8/8/KN6 w", false),
        (apart, kings, true),
        // The armies never meet, but White's own piece will leave its king without a move.
        (apart, "7k/8/8/8/8/8/8/KI6 b", false),
    ] {
        let reason = chess_with(keys, fen, "").outcome().map(|outcome| outcome.reason);
        assert_eq!(reason, is_dead.then_some(Reason::DeadMaterial), "{keys}: {fen}");
    }
}

#[test]
fn the_search_plays_for_the_variants_own_endings() {
    let best = |game: AnyGame| {
        game.san(
            Dialect::default(),
            game.think(&mut Searcher::default(), Limits::depth(4)).best_move().unwrap(),
        )
    };
    assert_ne!(best(chess_with("checkmateValue = win", "", "f3 e5 g4")), "Qh4#");
    let knights = "extinctionValue = loss\nextinctionPieceTypes = n";
    assert_eq!(best(chess_with(knights, "7k/8/2q1n3/3P4/8/8/8/N5K1 w", "")), "dxe6");
}

#[test]
fn only_an_irreversible_pawn_move_resets_the_halfmove_clock() {
    let keys = "customPiece1 = p:fsmWfcF\npawnTypes = p";
    assert_eq!(chess_with(keys, "", "e2e3 e7e6 e3d3 e6d6").halfmove_clock(), 2);
    let shuffled = chess_with(keys, "", &format!("e2e3 e7e6 {}", "e3d3 e6d6 d3e3 d6e6 ".repeat(2)));
    assert_eq!(shuffled.outcome().unwrap().result(), "1/2-1/2");
}

#[test]
fn a_promotion_resets_the_halfmove_clock_even_where_pawn_moves_do_not() {
    let clock_after = |moves| {
        chess_with("nMoveRuleTypes = -", "8/8/P6k/8/8/8/8/K7 w - - 10 30", moves).halfmove_clock()
    };
    assert_eq!(["a7 Kh5", "a7 Kh5 a8=Q"].map(clock_after), [12, 0]);
}

#[test]
fn a_triple_step_can_be_taken_on_either_square() {
    let keys = "tripleStepRegionWhite = *2";
    for capture in ["d4e3", "f5e4"] {
        let game = chess_with(keys, "4k3/8/8/5p2/3p4/8/4P3/4K3 w", &format!("e2e5 {capture}"));
        assert!(!game.fen().contains('P'), "{}", game.fen());
    }
}

#[test]
fn a_king_that_can_leap_to_its_castling_square_castles_by_taking_its_rook() {
    let game = chess_with("king = k:KD", "4k3/8/8/8/8/8/8/4K2R w K", "");
    let written = game.legal_moves().into_iter().map(|mv| game.coordinates(Dialect::default(), mv));
    let mut similar =
        Vec::from_iter(written.filter(|text| ["e1g1", "e1h1"].contains(&text.as_str())));
    similar.sort();
    assert_eq!(similar, ["e1g1", "e1h1"]);
    assert!(chess_with("king = k:KD", "4k3/8/8/8/8/8/8/4K2R w K", "e1g1").fen().contains("/6KR "));
    assert!(chess_with("king = k:KD", "4k3/8/8/8/8/8/8/4K2R w K", "e1h1").fen().contains("/5RK1 "));
}

#[test]
fn xboard_is_sent_any_castling_of_a_sideways_leaper_as_taking_the_rook() {
    let game = chess_with("king = k:KH", "4k3/8/8/8/8/8/8/4K2R w K", "");
    let castling = game.read_move(Dialect::default(), "O-O").unwrap();
    assert_eq!(game.coordinates(Dialect::default(), castling), "e1g1");
    assert_eq!(game.coordinates(Dialect::XBOARD, castling), "e1h1");
}

#[test]
fn a_piece_that_a_promotion_puts_outside_its_zone_moves_back_into_it() {
    let keys = "mobilityRegionWhiteKnight = *1 *2 *3 *4 *5 *6";
    let promoted = chess_with(keys, "8/P7/8/1k6/8/8/8/4K3 w", "a8=N");
    assert!(promoted.read_move(Dialect::default(), "Kb6").is_err());
    let reread = chess_with(keys, &promoted.fen(), "Kb4");
    assert!(reread.read_move(Dialect::default(), "Nb6").is_ok());
    assert!(reread.read_move(Dialect::default(), "Nc7").is_err());
}
