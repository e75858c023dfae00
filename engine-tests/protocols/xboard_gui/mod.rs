//! The real XBoard as referee. These tests need Debian's `xboard`, `xvfb` and `libnss-wrapper`, so
//! plain `cargo test` skips them.

mod lines;
mod random_variants;

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use menagerie::internals::Library;
use rustix::process::{Pid, Signal, getgid, getuid, kill_process_group};

use crate::support::{CORE_GAMES, PROGRAM, TestDir, assert_refused, data_path, game};

/// The built-in games that XBoard's board cannot follow.
const NOT_SHOWN: [&str; 4] = ["atomar", "kyotoshogi", "micro", "shouse"];

/// `xvfb-run`, with `home` as the user's home folder.
///
/// XBoard finds `~/.xboardrc` through the password database and ignores `HOME`, so nss_wrapper
/// gives it a database of its own. Only the settings in `home` turn on `traffic.log`, which every
/// test reads, so no test can pass with the real user's settings.
fn xvfb_run(home: &TestDir) -> Command {
    let (user, group, folder) = (getuid().as_raw(), getgid().as_raw(), home.path(""));
    let entry = format!("tester:x:{user}:{group}::{}:/bin/sh\n", folder.display());
    home.write("passwd", &entry);
    home.write("group", format!("tester:x:{group}:\n"));
    home.write(
        ".xboardrc",
        "-testClaims true\n-debugMode true\n-nameOfDebugFile \"traffic.log\"\n",
    );
    let at_home = |program| {
        let mut command = Command::new(program);
        command.current_dir(&folder).env("HOME", &folder).env("LD_PRELOAD", "libnss_wrapper.so");
        command.env("NSS_WRAPPER_PASSWD", home.path("passwd"));
        command.env("NSS_WRAPPER_GROUP", home.path("group"));
        command
    };
    // A missing preload library is only a warning, and XBoard must not be started without it.
    let found = at_home("getent").args(["passwd", &user.to_string()]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&found.stdout), entry, "is libnss-wrapper installed?");
    let mut command = at_home("xvfb-run");
    command.arg("-a");
    command
}

/// What XBoard recorded of a match: the games, its log of the traffic, and the final positions if
/// it was asked to save them.
struct MatchRecord {
    pgn: String,
    log: String,
    ends: String,
}

/// Runs a match of the engine against itself, under XBoard's default settings, which test legality.
fn run_xboard_match(gui_flags: &[&str], games: usize) -> MatchRecord {
    run_xboard_match_with(gui_flags, games, "-noGUI -depth 5")
}

