//! The moves and scores that the search finds.

use menagerie::internals::{Clock, Dialect, Limits, Request, Score, Searcher};

use crate::support::{LIBRARY, best, cases, compiled, evaluations, game};

#[test]
fn forced_wins_are_found_at_their_true_length() {
    let cases = cases("mates.txt");
    assert_eq!(cases.len(), 42);
    for [variant, fen, length, first_moves] in cases {
        let length: u32 = length.trim_start_matches("win in ").parse().unwrap();
        let limits = Limits { mate: Some(length), nodes: Some(3_000_000), ..Limits::default() };
        for compiled in evaluations(&variant) {
            let game = compiled.game_from_fen(Dialect::default(), &fen).unwrap();
            let (mv, score) = best(&game, limits.clone());
            let description = format!("{variant}, {}, {fen}: {mv}", compiled.evaluation_name());
            assert_eq!(score.moves_to_mate(), Some(length as i32), "{description}");
            assert!(first_moves.split(' ').any(|first| first == mv), "{description}");
        }
    }
}

#[test]
fn a_repetition_that_would_lose_is_avoided() {
    let mut tried = 0;
    for [fen, moves, result, description] in cases("repetition.txt") {
        // The offender's last move before the third occurrence loses, so it must choose another.
        let moves: Vec<&str> = moves.split(' ').collect();
        for plies in [moves.len() - 2, moves.len() - 1] {
            let game = game("xiangqi", &fen, &moves[..plies].join(" "));
            if result == ["0-1", "1-0"][game.side_to_move()] {
                assert_ne!(best(&game, Limits::depth(6)).0, moves[plies], "{description}");
                tried += 1;
            }
        }
    }
    assert_eq!(
        tried,
        cases("repetition.txt").iter().filter(|[_, _, result, _]| result != "1/2-1/2").count()
    );
}

#[test]
fn a_quiet_reply_that_wins_by_repetition_is_seen_at_every_depth() {
    let fen = "2bk1abnr/9/3c5/p1p1p1p1p/8c/6P1P/P1P1P4/4BC2N/1r2A4/RN1AK1B1R b - - 7 10";
    let game = game("dragonxiangqi", fen, "i6a6 f3f2 d8d2 e2f1 d2d3 f1e2 d3d2 e2f1 d2d7");
    for depth in 1..=8 {
        assert_ne!(best(&game, Limits::depth(depth)).0, "f1e2", "depth {depth}");
    }
}

/// The search is held to the last move but one of a repetition, so it must find the last itself.
#[test]
fn a_reply_that_ends_the_game_by_repetition_is_never_pruned() {
    let mut lines = Vec::from_iter(
        cases("repetition.txt").into_iter().map(|[fen, moves, _, _]| ("xiangqi", fen, moves)),
    );
    let shuffle = ["g1f3 g8f6 f3g1 f6g8"; 2].join(" ");
    lines.push(("chess", "1nb1kbn1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w".into(), shuffle));
    for (variant, fen, moves) in lines {
        let mut game = game(variant, &fen, &moves);
        let (winner, side) = (game.outcome().unwrap().winner, game.side_to_move());
        let most = match winner {
            None => Score::DRAW,
            Some(winner) if winner != side => Score::mated_in(2),
            Some(_) => continue,
        };
        game.undo();
        game.undo();
        let forced = game.read_move(Dialect::default(), moves.rsplit(' ').nth(1).unwrap()).unwrap();
        let excluded = Vec::from_iter(game.legal_moves().into_iter().filter(|&mv| mv != forced));
        let mut searcher = Searcher::small();
        for depth in 1..=5 {
            let request = Request { excluded: excluded.clone(), ..Limits::depth(depth).into() };
            let score = game.think(&mut searcher, request).score.unwrap();
            assert!(score <= most, "{fen} {moves}: {score:?} at depth {depth}");
        }
    }
}

#[test]
fn a_perpetual_check_saves_a_lost_game_of_chess() {
    let (mv, score) = best(&game("chess", "6k1/6p1/8/8/r7/rr6/4Q3/7K w", ""), Limits::depth(10));
    assert_eq!((mv.as_str(), score), ("e2e8", Score::DRAW));
}

