//! Hands, drops, gating and promotion as in shogi, in positions that random games seldom reach.

use menagerie::internals::{AnyGame, CompiledVariant, Dialect, Library, Perft};

use crate::support::{CORE_GAMES, chess_with, compile_section, compiled, game, run};

fn cause(game: &AnyGame, text: &str) -> String {
    game.read_move(Dialect::default(), text).unwrap_err().cause
}

#[test]
fn hands_are_read_from_brackets_or_from_an_extra_rank() {
    let expected = "rQ~2k3/8/8/8/8/8/8/4K3[NPPq] b - - 0 1";
    for board in ["rQ~2k3/8/8/8/8/8/8/4K3[PqNP]", "rQ~2k3/8/8/8/8/8/8/4K3/NPPq"] {
        assert_eq!(game("crazyhouse", &format!("{board} b - - 0 1"), "").fen(), expected);
    }
    for hands in ["", "[]", "[-]", "/"] {
        let fen = game("crazyhouse", &format!("4k3/8/8/8/8/8/8/4K3{hands} w"), "").fen();
        assert_eq!(fen, "4k3/8/8/8/8/8/8/4K3[] w - - 0 1");
    }
}

#[test]
fn an_impossible_hand_or_mark_is_refused_with_its_cause() {
    let too_many = format!("4k3/8/8/8/8/8/8/4K3[{}] w", "P".repeat(254));
    for (variant, fen, cause) in [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[X] w", "'X'"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w", "king"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Q w", "]"),
        ("crazyhouse", &too_many, "more than 255 pieces"),
        ("chess", "4k3/8/8/8/8/8/8/4K3[Q] w", "hand"),
        ("minishogi", "4k/5/2+G2/5/K4[] w", "promot"),
    ] {
        let error = compiled(variant).game_from_fen(Dialect::default(), fen).unwrap_err();
        assert!(error.to_string().contains(cause), "{fen}: {error}");
    }
}

#[test]
fn an_illegal_drop_is_refused_with_its_cause() {
    let shogi = game("shogi", "kg2R4/9/1G7/9/9/9/4P4/9/4K4[PN] w", "");
    for (text, expected) in [
        ("P@a8", "mate"),
        ("P@e5", "file"),
        ("P@h9", "could never move"),
        ("N@h8", "could never move"),
        ("S@h5", "no silver in hand"),
        ("N@e3", "occupied"),
    ] {
        assert!(cause(&shogi, text).contains(expected), "{text}: {}", cause(&shogi, text));
    }
    assert!(cause(&game("seirawan", "", ""), "e4/H").contains("no gate on e2"));
    assert!(cause(&game("seirawan", "", ""), "Nf3/Q").contains("not in hand"));
    assert!(cause(&game("placement", "", ""), "e2e4").contains("drop"));
}

#[test]
fn each_sort_of_move_has_its_san_and_its_coordinates() {
    for (variant, moves, san, coordinates) in [
        ("crazyhouse", "e4 d5 exd5 Qxd5", "P@e4", "P@e4"),
        ("shogi", "c3c4 g7g6", "Bxh8=H", "b2h8+"),
        ("seirawan", "", "Nf3/H", "g1f3h"),
        ("kyotoshogi", "e1e2+ a5a4+", "Kb2", "c1b2"),
    ] {
        let game = game(variant, "", moves);
        let mv = game.read_move(Dialect::default(), san).unwrap();
        assert_eq!(game.san(Dialect::default(), mv), san);
        assert_eq!(game.coordinates(Dialect::default(), mv), coordinates);
    }
}

#[test]
fn each_core_game_takes_drops_by_two_lines() {
    for name in CORE_GAMES {
        let section = format!("[mine:{name}]\npieceDrops = true\ncapturesToHand = true\n");
        let (mut game, mut random) =
            (compile_section(&section).new_game(), fastrand::Rng::with_seed(1));
        while !game.legal_moves().iter().any(|mv| mv.is_drop()) {
            assert!(game.plies() < 300, "{name}");
            let moves = game.legal_moves();
            let capture = moves.iter().copied().find(|&mv| game.is_noisy(mv));
            game.play(capture.or(random.choice(moves)).unwrap());
        }
    }
}

#[test]
fn full_hands_on_the_largest_board_do_not_overflow_a_list_of_moves() {
    let letters = "acdefghijlmostuvwxyz";
    let pieces = (1..)
        .zip(letters.chars())
        .map(|(n, it)| format!("customPiece{n} = {it}:WN{}\n", "D".repeat(n % 2)));
    let fen = format!("k11/{}K11[{}] w - - 0 1", "12/".repeat(8), letters.to_uppercase().repeat(9));
    let section = format!(
        "[mine]\nmaxFile = 12\nmaxRank = 10\nking = k\ncastling = false\npieceDrops = true\n{}startFen = {fen}\n",
        String::from_iter(pieces)
    );
    let game = compile_section(&section).new_game();
    assert_eq!(game.legal_moves().len(), 3 + 20 * 118);
    assert!(game.perft(3, Perft::default()).unwrap().total > 10_000_000);
}

#[test]
fn a_piece_may_promote_to_a_king_only_where_kings_are_pseudo_royal() {
    let section =
        "[mine:chess]\npromotedPieceType = n:k\nstartFen = 7k/8/2N5/8/8/8/8/K2r4 b - - 0 1\n";
    let mut library = Library::built_in();
    library.load(section, &|_| Ok(None));
    let error = CompiledVariant::named(&library, "mine").err().unwrap();
    assert!(format!("{error:#}").contains("a side could have two kings"), "{error:#}");

    let section = section.replace("K2r4 b", "K7 w")
        + "extinctionPieceTypes = k\nextinctionValue = loss\nextinctionPseudoRoyal = true\n";
    let mut game = compile_section(&section).new_game();
    game.play(game.read_move(Dialect::default(), "c6b8+").unwrap());
    assert_eq!(game.fen(), "1+N5k/8/8/8/8/8/8/K7 b - - 0 1");
}

