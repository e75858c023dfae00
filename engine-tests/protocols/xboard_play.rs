//! Starting, playing, analysing and ending a game under the XBoard protocol.

use menagerie::internals::Dialect;

use crate::support::{
    CORE_GAMES, EngineClient, NOTHING, TestDir, cases, data, engine_at, game, play, run, user_moves,
};

#[test]
fn the_core_games_get_buttons_in_the_variant_dialog() {
    let reply = run(&[], "xboard\nprotover 2\n").stdout;
    let list = reply.split("variants=\"").nth(1).unwrap().split('"').next().unwrap();
    let first: Vec<&str> = list.split(',').take(22).collect();
    assert!(
        CORE_GAMES.iter().chain(&["normal", "xiangqi"]).all(|game| first.contains(game)),
        "{list}"
    );
    assert!(reply.ends_with("feature done=1\n"));
}

#[test]
fn each_core_game_sends_its_setup_and_piece_lines() {
    let mut engine = EngineClient::xboard();
    let cases = cases("xboard-setups.txt");
    assert_eq!(cases.len(), 13);
    for [variant, setup, pieces] in cases {
        let mut lines = engine.replies(&format!("new\nvariant {variant}"));
        lines[1..].sort();
        assert_eq!((&lines[0], lines[1..].join(", ")), (&setup, pieces));
    }
    assert_eq!(engine.replies("new\nvariant xiangqi"), NOTHING);
}

/// In XBetza, `isO2` castles two files to either side, and `ilO3` three files to the mover's left.
#[test]
fn a_king_with_other_moves_is_described_with_its_castling() {
    for (keys, expected) in [
        ("king = k:KN", "piece K& KNisO2"),
        ("king = k:KN\ncastlingQueensideFile = b", "piece K& KNilO3irO2, piece k KNilO2irO3"),
        ("king = k:KN\ncastling = false", "piece K& KN"),
        ("king = k:KN\nstartFen = r3k3/8/8/8/8/8/8/R3K3 w - -", "piece K& KN"),
        // An initial move that can never be made stops XBoard from taking the leap for castling.
        ("king = k:KD", "piece K& KDimpW"),
    ] {
        let dir = TestDir::new();
        dir.write("v.ini", format!("[mine:chess]\ncustomPiece1 = n:C\n{keys}"));
        let commands =
            format!("option VariantPath={}\nnew\nvariant mine", dir.path("v.ini").display());
        let mut lines = EngineClient::xboard().replies(&commands);
        lines.retain(|line| line.starts_with("piece "));
        assert_eq!(lines.join(", "), format!("piece N& C, {expected}"), "{keys}");
    }
}

#[test]
fn the_engine_plays_either_side_and_counts_ten_ranks_from_zero() {
    let mut engine = EngineClient::xboard();
    let mut referee = game("dragonxiangqi", "", "e2d4");
    play(
        &mut referee,
        Dialect::XBOARD,
        &engine.answer("new\nvariant dragonxiangqi\nsd 3\nusermove e1d3", "move "),
    );
    play(&mut referee, Dialect::XBOARD, &engine.answer("go", "move "));
    play(&mut referee, Dialect::XBOARD, &engine.answer("go", "move "));
}

#[test]
fn each_kind_of_time_control_gives_a_move_before_the_pong() {
    for control in
        ["level 40 0:02 0", "level 0 0:01 0.1", "st 0.1", "level 1 5 0\ntime 10\notim 9000"]
    {
        let reply = EngineClient::xboard().replies(&format!("new\n{control}\npost\ngo"));
        let [thinking, .., last] = &reply[..] else { panic!("{reply:?}") };
        assert!(thinking.starts_with("1 ") && last.starts_with("move "), "{reply:?}");
    }
}

#[test]
fn moves_are_taken_back_and_a_bad_one_changes_nothing() {
    let mut engine = EngineClient::xboard();
    assert_eq!(
        engine.replies(&format!("new\nforce\n{}remove\nundo", user_moves("e2e4 e7e5 g1f3"))),
        NOTHING
    );
    assert_eq!(
        engine.replies("usermove e7e5"),
        ["Illegal move (the pawn on e7 is Black's, and it is White's move): e7e5"]
    );
    assert_eq!(engine.replies("undo\nusermove e2e4"), ["Error (no move to take back): undo"]);
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut engine = engine_at("chess", "k7/8/1K6/8/8/8/8/7R w - - 0 1");
    assert!(engine.answer("analyze", "3 100001 ").ends_with("h1h8"));
    engine.ask("usermove h1h7", "5 -100001 ");
    engine.ask("undo", "3 100001 ");
    assert!(engine.ask(".", "stat01: ").iter().all(|line| !line.starts_with("move")));
    engine.replies("exit");
    assert_eq!(engine.replies("usermove h1h2"), NOTHING);
}

