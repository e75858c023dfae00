//! Matches against scripted engines that misbehave.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{PROGRAM, TestDir};

fn match_against_script(settings: &str) -> String {
    format!(
        "match -engine name=faulty cmd=sh arg=script.sh dir=@ {settings} -engine name=normal cmd=ENGINE proto=uci depth=1 -games 2 -pgnout @g.pgn"
    )
}

#[test]
fn each_misbehaviour_forfeits_with_its_reason() {
    for (on_go, settings, reason, termination, is_fatal) in [
        ("exit 3", "proto=uci tc=inf", " disconnects", "abandoned", true),
        ("kill -9 $$", "proto=xboard tc=inf", " disconnects", "abandoned", true),
        (
            "sleep 600",
            "proto=uci tc=inf tscale=0.1",
            "'s connection stalls",
            "stalled connection",
            true,
        ),
        ("sleep 600", "proto=xboard st=0.05 tscale=0.1", " loses on time", "time forfeit", true),
        (
            "yes info string noise",
            "proto=uci tc=inf",
            " floods its output",
            "stalled connection",
            true,
        ),
        ("cat /dev/zero", "proto=xboard tc=inf", " floods its output", "stalled connection", true),
        (":", "proto=uci depth=1 tscale=0.02", "'s connection stalls", "stalled connection", true),
        (":", "proto=uci tc=0.05", " loses on time", "time forfeit", false),
        (
            "echo 'bestmove a1a8'",
            "proto=uci tc=inf",
            " makes an illegal move: a1a8",
            "illegal move",
            false,
        ),
        (
            "echo 'move }1-0'",
            "proto=xboard tc=inf",
            " makes an illegal move: )1-0",
            "illegal move",
            false,
        ),
        (
            "echo '1/2-1/2 {bored}'",
            "proto=xboard tc=inf",
            " makes an invalid result claim: 1/2-1/2 (bored)",
            "rules infraction",
            false,
        ),
        (
            "echo 'Illegal move: x'",
            "proto=xboard tc=inf",
            " refuses a legal move or position: Illegal move: x",
            "rules infraction",
            false,
        ),
        ("echo resign", "proto=xboard tc=inf", " resigns", "normal", false),
    ] {
        let dir = TestDir::with_script(on_go);
        let output = dir.run(&format!("{} -recover", match_against_script(settings)));
        assert!(
            output.succeeded
                && output.stdout.contains("Score of faulty vs normal: 0 - 2 - 0  [0.000] 2"),
            "{on_go}: {}{}",
            output.stdout,
            output.stderr
        );
        for (game, side) in dir.games("g.pgn").iter().zip(["White", "Black"]) {
            assert_eq!(
                (game.last_comment.as_str(), game.tag("Termination")),
                (format!("{side}{reason}").as_str(), Some(termination))
            );
        }

        let output = dir.run(&match_against_script(settings));
        assert_eq!(
            (output.succeeded, dir.games("g.pgn").len()),
            if is_fatal { (false, 3) } else { (true, 4) },
            "{on_go}"
        );
        assert_eq!(output.stderr.contains("-recover"), is_fatal, "{}", output.stderr);
    }
}

#[test]
fn an_engine_that_loses_track_is_sent_the_game_again() {
    let dir = TestDir::with_script(
        "[ -e lost ] && echo 'move e2e4' || { touch lost; echo 'Illegal move'; }",
    );
    dir.run(&format!("{} -maxmoves 1", match_against_script("proto=xboard tc=inf")));
    assert_eq!(dir.games("g.pgn")[0].moves[0].text, "e4");
}