#[test]
fn every_variant_is_searched_reproducibly_and_has_a_legal_pv() {
    for variant in LIBRARY.variants() {
        let mut game = compiled(&variant.name).new_game();
        let limits = Limits::nodes(20_000);
        let [first, second] =
            [(); 2].map(|()| game.think(&mut Searcher::default(), limits.clone()));
        assert_eq!((&first.pv, first.score, first.nodes), (&second.pv, second.score, second.nodes));
        assert!(!first.pv.is_empty());
        for mv in first.pv {
            assert!(game.legal_moves().contains(&mv), "{}", variant.name);
            game.play(mv);
        }
    }
}

#[test]
fn both_evaluations_put_the_pieces_in_their_known_order() {
    for (variant, kings, ascending) in [
        ("chess", "4k3/pppp4/8/8/?7/8/PPPP4/4K3", "PNRQ"),
        ("beast", "4k3/pppp4/8/8/?7/8/PPPP4/4K3", "PGE"),
        ("xiangqi", "3k5/4a4/9/p8/9/8?/P8/9/4A4/4K4", "PNR"),
    ] {
        for compiled in evaluations(variant) {
            let score = |letter: char| {
                let fen = kings.replace('?', &letter.to_string());
                best(&compiled.game_from_fen(Dialect::default(), &fen).unwrap(), Limits::depth(1)).1
            };
            let scores: Vec<Score> = ascending.chars().map(score).collect();
            assert!(scores.is_sorted() && scores[0] > Score::DRAW, "{variant}: {scores:?}");
        }
    }
}

#[test]
fn dead_material_is_scored_as_a_draw() {
    for (variant, fen) in [
        ("chess", "4k3/8/8/8/8/8/8/3NK3 w"),
        ("beast", "4k3/8/8/8/8/8/8/3RK3 w"),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/4A4/2BAK1B2 w"),
    ] {
        assert_eq!(best(&game(variant, fen, ""), Limits::depth(6)).1, Score::DRAW, "{variant}");
    }
}

/// A rhino is worth seven pawns but cannot mate. Black's king attacks both, and will take one.
#[test]
fn the_only_piece_that_can_win_is_kept_rather_than_a_more_valuable_one() {
    for compiled in evaluations("beast") {
        for depth in [2, 4, 12] {
            let fen = "8/8/2K5/8/3Pk3/5R2/8/8 w";
            let mut game = compiled.game_from_fen(Dialect::default(), fen).unwrap();
            let result = game.think(&mut Searcher::default(), Limits::depth(depth));
            let description = format!("{} at depth {depth}", compiled.evaluation_name());
            assert!(result.score > Some(Score::DRAW) && result.pv.len() >= 2, "{description}");
            game.play(result.pv[0]);
            for reply in game.legal_moves() {
                game.play(reply);
                assert!(game.fen().contains('P'), "{description}: {}", game.fen());
                game.undo();
            }
            result.pv[1..].iter().for_each(|&mv| game.play(mv));
            assert!(game.outcome().is_none_or(|end| end.winner.is_some()), "{description}");
        }
    }
}

#[test]
fn a_loss_in_one_is_avoided_with_no_time_on_the_clock() {
    let game = game(
        "xiangqi",
        "9/4k4/9/2N3N2/4C4/2B6/4n1n2/4BA3/4Ac3/4K4 w",
        "c7e8 e9d9 e8c7 d9e9 g7e8 e9f9",
    );
    assert_ne!(
        best(&game, Limits { clock: Some(Clock::default()), ..Limits::default() }).0,
        "e8g7"
    );
}

#[test]
fn helper_threads_find_the_same_mate_distances() {
    let mut searcher = Searcher::default();
    searcher.set_threads(3);
    for [variant, fen, length, _] in cases("mates.txt").into_iter().step_by(3) {
        let length: u32 = length.trim_start_matches("win in ").parse().unwrap();
        searcher.clear();
        let limits = Limits { mate: Some(length), nodes: Some(9_000_000), ..Limits::default() };
        let score = game(&variant, &fen, "").think(&mut searcher, limits).score.unwrap();
        assert_eq!(score.moves_to_mate(), Some(length as i32), "{variant} {fen}");
    }
}

#[test]
fn a_board_full_of_captures_does_not_explode_the_quiescence_search() {
    let fen = "q1q1k1q1/gggggggg/8/rgrgrgrg/GRGRGRGR/8/GGGGGGGG/Q1Q1K1Q1 w";
    let limits = Limits { nodes: Some(2_000_000), ..Limits::depth(3) };
    assert!(game("beast", fen, "").think(&mut Searcher::default(), limits).nodes < 1_000_000);
}
