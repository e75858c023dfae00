//! `-resume`, and the PGN files that it reads.

use super::report;
use crate::support::{TWO_ENGINES, TestDir};

#[test]
fn a_resumed_match_and_pooled_files_report_what_one_match_does() {
    let dir = TestDir::new();
    dir.write(
        "book.epd",
        dir.run("openings --variant losalamos --count 9 --plies 4 --depth 3").stdout,
    );
    let flags =
        "-variant losalamos -games 2 -repeat -openings file=@book.epd order=random -rounds 4";
    let whole = dir.run_match(&format!("{flags} -srand 5 -pgnout @whole.pgn"));
    assert!(report(&whole).contains("unpaired games: 0"), "{whole}");

    // Game 2 is missing, and game 4 was cut off inside a comment.
    let text = dir.read("whole.pgn");
    let games: Vec<String> =
        text.split("[Event").skip(1).map(|game| format!("[Event{game}")).collect();
    dir.write(
        "part.pgn",
        [&games[0], &games[2], &games[3][..games[3].find('{').unwrap() + 3]].concat(),
    );
    let resumed = dir.run_match(&format!("{flags} -pgnout @part.pgn -resume"));
    assert!(
        resumed.starts_with("Resuming after 2 of 8 games\nStarted game 2 of 8 (B vs A)\n")
            && !resumed.contains("game 3 "),
        "{resumed}"
    );
    assert_eq!(report(&resumed), report(&whole));
    assert_eq!(dir.run("rate @part.pgn").stdout, report(&whole));

    dir.write("a.pgn", games[3..].concat());
    dir.write("b.pgn", games[..3].concat());
    assert_eq!(dir.run("rate @a.pgn @b.pgn").stdout, report(&whole));

    let other =
        dir.run(&format!("match {TWO_ENGINES} {flags} -srand 6 -pgnout @whole.pgn -resume"));
    assert!(!other.succeeded && other.stderr.contains("is not of this match"), "{}", other.stderr);
}

#[test]
fn the_last_ratings_are_printed_once_when_a_gap_is_filled() {
    let (dir, flags) = (TestDir::new(), "-games 4 -maxmoves 1 -ratinginterval 1 -pgnout @g.pgn");
    dir.run_match(flags);
    let text = dir.read("g.pgn");
    let games = Vec::from_iter(text.split("[Event"));
    dir.write("g.pgn", [&games[..3], &games[4..]].concat().join("[Event"));
    let resumed = dir.run_match(&format!("{flags} -resume"));
    assert!(resumed.starts_with("Resuming after 3 of 4 games\nStarted game 3 "), "{resumed}");
    assert_eq!(resumed.matches("A playing White").count(), 1, "{resumed}");
}

#[test]
fn a_minimal_pgn_has_no_comments_and_can_be_resumed() {
    let dir = TestDir::new();
    dir.write("book.pgn", "1. e4 e5 *\n1. d4 d5 *\n1. c4 c5 *\n");
    for (run, (flags, more_tags)) in
        [("", ""), ("order=random", " Seed"), ("-concurrency 2", " GameNumber")]
            .into_iter()
            .enumerate()
    {
        let file = format!("{run}.pgn");
        let flags =
            format!("-openings file=@book.pgn {flags} -repeat -maxmoves 2 -pgnout @{file} min");
        dir.run_match(&format!("{flags} -rounds 3"));
        let resumed = dir.run_match(&format!("{flags} -rounds 6 -resume"));
        assert!(resumed.starts_with("Resuming after 3 of 6 games"), "{resumed}");
        assert!(resumed.contains("[0, 0, 3, 0, 0], unpaired games: 0"), "{resumed}");
        assert!(!dir.read(&file).contains('{'));
        let tags = Vec::from_iter(dir.games(&file).remove(5).tags.into_iter().map(|tag| tag.0));
        assert_eq!(tags.join(" "), format!("Event Site Date Round White Black Result{more_tags}"));
        let other = dir.run(&format!("match {TWO_ENGINES} {flags} -rounds 6 -noswap -resume"));
        assert!(other.stderr.contains("is not of this match"), "{}", other.stderr);
    }
}

#[test]
fn a_pgn_in_a_xiangqi_notation_is_resumed_rated_and_read_as_a_book() {
    for (notation, format, first_move) in
        [("wxf", "WXF", "C2=5"), ("chinese", "Chinese", "炮二平五"), ("iccs", "ICCS", "H2-E2")]
    {
        let dir = TestDir::new();
        dir.write("book.pgn", "1. h2e2 h9g7 *");
        let flags = "-variant xiangqi -maxmoves 4 -repeat -each depth=1 -openings";
        let written = format!("{flags} file=@book.pgn -pgnout @g.pgn notation={notation} -resume");
        dir.run_match(&written);
        let resumed = dir.run_match(&format!("{written} -games 2"));
        assert!(
            resumed.starts_with("Resuming after 1 of 2") && resumed.contains("unpaired games: 0")
        );
        assert_eq!(dir.run_ok("rate @g.pgn"), report(&resumed));
        let game = dir.games("g.pgn").remove(0);
        assert_eq!([game.tag("Format"), game.tag("Red")], [Some(format), Some("A")]);
        assert_eq!(game.moves[0].text, first_move);

        dir.run_match(&format!("{flags} file=@g.pgn -pgnout @again.pgn notation={notation}"));
        let again = dir.games("again.pgn").remove(0);
        assert!(
            game.moves
                .iter()
                .zip(&again.moves)
                .all(|(a, b)| a.text == b.text && b.comment == "book")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_in_use_cannot_be_resumed() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let command = "match -engine name=A -engine name=B -each cmd=sh arg=script.sh dir=@ proto=uci \
        tc=inf -pgnout @g.pgn";
    for (first, second) in [("-resume", "-resume"), ("", "-resume"), ("-resume", "")] {
        let dir =
            TestDir::with_script("until [ -e done ]; do sleep 0.01; done; echo bestmove 0000");
        let words = dir.words(&format!("{command} {first}"));
        let mut runner = Command::new(crate::support::PROGRAM)
            .args(words)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(runner.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Started game 1")));
        let output = dir.run(&format!("{command} {second} -each st=0.01"));
        dir.write("done", "");
        assert!(runner.wait().unwrap().success());
        assert!(output.stderr.contains("another match is writing to"), "{}", output.stderr);
        assert_eq!((output.succeeded, dir.games("g.pgn").len()), (false, 1));
    }
}