#[test]
fn a_forfeit_is_a_draw_if_the_opponent_cannot_win() {
    let (bare, knight) = ("4k3/8/8/8/8/8/4P3/4K3 w", "4k2n/8/8/8/8/8/4P3/4K3 w");
    let [guards, soldier] = ["9", "p8"].map(|rank| format!("2bak4/9/9/{rank}/9/9/9/9/9/R2K5 w"));
    for (variant, fen, on_go, ending) in [
        ("chess", bare, ":", "1/2-1/2 {Draw by timeout}"),
        ("chess", bare, "echo move a1a8", "1/2-1/2 {Draw by forfeit: White makes an illegal move"),
        ("chess", bare, "echo resign", "1/2-1/2 {Draw by forfeit: White resigns}"),
        ("chess", bare, "exit", "0-1 {White disconnects}"),
        ("chess", bare, "echo 1-0", "0-1 {White makes an invalid result claim"),
        ("chess", knight, ":", "0-1 {White loses on time}"),
        ("kingofthehill", bare, ":", "0-1 {White loses on time}"),
        ("xiangqi", &guards, ":", "1/2-1/2 {Draw by timeout}"),
        ("xiangqi", &soldier, ":", "0-1 {White loses on time}"),
    ] {
        let dir = TestDir::with_script(on_go);
        dir.write("book.epd", fen);
        let time = if on_go == ":" { "0.01" } else { "60" };
        let output = dir.run_scripts(&format!(
            "-each proto=xboard tc={time} -variant {variant} -openings file=@book.epd -recover"
        ));
        assert!(output.contains(ending), "{variant} {fen} {on_go}: {output}");
    }
}

#[test]
fn an_engines_output_cannot_break_the_report() {
    let dir = TestDir::with_script(r"printf 'bestmove \033}\rx\n'");
    let output = dir.run_scripts("-each proto=uci tc=inf");
    assert!(output.contains("0-1 {White makes an illegal move: )}\n"), "{output:?}");
}

#[test]
fn a_time_margin_forgives_a_late_move() {
    let output = TestDir::with_script("sleep 0.1; echo 'bestmove e2e4'")
        .run(&match_against_script("proto=uci st=0.01 timemargin=60000"));
    assert!(
        output
            .stdout
            .contains("game 1 (faulty vs normal): 0-1 {White makes an illegal move: e2e4}"),
        "{}",
        output.stdout
    );
}

#[test]
fn an_engine_without_the_variant_stops_the_match_before_it_starts() {
    for protocol in ["uci", "xboard"] {
        let output = TestDir::with_script(":").run(&format!(
            "{} -variant beast -recover",
            match_against_script(&format!("proto={protocol} tc=1"))
        ));
        assert!(
            !output.succeeded
                && output.stdout.is_empty()
                && output.stderr.contains("'faulty' does not offer the variant beast"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn a_signal_stops_the_engines_and_keeps_the_finished_games() {
    for signal in ["-INT", "-TERM"] {
        let dir = TestDir::with_script(
            "if [ -e moved ]; then sleep 600; fi; touch moved; echo 'bestmove 0000'",
        );
        let mut runner = Command::new(PROGRAM)
            .args(dir.words(&match_against_script("proto=uci tc=inf")))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(runner.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Started game 2")));
        let kill = |flag, process: &str| {
            Command::new("sh")
                .args(["-c", &format!("kill {flag} {process}")])
                .output()
                .unwrap()
                .status
                .success()
        };
        assert!(kill(signal, &runner.id().to_string()));
        let output = runner.wait_with_output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("interrupted after 1 of 2 games"),
            "{output:?}"
        );
        assert!(dir.read("pids").lines().all(|engine| !kill("-0", engine)));
        assert_eq!(dir.games("g.pgn").len(), 1);
    }
}

#[test]
fn only_an_error_line_of_the_engines_own_protocol_draws_a_warning() {
    let on_go = "echo 'info string error: from uci'; echo 'tellusererror from xboard'; exit";
    for (own, other) in [("uci", "xboard"), ("xboard", "uci")] {
        let arguments = match_against_script(&format!("proto={own} tc=inf"));
        let stderr = TestDir::with_script(on_go).run(&arguments).stderr;
        assert!(stderr.contains(&format!("Warning: faulty(0): from {own}")), "{stderr}");
        assert!(!stderr.contains(&format!("from {other}")), "{stderr}");
    }
}
