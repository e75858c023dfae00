//! The special rules, in positions that random games seldom reach.

use menagerie::internals::{AnyGame, Dialect, Library};

use crate::support::{cases, chess_with, compile_section, compiled, game};

fn result(game: &AnyGame) -> String {
    game.outcome().map_or("*".into(), |outcome| outcome.result().into())
}

fn is_legal(game: &AnyGame, text: &str) -> bool {
    game.read_move(Dialect::default(), text).is_ok()
}

#[test]
fn corner_cases_have_their_known_answers() {
    let cases = cases("corners.txt");
    assert_eq!(cases.len(), 41);
    for [variant, position, question, expected] in cases {
        let (fen, moves) = position.split_once(',').unwrap_or((&position, ""));
        let game = game(&variant, fen, moves);
        let answer = match question.strip_prefix("legal ") {
            Some(text) => if is_legal(&game, text) { "yes" } else { "no" }.into(),
            None if question == "count" => game.legal_moves().len().to_string(),
            None => result(&game),
        };
        assert_eq!(answer, expected, "{variant} {position}: {question}");
    }
}

#[test]
fn a_count_is_drawn_on_the_ply_after_its_limit_and_survives_a_fen() {
    let moves = "a1a2 e6d5 a2c2 d5d6 b1a1 d6e5 a1a2 e5e4 d1c1";
    let before = game("makruk", "8/8/4k3/8/8/8/m7/RR1K4 w - - 0 1", moves);
    assert_eq!(before.fen(), "8/8/8/8/4k3/8/R1R5/2K5 b - 16 16 5");
    assert_eq!(result(&game("makruk", &before.fen(), "")), "*");
    assert_eq!(result(&game("makruk", &before.fen(), "e4d3")), "1/2-1/2");
}

#[test]
fn a_fen_names_the_victim_of_a_diagonal_double_step() {
    let start = "4k3/5p2/8/3p2P1/8/8/8/4K3 b - - 0 1";
    let fen = game("berolina", start, "f7h5").fen();
    assert_eq!(fen, "4k3/8/8/3p2Pp/8/8/8/4K3 w - g6h5 0 2");
    for (field, left) in [("g6h5", "5p2"), ("h5g6", "5p2"), ("g6f5", "7p")] {
        let fen = format!("4k3/8/8/5pPp/8/8/8/4K3 w - {field} 0 2");
        let after = game("berolina", &fen, "g5g6").fen();
        assert_eq!(after, format!("4k3/8/6P1/{left}/8/8/8/4K3 b - - 0 2"));
    }
}

#[test]
fn a_double_step_that_promotes_cannot_be_taken_en_passant() {
    let keys = "promotionRegionBlack = *5 *1\npromotionRegionWhite = *8";
    assert!(!is_legal(&chess_with(keys, "", "b4 Nf6 b5 a7a5q"), "b5a6"));
}

#[test]
fn pawns_of_a_game_without_both_kings_promote_only_to_what_is_listed() {
    let section = "[mine]\npawn = p\nqueen = q\nking = k\nextinctionValue = loss\n\
        extinctionPieceTypes = q\nstartFen = 3qk3/8/8/8/8/8/p7/7Q b - - 0 1\n";
    assert!(!is_legal(&compile_section(section).new_game(), "a2a1q"));
    let listed = format!("{section}promotionPieceTypes = q");
    assert!(is_legal(&compile_section(&listed).new_game(), "a2a1q"));
}

#[test]
fn a_king_castles_by_its_own_distance_and_partner_on_each_side() {
    let keys = "king = k:KilO3ijrO2\nstartFen = r3k1nr/8/8/8/8/8/8/R3K1BR w KQq - 0 1";
    let board =
        |moves| chess_with(keys, "", moves).fen().split([' ', '/']).nth(7).unwrap().to_owned();
    assert_eq!(board("O-O-O"), "1KR3BR");
    assert_eq!(board("O-O"), "R4BKR");
}

#[test]
fn a_side_that_is_set_up_without_its_castling_king_has_no_right_to_castle() {
    let mut setup = game("kinglet", "r3k2r/p7/8/8/8/8/P7/R3K2R w KQkq - 0 1", "").setup();
    setup.pieces.retain(|(_, square)| square.index() != 4);
    let at_odds = compiled("kinglet").game_from_setup(&setup).unwrap();
    assert_eq!(at_odds.setup().castling_partners, 0x81 << 56);
    assert_eq!(at_odds.legal_moves().len(), 21);
}

