//! The real XBoard as referee. These need Debian's `xboard` and `xvfb`, so plain `cargo test` skips them.

use std::fs;
use std::process::Command;

use crate::support::{CORE_GAMES, PROGRAM};

/// What XBoard recorded of a match: the games, and its log of the traffic.
struct Record {
    pgn: String,
    log: String,
}

/// Runs a match of the engine against itself, with legality testing and claim testing on.
fn run_match(engine_flags: &str, flags: &[&str]) -> Record {
    let folder = tempfile::tempdir().unwrap();
    let engine = format!("\"{PROGRAM}\" {engine_flags}").trim_end().to_owned();
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let output = Command::new("xvfb-run")
        .args(["-a", "timeout", "120", "xboard", "-noGUI", "-fcp", &engine, "-scp", &engine])
        .args(
            "-tc 5 -inc 1 -depth 5 -matchPause 10 -xanimate -xexit -xponder -repeatsToDraw 3"
                .split(' '),
        )
        .args("-testLegality true -testClaims true -saveSettingsOnExit false".split(' '))
        .args("-sgf games.pgn -debug -nameOfDebugFile traffic.log".split(' '))
        .args(flags)
        .current_dir(folder.path())
        .env("HOME", folder.path())
        .env("PATH", path)
        .output()
        .expect("xvfb-run is installed");
    let read = |name| {
        let bytes = fs::read(folder.path().join(name))
            .unwrap_or_else(|_| panic!("XBoard wrote no {name}: {output:?}"));
        String::from_utf8_lossy(&bytes).into_owned()
    };
    Record { pgn: read("games.pgn"), log: read("traffic.log") }
}

fn assert_proper_ends(record: &Record, games: usize) {
    let Record { pgn, log } = record;
    assert_eq!(pgn.matches("[Result \"").count(), games, "{pgn}");
    assert!(!pgn.contains("[Result \"*\"]"), "{pgn}");
    for fault in ["Forfeit", "False", "llegal", "on time", "exited", "resigns"] {
        assert!(!pgn.contains(fault), "{fault} in {pgn}");
    }
    let objection = log.lines().find(|line| {
        ["Illegal move", ": Error", "tellusererror"].iter().any(|fault| line.contains(fault))
    });
    assert_eq!(objection, None);
}

#[test]
#[ignore = "needs xboard and xvfb-run"]
fn xboard_referees_each_core_game_to_a_proper_end() {
    for variant in CORE_GAMES.iter().chain(&["xiangqi"]) {
        let record = run_match("", &["-variant", variant, "-mg", "2"]);
        assert_proper_ends(&record, 2);
        assert!(record.pgn.contains(&format!("[Variant \"{variant}\"]")), "{}", record.pgn);
        println!("{variant}: {}", record.pgn.trim_end().rsplit('{').next().unwrap());
    }
}
