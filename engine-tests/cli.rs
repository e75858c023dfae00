//! The subcommands, as a user runs them.

use crate::support::{CORE_GAMES, PROGRAM, data_path, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn assert_refused(command: &str, cause: &str) {
    let ran = run(&words(command), "");
    assert!(
        !ran.succeeded && ran.stdout.is_empty() && ran.stderr.contains(cause),
        "{command}: {}",
        ran.stderr
    );
}

#[test]
fn variants_lists_the_core_games() {
    let listing = run(&["variants"], "").stdout;
    let names: Vec<&str> = listing.lines().map(|line| words(line)[0]).collect();
    assert!(
        CORE_GAMES.iter().chain(&["chess", "xiangqi"]).all(|game| names.contains(game)),
        "{listing}"
    );
}

#[test]
fn perft_divides_and_counts_alike_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        let ran = run(
            &[&words("perft --variant beast --depth 3 --divide --threads")[..], &[threads]]
                .concat(),
            "",
        );
        let divided: u64 =
            ran.stdout.lines().take(24).map(|line| words(line)[1].parse::<u64>().unwrap()).sum();
        assert_eq!(divided, 15512);
        assert!(
            ran.succeeded
                && ["Nodes: 15512\n", "Time: ", "Rate: "]
                    .iter()
                    .all(|line| ran.stdout.contains(line))
        );
    }
    assert!(run(&words("perft --depth 0"), "").stdout.starts_with("Nodes: 1\n"));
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
fn the_fittings_name_every_subcommand() {
    let help = run(&["--help"], "").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let names = Vec::from_iter(names);
    assert!(names.contains(&"perft"), "{help}");
    let page = run(&["man"], "").stdout;
    assert!(names.iter().all(|name| page.contains(&format!(".SS {name}\n"))), "{page}");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(names.iter().chain(&["write-out"]).all(|name| script.contains(name)), "{shell}");
    }
    assert!(run(&["plugin"], "").stdout.starts_with("plugin spec 0.0\nmenagerie\n"));
    assert_eq!(
        run(&["--version"], "").stdout,
        format!("menagerie {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_suite_passes_only_if_every_count_matches() {
    let check = |path: &std::path::Path| {
        run(&["perft", "--variant", "beast", "--depth", "3", "--suite", path.to_str().unwrap()], "")
    };
    let ran = check(&data_path("perft/beast.epd"));
    assert!(ran.succeeded && ran.stdout.contains("Positions: 29\n"), "{}", ran.stdout);

    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, complaint) in [
        ("\n4k3/8/8/8/8/8/8/4K3 w ;D1 6", "line 2: depth 1 gives 5, not 6"),
        ("4k3/8/8/8/8/8/8/4K3 w ;D1 five", "line 1: 'D1 five'"),
        ("4k3/8/8/8/8/8/8/4K2B w ;D1 5", "line 1, read as beast: bad FEN"),
        ("# nothing", "no count to check"),
    ] {
        std::fs::write(file.path(), text).unwrap();
        let ran = check(file.path());
        assert!(
            !ran.succeeded && (ran.stdout + &ran.stderr).contains(complaint),
            "{text}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_bad_position_in_a_suite_is_found_before_any_counting() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // With its hash table, the first count would soon overflow, which is another error.
    std::fs::write(&file, "4k3/8/8/8/8/8/8/4K3 w ;D40 1\n8/8 w ;D1 1").unwrap();
    let ran = run(&["perft", "--hash", "16", "--suite", file.path().to_str().unwrap()], "");
    assert!(ran.stderr.contains("line 2, read as chess: bad FEN"), "{}", ran.stderr);
}

#[test]
fn judge_gives_the_result_and_the_reason() {
    let chase = ["judge", "--variant", "xiangqi", "--fen", "9/9/3k5/9/5N3/9/9/4r4/9/5K3 w"];
    let ran = run(&[&chase[..], &words("f6d5 e3e8 d5f6 e8e3 f6d5 e3e8 d5f6 e8e3")].concat(), "");
    assert_eq!(
        ran.stdout,
        "0-1 White loses by perpetual chase: White's horse chased Black's chariot on e3\n"
    );
    assert_eq!(run(&words("judge --variant xiangqi b3b10"), "").stdout, "* Black to move\n");
    let played_on = run(&words("judge Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4"), "").stdout;
    assert_eq!(played_on, "1/2-1/2 Draw by 3-fold repetition, after ply 8 of 9\n");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (command, cause) in [
        ("perft --variant beest --depth 1", "unknown variant 'beest'"),
        ("perft --fen 8/8 --depth 1", "bad FEN: it has 2 ranks"),
        ("perft --suite no-such.epd", "cannot read no-such.epd"),
        ("judge e2e4 e2e4", "ply 2: illegal move 'e2e4': there is no piece on e2"),
    ] {
        assert_refused(command, cause);
    }
}

#[test]
fn a_watched_game_of_each_family_reaches_a_result() {
    for variant in ["beast", "mir32", "dragonxiangqi"] {
        let ran = run(&["play", "--variant", variant, "--watch", "--move-time", "2"], "");
        let result = words(ran.stdout.lines().last().unwrap())[0];
        assert!(ran.succeeded && ["1-0", "0-1", "1/2-1/2"].contains(&result), "{}", ran.stdout);
    }
}

#[test]
fn a_person_can_move_ask_and_take_back() {
    let ran = run(
        &words("play --variant dragonxiangqi --move-time 5"),
        "help\nundo\nmoves\na1a9\nDd4\nundo\nfen\nh3e3\nquit\n",
    );
    for expected in [
        "take back your last move",
        "You have no move to take back.",
        "Cxb10",
        "the chariot on a1 cannot move to a9",
        "1. Dd4 (e2d4)",
        "1... ",
        "4D4/RNBAKABNR w - - 0 1",
        "1. Che3 (h3e3)",
        " 1  R  N  B [A  K  A] B  N  R\n",
        ".\n    ~~~~~~~~~~~~~~~~~~~~~~~~~\n 5 ",
    ] {
        assert!(ran.stdout.contains(expected), "no '{expected}' in {}", ran.stdout);
    }
}

#[test]
fn bench_searches_the_same_nodes_on_every_run() {
    let [first, second] = [(); 2].map(|()| run(&words("bench --depth 6"), "").stdout);
    let [first, second] = [&first, &second].map(|output| words(output.lines().last().unwrap()));
    assert!(matches!(first[..], [_, "nodes", _, "nps"]), "{first:?}");
    assert!(first[0] == second[0] && first[0].parse::<u64>().unwrap() > 0);
}

#[test]
fn gui_says_how_to_get_xboard() {
    let empty = tempfile::tempdir().unwrap();
    let output = std::process::Command::new(PROGRAM)
        .args(["gui", "--variant", "beast"])
        .env("PATH", empty.path().join("bin"))
        .output()
        .unwrap();
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("apt install xboard")
    );
}