#[test]
fn a_first_move_is_lost_by_moving_and_kept_by_a_fen() {
    let keys = "king = k:KimN\ncastling = false\nstartFen = 4k3/p7/8/8/8/8/P7/4K3 w - - 0 1";
    let (kept, lost) = (chess_with(keys, "", "a3 a6"), chess_with(keys, "", "Ke2 a6 Ke1 a5"));
    assert!(is_legal(&kept, "e1f3") && !is_legal(&lost, "e1f3"));
    let rules = compile_section(&format!("[mine:chess]\n{keys}"));
    let reread = |game: &AnyGame| rules.game_from_fen(Dialect::default(), &game.fen()).unwrap();
    assert!(is_legal(&reread(&kept), "e1f3") && !is_legal(&reread(&lost), "e1f3"));
}

#[test]
fn kings_may_be_forbidden_to_face_on_a_diagonal() {
    let game = chess_with("king = k:KkB\nstartFen = 7k/7p/8/8/8/8/P7/1K6 w - - 0 1", "", "");
    assert!(is_legal(&game, "b1c1") && !is_legal(&game, "b1a1") && !is_legal(&game, "b1b2"));
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (variant, fen, cause) in [
        ("horde", "4k3/8/8/8/8/8/8/4K3 w", "White has a king, and plays without one"),
        ("racingkings", "8/8/8/8/8/k7/8/r6K w", "no move of this game gives check"),
        ("atomic", "4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check but it is not Black's move"),
        ("atomic", "8/8/8/8/8/8/8/R6r w", "both sides have too few pieces"),
        ("antichess", "8/8/8/8/8/8/8/8 w", "both sides have too few pieces"),
        ("spartan", "8/8/8/g7/8/8/8/7K w", "Black has no royal piece"),
        ("gustav3", "4k5/10/10/10/P9/10/10/4K5 w", "stands in a hole"),
    ] {
        let error = compiled(variant).game_from_fen(Dialect::default(), fen).unwrap_err();
        assert!(error.to_string().contains(cause), "{variant}: {error}");
    }
}

#[test]
fn a_side_that_cannot_lose_gets_a_warning() {
    let notices = Library::built_in().load("[a:chess]\ncustomPiece1 = k:KN", &|_| Ok(None));
    let text = String::from_iter(notices.iter().map(|notice| notice.to_string()));
    assert!(text.contains("line 2: customPiece1: White has no king, and no other way"), "{text}");
}

#[test]
fn an_illegal_move_in_san_gets_the_same_reason_as_in_coordinates() {
    for (variant, moves, san, coordinates) in [
        ("chess", "e4 e5 d4 Bb4 c3 Nc6 h3 h6 h4 h5 Nd2 Bxc3", "Nb3", "d2b3"),
        ("antichess", "e3 b5", "a3", "a2a3"),
        ("coregal", "e4 Nf6", "Qh5", "d1h5"),
        ("racingkings", "", "Nc3", "e2c3"),
    ] {
        let game = game(variant, "", moves);
        let cause = |text| game.read_move(Dialect::default(), text).unwrap_err().cause;
        assert_eq!(cause(san), cause(coordinates));
    }
}

#[test]
fn only_a_pass_in_bikjang_can_have_left_a_king_in_check() {
    let read = |keys| {
        let rules = compile_section(&format!("[mine:chess]\nbikjangRule = true\n{keys}"));
        rules.game_from_fen(Dialect::default(), "7k/8/8/8/8/8/8/r6K b - - 0 1")
    };
    assert_eq!(result(&read("pass = true").unwrap()), "1/2-1/2");
    for keys in ["", "passBlack = true", "pass = true\nchecking = false"] {
        assert!(read(keys).unwrap_err().to_string().contains("White is in check"), "{keys}");
    }
}

#[test]
fn a_pass_is_no_zeroing_move_even_if_it_is_written_as_a_pawns() {
    let game = chess_with("commoner = k\npass = true", "k7/8/8/8/8/K7/1P6/8 w - - 7 1", "b2b2");
    assert_eq!(game.halfmove_clock(), 8);
}
