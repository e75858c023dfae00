//! python-chess as the GUI. This needs Python packages, so plain `cargo test` skips it.

use crate::support::{PROGRAM, run_python};

#[test]
#[ignore = "needs python3 with chess and PyYAML"]
fn python_chess_plays_and_analyses_through_both_protocols() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/protocol-docs/uci.md");
    assert_eq!(run_python("protocols/python_chess.py", &[PROGRAM, manual]).lines().count(), 28);
}
