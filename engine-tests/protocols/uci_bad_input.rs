//! UCI input that must be refused with its cause, and extreme input that must work.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{EngineClient, PROGRAM, TestDir, data_path, game};

fn assert_error(replies: &[String], cause: &str) {
    assert!(
        matches!(replies, [line] if line.starts_with("info string error: ") && line.contains(cause)),
        "{cause}: {replies:?}"
    );
}

#[test]
fn nothing_is_searched_after_a_refused_position() {
    let mut engine = EngineClient::uci();
    let overlong = format!("position startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for (command, cause) in [
        ("position startpos moves e2e4 e7e4", "ply 2: illegal move 'e7e4'"),
        ("position fen 8/8 w", "bad FEN"),
        ("position fen", "empty"),
        ("position fen 8/8/8/8/8/8/8/K7 w", "0 kings"),
        ("position startpos e2e4", "'startpos e2e4'"),
        ("position", "startpos"),
        (&overlong, "longer than"),
    ] {
        assert_ne!(engine.answer("position startpos\ngo depth 1", "bestmove "), "0000");
        assert_error(&engine.replies(command), cause);
        for go in ["go depth 1", "ucinewgame\ngo infinite", "go perft 1"] {
            assert_eq!(
                engine.replies(go),
                ["info string error: the last position was refused", "bestmove 0000"]
            );
        }
    }
}

#[test]
fn nothing_is_searched_after_a_refused_variant() {
    let mut engine = EngineClient::uci();
    assert_error(
        &engine.replies("setoption name UCI_Variant value bughouse"),
        "unknown variant 'bughouse'",
    );
    let overlong = format!(
        "setoption name UCI_Variant value chess\nsetoption name UCI_Variant value {}",
        "x".repeat(2 << 20)
    );
    assert_error(&engine.replies(&overlong), "unknown variant 'xxx");
    assert_error(&engine.replies("position startpos"), "variant was refused");
    assert_eq!(engine.answer("go depth 1", "bestmove "), "0000");
    game(
        "beast",
        "",
        &engine.answer("setoption name UCI_Variant value beast\ngo depth 1", "bestmove ")[..4],
    );
}

