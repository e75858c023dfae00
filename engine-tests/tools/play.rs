//! `menagerie play`: saving and resuming, hints, resigning and colour.

use std::process::Command;

use crate::support::{PROGRAM, RunOutput, TestDir, run};

/// `@` stands for the folder in the flags, and `FOLDER/` in the input.
fn play(dir: &TestDir, flags: &str, input: &str) -> RunOutput {
    let words = dir.words(&format!("play --move-time 1 {flags}"));
    let input = input.replace("FOLDER/", &dir.words("@")[0]);
    run(&Vec::from_iter(words.iter().map(String::as_str)), input)
}

fn last_fen(output: &RunOutput) -> &str {
    let mut lines = output
        .stdout
        .lines()
        .filter(|line| line.matches('/').count() > 4 && !line.contains("Saved"));
    lines.next_back().unwrap_or_else(|| panic!("{}{}", output.stdout, output.stderr))
}

#[test]
fn a_saved_game_goes_on_where_it_stopped_and_with_the_same_side() {
    for (flags, mv) in [
        ("--variant chess", "e4"),
        ("--variant mir32 --side black", "a5"),
        ("--variant xiangqi", "a1a2"),
        ("--variant dragonxiangqi", "a1a2"),
        ("--variant chess960", "e4"),
        ("--variant crazyhouse", "e4"),
        ("--variant shogi", "a3a4"),
        ("--variant janggi", "a1a2"),
    ] {
        let dir = TestDir::new();
        let first = play(&dir, flags, &format!("{mv}\nsave FOLDER/my game.pgn\nfen\n"));
        assert!(dir.games("my game.pgn")[0].moves.len() >= 2, "{}", first.stdout);
        dir.write("g.pgn", dir.read("my game.pgn"));
        let second = play(&dir, "--resume @g.pgn", "fen\n");
        assert_eq!(last_fen(&first), last_fen(&second), "{flags}");
    }
}

#[test]
fn saving_replaces_only_the_earlier_state_of_the_same_game() {
    let dir = TestDir::new();
    let other = "[Event \"Club\"]\n\n1. d4 {a note} d5 *";
    dir.write("g.pgn", other);
    play(&dir, "--pgnout @g.pgn", "quit\n");
    assert_eq!(dir.read("g.pgn"), other);
    play(&dir, "--pgnout @g.pgn --skill 7", "a3\nundo\nh3\n");
    play(&dir, "--resume @g.pgn", "Rh2\n");
    play(&dir, "--resume @g.pgn", "resign\n");
    // To look at a finished game again does not take its result away.
    play(&dir, "--resume @g.pgn --pgnout @g.pgn", "quit\n");
    let games = dir.games("g.pgn");
    assert!(dir.read("g.pgn").starts_with(other) && games.len() == 2, "{}", dir.read("g.pgn"));
    assert_eq!([&games[1].moves[0].text, &games[1].moves[2].text], ["h3", "Rh2"]);
    assert_eq!((games[1].tag("Result"), &*games[1].last_comment), (Some("0-1"), "White resigns"));
    assert_eq!(games[1].tag("Black"), Some("Menagerie at skill 7"));

    // Another program's game is kept with its notes, and the longer one follows it.
    dir.write("g.pgn", other);
    play(&dir, "--resume @g.pgn", "c4\nresign\n");
    assert_eq!(dir.read("g.pgn"), other);
    play(&dir, "--resume @g.pgn --pgnout @g.pgn", "c4\n");
    assert_eq!(Vec::from_iter(dir.games("g.pgn").iter().map(|game| game.moves.len())), [2, 4]);
}

#[test]
fn what_a_person_has_added_to_a_saved_game_is_not_written_over() {
    let dir = TestDir::new();
    play(&dir, "--pgnout @g.pgn", "e4\n");
    let saved = dir.read("g.pgn");
    for (written, edited) in [
        (" *\n", " {my note} *\n"),
        ("1. e4", "1. e4 {my note}"),
        ("1. e4", "1. e4 (1. d4)"),
        ("\"Human\"", "\"My name\""),
        ("[Result", "[Board \"2\"]\n[Result"),
    ] {
        let text = saved.replace(written, edited);
        assert_ne!(text, saved);
        dir.write("g.pgn", &text);
        play(&dir, "--resume @g.pgn", "a3\n");
        assert!(dir.read("g.pgn").starts_with(&text), "{}", dir.read("g.pgn"));
        assert_eq!(Vec::from_iter(dir.games("g.pgn").iter().map(|game| game.moves.len())), [2, 4]);
    }
}

