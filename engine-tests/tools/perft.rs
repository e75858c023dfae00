//! `menagerie perft`.

use crate::support::{assert_refused, data_path, run, words};

#[test]
fn perft_divides_and_counts_the_same_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let output = run(
            &[&words("perft --variant beast --depth 3 --divide --threads")[..], &[threads]]
                .concat(),
            "",
        );
        let divided: u64 =
            output.stdout.lines().take(24).map(|line| words(line)[1].parse::<u64>().unwrap()).sum();
        assert_eq!(divided, 15512);
        assert!(
            output.succeeded
                && ["Nodes: 15512\n", "Time: ", "Rate: "]
                    .iter()
                    .all(|line| output.stdout.contains(line))
        );
    }
    assert!(run(&words("perft --depth 0"), "").stdout.starts_with("Nodes: 1\n"));
}

#[test]
fn perft_reuses_counts_with_or_without_a_hash_table() {
    for flags in ["--reuse", "--reuse --hash 4 --threads 2"] {
        let output = run(&words(&format!("perft --variant chess --depth 5 {flags}")), "");
        assert!(output.stdout.starts_with("Nodes: 4865609\n"), "{}", output.stdout);
    }
    assert_refused("perft --depth 1 --reuse --write-out", "cannot be used with");
}

#[test]
fn perft_reports_in_json() {
    let json =
        |line: &[&str]| serde_json::from_str::<serde_json::Value>(&run(line, "").stdout).unwrap();
    let report =
        json(&words("perft --variant chess --depth 6 --hash 16 --threads 2 --divide --json"));
    assert_eq!([&report["nodes"], &report["divide"]["e2e4"]], [119_060_324, 9_771_632]);
    let suite = data_path("perft/beast.epd");
    let flags = words("perft --variant beast --depth 2 --json --suite");
    let report = json(&[&flags[..], &[suite.to_str().unwrap()]].concat());
    assert!(report["counts"].as_u64() > Some(0) && report["mismatches"] == serde_json::json!([]));
}

#[test]
fn perft_refuses_what_does_not_fit() {
    for (flags, cause) in [
        ("--hash 64 --depth 30", "does not fit in 64 bits"),
        ("--hash 999999999999 --depth 1", "cannot allocate"),
    ] {
        assert_refused(&format!("perft --variant chess --fen 4k3/8/8/8/8/8/8/4K3 {flags}"), cause);
    }
}

#[test]
fn a_suite_passes_only_if_every_count_matches() {
    let check = |path: &std::path::Path| {
        run(&["perft", "--variant", "beast", "--depth", "3", "--suite", path.to_str().unwrap()], "")
    };
    let output = check(&data_path("perft/beast.epd"));
    assert!(output.succeeded && output.stdout.contains("Positions: 29\n"), "{}", output.stdout);

    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, message) in [
        ("\n4k3/8/8/8/8/8/8/4K3 w ;D1 6", "line 2: depth 1 gives 5, not 6"),
        ("4k3/8/8/8/8/8/8/4K3 w ;D1 five", "line 1: 'D1 five'"),
        ("4k3/8/8/8/8/8/8/4K2B w ;D1 5", "line 1, read as beast: bad FEN"),
        ("# nothing", "no count to check"),
    ] {
        std::fs::write(file.path(), text).unwrap();
        let output = check(file.path());
        assert!(
            !output.succeeded && (output.stdout + &output.stderr).contains(message),
            "{text}: {}",
            output.stderr
        );
    }
}

#[test]
fn a_bad_position_in_a_suite_is_found_before_any_counting() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // With its hash table, the first count would soon overflow, which is another error.
    std::fs::write(&file, "4k3/8/8/8/8/8/8/4K3 w ;D40 1\n8/8 w ;D1 1").unwrap();
    let output = run(&["perft", "--hash", "16", "--suite", file.path().to_str().unwrap()], "");
    assert!(output.stderr.contains("line 2, read as chess: bad FEN"), "{}", output.stderr);
}

#[cfg(unix)]
#[test]
fn a_suite_may_come_through_a_pipe() {
    let output = run(&words("perft --suite /dev/stdin"), "4k3/8/8/8/8/8/8/4K3 w ;D1 5 ;D2 25\n");
    assert!(output.succeeded && output.stdout.contains("Counts: 2\n"), "{}", output.stderr);
}
