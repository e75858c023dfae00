//! Users' variants in the real XBoard, whose board and result must agree with ours.

use std::env;

use menagerie::internals::{AnyGame, CompiledVariant, Library};

use super::{MatchRecord, assert_normal_ends, run_xboard_match_with};
use crate::support::{Inventor, TestDir};

/// The start of the game that `section` defines, if it can be played.
fn new_game(name: &str, section: &str) -> Option<AnyGame> {
    let mut library = Library::built_in();
    library.load(section, &|_| Ok(None));
    let game = CompiledVariant::named(&library, name).ok()?.new_game();
    game.outcome().is_none().then_some(game)
}

/// Plays two games, and replays each from XBoard's log.
fn assert_xboard_follows(name: &str, section: &str) -> MatchRecord {
    println!("{section}");
    let (dir, start) = (TestDir::new(), new_game(name, section).unwrap());
    dir.write("v.ini", section);
    let flags = ["--variants", &dir.words("@v.ini")[0], "--variant", name];
    // With `-noGUI`, XBoard would save the first position in place of the last.
    let record = run_xboard_match_with(
        &flags,
        2,
        "-size tiny -depth 2 -adjudicateDrawMoves 80 -spf ends.fen",
    );
    assert_normal_ends(&record, 2);

    let mut ends = record.ends.lines().filter(|line| line.split(' ').next().unwrap().contains('/'));
    let (mut game, mut outcome, mut is_running) = (start.clone(), None, false);
    for line in record.log.lines() {
        if line.ends_with(">first : new") {
            (game, is_running) = (start.clone(), true);
        // The move that follows an offer of a draw comes after the result, if XBoard accepts.
        } else if let Some((_, text)) = line.split_once(": move ").filter(|_| is_running) {
            let is_written = |&mv: &_| game.xboard_move(mv) == text;
            game.play(game.legal_moves().into_iter().find(is_written).expect(line));
            outcome = outcome.or(game.outcome());
        } else if let Some((_, result)) = line.split_once(">first : result ") {
            let board = |fen: &str| fen.split(' ').next().map(String::from);
            // XBoard saves the position that it shows, which may lack the move that ended the game.
            let (shown, last) = (ends.next().and_then(board), board(&game.fen()));
            game.undo();
            assert!(shown == last || shown == board(&game.fen()), "{shown:?} in {}", record.pgn);
            let is_cut_short = result.contains("long game") || result.contains("Insufficient");
            let is_ours =
                outcome.take().map_or(is_cut_short, |ours| result.starts_with(ours.result()));
            assert!(is_ours, "{result} in {}", record.pgn);
            is_running = false;
        }
    }
    assert_eq!(ends.next(), None);
    record
}

/// `XBOARD_SEEDS=0..200` chooses other variants.
#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_follows_random_variants() {
    let seeds = env::var("XBOARD_SEEDS").unwrap_or("0..6".into());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let mut inventor = Inventor::new(seed);
        let mut variants = std::iter::repeat_with(|| inventor.invent());
        let (name, section) = variants.find(|(name, text)| new_game(name, text).is_some()).unwrap();
        let record = assert_xboard_follows(name, &section);
        println!(
            "seed {seed} passed, with legality testing off: {}",
            record.log.contains("--legality-off")
        );
    }
}

#[test]
#[ignore = "needs xboard, xvfb-run and nss_wrapper"]
fn xboard_follows_castling_with_any_partner() {
    let fen = "startFen = r3k2c/pppppppp/8/8/8/8/PPPPPPPP/R3K2C w KQkq - 0 1";
    let section = format!("[mine:chess]\ncustomPiece1 = c:WN\ncastlingRookPieces = rc\n{fen}\n");
    let record = assert_xboard_follows("mine", &section);
    assert!(
        record.pgn.contains("O-O ") && !record.log.contains("--legality-off"),
        "{}",
        record.pgn
    );
}
