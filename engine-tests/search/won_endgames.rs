//! The engine wins won endgames from random positions, against its own defence.

use menagerie::internals::{
    AnyGame, Bitboard, Colour, CompiledVariant, Limits, Piece, Searcher, Setup,
};

use crate::support::evaluations;

/// The pieces with these letters on random squares, with White to move and no capture for either side.
fn random_position(
    compiled: &CompiledVariant,
    letters: &str,
    random: &mut fastrand::Rng,
) -> AnyGame {
    let rules = compiled.variant();
    loop {
        let mut squares: Vec<_> = rules.geometry.squares().collect();
        random.shuffle(&mut squares);
        let mut place = |letter: char| {
            let colour = Colour::BOTH[usize::from(letter.is_lowercase())];
            let piece = Piece::new(colour, rules.kind_of(letter).unwrap());
            let is_in_zone = |square: &_| rules.zone(piece).contains(*square);
            (piece, squares.swap_remove(squares.iter().position(is_in_zone).unwrap()))
        };
        let pieces: Vec<_> = letters.chars().map(&mut place).collect();
        let without_captures = |side| {
            let game = compiled.game_from_setup(&Setup::new(pieces.clone(), side)).ok()?;
            game.legal_moves().iter().all(|&mv| !game.is_capture(mv)).then_some(game)
        };
        if let [Some(game), Some(_)] = Colour::BOTH.map(without_captures) {
            return game;
        }
    }
}

fn assert_white_wins(variant: &str, letters: &str) {
    evaluations(variant).iter().for_each(|compiled| assert_converted(compiled, letters));
}

fn assert_converted(compiled: &CompiledVariant, letters: &str) {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let mut game = random_position(compiled, letters, &mut random);
        let (start, mut searchers) = (game.fen(), [(); 2].map(|()| Searcher::default()));
        while game.outcome().is_none() {
            let limits = Limits::nodes(20_000);
            game.play(game.think(&mut searchers[game.side_to_move()], limits).best_move().unwrap());
        }
        let outcome = game.outcome().unwrap();
        let description =
            format!("{}: {start} to {}: {outcome:?}", compiled.evaluation_name(), game.fen());
        assert_eq!(outcome.winner, Some(Colour::White), "{description}");
    }
}

#[test]
fn a_queen_or_an_eagle_mates_a_bare_king() {
    assert_white_wins("beast", "KQk");
    assert_white_wins("beast", "KEk");
}

#[test]
fn a_rook_mates_a_bare_king() {
    assert_white_wins("chess", "KRk");
}

#[test]
fn a_chariot_beats_a_bare_king() {
    assert_white_wins("xiangqi", "KRk");
}

#[test]
fn an_extra_piece_bares_the_king() {
    assert_white_wins("mir32", "KRNkn");
    assert_white_wins("mir32", "KGEke");
    assert_white_wins("mir36korean", "KRRkr");
    assert_white_wins("mir32", "KGRkr");
}
