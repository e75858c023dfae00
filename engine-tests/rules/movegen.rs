//! The move generator agrees with the reference implementation in random games.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use menagerie::internals::{
    Bitboard, CheckInfo, Colour, Kind, Library, Move, Piece, Position, Square,
};

use super::reference::ReferencePosition;
use crate::support::{
    compiled, data, describe, for_each_variant, game, random_games, random_general_variant,
    start_position, with_start_position,
};

/// Plays the moves that `choose` picks, until it picks none, comparing the two implementations in
/// each position. Returns the names of the special rules that came up.
fn compare_game<B: Bitboard>(
    start: &Position<B>,
    mut choose: impl FnMut(&Position<B>, &[Move]) -> Option<Move>,
) -> BTreeSet<&'static str> {
    let mut reference = ReferencePosition::new(start.variant(), &start.setup(1));
    let (mut position, mut seen) = (start.clone(), BTreeSet::new());
    loop {
        let mut moves = position.legal_moves();
        moves.sort();
        assert!(reference.matches(&position.setup(1)), "{}", describe(&position));
        assert_eq!(position.in_check(), reference.in_check(), "{}", describe(&position));
        assert_eq!(moves, reference.legal_moves(), "{}", describe(&position));
        if moves.is_empty() {
            seen.extend(reference.is_variant_end().then_some("variant end"));
            return seen;
        }
        let Some(mv) = choose(&position, &moves) else { return seen };
        seen.extend(special_rule(mv));
        reference.play(mv);
        position.make(mv);
    }
}

fn special_rule(mv: Move) -> Option<&'static str> {
    let rules = [
        ("castling", mv.is_castling()),
        ("en passant", mv.is_en_passant()),
        ("flip", mv.is_flip()),
        ("promotion", mv.promotion().is_some()),
        ("drop", mv.is_drop()),
        ("gating", mv.gating().is_some()),
    ];
    rules.into_iter().find_map(|(rule, applies)| applies.then_some(rule))
}

#[test]
fn the_generator_agrees_with_the_reference_from_the_start_position() {
    fn check<B: Bitboard>(start: Position<B>) {
        random_games(if start.variant().geometry.area() < 64 { 100 } else { 5 }, |choices| {
            let mut choices = choices.iter();
            compare_game(&start, |_, moves| Some(*choices.next()?.get(moves)));
        });
    }
    for_each_variant!(check);
}

/// The start position without most of its pieces, which opens the lines for castling and pins.
/// The kings, their castling partners and the pawns stay.
fn thinned<B: Bitboard>(start: &Position<B>, random: &mut Rng) -> Position<B> {
    for _ in 0..50_000 {
        let mut setup = start.setup(1);
        let partners = setup.castling_partners;
        setup.origins.clear();
        setup.pieces.retain(|&(piece, square)| {
            let is_pawn = start.variant().piece(piece.kind()).is_pawn_like;
            [Kind::KING, start.variant().castling_king(piece.colour())].contains(&piece.kind())
                || partners.contains(square)
                || random.f32() < if is_pawn { 0.6 } else { 0.25 }
        });
        if let Ok(position) = Position::new(Arc::clone(start.tables()), &setup)
            && position.variant_end().is_none()
        {
            return position;
        }
    }
    start.clone()
}

fn special_rules_of<B: Bitboard>(start: &Position<B>) -> BTreeSet<&'static str> {
    let variant = start.variant();
    let double_steps =
        |(piece, _): (Piece, _)| variant.piece(piece.kind()).paths().any(|path| path.initial);
    let promotes = |(piece, _): (Piece, _)| variant.promotion[0].pawns.contains(piece.kind());
    let rules = [
        (
            "castling",
            start.setup(1).castling_partners != 0
                || variant.usual_castling_squares(Colour::White).is_some(),
        ),
        ("en passant", variant.en_passant_region != [0; 2] && start.placed().any(double_steps)),
        ("promotion", start.placed().any(promotes) && !variant.promotion[0].choices.is_empty()),
        ("flip", variant.special.piece_promotion.is_some()),
        ("drop", variant.special.drops().is_some()),
        ("gating", variant.special.has_gating()),
    ];
    rules.into_iter().filter_map(|(rule, applies)| applies.then_some(rule)).collect()
}

