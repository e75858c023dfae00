//! Moves in SAN and as coordinates: what is read, what is written, and why the rest is refused.

use menagerie::internals::Dialect;

use crate::support::game;

#[test]
fn a_bad_move_is_refused_with_its_cause() {
    let game = game("chess", "4r1k1/1P6/p7/8/8/1N3N2/4B3/4K2R w", "");
    for (text, cause) in [
        ("a1a2", "no piece on a1"),
        ("e8e7", "White's move"),
        ("b3b4", "knight on b3 cannot move to b4"),
        ("b3b4q", "knight on b3 cannot move to b4"),
        ("b3e8", "knight on b3 cannot move to e8"),
        ("e2f3", "bishop on e2 cannot move to f3"),
        ("e2d3", "in check"),
        ("e2a6", "in check"),
        ("b7b8", "one of q, r, b, n"),
        ("Ed4", "letter 'E'"),
        ("b3d4q", "does not promote"),
        ("b7b8z", "letter 'z'"),
        ("e1e9", "a1 to h8"),
        ("Nd4", "Nbd4 or Nfd4"),
        ("Qd4", "no queen"),
        ("O-O", "cannot castle"),
        ("é4", "not a move"),
        ("", "not a move"),
    ] {
        let error = game.read_move(Dialect::default(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_pawn_with_nothing_to_become_is_not_said_to_expose_its_king() {
    let game = game("grand", "7k2/4P2p2/10/10/10/10/10/10/1NBQKCABN1/R8R w", "");
    let error = game.read_move(Dialect::default(), "e9e10").unwrap_err().to_string();
    assert!(error.contains("must promote on e10, and has nothing to become"), "{error}");
}

#[test]
fn san_is_written_as_xboard_writes_it() {
    let soldiers = "3k5/9/9/4n4/3PP4/9/9/9/9/R3K4 w";
    for (variant, fen, mv, expected) in [
        ("beast", "k7/8/8/8/8/8/8/E3K2E w KQ", "e1c1", "O-O-O"),
        ("chess", "r3k3/1P6/8/8/8/8/8/4K3 w", "b7a8q", "bxa8=Q+"),
        ("chess", "1k6/8/8/8/4Q2Q/8/8/K6Q w", "h4e1", "Qh4e1"),
        ("xiangqi", soldiers, "e6e7", "exe6"),
        ("xiangqi", soldiers, "e6f6", "ef5"),
        ("xiangqi", soldiers, "a1a10", "Ra9+"),
    ] {
        let game = game(variant, fen, "");
        assert_eq!(
            game.san(Dialect::XBOARD, game.read_move(Dialect::default(), mv).unwrap()),
            expected
        );
    }
}

#[test]
fn a_push_names_its_file_if_another_pawn_can_step_sideways_to_the_square() {
    let game = game("xiangqi", "3k5/9/9/9/3P5/4P4/9/9/9/4K4 w", "");
    let read = |text| game.read_move(Dialect::default(), text).unwrap();
    assert_eq!(game.san(Dialect::default(), read("e5e6")), "ee6");
    assert_eq!(game.san(Dialect::default(), read("d6e6")), "de6");
    assert_eq!(game.san(Dialect::default(), read("d6d7")), "d7");
    // Version 0.1.0 wrote the push without its file.
    assert_eq!([read("ee6"), read("e6")], [read("e5e6"); 2]);
}

#[test]
fn san_names_the_file_or_else_the_rank_or_else_both() {
    for (fen, coordinates, san) in [
        ("7k/8/8/8/8/8/K7/R4R2 w", "a1c1", "Rac1"),
        ("7k/8/8/5N2/8/8/K7/1N6 w", "f5e3", "Ne3"),
        ("7k/8/8/8/8/5N2/K7/1N6 w", "f3d2", "Nfd2"),
        ("7k/8/8/R7/8/8/7K/R7 w", "a1a3", "R1a3"),
        ("7k/8/8/R7/8/8/7K/R7 w", "a5a3", "R5a3"),
        ("6k1/8/8/8/8/Q7/7K/Q1Q5 w", "a1b2", "Qa1b2"),
    ] {
        let game = game("chess", fen, "");
        let mv = game.read_move(Dialect::default(), coordinates).unwrap();
        assert_eq!(game.san(Dialect::default(), mv), san);
        assert_eq!(game.read_move(Dialect::default(), san), Ok(mv));
    }
}
