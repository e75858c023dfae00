//! python-chess as the GUI. This needs Python packages, so plain `cargo test` skips it.

use std::process::Command;

use crate::support::PROGRAM;

#[test]
#[ignore = "needs python3 with chess and PyYAML"]
fn python_chess_plays_and_analyses_through_both_protocols() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/protocols/python_chess.py");
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-docs/uci.md");
    let output = Command::new("python3").args([script, PROGRAM, manual]).output();
    let output = output.expect("python3 is installed");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    // python-chess logs whatever it could not understand on standard error.
    assert!(output.status.success() && stderr.is_empty(), "{stdout}{stderr}");
    assert_eq!(stdout.lines().count(), 25, "{stdout}");
}