#[test]
fn a_key_about_hands_that_can_do_nothing_gets_a_warning() {
    for key in ["pieceDrops", "mustDrop", "dropLoop", "pieceDemotion", "shogiPawnDropMateIllegal"] {
        let notices = Library::built_in().load(&format!("[a:chess]\n{key} = true"), &|_| Ok(None));
        let text = String::from_iter(notices.iter().map(|notice| notice.to_string()));
        assert!(text.contains(&format!("{key}: this does nothing without")), "{text}");
    }
}

#[test]
fn an_entering_king_declares_a_win_only_with_enough_points() {
    let judge = |hand: &str, board: &str| {
        let fen = format!("{board}/9/9/9/9/9/4k4[{hand}] w");
        run(&["judge", "--variant", "shogi", "--fen", &fen, "win"], "")
    };
    // A rook and a promoted bishop count five each, and the eight others one.
    let entered = "K1R+B5/GGSS5/+P+P+P+P5";
    assert!(judge("RB", entered).stdout.contains("1-0"));
    for (hand, board) in
        [("RPPPP", entered), ("RBPP", "K1R+B5/GGSS5/+P+P+P6"), ("RB", "KrR+B5/GGSS5/+P+P+P+P5")]
    {
        let output = judge(hand, board);
        assert!(!output.succeeded && output.stderr.contains("a win needs"), "{hand} {board}");
    }
}

#[test]
fn a_plus_promotes_unless_it_can_mark_a_check() {
    let game = game("shogi", "", "c3c4 g7g6");
    let read = |dialect, text| {
        game.coordinates(Dialect::default(), game.read_move(dialect, text).unwrap())
    };
    assert_eq!(
        ["Bxh8+", "Bxh8", "Bg7+", "Bg7=H"].map(|text| read(Dialect::default(), text)),
        ["b2h8+", "b2h8", "b2g7", "b2g7+"]
    );
    assert_eq!(["Bg7+", "Bg7"].map(|text| read(Dialect::XBOARD, text)), ["b2g7+", "b2g7"]);
}

#[test]
fn the_command_line_takes_an_sfen() {
    let judge = |fen, mv| run(&["judge", "--variant", "minishogi", "--fen", fen, mv], "").succeeded;
    assert!(judge("4k/5/5/5/K4 b 2P 1", "P@c3") && judge("4k/5/5/5/K4 b - 1", "a1a2"));
    assert!(judge("4k/5/5/5/K4[] b - 1", "e5e4") && judge("4k/5/5/5/K4 b - - 0 1", "e5e4"));
}

#[test]
fn the_description_limits_only_the_pieces_that_can_be_in_hand() {
    let describe = |name| run(&["variants", name, "--no-endgames"], "").stdout;
    assert!(describe("crazyhouse").contains("pawn may enter only on ranks 2 to 7"));
    for name in ["placement", "dragon", "seirawan", "sittuyin"] {
        assert!(!describe(name).contains("pawn may enter"), "{name}");
    }
}

#[test]
fn a_pawn_that_can_become_a_piece_in_two_ways_has_a_text_for_each() {
    let game = chess_with("promotedPieceType = p:q", "8/P7/8/7k/8/8/8/K7 w", "");
    for dialect in [Dialect::default(), Dialect::XBOARD] {
        for mv in game.legal_moves() {
            assert_eq!(game.read_move(dialect, &game.san(dialect, mv)), Ok(mv));
        }
    }
    assert_eq!(game.legal_moves().len(), 3 + 4 + 1);
}

#[test]
fn dropped_pieces_get_no_right_to_castle_that_a_fen_could_not_give() {
    for (first_rank, key, expected) in [
        ("8", "", true),
        ("5*2", "", false),
        ("8", "castlingRookKingsideFile = g", false),
        ("8", "mobilityRegionWhiteKing = d1 e1 f1", false),
    ] {
        let keys = format!(
            "pieceDrops = true\ncastlingDroppedPiece = true\n{key}\n\
            startFen = 4k3/pppppppp/8/8/8/8/PPPPPPPP/{first_rank}[KR] w - - 0 1"
        );
        let game = chess_with(&keys, "", "K@e1 a6 R@h1 a5");
        let can_castle = game.legal_moves().iter().any(|mv| mv.is_castling());
        assert_eq!(
            (game.setup().castling_partners != 0, can_castle),
            (expected, expected),
            "{keys}"
        );
    }
}

#[test]
fn a_shuffled_start_keeps_the_hands_the_gates_and_the_side_to_move() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[HEhe] b KQBCDFGkqbcdfg - 0 1";
    let compiled = compile_section(&format!("[mine:seirawan]\nchess960 = true\nstartFen = {fen}"));
    let start = compiled.new_game().setup();
    let shuffled = compiled.random_start(&mut fastrand::Rng::with_seed(1)).setup();
    assert_ne!(shuffled.pieces, start.pieces);
    assert_eq!((shuffled.hands.len(), shuffled.unmoved.count_ones()), (4, 16));
    assert_eq!((shuffled.side, shuffled.castling_partners.count_ones()), (start.side, 4));
}

#[test]
fn a_castling_right_that_cannot_apply_opens_no_gate_under_the_king() {
    let board = "nbrqkbnr/8/8/8/8/8/8/4K3[h] w";
    let fen = game("seirawan", &format!("{board} qh - 0 1"), "").fen();
    assert_eq!(fen, format!("{board} h - 0 1"));
    assert_eq!(game("seirawan", &fen, "").fen(), fen);
}
