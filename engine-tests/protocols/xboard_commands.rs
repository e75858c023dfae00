//! XBoard's optional commands: pondering, hints, draw offers, `edit`, `exclude`, `nps` and options.

use std::collections::HashSet;

use menagerie::internals::Dialect;

use crate::support::{EngineClient, NOTHING, engine_at, game, play, run, user_moves};

#[test]
fn a_question_mark_gets_a_move_and_force_gets_none() {
    let mut engine = EngineClient::xboard();
    engine.ask("new\npost\nst 1000\ngo", "2 ");
    game("chess", "", &engine.answer("?", "move "));
    engine.ask("go", "2 ");
    assert!(engine.replies("force").iter().all(|line| !line.starts_with("move")));
}

#[test]
fn pondering_survives_an_expected_reply_and_an_unexpected_one() {
    let mut engine = EngineClient::xboard();
    let mut referee = game("mir32", "", "");
    play(
        &mut referee,
        Dialect::XBOARD,
        &engine.answer("new\nvariant mir32\nhard\nsd 4\ngo", "move "),
    );
    for is_expected in [true, false, true] {
        engine.ask(".", "stat01:");
        let hint = engine.answer("hint", "Hint: ");
        let mut replies =
            referee.legal_moves().into_iter().map(|mv| referee.coordinates(Dialect::XBOARD, mv));
        let reply = replies.find(|reply| (*reply == hint) == is_expected).unwrap();
        let answer = engine.answer(&format!("usermove {reply}"), "move ");
        play(&mut referee, Dialect::XBOARD, &format!("{reply} {answer}"));
    }
    assert_eq!(engine.replies("easy\n."), NOTHING);
}

#[test]
fn hint_book_and_playother_answer() {
    let mut engine = engine_at("chess", "k7/8/1K6/8/8/8/8/7R w");
    assert_eq!(engine.replies("hint\nbk"), ["Hint: h1h8", " Menagerie has no opening book.", ""]);
    assert_eq!(engine.replies("playother"), NOTHING);
    assert_eq!(engine.replies("usermove h1h7"), ["move a8b8"]);
}

#[test]
fn a_draw_is_accepted_only_when_behind_and_resigning_is_an_option() {
    let fen = "1n2k3/pppp4/8/8/8/8/PPPP4/RNBQK3";
    for (side, answer) in [("w", &NOTHING[..]), ("b", &["offer draw"])] {
        let mut engine = engine_at("chess", &format!("{fen} {side}"));
        engine.replies("go");
        assert_eq!(engine.replies("draw"), answer);
    }
    for (option, last) in [("", "move "), ("option Resign=1", "resign")] {
        let mut engine = engine_at("chess", &format!("{fen} b"));
        engine.replies(&format!("{option}\ngo"));
        engine.replies("usermove a2a3");
        assert!(engine.replies("usermove h2h3\nusermove b2b3").pop().unwrap().starts_with(last));
    }
}

#[test]
fn edit_builds_a_position_and_keeps_the_side_to_move() {
    let mut engine = EngineClient::xboard();
    let pieces = "edit\n#\nKg6\nQb1\nxb1\nc\nKh8\nRa7\nc\nKb6\nxg6\nRh1\nc\nxa7\nxh8\nKa8\n.";
    assert_eq!(
        engine.replies(&format!("new\nforce\nsd 3\n{pieces}\ngo")),
        ["move h1h8", "1-0 {White mates}"]
    );
    assert_eq!(engine.replies("new\nforce\na2a3\nedit\nxf8\nxg8\n.\ne8g8"), NOTHING);
}

#[test]
fn excluded_moves_are_not_analysed_until_they_are_included() {
    let mut engine = engine_at("chess", "k7/8/1K6/8/8/8/8/7R w");
    engine.ask("analyze", "9 100001 ");
    engine.replies("exclude all");
    assert!(engine.answer("include h1h2", "1 ").contains(" h1h2"));
    engine.replies("exclude all");
    assert!(engine.answer("include all", "9 100001 ").ends_with("h1h8"));
}

#[test]
fn nps_makes_time_a_count_of_nodes() {
    let reply = EngineClient::xboard().replies("new\npost\nst 2\nnps 1500\ngo");
    assert_eq!(reply[reply.len() - 2].split(' ').nth(3), Some("3000"), "{reply:?}");
}

#[test]
fn random_varies_the_opening() {
    let mut engine = EngineClient::xboard();
    let mut openings = |setting| {
        (0..30)
            .map(|_| engine.answer(&format!("new\n{setting}\nsd 3\ngo"), "move "))
            .collect::<HashSet<_>>()
    };
    assert_eq!(openings("").len(), 1);
    assert!(openings("random").len() > 1);
}

#[test]
fn options_are_offered_and_checked() {
    let mut engine = EngineClient::start(&[], ("ping 9", "pong 9"));
    assert!(
        engine
            .ask("xboard\nprotover 2", "feature done=1")
            .contains(&"feature option=\"MultiPV -spin 1 1 500\"".into())
    );
    assert_eq!(engine.replies("memory 4\ncores 2\noption Clear Hash\noption MultiPV=2"), NOTHING);
    assert_eq!(engine.replies("cores 1\nsd 1\npost\ngo").len(), 3);
    assert!(engine.replies("memory much")[0].starts_with("tellusererror Hash must be a number"));
    assert_eq!(
        engine.replies("sd deep\nfrobnicate 3"),
        ["Error (bad number): sd deep", "Error (unknown command): frobnicate 3"]
    );
}

