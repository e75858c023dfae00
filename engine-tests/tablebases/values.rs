//! The tables' values, against a separate solver's figures and against the naive solver.

use std::sync::Arc;

use menagerie::internals::{
    Bitboard, Colour, CompiledVariant, Library, Piece, Position, Setup, Square, Tablebases, Tables,
    TbResult, Variant, Wdl,
};

use super::naive_solver::{AnyRulesPosition, NaiveSolver};
use super::solved;
use crate::support::{compile_section, compiled, data, describe, random_general_variant};

#[test]
fn the_counts_are_those_of_another_solver() {
    let archbishop = compile_section("[mine:chess]\narchbishop = a");
    for (game, material, longest, won, legal) in [
        (compiled("chess"), "KQvK", 10, 144_508, 144_508),
        (compiled("chess"), "KRvK", 16, 175_168, 175_168),
        (compiled("chess"), "KBNvK", 33, 10_822_184, 10_875_504),
        (archbishop, "KAvK", 17, 174_836, 174_836),
        (compiled("beast"), "KEvK", 9, 149_992, 149_992),
        (compiled("beast"), "KGvK", 1, 152, 190_096),
        (compiled("beast"), "KGGvK", 12, 4_925_828, 4_926_644),
    ] {
        let (tables, endgame) = solved(&game, material);
        let white = tables.statistics(endgame, Colour::White).unwrap();
        assert_eq!((white.longest_win(), white.won, white.positions()), (longest, won, legal));
    }
}

#[test]
fn queen_against_rook_has_its_published_figures() {
    let (tables, endgame) = solved(&compiled("chess"), "KQvKR");
    let white = tables.statistics(endgame, Colour::White).unwrap();
    let permille = |count| (1000.0 * count as f64 / white.positions() as f64).round();
    assert_eq!([white.won, white.drawn, white.lost].map(permille), [990.0, 8.0, 2.0]);
    assert_eq!(white.longest_win(), 35);
}

/// Each way to put `men` on their squares, with identical men in the order of their squares.
fn arrangements(tables: &Tablebases, men: &[Piece]) -> Vec<Vec<(Piece, Square)>> {
    let [others @ .., last] = men else { return vec![vec![]] };
    let extend = |placed: Vec<(Piece, Square)>| {
        let is_free =
            |&at: &Square| placed.iter().all(|&(man, it)| it != at && (man != *last || it < at));
        let squares = tables.rules().squares(*last).squares().filter(is_free);
        Vec::from_iter(squares.map(|square| [&placed[..], &[(*last, square)]].concat()))
    };
    arrangements(tables, others).into_iter().flat_map(extend).collect()
}

