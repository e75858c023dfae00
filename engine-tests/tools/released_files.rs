//! Files that release 0.1.0 wrote or loaded still open whole.

use std::fs;
use std::sync::Arc;

use menagerie::internals::{
    CompiledVariant, Dialect, Library, Network, Perft, Position, count_data,
};

use crate::support::{TestDir, cases, compiled, data, data_path, game, play, start_position};

fn released(name: &str) -> Vec<u8> {
    fs::read(data_path(&format!("released/0.1.0/{name}"))).unwrap()
}

/// A folder with copies of some released files, which a command may then change.
fn dir_with_copies(names: &[&str]) -> TestDir {
    let dir = TestDir::new();
    for folder in ["training", "training-3check"] {
        fs::create_dir(dir.path(folder)).unwrap();
    }
    names.iter().for_each(|name| dir.write(name, released(name)));
    dir
}

/// The built-in variants, and those of the released variants file.
fn released_library() -> Library {
    let mut library = Library::built_in();
    assert_eq!(library.load(&data("released/0.1.0/variants.ini"), &|_| Ok(None)), []);
    library
}

#[test]
fn the_network_is_rewritten_byte_for_byte() {
    let bytes = released("training/best.net");
    assert!(Network::read(&mut &bytes[..]).unwrap().to_bytes() == bytes);
}

#[test]
fn the_network_gives_its_exact_scores() {
    let network = Arc::new(Network::read(&mut &released("training/best.net")[..]).unwrap());
    let gardner = compiled("gardner").with_network(&network, "best.net".as_ref()).unwrap();
    let (nnue, start) =
        (gardner.evaluator().nnue.as_ref().unwrap(), start_position::<u64>(gardner.variant()));
    // A separate script computed these from the file's weights. They use all four output buckets.
    for (fen, expected) in [
        ("rnbqk/ppppp/5/PPPPP/RNBQK w", -60),
        ("rnbqk/pp1pp/2p2/PP1PP/RNBQK b", 118),
        ("r1b1k/p1p1p/1n3/P2PP/R2QK w", 19),
        ("2b1k/p3p/5/1P1P1/R3K b", -252),
        ("4k/1p3/5/3Q1/K4 w", 559),
    ] {
        let setup = game("gardner", fen, "").setup();
        let position = Position::new(Arc::clone(start.tables()), &setup).unwrap();
        assert_eq!(nnue.score(&position, &nnue.refresh(&position)), expected, "{fen}");
    }
}

#[test]
fn the_data_file_is_read_whole_and_can_be_extended() {
    let bytes = released("training/round-1.data");
    assert_eq!(count_data(&bytes).unwrap(), [49, 1038]);

    let dir = dir_with_copies(&["training/round-1.data"]);
    let report = dir
        .run_ok("train --variant gardner --data @training/round-1.data --output @a.net --epochs 1");
    assert!(report.contains("Training on 1029 positions, with 9 more held out"), "{report}");
    dir.run_ok(
        "datagen --variant gardner --nodes 30 --positions 1100 --output @training/round-1.data",
    );
    let extended = fs::read(dir.path("training/round-1.data")).unwrap();
    // The first 32 bytes hold the file's length.
    assert!(extended[32..].starts_with(&bytes[32..]) && count_data(&extended).unwrap()[1] >= 1100);
}

#[test]
fn the_training_folder_is_resumed() {
    let names = ["best.net", "round-1.data", "round-1.net", "round-1.test", "round-1.verdict"]
        .map(|name| format!("training/{name}"));
    let dir = dir_with_copies(&names.each_ref().map(String::as_str));
    let train = "train --variant gardner --dir @training --positions 300 --nodes 30 --epochs 1 --pairs 4 --rounds";
    let round_1 = "Round 1: kept, having scored 56.2% in 8 games\n";
    assert!(dir.run_ok(&format!("{train} 1")).starts_with(round_1));

    // Without the result, it is worked out again from the recorded pairs: 9 half points of 16.
    fs::remove_file(dir.path("training/round-1.verdict")).unwrap();
    assert!(dir.run_ok(&format!("{train} 1")).contains(round_1));
    for name in names {
        assert!(fs::read(dir.path(&name)).unwrap() == released(&name), "{name}");
    }
    let report = dir.run_ok(&format!("{train} 2"));
    assert!(report.starts_with(round_1) && report.contains("\nRound 2: "), "{report}");
}

/// The release's networks and data have no count of checks.
#[test]
fn the_files_of_a_game_that_counts_checks_are_used_as_they_are() {
    let names =
        ["data", "net", "test", "verdict"].map(|end| format!("training-3check/round-1.{end}"));
    let network = Arc::new(Network::read(&mut &released(&names[1])[..]).unwrap());
    let rules = compiled("3check").with_network(&network, "round-1.net".as_ref()).unwrap();
    let (nnue, start) =
        (rules.evaluator().nnue.as_ref().unwrap(), start_position::<u64>(rules.variant()));
    // These are the release's scores.
    for (fen, expected) in
        [("4k3/pp6/8/8/8/8/PP5R/4K3 w - - 1+3", 546), ("r3k3/pp6/8/8/3N4/8/PP6/4K3 b - - 3+2", 165)]
    {
        let position =
            Position::new(Arc::clone(start.tables()), &game("3check", fen, "").setup()).unwrap();
        assert_eq!(nnue.score(&position, &nnue.refresh(&position)), expected, "{fen}");
    }
    assert_eq!(count_data(&released(&names[0])).unwrap(), [25, 557]);

    let dir = dir_with_copies(&names.each_ref().map(String::as_str));
    let report = dir.run_ok(
        "train --variant 3check --dir @training-3check --positions 300 --nodes 30 --epochs 1 --pairs 2 --rounds 2",
    );
    assert!(report.starts_with("Round 1: dropped") && report.contains("\nRound 2: "), "{report}");
    assert!(names.iter().all(|name| fs::read(dir.path(name)).unwrap() == released(name)));

    dir.run_ok(&format!(
        "datagen --variant 3check --nodes 30 --positions 900 --output @{}",
        names[0]
    ));
    let extended = fs::read(dir.path(&names[0])).unwrap();
    assert!(extended[8] == 1 && count_data(&extended).unwrap()[1] >= 900);
}

