//! The tables in `judge`, in the search and in the protocols.

use std::sync::Arc;
use std::time::{Duration, Instant};

use menagerie::internals::{AnyGame, Colour, Limits, Request, Score, Searcher, Skill};

use super::solved;
use crate::support::{EngineClient, TestDir, compiled, game, run};

const MATE_IN_16: &str = "8/6R1/5k2/8/8/8/8/1K6 w - -";
const MATE_IN_28: &str = "8/8/8/1k6/8/K7/6P1/8 w - -";

#[test]
fn judge_gives_the_result_under_the_rules_that_tables_ignore() {
    let dir = TestDir::new();
    for arguments in ["KPvK", "--variant xiangqi KNvKB", "--variant makruk KRvK"] {
        dir.run_ok(&format!("tablebase {arguments} --dir @"));
    }
    let folder = dir.path("").display().to_string();
    for (variant, fen, expected) in [
        (
            "chess",
            format!("{MATE_IN_16} 69 1"),
            "1-0 White wins in 16 moves, with best play\nBest play: 1. ",
        ),
        ("chess", format!("{MATE_IN_16} 70 1"), "1/2-1/2 Draw by the limit on moves"),
        (
            "chess",
            format!("{MATE_IN_28} 60 1"),
            "1-0 White wins, with best play. The game ends, or",
        ),
        ("chess", format!("{MATE_IN_28} 98 1"), "1/2-1/2 Draw by the limit on moves"),
        ("chess", "8/8/8/8/8/2k5/1r6/K7 w - - 0 1".into(), "1/2-1/2 Draw by stalemate"),
        ("chess", "8/8/8/8/8/1k6/7r/K7 w - - 0 1".into(), "0-1 Black wins in 1 move,"),
        ("chess", "k7/8/8/8/8/8/P7/K7 w - - 0 1".into(), "1/2-1/2 Draw, with best play\n"),
        (
            "chess",
            "4k3/8/8/8/8/8/8/4K2R w K - 0 1".into(),
            "* White to move; no table has castling",
        ),
        ("chess", "4k3/8/8/8/8/8/8/4K1RR w - - 0 1".into(), "has no table of KRRvK"),
        (
            "xiangqi",
            "2b1k4/9/9/9/9/9/9/9/9/N2K5 w".into(),
            "* White to move; neither side can force",
        ),
        ("makruk", "8/8/8/8/8/1K6/7R/k7 w - 32 20 1".into(), "1-0 White wins in 1 move,"),
        (
            "makruk",
            "8/6R1/5k2/8/8/8/8/1K6 w - 32 20 1".into(),
            "1/2-1/2 Draw by the limit on moves",
        ),
    ] {
        let output =
            run(&["judge", "--variant", variant, "--fen", &fen, "--tablebases", &folder], "");
        assert!(output.stdout.contains(expected), "{fen}: {}{}", output.stdout, output.stderr);
    }
}

fn with_tables(variant: &str, material: &str, limits: Limits) -> Request {
    Request { tablebases: Some(Arc::new(solved(&compiled(variant), material).0)), ..limits.into() }
}

/// Plays both sides to the end, and returns the winner.
fn play_out(game: &mut AnyGame, request: &Request) -> Option<Colour> {
    let mut searcher = Searcher::small();
    while game.outcome().is_none() {
        game.play(game.think(&mut searcher, request.clone()).best_move().unwrap());
    }
    game.outcome().unwrap().winner
}

#[test]
fn the_search_wins_by_the_shortest_way_or_else_by_one_that_the_clock_allows() {
    let request = with_tables("chess", "KPvK", Limits::depth(1));
    let mut fresh = game("chess", &format!("{MATE_IN_28} 0 1"), "");
    assert_eq!((play_out(&mut fresh, &request), fresh.plies()), (Some(Colour::White), 55));

    let tables = request.tablebases.as_ref().unwrap();
    let at_clock = |clock| game("chess", &format!("{MATE_IN_28} {clock} 1"), "");
    let score =
        |clock| at_clock(clock).think(&mut Searcher::small(), request.clone()).score.unwrap();
    let last_win = (0..100).rfind(|&clock| score(clock) != Score::DRAW).unwrap();
    assert!(last_win > 100 - 55 && score(last_win).moves_to_mate().is_none(), "{last_win}");
    assert_eq!(play_out(&mut at_clock(last_win), &request), Some(Colour::White));
    assert_eq!(at_clock(last_win + 1).mating_line(tables).len(), 55);
    assert_eq!(play_out(&mut at_clock(last_win + 1), &request), None);
}

#[test]
fn a_win_is_not_trusted_if_the_loser_can_steer_it_into_a_third_repetition() {
    let (fen, moves) =
        ("8/8/5k2/8/3PK3/8/8/8 w - - 0 3", "e4e3 f6g5 e3e4 g5f6 e4e3 f6g5 e3f2 g5h5");
    let mut game = game("chess", fen, moves);
    let request = with_tables("chess", "KPvK", Limits::nodes(200_000));
    assert_eq!(play_out(&mut game, &request), Some(Colour::White));

    let dir = TestDir::new();
    dir.run_ok("tablebase KPvK --dir @");
    let folder = dir.path("").display().to_string();
    let judge = |moves: &str| {
        let arguments = ["judge", "--fen", fen, "--tablebases", &folder].into_iter();
        run(&Vec::from_iter(arguments.chain(moves.split(' '))), "").stdout
    };
    let doubt = "* White to move; White's shortest win would end the game by repetition\n";
    assert_eq!(judge(moves), doubt);
    assert!(judge("e4e3 f6g5 e3f2 g5h5").starts_with("1-0 White wins in 17 moves"));
}

