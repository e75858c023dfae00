//! What the evaluation derives from the rules, and what a variants file can tell it.

use std::sync::Arc;

use menagerie::internals::{
    Bitboard, ClassicalEval, Colour, CompiledVariant, Extinction, General, Kind, Library, Limits,
    Mode, Offset, Piece, Position, Setup, Variant, Wdl, WeightSet, Weights, WideBitboard, betza,
};

use crate::support::{
    LIBRARY, compile_section, compiled, describe, for_each_variant, random_positions,
    start_position, with_start_position,
};

fn value(compiled: &CompiledVariant, letter: char) -> i32 {
    compiled.evaluator().piece_values.of(compiled.variant().kind_of(letter).unwrap())
}

/// Where to lose all pieces wins, a piece may be a burden.
fn variants_that_value_pieces() -> impl Iterator<Item = &'static Arc<Variant>> {
    let is_losing = |rule: Extinction| rule.result == Wdl::Win;
    LIBRARY.variants().filter(move |variant| !variant.endings.extinction.is_some_and(is_losing))
}

#[test]
fn every_piece_of_every_variant_is_worth_more_than_the_minimum() {
    // Derived values are raised to this, so a piece that has it was given no credit for its moves.
    const MINIMUM: i32 = 20;
    for variant in variants_that_value_pieces() {
        let compiled = compiled(&variant.name);
        let captures =
            |kind| variant.piece(kind).paths().any(|path| path.mode.allows(Mode::CAPTURE));
        for kind in variant.kinds().filter(|&kind| kind != Kind::KING) {
            let least = MINIMUM + i32::from(captures(kind));
            let value = compiled.evaluator().piece_values.of(kind);
            assert!((least..4000).contains(&value), "{} {kind:?}: {value}", variant.name);
        }
    }
}

#[test]
fn a_users_game_takes_the_weights_that_suit_its_rules() {
    for (keys, set) in [
        ("", WeightSet::Roaming),
        ("checkCounting = true\nstartFen = rk6/8/8/8/8/8/8/RK6 w - - 2+2", WeightSet::Checking),
        ("flagPiece = k\nflagRegionWhite = *8\nflagRegionBlack = *1", WeightSet::Reaching),
        ("flagPiece = k\nflagRegionWhite = *8", WeightSet::Roaming),
        ("flagPiece = n\nflagRegion = e5", WeightSet::Roaming),
    ] {
        let compiled = compile_section(&format!("[mine:chess]\n{keys}"));
        let values = |compiled: &CompiledVariant| ['N', 'B', 'R'].map(|it| value(compiled, it));
        let expected = values(&compiled.with_weights(Weights::of(set)));
        assert_eq!(values(&compiled), expected, "{keys}");
    }
}

#[test]
fn a_piece_that_has_anothers_moves_and_more_is_worth_more() {
    for (variant, ascending) in
        [("capablanca", "BAQ"), ("capablanca", "NRC"), ("amazon", "RA"), ("dragonxiangqi", "AND")]
    {
        let values: Vec<i32> =
            ascending.chars().map(|letter| value(&compiled(variant), letter)).collect();
        assert!(values.is_sorted_by(|a, b| a < b), "{variant} {ascending}: {values:?}");
    }
}

/// Whether `wider` can make every move that `narrower` can, whatever stands on the board.
fn has_all_moves_of(variant: &Variant, wider: Kind, narrower: Kind) -> bool {
    let [wider, narrower] = [wider, narrower].map(|kind| variant.piece(kind));
    let covers = |wide: &betza::Path, narrow: &betza::Path| {
        let is_as_open = match narrow.screens {
            0 => wide.via.iter().all(|square| narrow.via.contains(square)),
            _ => wide.via == narrow.via,
        };
        (wide.to, wide.screens) == (narrow.to, narrow.screens)
            && narrow.mode.without(wide.mode) == Mode::NONE
            && is_as_open
    };
    narrower.zone[0] & !wider.zone[0] == 0
        && narrower.paths().all(|narrow| wider.paths().any(|wide| covers(wide, narrow)))
}

#[test]
fn strictly_more_moves_are_worth_strictly_more_in_every_variant() {
    let mut pairs = 0;
    for variant in variants_that_value_pieces() {
        let compiled = compiled(&variant.name);
        // A pawn's value includes its prospects, which its moves do not show.
        let kinds =
            variant.kinds().filter(|&kind| kind != Kind::KING && !variant.piece(kind).is_pawn_like);
        for (a, b) in kinds.clone().flat_map(|a| kinds.clone().map(move |b| (a, b))) {
            if has_all_moves_of(variant, a, b) && !has_all_moves_of(variant, b, a) {
                let [more, less] = [a, b].map(|kind| compiled.evaluator().piece_values.of(kind));
                let [a, b] = [a, b].map(|kind| &variant.piece(kind).name);
                assert!(more > less, "{}: {a} {more}, {b} {less}", variant.name);
                pairs += 1;
            }
        }
    }
    // Most variants have at least a queen, a rook and a bishop.
    assert!(pairs > 2 * LIBRARY.variants().count(), "{pairs}");
}

#[test]
fn a_grasshopper_is_worth_less_than_a_hopper_that_lands_anywhere_behind_its_screen() {
    let compiled = compile_section("[mine:chess]\ncustomPiece1 = g:gQ\ncustomPiece2 = h:pQ");
    assert!(value(&compiled, 'G') < value(&compiled, 'N'));
    assert!(value(&compiled, 'G') < value(&compiled, 'H'));
}

