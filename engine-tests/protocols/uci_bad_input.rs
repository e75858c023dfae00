//! UCI input that must be refused with its cause, and extreme input that must work.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{EngineClient, PROGRAM, data_path, game};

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
        &engine.replies("setoption name UCI_Variant value crazyhouse"),
        "unknown variant 'crazyhouse'",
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