/// Compares the counts, and every position that play can reach at several halfmove clocks. Returns
/// how many are wins or losses, and how many of those allow a capture en passant.
fn compare_with_naive_solver(variant: &Arc<Variant>, material: &str) -> (usize, usize) {
    let (tables, endgame) =
        solved(&CompiledVariant::compile(Arc::clone(variant)).unwrap(), material);
    let general = Arc::new(Tables::new(Arc::clone(variant)).unwrap());
    let position_of = |setup: &Setup| Position::new(Arc::clone(&general), setup);
    let setups = arrangements(&tables, &Vec::from_iter(endgame.men())).into_iter();
    let setups =
        setups.flat_map(|placed| Colour::BOTH.map(|side| Setup::new(placed.clone(), side)));
    let mut starts: Vec<AnyRulesPosition> = setups.filter_map(|it| position_of(&it).ok()).collect();
    starts.retain(|position| !position.follows_pass());
    let (start_count, solver) = (starts.len(), NaiveSolver::new(starts));
    let (distances, context) = (solver.distances(), format!("{material} in {}", variant.name));

    for side in Colour::BOTH {
        let own = (0..start_count).filter(|&at| solver.positions[at].side_to_move() == side);
        let count = |result| own.clone().filter(|&at| distances[at].0 == result).count() as u64;
        let found = tables.statistics(endgame, side).unwrap();
        let expected = [Wdl::Win, Wdl::Draw, Wdl::Loss].map(count);
        assert_eq!([found.won, found.drawn, found.lost], expected, "{context}");
    }

    let limit = variant.endings.n_move_rule.map(|moves| 2 * moves);
    let by_clock = limit.map(|limit| solver.results_by_clock(limit as usize));
    for (number, position) in solver.positions.iter().enumerate() {
        let clock = number as u32 % limit.unwrap_or(1);
        // No setup can say that a side has just passed, or crowned a piece that is attacked.
        let position = match position.follows_pass() || !position.is_valid() {
            true => position.clone(),
            false => position_of(&Setup { halfmove_clock: clock, ..position.setup(1) }).unwrap(),
        };
        let clock = position.halfmove_clock().min(limit.unwrap_or(0)) as usize;
        let (result, plies) = distances[number];
        let standing = by_clock.as_ref().map_or(result, |results| results[clock][number]);
        let is_in_time =
            plies.zip(limit).is_none_or(|(plies, limit)| clock as u32 + plies <= limit);
        let is_right = match tables.probe(&position) {
            Some(TbResult::Mate(dtm)) => {
                is_in_time && (dtm.wdl(), dtm.plies()) == (standing, plies)
            }
            Some(TbResult::Conversion(dtz)) => !is_in_time && dtz.wdl() == standing,
            Some(TbResult::Draw(dtm) | TbResult::Undecided(dtm)) => {
                standing == Wdl::Draw && (dtm.wdl(), dtm.plies()) == (result, plies)
            }
            None => false,
        };
        assert!(
            is_right,
            "{context}: {:?} for {result:?} in {plies:?}, {standing:?} at {clock}: {}",
            tables.probe(&position),
            describe(&position)
        );
    }
    let decided = solver.positions.iter().zip(&distances).filter(|(_, value)| value.1 > Some(0));
    (decided.clone().count(), decided.filter(|(it, _)| it.en_passant_squares().any()).count())
}

fn compare_on_small_boards(endgames: &str) -> Vec<(usize, usize)> {
    let mut library = Library::built_in();
    assert_eq!(library.load(&data("small-boards.ini"), &|_| Ok(None)), []);
    let compare = |endgame: &str| {
        let (name, material) = endgame.split_once(':').unwrap();
        let counts = compare_with_naive_solver(&library.find(name).unwrap(), material);
        assert!(counts.0 > 0, "{endgame} decides nothing");
        counts
    };
    endgames.split_whitespace().map(compare).collect()
}

#[test]
fn lame_bent_and_hopping_pieces_agree_with_the_naive_solver() {
    compare_on_small_boards(
        "square:KEvKH square:KMvKD square:KCHvK square:KHHvK oblong:KRvKC square:KvKL \
         hopping:KRvKG hopping:KJRvK holed:KEvK endless:KQvKR",
    );
}

#[test]
fn pawns_and_en_passant_agree_with_the_naive_solver() {
    compare_on_small_boards("square:KPPvK flipping:KHvKP");
    let counts = compare_on_small_boards("passant:KPvKP passantforced:KPvKP passantback:KYvKY");
    assert!(counts.iter().all(|&(_, by_en_passant)| by_en_passant > 0), "{counts:?}");
}

#[test]
fn zones_stalemate_and_baring_agree_with_the_naive_solver() {
    compare_on_small_boards("palace:KHvKA palace:KCSvKAA baring:KRvKN");
}

#[test]
fn special_rules_agree_with_the_naive_solver() {
    compare_on_small_boards("crowning:KHvK crowning:KCvKR");
    compare_on_small_boards(
        "losing:KRvN losing:NNvBB losing:PvP exploding:KQvKR race:KRvK passing:KRvKA standing:KRvKN",
    );
}

#[test]
fn random_variants_agree_with_the_naive_solver() {
    let mut compared = 0;
    for seed in 0..20 {
        let (variant, text) = random_general_variant(seed);
        if variant.geometry.area() > 30 {
            continue;
        }
        let Ok(rules) = CompiledVariant::compile(Arc::clone(&variant)).unwrap().tb_rules() else {
            continue;
        };
        for material in ["KXvK", "KvKY", "KPvK", "KRvX", "PvP"] {
            if rules.read(material).and_then(|endgame| rules.validate(endgame)).is_ok() {
                println!("{material} in {text}");
                compare_with_naive_solver(&variant, material);
                compared += 1;
            }
        }
    }
    assert!(compared >= 5, "{compared}");
}