#[test]
fn derived_values_are_within_a_quarter_of_the_traditional_ones() {
    for (variant, traditional) in [
        ("chess", &[('R', 5.0), ('P', 1.0), ('N', 3.0), ('B', 3.0), ('Q', 9.0)][..]),
        ("xiangqi", &[('R', 9.0), ('N', 4.0), ('C', 4.5)]),
    ] {
        let scale =
            |(letter, points): (char, f64)| f64::from(value(&compiled(variant), letter)) / points;
        for &piece in traditional {
            let ratio = scale(piece) / scale(traditional[0]);
            assert!((0.75..1.25).contains(&ratio), "{variant} {piece:?}: {ratio}");
        }
    }
}

#[test]
fn a_variants_file_overrides_the_derived_values() {
    let load = |keys: &str| {
        let mut library = Library::built_in();
        library.load(&format!("[mine:chess]\n{keys}"), &|_| Ok(None));
        let variant = library.find("mine").map_err(|error| error.to_string())?;
        Ok::<_, String>(CompiledVariant::compile(variant).unwrap())
    };
    let given = load("pieceValueMg = n:2000 q:100\npieceValueEg = n:3000 q:100").unwrap();
    assert_eq!([value(&given, 'N'), value(&given, 'Q')], [1000, 40]);
    assert_eq!(value(&given, 'R'), value(&compiled("chess"), 'R'));

    // The search then prefers the knight to the queen.
    let game =
        given.game_from_fen(Default::default(), "6k1/5ppp/8/2q1n3/3P4/8/5PPP/R5K1 w").unwrap();
    let found = game.think(&mut Default::default(), Limits::depth(4));
    assert_eq!(game.coordinates(Default::default(), found.best_move().unwrap()), "d4e5");

    assert!(load("pieceValueMg = n:lots").unwrap_err().contains("'lots' is not a number"));
    assert!(load("pieceValueEg = z:100").unwrap_err().contains("no piece has the letter 'z'"));
}

#[test]
fn the_evaluation_is_the_same_with_the_colours_flipped() {
    fn check<B: Bitboard>(start: Position<B>) {
        let (geometry, classical) = (start.variant().geometry, ClassicalEval::new(&start));
        // A piece that goes only to its left needs the board turned round, and not just flipped.
        let is_handed = start.variant().pieces.iter().any(|piece| {
            let has_twin =
                |to: Offset| piece.paths().any(|it| it.to == Offset::new(-to.right, to.forward));
            !piece.paths().all(|path| has_twin(path.to))
        });
        let mirror = |square| {
            let square = if is_handed { geometry.mirrored(square) } else { square };
            geometry.at(geometry.file(square), geometry.ranks() - 1 - geometry.rank(square))
        };
        let score = |pieces, hands, side| {
            let setup = Setup { checks_left: [2; 2], hands, ..Setup::new(pieces, side) };
            let position = Position::new(Arc::clone(start.tables()), &setup).unwrap();
            classical.evaluate(&position, &classical.material(&position)).0
        };
        let ([white, black], endings) = (&start.variant().promotion, &start.variant().endings);
        let [white_king, black_king] = Colour::BOTH.map(|side| Some(start.main_royal(side)?.1));
        let mirrored = |region: u128| u128::from_squares(region.squares().map(mirror));
        if white.choices != black.choices
            || white_king.map(mirror) != black_king
            || endings.goal.is_some_and(|[white, black]| mirrored(white.region) != black.region)
            || endings.material_counting.is_some_and(|rule| rule.komi != 0)
        {
            return;
        }
        random_positions(&start, 3, |position| {
            let flipped = position
                .placed()
                .map(|(piece, square)| (Piece::new(!piece.colour(), piece.kind()), mirror(square)));
            let ours = score(
                position.placed().collect(),
                position.hands().collect(),
                position.side_to_move(),
            );
            let hands = position.hands().map(|piece| Piece::new(!piece.colour(), piece.kind()));
            let theirs = score(flipped.collect(), hands.collect(), !position.side_to_move());
            // Only the rounding may differ.
            assert!((ours - theirs).abs() <= 1, "{ours} {theirs} {}", describe(position));
        });
    }
    for_each_variant!(check);
}

/// The weights are fitted under a general instantiation, and most games are played under another.
#[test]
fn a_general_instantiation_scores_an_ordinary_game_as_its_own_does() {
    fn score<B: Bitboard>(classical: &ClassicalEval, position: &Position<B>) -> i32 {
        classical.evaluate_unrounded(position, &classical.material(position))
    }
    fn check<B: Bitboard>(start: Position<B>) {
        let general = start_position::<General<WideBitboard>>(&start.tables().variant);
        let own = ClassicalEval::new(&start);
        // A term goes unseen if its weight is 0. These sets weigh few pieces, points and goals.
        let sets = [WeightSet::Kingless, WeightSet::Passing, WeightSet::Racing];
        let others = sets.map(|set| own.with_weights(Weights::of(set)));
        random_positions(&start, 1, |position| {
            let twin = Position::new(Arc::clone(general.tables()), &position.setup(1)).unwrap();
            for classical in others.iter().chain([&own]) {
                let expected = score(classical, &twin);
                assert_eq!(score(classical, position), expected, "{}", describe(position));
            }
        });
    }
    let users_games = [
        "materialCounting = unweighted",
        "extinctionValue = loss\nextinctionPieceTypes = *\nstartFen = rnbk4/8/8/8/8/8/8/RNK5 w",
    ]
    .map(|keys| Arc::clone(compile_section(&format!("[mine:chess]\n{keys}")).variant()));
    assert!(users_games.iter().all(|variant| !variant.is_general()));
    for variant in LIBRARY.variants().chain(&users_games).filter(|it| !it.is_general()) {
        with_start_position!(variant, |start| check(start));
    }
}