#[test]
fn a_result_names_squares_as_the_board_does() {
    let mut engine = engine_at("xiangqi", "9/9/3k5/9/5N3/9/9/4r4/9/5K3 w");
    let reply = engine.replies(&format!("{}go", user_moves("f5d4 e2e7 d4f5 e7e2").repeat(2)));
    assert!(reply[0].starts_with("0-1 {") && reply[0].ends_with("chariot on e2}"), "{reply:?}");
}

#[test]
fn a_game_named_on_the_command_line_is_described_before_the_handshake_ends() {
    let reply =
        run(&["--variant", "beast"], "xboard\nprotover 2\nnew\nforce\nusermove b1c4\n").stdout;
    assert!(reply.contains("variants=\"beast,mir32,") && !reply.contains("normal"));
    assert!(
        reply.contains("\nsetup (") && reply.ends_with("piece G& NC\nfeature done=1\n"),
        "{reply}"
    );

    let script = "xboard\nprotover 2\nnew\nvariant shatranj\nforce\nusermove e3e4\n";
    let reply = run(&["--variant", "mir32", "--alias", "shatranj"], script).stdout;
    assert!(
        reply.contains("variants=\"shatranj,mir32,")
            && !reply.contains("setup")
            && reply.ends_with("done=1\n"),
        "{reply}"
    );
}

/// The nodes of the search that `commands` start. Under `nps` they stand for its time.
fn nodes_searched(engine: &mut EngineClient, commands: &str) -> u32 {
    let reply = engine.ask(commands, "move ");
    reply[reply.len() - 2].split(' ').nth(3).unwrap().parse().unwrap()
}

#[test]
fn a_level_in_mid_game_counts_the_moves_still_to_play() {
    let mut engine = EngineClient::xboard();
    let start = "new\npost\nnps 1000\nforce";
    let level = "level 10 0:04 0";
    let moves = user_moves("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6")
        + &user_moves("g2g3 g7g6 h2h3 h7h6 a3a4 a6a5");
    let first_of_ten = nodes_searched(&mut engine, &format!("{start}\n{level}\ngo"));
    let last_of_ten = nodes_searched(&mut engine, &format!("{start}\n{level}\n{moves}go"));
    assert!(first_of_ten <= 400 && last_of_ten > 2000, "{first_of_ten} {last_of_ten}");
    let mid_game = format!("{start}\n{moves}{level}\ntime 400\ngo");
    assert_eq!(nodes_searched(&mut engine, &mid_game), first_of_ten);
    assert_eq!(nodes_searched(&mut engine, &format!("{start}\n{moves}go")), last_of_ten);
}

#[test]
fn a_null_move_is_for_analysis_and_can_be_taken_back() {
    let mut engine = engine_at("chess", "k7/8/1K6/8/8/8/8/7R b");
    assert!(engine.answer("analyze\nusermove @@@@", "3 100001 ").ends_with("h1h8"));
    engine.ask("undo", "5 -100001 ");
    engine.replies("exit");
    assert_eq!(
        engine.replies("usermove @@@@\nusermove h1h8\nusermove @@@@\nnew\nusermove @@@@"),
        [
            "Illegal move (it leaves the king in check): @@@@",
            "Illegal move (a null move is only for analysis): @@@@"
        ]
    );
}

#[test]
fn a_fail_high_or_low_is_marked_as_under_uci() {
    let (mut uci, mut xboard) = (EngineClient::uci(), EngineClient::xboard());
    let mut marks = HashSet::new();
    // A search that is cut short often ends on a bound where the score swings, as it does here.
    let fens = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/6p1/5k2/8/1P6/8/P4K2/8 w - - 0 1",
    ];
    for (fen, nodes) in fens.iter().flat_map(|fen| (1..40).map(move |n| (fen, 100 * n))) {
        let info =
            uci.ask(&format!("ucinewgame\nposition fen {fen}\ngo nodes {nodes}"), "bestmove");
        let thinking = xboard
            .ask(&format!("new\nforce\nsetboard {fen}\npost\nst 1\nnps {nodes}\ngo"), "move ");
        let [info, thinking] = [&info, &thinking].map(|lines| &lines[lines.len() - 2]);
        let mark = [thinking.ends_with('!'), thinking.ends_with('?')];
        assert_eq!(mark, ["lowerbound", "upperbound"].map(|word| info.contains(word)), "{info}");
        marks.insert(mark);
    }
    assert_eq!(marks.len(), 3);
}

#[test]
fn edit_keeps_gates_and_sets_hands_and_promoted_pieces() {
    let mut engine = EngineClient::xboard();
    for (variant, edits, moves) in [
        ("seirawan", ".", "g1f3h"),
        ("minishogi", "+Pc3\nG@1\n.", "c3b3\nusermove e4e3\nusermove G@c2"),
    ] {
        engine.replies(&format!("new\nvariant {variant}\nforce"));
        assert_eq!(engine.replies(&format!("edit\n{edits}\nusermove {moves}")), NOTHING);
    }
}