#[test]
fn every_game_of_the_pgn_is_replayed_to_its_result() {
    let games = dir_with_copies(&["match.pgn"]).games("match.pgn");
    let expected = [(193, "1/2-1/2"), (110, "0-1"), (129, "1-0"), (87, "1/2-1/2")];
    assert_eq!(games.len(), expected.len());
    for (record, (plies, result)) in games.iter().zip(expected) {
        let mut game = game("mir32", record.tag("FEN").unwrap(), "");
        record.moves.iter().for_each(|mv| play(&mut game, Dialect::XBOARD, &mv.text));
        assert_eq!((game.plies(), game.outcome().unwrap().result()), (plies, result));
        assert_eq!(record.result.as_deref(), Some(result));
    }
}

#[test]
fn the_pgn_is_rated_and_its_match_is_resumed() {
    let dir = dir_with_copies(&["match.pgn", "openings.epd"]);
    assert_eq!(dir.run_ok("rate @match.pgn"), data("released/0.1.0/rate.txt"));

    let output = dir.run_match(
        "-variant mir32 -games 2 -repeat -rounds 3 -openings file=@openings.epd order=random -pgnout @match.pgn -resume",
    );
    assert!(output.starts_with("Resuming after 4 of 6 games\nStarted game 5 of 6 "), "{output}");
    assert!(dir.read("match.pgn").as_bytes().starts_with(&released("match.pgn")));
    // The stored seed gives the same order of openings, so the third pair gets the unused one.
    let games = dir.games("match.pgn");
    let mut starts = Vec::from_iter(games.iter().map(|game| game.tag("FEN").unwrap()));
    starts.sort_unstable();
    let openings = dir.read("openings.epd");
    let mut expected = Vec::from_iter(openings.lines().flat_map(|fen| [fen; 2]));
    expected.sort_unstable();
    assert_eq!(starts, expected);
}

/// These schedules have since been changed to cutechess-cli's.
#[test]
fn a_resumed_tournament_keeps_the_order_that_it_began_in() {
    let four = "-engine name=C cmd=ENGINE proto=uci -engine name=D cmd=ENGINE proto=uci -rounds 2";
    for (file, flags, earlier, next_white, next_opening) in [
        ("round-robin.pgn", four, 6, "B", 0),
        ("encounter.pgn", "policy=encounter -rounds 3", 2, "A", 2),
    ] {
        let dir = dir_with_copies(&[file, "openings.epd"]);
        let output = dir.run_match(&format!(
            "-variant mir32 -maxmoves 1 -openings file=@openings.epd {flags} -pgnout @{file} -resume"
        ));
        assert!(output.starts_with(&format!("Resuming after {earlier} of ")), "{output}");
        let (next, openings) = (&dir.games(file)[earlier], dir.read("openings.epd"));
        let expected = [Some(next_white), openings.lines().nth(next_opening)];
        assert_eq!([next.tag("White"), next.tag("FEN")], expected);
        let rated = dir.run(&format!("rate @{file}"));
        assert!(output.contains(&rated.stdout[rated.stdout.find("Player").unwrap()..]));
        assert_eq!(rated.stderr, "");
    }
}

#[test]
fn every_variant_of_the_variants_file_keeps_its_perft_count() {
    let (library, cases) = (released_library(), cases("released/0.1.0/perft.txt"));
    assert_eq!((library.added().count(), cases.len()), (32, 32));
    for [name, depth, count] in cases {
        let game = CompiledVariant::named(&library, &name).unwrap().new_game();
        let found = game.perft(depth.parse().unwrap(), Perft::default()).unwrap().total;
        assert_eq!(found.to_string(), count, "{name}");
    }
}

/// Users' networks and data files hold these hashes, and are refused if one changes.
#[test]
fn every_variant_keeps_its_rules_hash_and_piece_hashes() {
    let (library, cases) = (released_library(), cases("released/0.1.0/rules-hashes.txt"));
    assert_eq!(cases.len(), 42 + 32);
    for [name, rules_hash, piece_hashes] in cases {
        let variant = CompiledVariant::named(&library, &name).unwrap();
        let hashed = variant.signature();
        let pieces = Vec::from_iter(hashed.pieces.iter().map(|piece| format!("{:016x}", piece.0)));
        assert_eq!(format!("{:016x}", hashed.hash.0), rules_hash, "{name}");
        assert_eq!(pieces.join(" "), piece_hashes, "{name}");
    }
}