/// Uniformly random games from the start position seldom castle or capture en passant.
#[test]
fn the_generator_agrees_with_the_reference_on_special_moves() {
    fn check<B: Bitboard>(start: Position<B>) {
        let (variant, mut random, mut seen) = (start.variant(), Rng::with_seed(1), BTreeSet::new());
        let expected = special_rules_of(&start);
        for games in 0..1000 {
            if games >= 30 && seen == expected {
                break;
            }
            let mut plies = 0..40;
            seen.extend(compare_game(&thinned(&start, &mut random), |position, moves| {
                let kind = |mv: &Move| position.moved_piece(*mv).kind();
                let preference = random.u8(..5);
                let is_preferred = |mv: &&Move| match preference {
                    0 => special_rule(**mv).is_some() || position.is_capture(**mv),
                    1 | 2 => variant.piece(kind(mv)).is_pawn_like,
                    _ => kind(mv) != Kind::KING,
                };
                let en_passant = moves.iter().find(|mv| mv.is_en_passant());
                let preferred = random.choice(Vec::from_iter(moves.iter().filter(is_preferred)));
                plies.next().and(en_passant.or(preferred).or(random.choice(moves)).copied())
            }));
            seen.remove("variant end");
        }
        assert_eq!(seen, expected, "{}", variant.name);
    }
    for_each_variant!(check);
}

/// `REFERENCE_SEEDS=5000` tries more variants.
#[test]
fn the_generator_agrees_with_the_reference_in_random_combinations_of_special_rules() {
    fn check<B: Bitboard>(start: &Position<B>, random: &mut Rng) -> BTreeSet<&'static str> {
        let (thinned, mut seen) = (thinned(start, random), BTreeSet::new());
        for start in [start, &thinned, &thinned] {
            let mut plies = 0..100;
            seen.extend(compare_game(start, |_, moves| {
                let special = moves.iter().filter(|&&mv| special_rule(mv).is_some());
                let special = random.choice(Vec::from_iter(special)).filter(|_| random.bool());
                plies.next().and(special.or(random.choice(moves)).copied())
            }));
        }
        seen
    }
    let mut seen = BTreeSet::new();
    for seed in 0..std::env::var("REFERENCE_SEEDS").map_or(150, |seeds| seeds.parse().unwrap()) {
        let ((variant, text), mut random) = (random_general_variant(seed), Rng::with_seed(seed));
        println!("{text}");
        seen.extend(with_start_position!(&variant, |start| check(&start, &mut random)));
    }
    assert_eq!(
        seen,
        ["castling", "drop", "en passant", "flip", "gating", "promotion", "variant end"].into()
    );
}

#[test]
fn the_generator_agrees_with_the_reference_on_variant_ends() {
    let mut library = Library::built_in();
    assert_eq!(library.load(&data("variant-ends.ini"), &|_| Ok(None)), []);
    assert_eq!(library.added().count(), 14);
    for variant in library.added() {
        let (start, mut random) = (start_position::<u64>(variant), Rng::with_seed(1));
        let reaches_variant_end = |_: &u32| {
            let mut plies = 0..80;
            let seen =
                compare_game(&start, |_, moves| plies.next().and(random.choice(moves).copied()));
            seen.contains("variant end")
        };
        let ends = (0..150).filter(reaches_variant_end).count();
        assert!(ends >= 30, "{}: {ends}", variant.name);
    }
}

#[test]
fn castling_is_illegal_if_the_rook_was_shielding_the_kings_new_square() {
    let can_castle =
        |fen| game("chess960", fen, "").legal_moves().iter().any(|mv| mv.is_castling());
    assert!(can_castle("4k3/8/8/8/8/8/8/nR2K3 w B"));
    assert!(!can_castle("4k3/8/8/8/8/8/8/rR2K3 w B"));
}

/// A move from the transposition table can be any bits at all, after a key collision.
#[test]
fn a_move_that_leaves_the_board_is_not_legal() {
    let start = start_position::<u64>(compiled("chess").variant());
    let is_legal = |from, to| {
        start.is_legal(&CheckInfo::of(&start), Move::new(Square::new(from), Square::new(to)))
    };
    let (e2, e4) = (12, 28);
    assert!(is_legal(e2, e4) && !is_legal(e2, e4 + 64) && !is_legal(e2 + 64, e4));
}
