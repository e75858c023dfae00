//! `menagerie match`, with this engine on both sides.

#[cfg(unix)]
mod cutechess;
mod resuming;
mod usi;
#[cfg(unix)]
mod xiangqi_engines;

use menagerie::internals::Dialect;

use crate::support::{PROGRAM, TWO_ENGINES, TestDir, compiled, data_path, play, run};

/// The report at the end of a match.
fn report(output: &str) -> &str {
    output[output.rfind("Score of").unwrap()..].trim_end_matches("Finished match\n")
}

#[test]
fn replaying_the_pgn_of_each_family_gives_its_recorded_result() {
    for variant in [
        "beast",
        "mir36korean",
        "xiangqi",
        "maoriderxiangqi",
        "fischerandom",
        "3check",
        "grand",
        "crazyhouse",
        "shogi",
        "seirawan",
    ] {
        let dir = TestDir::new();
        let output = dir.run_match(&format!(
            "-variant {variant} -games 2 -repeat -pgnout @games.pgn -epdout @ends.epd"
        ));
        assert!(
            output.starts_with("Started game 1 of 2 (A vs B)\nFinished game 1 (A vs B): "),
            "{output}"
        );
        assert!(
            output.contains("\nStarted game 2 of 2 (B vs A)\n")
                && output.ends_with("\nFinished match\n"),
            "{output}"
        );
        let (games, ends) = (dir.games("games.pgn"), dir.read("ends.epd"));
        assert_eq!((games.len(), games[0].tag("FEN")), (2, games[1].tag("FEN")));
        for (pgn, end) in games.iter().zip(ends.lines()) {
            let compiled = compiled(variant);
            let mut game = pgn.tag("FEN").map_or(compiled.new_game(), |fen| {
                compiled.game_from_fen(Dialect::XBOARD, fen).unwrap()
            });
            pgn.moves.iter().for_each(|mv| play(&mut game, Dialect::XBOARD, &mv.text));
            let outcome = game.outcome().unwrap();
            assert_eq!(
                [pgn.tag("Result"), pgn.tag("Termination"), pgn.tag("Variant")],
                [outcome.result(), "normal", variant].map(Some)
            );
            assert_eq!(
                (game.fen().as_str(), &pgn.last_comment),
                (end, &outcome.describe(game.variant(), Dialect::XBOARD))
            );
            assert!(
                pgn.moves[0].comment.contains("/2 0.") && pgn.moves[0].comment.ends_with('s'),
                "{:?}",
                pgn.moves[0]
            );
        }
    }
}

#[test]
fn every_kind_of_limit_and_pondering_reach_the_engines() {
    for (settings, uci, xboard) in [
        (
            "tc=40/1:30+0.5 depth=1",
            "go wtime 90500 btime 90500 winc 500 binc 500 movestogo 40 depth 1",
            "level 40 1:30 0.5",
        ),
        ("st=30 depth=1", "go movetime 30000 depth 1", "st 30"),
        ("nodes=200 option.Hash=2", "go nodes 200", "memory 2"),
        ("depth=3 ponder", "ponderhit", "hard"),
    ] {
        let engines = "-engine cmd=ENGINE name=A proto=uci -engine cmd=ENGINE name=B proto=xboard";
        let output = TestDir::new()
            .run(&format!("match {engines} -each {settings} -maxmoves 20 -debug all"))
            .stdout;
        assert!(
            output.contains(&format!(">A(0): {uci}\n"))
                && output.contains(&format!(">B(1): {xboard}\n")),
            "{output}"
        );
        assert!(
            output.contains("1/2-1/2 {Draw by adjudication: maximal game length}")
                || output.contains("mates}"),
            "{output}"
        );
    }
}

#[test]
fn an_error_that_an_engine_reports_is_shown_once() {
    let engines = "-engine cmd=ENGINE name=A proto=uci -engine cmd=ENGINE name=B proto=xboard";
    let settings = "depth=1 option.EvalFile=missing.net option.VariantPath=missing.ini";
    let output = TestDir::new().run(&format!("match {engines} -each {settings} -maxmoves 2"));
    for engine in ["A(0)", "B(1)"] {
        let warning = format!("Warning: {engine}: cannot ");
        assert_eq!(output.stderr.matches(&warning).count(), 1, "{}", output.stderr);
    }
}

#[test]
fn scores_adjudicate() {
    let dir = TestDir::new();
    dir.write("odds.epd", "4k3/pppp4/8/8/8/8/PPPP4/RQ2K3 w - -");
    assert!(
        dir.run_match("-openings file=@odds.epd -resign movecount=1 score=500 twosided=true")
            .contains("1-0 {White wins by adjudication}")
    );
    assert!(
        dir.run_match("-draw movenumber=1 movecount=1 score=900")
            .contains("1/2-1/2 {Draw by adjudication}")
    );
}