fn run_xboard_match_with(gui_flags: &[&str], games: usize, xboard_flags: &str) -> MatchRecord {
    let home = TestDir::new();
    let output = xvfb_run(&home)
        .args(["timeout", "120", PROGRAM, "gui"])
        .args(gui_flags)
        .args(["--", "-mg", &games.to_string()])
        // Without XBoard's usual `random`, every run plays the same games.
        .args(["-firstInitString", "new\n", "-secondInitString", "new\n"])
        .args("-tc 5 -inc 1 -matchPause 10 -xanimate -xexit -xponder".split(' '))
        .args(xboard_flags.split(' '))
        .args(["-sgf", "games.pgn"])
        .output()
        .expect("xvfb-run is installed");
    let read = |name| {
        let bytes = fs::read(home.path(name))
            .unwrap_or_else(|_| panic!("XBoard wrote no {name}: {output:?}"));
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let ends = fs::read_to_string(home.path("ends.fen")).unwrap_or_default();
    MatchRecord { pgn: read("games.pgn"), log: read("traffic.log"), ends }
}

fn assert_normal_ends(record: &MatchRecord, games: usize) {
    let MatchRecord { pgn, log, .. } = record;
    assert_eq!(pgn.matches("[Result \"").count(), games, "{pgn}");
    assert!(!pgn.contains("[Result \"*\"]"), "{pgn}");
    for fault in ["Forfeit", "False", "llegal", "on time", "exited", "resigns"] {
        assert!(!pgn.contains(fault), "{fault} in {pgn}");
    }
    let error_line = log.lines().find(|line| {
        ["Illegal move", ": Error", "telluser"].iter().any(|fault| line.contains(fault))
    });
    assert_eq!(error_line, None);
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_referees_each_core_game_to_a_normal_end() {
    for variant in CORE_GAMES {
        let record = run_xboard_match(&["--variant", variant], 2);
        assert_normal_ends(&record, 2);
        assert!(record.pgn.contains(&format!("[Variant \"{variant}\"]")), "{}", record.pgn);
        println!("{variant}: {}", record.pgn.trim_end().rsplit('{').next().unwrap());
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_referees_every_other_game_too() {
    let library = Library::built_in();
    let names = library.variants().map(|variant| variant.name.as_str());
    for name in names.filter(|name| !CORE_GAMES.contains(name) && !NOT_SHOWN.contains(name)) {
        assert_normal_ends(&run_xboard_match(&["--variant", name], 1), 1);
    }
}

#[test]
fn a_game_that_xboard_would_show_wrongly_is_refused() {
    for name in NOT_SHOWN {
        assert_refused(&format!("gui --variant {name}"), "XBoard cannot show this game");
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_tests_the_legality_of_drops_promotions_and_gating() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-docs/beasthouse.ini");
    for (variant, signs) in
        [("crazyhouse", "@"), ("shogi", "@+"), ("seirawan", "/"), ("beasthouse", "@")]
    {
        let record = run_xboard_match(&["--variants", file, "--variant", variant], 2);
        assert_normal_ends(&record, 2);
        assert!(!record.log.contains("--legality-off"), "{variant}");
        let is_played = |sign| match sign {
            '/' => record.pgn.contains("/H") && record.pgn.contains("/E"),
            _ => record.log.lines().any(|line| line.contains(": move ") && line.contains(sign)),
        };
        assert!(signs.chars().all(is_played), "{}", record.pgn);
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_referees_users_games_that_have_no_piece_to_char_table() {
    let dir = TestDir::new();
    let example = include_str!("../../../protocol-docs/all-animal.ini");
    let others = "[bent:chess]\ncustomPiece1 = b:v[F?R]\ncustomPiece2 = n:[N?B]\ncustomPiece3 = q:CCfK\nking = k:KA\n\
        castlingRookPieces = r\npromotionPieceTypes = bnq\n\
        [riders:xiangqi]\ncustomPiece1 = z:[W-B]\nstartFen = rzbakabzr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RZBAKABZR";
    dir.write("my games.ini", format!("{example}{others}"));
    let [own, extremes] = [dir.path("my games.ini"), data_path("extremes.ini")];
    for (file, variant) in
        [(&own, "allanimal"), (&own, "bent"), (&own, "riders"), (&extremes, "pawnshop")]
    {
        assert_normal_ends(
            &run_xboard_match(&["--variants", file.to_str().unwrap(), "--variant", variant], 2),
            2,
        );
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_plays_a_match_from_a_file_of_positions() {
    for (variant, moves) in
        [("beast", "Gc3 e6"), ("mir32", "e4 d5"), ("dragonxiangqi", "Dd4 Dd7"), ("modern", "e4 e6")]
    {
        let (file, fen) = (tempfile::NamedTempFile::new().unwrap(), game(variant, "", moves).fen());
        fs::write(file.path(), format!("{fen}\n")).unwrap();
        let record = run_xboard_match(
            &["--variant", variant, "--positions", file.path().to_str().unwrap()],
            2,
        );
        assert_normal_ends(&record, 2);
        assert_eq!(record.pgn.matches(fen.split(' ').next().unwrap()).count(), 2, "{}", record.pgn);
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_loads_a_match_game_of_each_family() {
    for variant in ["beast", "mir32", "xiangqi", "dragonxiangqi", "modernxiangqi"] {
        let dir = TestDir::new();
        dir.run_match(&format!("-variant {variant} -maxmoves 30 -pgnout @game.pgn"));
        let played = &dir.games("game.pgn")[0];
        // XBoard passes each move that it has read on to the engine, and so to its log.
        let flags = "-noGUI -td 0.001 -xanimate";
        let command = format!("ENGINE gui --variant {variant} --game @game.pgn -- {flags}");
        let mut xboard = xvfb_run(&dir);
        xboard.args(dir.words(&command)).process_group(0);
        let mut xboard = xboard.stderr(Stdio::null()).spawn().expect("xvfb-run is installed");
        let moves_in = |log: &str| log.matches(">first : usermove ").count();
        // XBoard stays open after the last move, so it is watched and then ended.
        let (started, mut log) = (Instant::now(), String::new());
        while moves_in(&log) < played.moves.len() && started.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_millis(200));
            let bytes = fs::read(dir.path("traffic.log")).unwrap_or_default();
            log = String::from_utf8_lossy(&bytes).into_owned();
        }
        kill_process_group(Pid::from_child(&xboard), Signal::TERM).unwrap();
        xboard.wait().unwrap();
        assert_eq!(moves_in(&log), played.moves.len(), "{variant}");
        assert!(!log.contains("Illegal move"), "{variant}");
    }
}
