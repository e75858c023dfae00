//! cshogi as the GUI and the referee. This needs a Python package, so plain `cargo test` skips it.

use crate::support::{PROGRAM, run_python};

#[test]
#[ignore = "needs python3 with cshogi"]
fn cshogi_plays_and_solves_through_usi() {
    assert_eq!(run_python("protocols/cshogi_client.py", &[PROGRAM]).lines().count(), 6);
}