#[test]
fn three_engines_get_a_ranking_and_a_cross_table() {
    let dir = TestDir::new();
    let output = dir.run_match("-engine cmd=ENGINE name=A proto=uci -variant gardner -games 2 -concurrency 2 -pgnout @all.pgn");
    assert!(
        output.contains("of 6 (")
            && output.contains("\nRank Name ")
            && output.contains("\nCross-table"),
        "{output}"
    );
    assert!(output.contains(" A (2) ") && !output.contains("Score of"));
    let gauntlet = dir.run_match(
        "-engine cmd=ENGINE name=C proto=uci -variant gardner -tournament gauntlet -rounds 2",
    );
    assert!(
        gauntlet.contains("game 4 of 4 (C vs A)") && !gauntlet.contains("B vs C"),
        "{gauntlet}"
    );
}

#[test]
fn an_sprt_stops_the_match() {
    let engines = "-engine cmd=ENGINE name=deep depth=5 -engine cmd=ENGINE name=shallow depth=1 -each proto=uci";
    let output = TestDir::new().run(&format!("match {engines} -variant fischerandom -srand 1 -rounds 500 -games 2 -repeat -sprt elo0=0 elo1=50 alpha=0.05 beta=0.05"));
    assert!(
        output.succeeded && output.stdout.contains("lbound -2.94, ubound 2.94 - H1 was accepted"),
        "{}",
        output.stdout
    );
    assert!(
        output.stdout.contains("deep's lead over shallow") && !output.stdout.contains("game 100 ")
    );
}

#[test]
fn special_characters_in_names_are_escaped() {
    let dir = TestDir::new();
    let name = r#"say"hi"]\{x}"#;
    let output = dir.run(&format!("match -engine name={name} -engine name=B -each cmd=ENGINE proto=uci depth=1 -event {name} -maxmoves 2 -pgnout @g.pgn"));
    let game = &dir.games("g.pgn")[0];
    assert_eq!([game.tag("White"), game.tag("Event")], [Some(name); 2]);
    assert_eq!(dir.run("rate @g.pgn").stdout, report(&output.stdout));
}

#[test]
fn a_line_break_cannot_add_a_command() {
    for flags in
        [["-each", "option.Hash=1\nquit"], ["-each", "option.A\rquit=1"], ["-variants", "a\nb"]]
    {
        let words = TestDir::new().words(&format!("match {TWO_ENGINES}"));
        let output = run(&Vec::from_iter(words.iter().map(String::as_str).chain(flags)), "");
        assert!(
            !output.succeeded && output.stderr.contains("has a line break"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn a_users_variant_and_a_configured_engine_are_found() {
    let dir = TestDir::new();
    let entry = format!(
        r#"[{{"name": "Mine", "command": {PROGRAM:?}, "protocol": "xboard", "options": [{{"name": "MultiPV", "value": 2}}]}}]"#
    );
    dir.write("engines.json", entry);
    let output = std::process::Command::new(PROGRAM)
        .args(dir.words("match -engine conf=Mine -engine cmd=ENGINE proto=uci -each depth=1 restart=on -games 2 -debug -variant closet -variants"))
        .arg(data_path("extremes.ini"))
        .current_dir(dir.path(""))
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success()
            && text.contains("Finished game 2 (Menagerie ")
            && text.contains(">Mine(3): option MultiPV=2"),
        "{output:?}"
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (flags, cause) in [
        ("-tb /tables", "-tb: this flag is not supported"),
        ("-each book=x.bin", "book: this setting is not supported"),
        ("-tournament knockout", "'knockout' is not supported"),
        ("-openings file=x colour=red", "'colour' is not supported"),
        ("-games many", "-games: 'many' is not a number"),
        ("-draw movecount=3", "movenumber= is missing"),
        ("-each tc=fast", "'fast' is not a time control"),
        ("-each tc=hg60", "'hg60' is not a time control"),
        ("-reverse", "-reverse: this flag is not supported"),
        ("-pgnout file=@g.pgn nodes=true", "'nodes' is not supported"),
        ("-pgnout @g.pgn notation=lan", "'lan' is not supported: it must be one of san, wxf"),
        ("-pgnout @g.pgn notation=wxf", "WXF notation is for the xiangqi games"),
        ("-resume", "-resume needs"),
        ("-variant nonesuch", "unknown variant 'nonesuch'"),
        ("-each cmd=no-such-program", "engine 'A' cannot be started"),
        ("-pgnout @no/folder.pgn", "cannot write"),
    ] {
        let output = TestDir::new().run(&format!("match {TWO_ENGINES} {flags}"));
        assert!(
            !output.succeeded && output.stderr.contains(cause) && output.stdout.is_empty(),
            "{flags}: {}",
            output.stderr
        );
    }
}

#[test]
fn an_xboard_engine_is_sent_a_start_position_that_is_not_the_protocols() {
    let output = TestDir::new().run_match("-variant courier -maxmoves 1 -debug all");
    assert!(output.contains(">B(1): setboard rnebmk1wbenr/1ppppp1pppp1/6f5/"), "{output}");
}