#[test]
fn a_failure_to_save_or_resume_names_its_cause() {
    let dir = TestDir::new();
    dir.write("binary", [0, 1, 2]);
    let output = play(&dir, "", "save\nsave FOLDER/no/g.pgn\nsave FOLDER/binary\nfen\n");
    assert!(
        output.succeeded
            && output.stdout.contains("Name a file")
            && last_fen(&output).contains(" w ")
    );
    assert_eq!((output.stdout.matches("is not saved").count(), dir.read("binary").len()), (2, 3));
    dir.write("v.ini", "[mine:chess]\n");
    assert!(play(&dir, "--pgnout @v.ini", "e4\n").stderr.contains("is not PGN"));
    for (text, flags, cause) in [
        ("", "", "has no game"),
        ("1. e4 e5\n2. Ke3 *", "", "line 2"),
        ("1. e4 {never closed", "", "never closed"),
        ("[Variant \"mine\"]\n1. e4 *", "", "--variants"),
        ("[Variant \"beast\"]\n1. e4 *", "--variant mir32", "a game of beast, not mir32"),
        ("[Variant \"beast\"]\n1. e4 *", "--variant chess", "a game of beast, not chess"),
        ("[Game \"Chinese Chess\"]\n*", "--variant chess", "a game of xiangqi, not chess"),
        ("[Red \"A\"]\n1. h2e2 *", "--variant mir32", "a game of xiangqi, not mir32"),
    ] {
        dir.write("g.pgn", text);
        let output = play(&dir, &format!("--resume @g.pgn {flags}"), "");
        assert!(!output.succeeded && output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_file_with_no_variant_tag_resumes_as_the_game_chosen() {
    let dir = TestDir::new();
    for (text, variant, sign_of_variant) in [
        ("1. e4 *", "crazyhouse", "[]"),
        ("[Game \"Chinese Chess\"]\n1. a0a1 *", "dragonxiangqi", "D"),
    ] {
        dir.write("g.pgn", text);
        let output = play(&dir, &format!("--resume @g.pgn --variant {variant}"), "fen\n");
        let fen = last_fen(&output);
        assert!(fen.contains(sign_of_variant) && fen.contains(" b "), "{fen}");
    }
}

#[test]
fn a_hint_is_at_full_strength_and_plays_no_move() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    let output = run(&["play", "--skill", "0", "--fen", fen], "hint\nfen\nresign\nfen\n");
    assert!(output.stdout.contains("Hint: Ra8# (a1a8)") && output.stdout.contains(fen));
    assert!(output.stdout.ends_with("0-1 White resigns\n"), "{}", output.stdout);
}

#[test]
fn the_board_is_coloured_only_if_that_is_wanted() {
    let board = |variables: &[(&str, &str)]| {
        let mut command = Command::new(PROGRAM);
        command.args(["play", "--side", "black", "--move-time", "1"]).env_remove("NO_COLOR");
        String::from_utf8(command.envs(variables.iter().copied()).output().unwrap().stdout).unwrap()
    };
    let coloured = board(&[("CLICOLOR_FORCE", "1")]);
    let marked_squares = ["48;5;107m", "48;5;64m"].map(|colour| coloured.matches(colour).count());
    assert_eq!(marked_squares.iter().sum::<usize>(), 2, "{coloured}");
    assert!(!board(&[]).contains('\x1b'));
    assert!(!board(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_writes_its_target() {
    let dir = TestDir::new();
    dir.write("target.pgn", "");
    std::os::unix::fs::symlink(dir.path("target.pgn"), dir.path("link.pgn")).unwrap();
    play(&dir, "--pgnout @link.pgn", "e4\n");
    assert!(dir.path("link.pgn").is_symlink() && dir.games("target.pgn").len() == 1);
}