#[test]
fn a_bad_option_or_command_changes_nothing() {
    let mut engine = EngineClient::uci();
    for (command, cause) in [
        ("setoption name Hash value lots", "Hash must be a number"),
        ("setoption name Hash value 1048576", "cannot allocate"),
        ("setoption name Threads value 0", "from 1 to"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name Colour value red", "no option 'Colour'"),
        ("setoption name VariantPath value no-such.ini", "cannot read no-such.ini"),
        ("setoption name Debug Log File value no/such/folder", "cannot write"),
        ("frobnicate", "unknown command 'frobnicate'"),
    ] {
        assert_error(&engine.replies(command), cause);
    }
    engine.send_bytes(b"\xff\xfe\x00\r\n");
    assert_error(&engine.replies(""), "unknown command");
    assert_eq!(engine.answer("go depth x", "bestmove "), "0000");
    let reply = engine.ask("position startpos moves e2e4\r\ngo sideways depth 2\r", "bestmove");
    assert_error(&reply[..1], "'sideways'");
    game("chess", "", &format!("e2e4 {}", &reply.last().unwrap()[9..13]));
}

#[test]
fn changes_in_mid_search_wait_for_its_answer() {
    let mut engine = EngineClient::uci();
    engine.ask("go infinite", "info depth 2");
    engine.replies("setoption name UCI_Variant value xiangqi\nsetoption name Hash value 2\nsetoption name Threads value 2");
    game("chess", "", &engine.answer("go depth 2\ngo depth 3", "bestmove ")[..4]);
    for _ in 0..2 {
        game("xiangqi", "", &engine.answer("", "bestmove ").replace("ponder", ""));
    }
}

#[test]
fn very_long_games_and_very_wide_positions_are_searched() {
    let mut engine = EngineClient::uci();
    let shuffle = " g1f3 g8f6 f3g1 f6g8".repeat(5000);
    game(
        "chess",
        "",
        &engine.answer(&format!("position startpos moves{shuffle}\ngo depth 6"), "bestmove ")[..4],
    );

    let queens = format!("kpQQQQQQQQQ/pp8Q/{}QQQQQQQQQQK w", "Q9Q/".repeat(8));
    assert!(game("zoo", &queens, "").legal_moves().len() > 500);
    engine
        .send(&format!("setoption name VariantPath value {}", data_path("extremes.ini").display()));
    let best = engine.answer(
        &format!("setoption name UCI_Variant value zoo\nposition fen {queens}\ngo nodes 20000"),
        "bestmove ",
    );
    game("zoo", &queens, &best.replace("ponder", ""));
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut child = Command::new(PROGRAM)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"go infinite\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_bad_entry_in_a_list_of_moves_is_reported_and_the_rest_hold() {
    let mut engine = EngineClient::uci();
    for list in ["a2a3 e2e5", "e2e5 a2a3", "joho a2a3"] {
        let reply = engine.ask(&format!("go searchmoves {list} depth 2"), "bestmove");
        assert_error(&reply[..1], "searchmoves: illegal move");
        assert!(reply.last().unwrap().starts_with("bestmove a2a3"), "{reply:?}");
    }
    game("chess", "", &engine.answer("go depth 2 searchmoves e2e5", "bestmove ")[..4]);

    engine.ask("ucci", "ucciok");
    assert_error(&engine.replies("position startpos moves b2b9\nbanmoves a0a5 a9b9"), "'a0a5'");
    assert_ne!(engine.answer("go depth 3", "bestmove ")[..4], *"a9b9");
}

#[test]
fn a_position_of_another_game_or_with_other_ranks_gets_advice() {
    let mut engine = EngineClient::uci();
    for variant in ["xiangqi", "modernxiangqi", "beast", "gothic"] {
        assert_error(
            &engine.replies(&format!("position fen {}", game(variant, "", "").fen())),
            &format!("`--variant {variant}` or the option UCI_Variant"),
        );
    }
    let ending = "position fen 3k5/9/9/9/9/9/9/9/4A4/4K3R w";
    assert_error(&engine.replies(ending), "`--variant xiangqi`");
    let reply = engine.replies("position startpos moves h2e2 h9g7");
    assert_error(&reply, "`--variant xiangqi` and set Ranks From Zero");
    assert!(!engine.replies("position startpos moves e2e6")[0].contains("xiangqi"));
    let shuffled = "position fen bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    assert!(engine.replies(shuffled)[0].contains("UCI_Chess960"));

    engine.send("setoption name UCI_Variant value xiangqi");
    for moves in ["h2e2", "b0c2 b9c7"] {
        let reply = engine.replies(&format!("position startpos moves {moves}"));
        assert_error(&reply, "count from 0, set Ranks From Zero to true");
    }
    assert!(!engine.replies("position startpos moves h3g5")[0].contains("Ranks From Zero"));
    engine.send("setoption name Ranks From Zero value true");
    assert_error(&engine.replies("position startpos moves h3e3"), "Ranks From Zero to false");
}

#[test]
fn quoted_text_cannot_break_or_mislead_a_line() {
    let mut engine = EngineClient::uci();
    for command in [
        "setoption name VariantPath value a\rbestmove\x1b\u{2028}b",
        "setoption name EvalFile value a\rbestmove\x1b\u{85}b",
        "position startpos moves a\x1b\0b",
    ] {
        let reply = engine.replies(command);
        assert_error(&reply, " b");
        assert!(reply[0].chars().all(|c| c == ' ' || c.is_ascii_graphic()), "{reply:?}");
    }
    let dir = TestDir::new();
    dir.write("v.ini", "[mine:chess]\n[min:chess]");
    engine.send(&format!("setoption name VariantPath value {}", dir.path("v.ini").display()));
    assert!(engine.ask("uci", "uciok").iter().any(|line| line.ends_with(" var mine")));
}
