//! The tables of three men in chess, against Debian's Gaviota tables.

use crate::support::{PROGRAM, TestDir, run_python};

#[test]
#[ignore = "needs python-chess and gaviotatb"]
fn random_positions_have_gaviotas_distances() {
    let dir = TestDir::new();
    dir.run_ok("tablebase KPvK --dir @");
    let folder = dir.path("").display().to_string();
    let report = run_python("tablebases/gaviota.py", &[PROGRAM, &folder, "2000"]);
    assert_eq!(report.trim(), "2000 positions agree");
}