#[test]
fn a_lifted_piece_has_its_moves_captures_and_promotions_marked() {
    let mut engine = engine_at("mir32", "2n1k3/1P6/8/8/8/p7/8/R3K3 w 0 1");
    assert_eq!(
        engine.replies("lift a1\nput a1\nlift b7"),
        ["highlight 8/8/8/8/8/R7/Y7/1YYY4", "highlight 1MM5/8/8/8/8/8/8/8"]
    );
    let mut engine = engine_at("modernxiangqi", "3k5/9/9/9/9/2W6/9/9/9/4K4 w 0 1");
    assert_eq!(engine.replies("lift c4"), ["highlight 9/9/9/9/9/Y3Y4/9/2Y6/9/9"]);
}

#[test]
fn against_a_computer_the_loser_concedes_and_the_winner_claims_nothing() {
    let fen = "7k/8/8/8/8/8/1p6/KN6 w 0 1";
    assert_eq!(engine_at("mir32", fen).replies("computer\ngo"), ["move a1b2"]);
    assert_eq!(
        engine_at("mir32", fen).replies("computer\nusermove a1b2\ngo"),
        ["1-0 {Black's king is bared}"]
    );
    assert_eq!(engine_at("mir32", fen).replies("go"), ["move a1b2", "1-0 {Black's king is bared}"]);

    let checks = |moves| {
        engine_at("xiangqi", "4k4/9/9/9/9/R8/9/9/9/3K5 w 0 1")
            .replies(&format!("computer\n{}go", user_moves(moves)))
    };
    let cycle = "a4a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9";
    assert_eq!(checks(cycle), ["move e9e8"]);
    assert_eq!(checks(&format!("{cycle} e9e8")), ["0-1 {White loses by perpetual check}"]);
}

#[test]
fn against_a_computer_a_draw_is_offered_and_not_claimed() {
    for plies in [99, 100, 140] {
        let reply =
            engine_at("xiangqi", &format!("r1bak1b2/4a4/9/9/9/9/9/9/4A4/2BAK1B1R w {plies} 90"))
                .replies("computer\ngo");
        assert!(
            reply.len() == 2 && reply[0] == "offer draw" && reply[1].starts_with("move "),
            "{reply:?}"
        );
    }
    let human = engine_at("xiangqi", "3k4r/9/9/9/9/9/9/9/9/R3K4 w 100 90").replies("go");
    assert_eq!(human, ["1/2-1/2 {Draw by the 50-move rule}"]);
}

#[test]
fn recorded_xboard_sessions_raise_no_error() {
    for name in ["human-analysis-mir32", "match-beast-second", "setboard-dragonxiangqi"] {
        let mut engine = EngineClient::xboard();
        for line in data(&format!("transcripts/{name}.txt"))
            .lines()
            .filter(|line| !["quit", "random"].contains(line))
        {
            // The recorded moves must stay legal, so the engine's own may not depend on a network.
            let shallow = if line == "new" { "\nsd 2\noption Use NNUE=0" } else { "" };
            let replies = engine.replies(&format!("{line}{shallow}"));
            let is_error = |reply: &String| {
                ["Error", "tellusererror", "Illegal"].iter().any(|word| reply.starts_with(word))
            };
            assert!(!replies.iter().any(is_error), "{name}: {line}: {replies:?}");
        }
    }
}

#[test]
fn a_pass_is_read_and_written_as_four_at_signs() {
    let mut engine = engine_at("janggi", "3k5/9/9/9/r8/9/9/9/4K4/8R w - - 0 1");
    assert_eq!(engine.answer("sd 3\nusermove @@@@\ngo", "move "), "@@@@");
}

#[test]
fn the_position_that_xboard_sends_after_a_pass_is_taken_for_that_move() {
    let board = "3k5/9/9/9/r8/9/9/9/4K4/8R";
    let mut engine = engine_at("janggi", &format!("{board} b - - 0 1"));
    let pass = format!(
        "accepted highlight\nsd 3\nusermove a5a4\nplayother\nsetboard {} b 0 2",
        board.replace("r8/9", "9/r8")
    );
    assert_eq!(engine.answer(&pass, "move "), "@@@@");
}
