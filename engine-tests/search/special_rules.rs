//! The search under the special rules.

use fastrand::Rng;
use menagerie::internals::{AnyGame, Limits, Score, Searcher};

use crate::support::{LIBRARY, best, compiled, game};

/// Whether the side to move can force a win within `moves`, by trying every line.
fn wins_within(game: &mut AnyGame, moves: i32) -> bool {
    let us = game.side_to_move();
    let has_won = |game: &AnyGame| game.outcome().map(|outcome| outcome.winner == Some(us));
    let after = |game: &mut AnyGame, mv, go_on: &dyn Fn(&mut AnyGame) -> bool| {
        game.play(mv);
        let wins = has_won(game).unwrap_or_else(|| go_on(game));
        game.undo();
        wins
    };
    let every_reply_loses = |game: &mut AnyGame| {
        let wins = |game: &mut AnyGame| moves > 1 && wins_within(game, moves - 1);
        game.legal_moves().into_iter().all(|reply| after(game, reply, &wins))
    };
    game.legal_moves().into_iter().any(|mv| after(game, mv, &every_reply_loses))
}

#[test]
fn every_short_win_that_the_search_reports_is_real() {
    let mut proved = 0;
    for variant in LIBRARY.variants().filter(|variant| variant.is_general()) {
        let (mut game, mut random) = (compiled(&variant.name).new_game(), Rng::with_seed(1));
        let mut searcher = Searcher::small();
        while game.outcome().is_none() && game.plies() < 200 {
            let result = game.think(&mut searcher, Limits::nodes(500));
            if let Some(moves @ 1..=2) = result.score.and_then(Score::moves_to_mate) {
                assert!(wins_within(&mut game, moves), "{} {}", variant.name, game.fen());
                proved += 1;
            }
            let any_move = random.choice(game.legal_moves());
            game.play(if random.bool() { result.best_move() } else { any_move }.unwrap());
        }
    }
    assert!(proved > 30, "{proved}");
}

#[test]
fn a_series_of_compulsory_captures_is_followed_to_its_end() {
    // Black's rook must take on a4, then on h4, and then the last pawn wherever it is.
    let forced = game("antichess", "r7/8/8/8/P6P/8/7P/8 b - - 0 1", "");
    assert!(best(&forced, Limits::depth(4)).1.is_loss());
}

#[test]
fn an_explosion_is_valued_by_all_that_it_takes() {
    // The pawn on d7 is worth more than the knight on h4, since a queen and a rook explode with it.
    let (mv, _) =
        best(&game("atomic", "2rq3k/3p2pp/8/8/7n/8/PP6/K2R3R w - - 0 1", ""), Limits::depth(1));
    assert_eq!(mv, "d1d7");
}

#[test]
fn a_win_that_the_count_cuts_short_is_scored_as_a_draw() {
    let ending = |count| game("makruk", &format!("8/8/8/4k3/8/8/8/RR1K4 w - 16 {count} 60"), "");
    assert_eq!(best(&ending(13), Limits::depth(6)).1, Score::DRAW);
    assert!(best(&ending(1), Limits::depth(6)).1 > Score(200));
}

#[test]
fn the_side_that_leads_on_points_passes_to_end_the_game() {
    let game = game("janggi", "3k5/9/9/9/r8/9/9/9/4K4/8R w - - 0 1", "e2e2");
    assert_eq!(best(&game, Limits::depth(3)), ("d10d10".into(), Score::mate_in(1)));
}

#[test]
fn a_board_full_of_compulsory_captures_is_searched_in_few_nodes() {
    let game = game("antichess", "8/8/rnbqkbnr/pppppppp/PPPPPPPP/RNBQKBNR/8/8 w - - 0 1", "");
    let nodes = game.think(&mut Searcher::small(), Limits::depth(1)).nodes;
    assert!(nodes < 200_000, "{nodes}");
}

#[test]
fn a_side_with_draw_odds_is_winning_once_the_other_cannot_mate() {
    let score = |fen| best(&game("armageddon", fen, ""), Limits::depth(4)).1;
    assert!(score("4k3/8/8/8/8/8/8/4K3 w") < Score(-500));
    assert!(score("4k3/8/8/8/8/8/8/3NK3 w") < Score(-500));
    assert!(score("4k3/8/8/8/8/8/8/3RK3 w") > Score(200));
}
