//! USI, the dialect of UCI that shogi's programs speak.

use crate::support::{EngineClient, NOTHING, run};

/// The first player has 28 points.
const ENTERED: &str = "position sfen K1R+B5/GGSS5/+P+P+P+P5/9/9/9/9/9/4k4 b RB 1";

#[test]
fn the_handshake_offers_options_that_a_gui_can_set() {
    let output = run(&[], "usi\n").stdout;
    assert!(output.starts_with("id name Menagerie") && output.ends_with("usiok\n"), "{output}");
    for option in output.lines().filter_map(|line| line.strip_prefix("option name ")) {
        assert_eq!(option.split(' ').nth(1), Some("type"), "a name has no space: {option}");
    }
    let unasked =
        "setoption name USI_Hash value 32\nsetoption name USI_Ponder value true\nusinewgame";
    assert_eq!(EngineClient::usi().replies(unasked), NOTHING);
}

#[test]
fn sfen_and_moves_are_read_as_shogi_writes_them() {
    let mut engine = EngineClient::usi();
    let fen = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/4B4/2P6/PP1PPPPPP/7R1/LNSGKGSNL[b] b - - 0 3";
    assert_eq!(engine.answer("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e\nd", "Fen:"), fen);
    let sfen = "position sfen R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
    assert_eq!(engine.answer(&format!("{sfen}\ngo perft 1"), "Nodes searched:"), "593");
    let error = engine.answer("position sfen 4k4/9/9/9/9/9/9/9/4K4 b 2X 1", "info string error:");
    assert!(error.contains("'X'"), "{error}");
}

/// With the other side's clock, each of these searches would take hours.
#[test]
fn btime_is_the_first_players_clock() {
    let mut engine = EngineClient::usi();
    engine
        .ask("position startpos\ngo btime 50 wtime 2000000000 binc 10 winc 2000000000", "bestmove");
    engine.ask("position startpos moves 7g7f\ngo btime 2000000000 wtime 0 byoyomi 50", "bestmove");
}

/// Without the increment there would be no time for more than a few plies.
#[test]
fn the_increment_can_be_spent_on_the_move_that_earns_it() {
    let lines =
        EngineClient::usi().ask("go btime 0 wtime 0 binc 600000 winc 600000 depth 9", "bestmove");
    assert!(lines[lines.len() - 2].starts_with("info depth 9 "), "{lines:?}");
}

#[test]
fn go_mate_is_answered_by_checkmate() {
    let mut engine = EngineClient::usi();
    for (sfen, time, answer) in [
        ("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "60000", "G*5b"),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1", "infinite", "1f5b+ 4a5b S*4b"),
        ("no position", "60000", "timeout"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P 1", "60000", "nomate"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L9p 1", "0", "timeout"),
    ] {
        let found = engine.answer(&format!("position sfen {sfen}\ngo mate {time}"), "checkmate");
        assert_eq!(found.split(' ').count(), answer.split(' ').count(), "{found}");
        assert_eq!(found.split(' ').next(), answer.split(' ').next());
    }
}

#[test]
fn gameover_ends_a_search_without_a_move() {
    let mut engine = EngineClient::usi();
    for go in [
        "go infinite",
        "go ponder btime 0 wtime 0 byoyomi 1000",
        "go btime 0 wtime 0 byoyomi 600000",
    ] {
        engine.ask(&format!("position startpos\n{go}"), "info depth 2");
        let replies = engine.replies("gameover lose");
        assert!(replies.iter().all(|line| line.starts_with("info depth")), "{replies:?}");
    }
    engine.ask(
        "usinewgame\nposition startpos\ngo ponder btime 0 wtime 0 byoyomi 50\nponderhit",
        "bestmove",
    );
    assert_eq!(engine.close(), NOTHING);
}

#[test]
fn a_mated_side_resigns_and_a_mate_is_counted_in_plies() {
    let mut engine = EngineClient::usi();
    let mated = "position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1\ngo byoyomi 100";
    assert_eq!(engine.answer(mated, "bestmove"), "resign");
    let lines = engine.ask("position sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S 1\ngo depth 8", "bestmove");
    assert!(lines[lines.len() - 2].contains(" score mate 3 "), "{lines:?}");
}

#[test]
fn a_win_is_declared_under_the_chosen_rule() {
    let mut engine = EngineClient::usi();
    for (rule, hand, wins) in [
        ("CSARule27", "RB", true),
        ("CSARule27", "R4P", false),
        ("CSARule24", "RB2P", false),
        ("CSARule24", "RB3P", true),
        ("NoEnteringKing", "RB3P", false),
    ] {
        let position = ENTERED.replace(" RB ", &format!(" {hand} "));
        let lines = format!("setoption name EnteringKingRule value {rule}\n{position}\ngo depth 2");
        assert_eq!(engine.answer(&lines, "bestmove") == "win", wins, "{rule} {hand}");
    }
    let second_player = "position sfen 4K4/9/9/9/9/9/+p+p+p+p5/ggss5/k1r+b5 w r4p 1\ngo depth 2";
    assert_eq!(EngineClient::usi().answer(second_player, "bestmove"), "win");
}
