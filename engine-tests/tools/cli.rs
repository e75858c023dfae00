//! The smaller subcommands: `variants`, `judge`, `play`, `bench`, `gui`, `man` and `completions`.

use crate::support::{CORE_GAMES, PROGRAM, TWO_ENGINES, TestDir, assert_refused, run, words};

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
fn variants_pads_names_by_their_characters_and_not_their_bytes() {
    let dir = TestDir::new();
    dir.write("v.ini", "[échecs-à-côté-du-château:chess]");
    let listing = dir.run_ok("--variants @v.ini variants");
    assert!(listing.contains("\néchecs-à-côté-du-château  8x8"), "{listing}");
}

#[test]
fn variants_has_a_heading_for_each_family_only_where_no_program_reads_it() {
    let [plain, headed] =
        ["variants", "variants --families"].map(|line| run(&words(line), "").stdout);
    let first = Vec::from_iter(plain.split_whitespace().take(4));
    assert_eq!(first, ["chess", "8x8", "Orthodox", "chess"]);
    assert!(headed.contains("\n\natomic:\n  nocheckatomic "), "{headed}");
    assert!(headed.lines().filter_map(|line| line.strip_prefix("  ")).eq(plain.lines()));
}

#[test]
fn the_man_page_and_completions_name_every_subcommand() {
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
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(CORE_GAMES.iter().all(|name| script.contains(name)), "{shell}");
    }
    assert!(run(&["plugin"], "").stdout.starts_with("plugin spec 0.0\nmenagerie\n"));
    assert_eq!(
        run(&["--version"], "").stdout,
        format!("menagerie {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn completions_offer_a_files_variants_unless_a_shell_would_interpret_the_name() {
    let dir = TestDir::new();
    dir.write("v.ini", "[my-game:chess]\n[$(date):chess]");
    let script = dir.run_ok("completions bash --variants @v.ini");
    assert!(script.contains(" my-game") && !script.contains("$(date)"));
}

#[test]
fn judge_and_play_speak_xiangqis_notations() {
    let judged = run(&words("judge --variant xiangqi C2.5 马８进７ h0-g2 車９平８"), "");
    assert_eq!(judged.stdout, "* White to move\n");
    assert_refused("judge --variant xiangqi h2e2", "so write h3e3, or H2-E2 in ICCS");
    assert_refused("play --notation wxf", "for the xiangqi games, and chess is not one");
    for (notation, shown) in [("wxf", "1. C2=5 (h3e3)"), ("chinese", "1. 炮二平五 (h3e3)")] {
        let flags = format!("play --variant dragonxiangqi --move-time 1 --notation {notation}");
        let output = run(&words(&flags), "moves\nh2-e2\nquit\n").stdout;
        assert!(output.contains(shown) && output.contains(" e2d4 "), "{output}");
    }
}

#[test]
fn a_hyphenated_move_with_two_readings_is_iccs_only_when_a_person_types_it() {
    // From rank 0 the chariot moves and gives check. From rank 1 the soldier moves.
    let fen = "3k5/9/9/2R6/2P6/9/9/9/9/5K3";
    let judged = run(&["judge", "--variant", "xiangqi", "--fen", fen, "c6-d6"], "");
    assert_eq!(judged.stdout, "* Black to move, in check\n");
    let shown = run(&words("--variant xiangqi"), format!("position fen {fen} moves c6-d6\nd\n"));
    assert!(shown.stdout.contains("/2R6/3P5/"), "{}", shown.stdout);
}

#[test]
fn play_shuffles_a_shuffled_game_unless_it_is_given_a_position() {
    let start = |flags: &[&str]| {
        let output = run(&[&["play", "--variant", "chess960"], flags].concat(), "fen\n").stdout;
        output.lines().find(|line| line.contains("/8/")).unwrap().to_owned()
    };
    let first = start(&[]);
    assert!((0..4).any(|_| start(&[]) != first), "{first}");
    assert!(start(&["--fen", "4k3/8/8/8/8/8/8/4K2R w"]).contains("4K2R"));
}

#[test]
fn a_dropped_castling_right_is_reported() {
    let fen = "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ w CAca - 0 1";
    assert!(run(&["judge", "--fen", fen], "").stderr.contains("such as fischerandom"));
    assert_eq!(run(&["judge", "--variant", "chess960", "--fen", fen], "").stderr, "");
}

#[test]
fn judge_gives_the_result_and_the_reason() {
    let chase = ["judge", "--variant", "xiangqi", "--fen", "9/9/3k5/9/5N3/9/9/4r4/9/5K3 w"];
    let output = run(&[&chase[..], &words("f6d5 e3e8 d5f6 e8e3 f6d5 e3e8 d5f6 e8e3")].concat(), "");
    assert_eq!(
        output.stdout,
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
        ("--variant mir32 --alias a\"sigint=1", "no space, comma or quote"),
    ] {
        assert_refused(command, cause);
    }
}

#[test]
fn a_position_of_another_game_is_refused_with_the_flag_for_that_game() {
    let (dir, board) = (TestDir::new(), "3k5/9/9/9/9/9/9/9/4A4/4K3R");
    dir.write("p.epd", format!("{board} w ;D1 1"));
    for (command, flag) in [
        (format!("judge --fen {board}"), "`--variant xiangqi`"),
        (format!("play --fen {board}"), "`--variant xiangqi`"),
        ("perft --suite @p.epd".into(), "`--variant xiangqi`"),
        (format!("match {TWO_ENGINES} -openings file=@p.epd"), "`-variant xiangqi`"),
    ] {
        let output = dir.run(&command);
        assert!(!output.succeeded && output.stderr.contains(flag), "{}", output.stderr);
    }
}

#[test]
fn a_watched_game_of_each_family_reaches_a_result() {
    for variant in ["beast", "mir32", "dragonxiangqi"] {
        let output = run(&["play", "--variant", variant, "--watch", "--move-time", "2"], "");
        let result = words(output.stdout.lines().last().unwrap())[0];
        assert!(
            output.succeeded && ["1-0", "0-1", "1/2-1/2"].contains(&result),
            "{}",
            output.stdout
        );
    }
}

#[test]
fn a_person_can_move_get_help_and_undo() {
    let output = run(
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
        assert!(output.stdout.contains(expected), "no '{expected}' in {}", output.stdout);
    }
}

#[test]
fn play_names_the_pieces_and_draws_a_river_only_where_there_is_one() {
    let shown = |variant| run(&["play", "--variant", variant], "quit\n").stdout;
    let (chess, xiangqi) = (shown("chess"), shown("xiangqi"));
    assert!(chess.contains("K king, P pawn, N knight, B bishop, R rook, Q queen"), "{chess}");
    assert!(!chess.contains(['~', '[']), "{chess}");
    let lines = Vec::from_iter(xiangqi.lines());
    let below_river = lines.windows(2).filter(|pair| pair[0].contains('~'));
    assert_eq!(Vec::from_iter(below_river.map(|pair| &pair[1][..3])), [" 5 "], "{xiangqi}");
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