#[test]
fn the_search_finds_a_capture_into_a_won_table() {
    let game = game("chess", "8/6R1/5k2/8/8/8/6n1/1K6 w - - 0 1", "");
    let result = game.think(&mut Searcher::small(), with_tables("chess", "KRvK", Limits::depth(2)));
    assert!(result.score.unwrap().moves_to_mate() > Some(10) && result.tbhits > 0, "{result:?}");
}

#[test]
fn a_drawn_root_is_searched_but_scores_0() {
    let mut game = game("chess", "k7/8/8/8/1K6/P7/8/8 w - - 0 1", "");
    let (request, mut searcher) =
        (with_tables("chess", "KPvK", Limits::depth(6)), Searcher::small());
    for _ in 0..8 {
        let result = game.think(&mut searcher, request.clone());
        assert!(result.score == Some(Score::DRAW) && result.nodes > 100, "{result:?}");
        game.play(result.best_move().unwrap());
    }
    assert_eq!(game.setup().pieces.len(), 3);
}

#[test]
fn castling_rights_and_a_handicap_keep_the_tables_out() {
    let request = with_tables("chess", "KRvK", Limits::depth(1));
    let tables = request.tablebases.as_ref().unwrap();
    let with_right = game("chess", "4k3/8/8/8/8/8/8/4K2R b K - 0 1", "");
    assert_eq!(with_right.probe(tables), None);
    assert_eq!(with_right.think(&mut Searcher::small(), request.clone()).tbhits, 0);
    let weak = Request { skill: Skill(5), ..request };
    assert_eq!(game("chess", MATE_IN_16, "").think(&mut Searcher::small(), weak).tbhits, 0);
}

#[test]
fn every_front_end_reports_its_hits() {
    let dir = TestDir::new();
    dir.run_ok("tablebase KRvK --dir @my_tables");
    std::fs::rename(dir.path("my_tables"), dir.path("my tables")).unwrap();
    let folder = dir.path("my tables").display().to_string();

    let mut uci = EngineClient::uci();
    let go = format!("position fen {MATE_IN_16}\ngo depth 1");
    let lines = uci.ask(&format!("setoption name TablebasePath value {folder}\n{go}"), "bestmove");
    assert!(
        lines.iter().any(|it| it.contains("score mate 16 ") && it.contains(" tbhits ")),
        "{lines:?}"
    );
    let lines = uci.ask(&format!("setoption name TablebasePath value <empty>\n{go}"), "bestmove");
    assert!(!lines.concat().contains("tbhits"), "{lines:?}");
    let replies = uci.replies(&format!("setoption name TablebasePath value {folder}2"));
    assert!(replies[0].contains(&format!("error: cannot read {folder}2")), "{replies:?}");

    let mut xboard = EngineClient::start(&[], ("ping 1", "pong 1"));
    assert!(xboard.replies("xboard\nprotover 2").contains(&"feature egt=\"menagerie\"".into()));
    let commands =
        format!("egtpath menagerie {folder}\nnew\npost\nsd 1\nsetboard {MATE_IN_16}\ngo");
    let (figures, pv) = xboard
        .answer(&commands, "1 100016 ")
        .split_once('\t')
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .unwrap();
    let tbhits: u64 = figures.split(' ').nth(4).unwrap().parse().unwrap();
    assert!(tbhits > 0 && pv.split(' ').count() == 31, "{figures} {pv}");

    let text = run(&["play", "--watch", "--fen", MATE_IN_16, "--tablebases", &folder], "").stdout;
    assert!(text.contains("White wins in 16  tbhits ") && text.contains("\n16. R"), "{text}");
}

/// Searches briefly, again and again, until the background solver's table shows a mate.
fn wait_for_mate(game: &AnyGame, searcher: &mut Searcher) -> Option<i32> {
    let request =
        Request { solves_endgames: true, ..Limits::move_time(Duration::from_millis(20)).into() };
    // Only a hang takes this long.
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let result = game.think(searcher, request.clone());
        if result.tbhits > 0 && result.score.unwrap().is_decisive() || Instant::now() > deadline {
            return result.score.unwrap().moves_to_mate();
        }
    }
}

#[test]
fn small_endgames_are_solved_in_the_background_but_not_for_a_search_that_must_be_repeatable() {
    let mut searcher = Searcher::small();
    for (variant, fen, moves) in [
        ("chess", "8/8/8/6B1/8/5k2/8/2K4N w - - 0 1", 33),
        ("xiangqi", "4ka3/9/9/9/9/9/9/3K5/3N5/9 w - - 0 1", 19),
    ] {
        let game = game(variant, fen, "");
        assert_eq!(wait_for_mate(&game, &mut searcher), Some(moves));
        let timed = Limits::move_time(Duration::from_secs(60));
        for limits in [Limits::nodes(5000), Limits { depth: Some(6), ..timed }] {
            let request = Request { solves_endgames: true, ..limits.into() };
            searcher.clear();
            let [used, fresh] =
                [&mut searcher, &mut Searcher::small()].map(|it| game.think(it, request.clone()));
            assert_eq!((used.tbhits, used.nodes, used.pv), (0, fresh.nodes, fresh.pv));
        }
        searcher.clear();
    }
}
