//! `menagerie match` and `menagerie rate`, with this engine on both sides.

use std::fs;
use std::path::PathBuf;

use menagerie::internals::{Dialect, pgn};
use tempfile::TempDir;

use crate::support::{PROGRAM, Ran, compiled, data_path, play, run};

/// A folder for one test's files. In its commands `@` stands for the folder, and `ENGINE` for the program.
pub struct Hall(TempDir);

impl Hall {
    pub fn new() -> Hall {
        Hall(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn words(&self, line: &str) -> Vec<String> {
        let folder = format!("{}/", self.0.path().display());
        line.split_whitespace()
            .map(|word| word.replace('@', &folder).replace("ENGINE", PROGRAM))
            .collect()
    }

    pub fn run(&self, line: &str) -> Ran {
        run(&self.words(line).iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    /// Runs a match of A, under UCI, against B, under XBoard's protocol, which must succeed.
    pub fn duel(&self, flags: &str) -> String {
        let ran = self.run(&format!("match {DUELLISTS} {flags}"));
        assert!(ran.succeeded, "{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    pub fn games(&self, name: &str) -> Vec<pgn::PgnGame> {
        pgn::PgnReader::new(self.read(name).lines().map(|line| Ok(line.to_owned())))
            .map(Result::unwrap)
            .collect()
    }
}

pub const DUELLISTS: &str = "-engine cmd=ENGINE name=A proto=uci -engine cmd=ENGINE name=B proto=xboard -each tc=inf depth=2";

/// The report at the end of a match.
fn report(output: &str) -> &str {
    output[output.rfind("Score of").unwrap()..].trim_end_matches("Finished match\n")
}

#[test]
fn each_family_is_played_to_an_end_that_its_pgn_bears_out() {
    for variant in
        ["beast", "mir36korean", "xiangqi", "maoriderxiangqi", "fischerandom", "3check", "grand"]
    {
        let hall = Hall::new();
        let output = hall.duel(&format!(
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
        let (games, ends) = (hall.games("games.pgn"), hall.read("ends.epd"));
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
            "go wtime 90000 btime 90000 winc 500 binc 500 movestogo 40 depth 1",
            "level 40 1:30 0.5",
        ),
        ("st=30 depth=1", "go movetime 30000 depth 1", "st 30"),
        ("nodes=200 option.Hash=2", "go nodes 200", "memory 2"),
        ("depth=3 ponder", "ponderhit", "hard"),
    ] {
        let engines = "-engine cmd=ENGINE name=A proto=uci -engine cmd=ENGINE name=B proto=xboard";
        let output = Hall::new()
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
fn scores_adjudicate() {
    let hall = Hall::new();
    hall.write("odds.epd", "4k3/pppp4/8/8/8/8/PPPP4/RQ2K3 w - -");
    assert!(
        hall.duel("-openings file=@odds.epd -resign movecount=1 score=500 twosided=true")
            .contains("1-0 {White wins by adjudication}")
    );
    assert!(
        hall.duel("-draw movenumber=1 movecount=1 score=900")
            .contains("1/2-1/2 {Draw by adjudication}")
    );
}

#[test]
fn three_engines_get_a_ranking_and_a_cross_table() {
    let hall = Hall::new();
    let output = hall.duel("-engine cmd=ENGINE name=A proto=uci -variant gardner -games 2 -concurrency 2 -pgnout @all.pgn");
    assert!(
        output.contains("of 6 (")
            && output.contains("\nRank Name ")
            && output.contains("\nCross-table"),
        "{output}"
    );
    assert!(output.contains(" A (2) ") && !output.contains("Score of"));
    let gauntlet = hall.duel(
        "-engine cmd=ENGINE name=C proto=uci -variant gardner -tournament gauntlet -rounds 2",
    );
    assert!(
        gauntlet.contains("game 4 of 4 (C vs A)") && !gauntlet.contains("B vs C"),
        "{gauntlet}"
    );
}

#[test]
fn a_sequential_test_stops_the_match() {
    let engines = "-engine cmd=ENGINE name=deep depth=5 -engine cmd=ENGINE name=shallow depth=1 -each proto=uci";
    let ran = Hall::new().run(&format!("match {engines} -variant fischerandom -srand 1 -rounds 500 -games 2 -repeat -sprt elo0=0 elo1=50 alpha=0.05 beta=0.05"));
    assert!(
        ran.succeeded && ran.stdout.contains("lbound -2.94, ubound 2.94 - H1 was accepted"),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("deep's lead over shallow") && !ran.stdout.contains("game 100 "));
}

#[test]
fn a_resumed_match_and_pooled_files_report_what_one_match_does() {
    let hall = Hall::new();
    hall.write(
        "book.epd",
        hall.run("openings --variant losalamos --count 9 --plies 4 --depth 3").stdout,
    );
    let flags =
        "-variant losalamos -games 2 -repeat -openings file=@book.epd order=random -rounds 4";
    let whole = hall.duel(&format!("{flags} -srand 5 -pgnout @whole.pgn"));
    assert!(report(&whole).contains("unpaired games: 0"), "{whole}");

    // Game 2 is missing, and game 4 was cut off inside a comment.
    let text = hall.read("whole.pgn");
    let games: Vec<String> =
        text.split("[Event").skip(1).map(|game| format!("[Event{game}")).collect();
    hall.write(
        "part.pgn",
        [&games[0], &games[2], &games[3][..games[3].find('{').unwrap() + 3]].concat(),
    );
    let resumed = hall.duel(&format!("{flags} -pgnout @part.pgn -resume"));
    assert!(
        resumed.starts_with("Resuming after 2 of 8 games\nStarted game 2 of 8 (B vs A)\n")
            && !resumed.contains("game 3 "),
        "{resumed}"
    );
    assert_eq!(report(&resumed), report(&whole));
    assert_eq!(hall.run("rate @part.pgn").stdout, report(&whole));

    hall.write("a.pgn", games[3..].concat());
    hall.write("b.pgn", games[..3].concat());
    assert_eq!(hall.run("rate @a.pgn @b.pgn").stdout, report(&whole));

    let other = hall.run(&format!("match {DUELLISTS} {flags} -srand 6 -pgnout @whole.pgn -resume"));
    assert!(!other.succeeded && other.stderr.contains("is not of this match"), "{}", other.stderr);
}

#[test]
fn rate_gives_the_worked_figures() {
    // The pairs of the worked example in the statistics module: 5, 15, 45, 25 and 10.
    let pairs = [
        (5, "0-1", "1-0"),
        (15, "0-1", "1/2-1/2"),
        (45, "1-0", "1-0"),
        (25, "1/2-1/2", "0-1"),
        (10, "1-0", "0-1"),
    ];
    let game = |white, black, result| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 {result}\n\n")
    };
    let hall = Hall::new();
    hall.write(
        "pairs.pgn",
        pairs
            .map(|(count, first, second)| {
                (game("X", "Y", first) + &game("Y", "X", second)).repeat(count)
            })
            .concat(),
    );
    let output = hall.run("rate @pairs.pgn --sprt elo0=0 elo1=10 alpha=0.05 beta=0.05").stdout;
    for line in [
        "Score of X vs Y: 90 - 70 - 40  [0.550] 200\n",
        "...      X playing White: 55 - 20 - 25  [0.675] 100\n",
        "Elo difference: 34.9 +/- 33.8, LOS: 97.9 %, DrawRatio: 20.0 %\n",
        "Ptnml(0-2): [5, 15, 45, 25, 10], unpaired games: 0\n",
        "SPRT: llr 1.03 (34.9%), lbound -2.94, ubound 2.94\n",
    ] {
        assert!(output.contains(line), "no {line} in {output}");
    }
    assert!(hall.run("rate @pairs.pgn --player Y").stdout.contains("Elo difference: -34.9 "));

    assert!(hall.run("rate @pairs.pgn @pairs.pgn").stderr.contains("is named twice"));
    let game = game("X", "Y", "1-0");
    hall.write("odd.pgn", format!("[Variant \"beast\"]\n{game}[Result \"0-1\"]\n{game}"));
    let warnings = hall.run("rate @pairs.pgn @odd.pgn").stderr;
    assert!(warnings.contains("two different results") && warnings.contains("beast, chess"));
}

#[test]
fn awkward_names_stay_text() {
    let hall = Hall::new();
    let name = r#"say"hi"]\{x}"#;
    let ran = hall.run(&format!("match -engine name={name} -engine name=B -each cmd=ENGINE proto=uci depth=1 -event {name} -pgnout @g.pgn min"));
    let game = &hall.games("g.pgn")[0];
    assert_eq!(
        (game.tag("White"), game.tag("Event"), game.moves[0].comment.as_str()),
        (Some(name), Some(name), "")
    );
    assert_eq!(hall.run("rate @g.pgn").stdout, report(&ran.stdout));
}

#[test]
fn a_users_variant_and_a_configured_engine_are_found() {
    let hall = Hall::new();
    let entry = format!(
        r#"[{{"name": "Mine", "command": {PROGRAM:?}, "protocol": "xboard", "options": [{{"name": "MultiPV", "value": 2}}]}}]"#
    );
    hall.write("engines.json", entry);
    let output = std::process::Command::new(PROGRAM)
        .args(hall.words("match -engine conf=Mine -engine cmd=ENGINE proto=uci -each depth=1 restart=on -games 2 -debug -variant closet -variants"))
        .arg(data_path("extremes.ini"))
        .current_dir(hall.path(""))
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
        ("-resume", "-resume needs"),
        ("-variant nonesuch", "unknown variant 'nonesuch'"),
        ("-each cmd=no-such-program", "engine 'A' cannot be started"),
        ("-pgnout @no/folder.pgn", "cannot write"),
    ] {
        let ran = Hall::new().run(&format!("match {DUELLISTS} {flags}"));
        assert!(
            !ran.succeeded && ran.stderr.contains(cause) && ran.stdout.is_empty(),
            "{flags}: {}",
            ran.stderr
        );
    }
}

#[test]
#[ignore = "needs sjaakii"]
fn sjaak_is_understood_with_its_own_letters_and_ranks() {
    let hall = Hall::new();
    hall.write("book.epd", hall.run("openings --variant xiangqi --count 1 --depth 4").stdout);
    let engines = "-engine cmd=ENGINE name=ours proto=uci depth=7 -engine cmd=/usr/games/sjaakii proto=xboard depth=2";
    let ran = hall.run(&format!(
        "match {engines} -variant xiangqi -games 2 -repeat -openings file=@book.epd -pgnout @g.pgn"
    ));
    assert!(
        ran.succeeded && ran.stdout.contains("ours vs Sjaak II"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
    for game in hall.games("g.pgn") {
        assert!(
            game.tag("Termination") == Some("normal") && game.moves.len() > 10,
            "{}",
            game.last_comment
        );
    }
}
