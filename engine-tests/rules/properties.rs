//! What must hold in every position of seeded random games of every variant.

use std::sync::Arc;

use menagerie::internals::{
    Bitboard, CheckInfo, ClassicalEval, Dialect, Move, Noisy, Position, Quiet, fen,
};

use crate::support::{LIBRARY, compiled, describe, for_each_variant, random_games};

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort();
    moves
}

#[test]
fn counting_staging_and_testing_moves_agree_with_listing_them() {
    fn check<B: Bitboard>(start: Position<B>) {
        random_games(20, |choices| {
            let (mut position, mut earlier) = (start.clone(), Vec::new());
            for choice in choices {
                let (check_info, moves) =
                    (CheckInfo::of(&position), sorted(position.legal_moves()));
                assert_eq!(position.count_moves() as usize, moves.len());
                assert_eq!(check_info.is_check(), position.in_check());
                let (mut noisy, mut quiet) = (Vec::new(), Vec::new());
                position.generate::<Noisy>(&check_info, &mut noisy);
                position.generate::<Quiet>(&check_info, &mut quiet);
                assert_eq!(
                    (sorted(noisy), sorted(quiet)),
                    moves.iter().partition(|&&mv| position.is_noisy(mv))
                );
                earlier.extend(&moves);
                for &mv in earlier.iter().rev().take(200) {
                    assert_eq!(
                        position.is_legal(&check_info, mv),
                        moves.contains(&mv),
                        "{}",
                        describe(&position)
                    );
                }
                if moves.is_empty() {
                    break;
                }
                position.make(*choice.get(&moves));
            }
        });
    }
    for_each_variant!(check);
}

#[test]
fn making_and_unmaking_keep_keys_fens_and_material_correct() {
    fn check<B: Bitboard>(start: Position<B>) {
        let (variant, classical) = (start.variant(), ClassicalEval::new(&start));
        random_games(20, |choices| {
            let (mut position, mut material, mut history) =
                (start.clone(), classical.material(&start), Vec::new());
            for choice in choices {
                let moves = position.legal_moves();
                if moves.is_empty() {
                    break;
                }
                let before = (position.setup(1), position.key());
                let (mv, mut peeked) = (*choice.get(&moves), None);
                if mv.is_plain() {
                    let targets = position.peekable(mv.from(), B::of(mv.to()));
                    position.peek(mv.from(), targets, |after| peeked = Some(after.legal_moves()));
                }
                assert_eq!((position.setup(1), position.key()), before);
                let undo = position.make(mv);
                assert!(peeked.is_none_or(|moves| moves == position.legal_moves()));
                assert_ne!(position.key(), before.1);
                material = classical.update(material, &undo.changes.unwrap());
                undo.entered().into_iter().for_each(|placed| classical.add(&mut material, placed));
                if position.has_holdings() {
                    position.visit_hand_changes(|piece, before, after| {
                        classical.count_in_hand(&mut material, piece, before, after)
                    });
                }
                undo.exploded().for_each(|placed| classical.remove(&mut material, placed));
                assert_eq!(material, classical.material(&position));
                history.push((before, undo));

                let text = fen::write(variant, Dialect::default(), &position.setup(9));
                let reread = Position::new(
                    Arc::clone(start.tables()),
                    &fen::read(variant, Dialect::default(), &text).unwrap(),
                )
                .unwrap();
                // A FEN has a running count in place of the halfmove clock.
                let mut expected = position.setup(9);
                expected.halfmove_clock *= u32::from(expected.count.is_none());
                assert_eq!((reread.setup(9), reread.key()), (expected, position.key()), "{text}");
                // A FEN does not show that passes or a castling have ended the game.
                if position.variant_end().is_none() {
                    assert_eq!(reread.legal_moves(), position.legal_moves(), "{text}");
                }
            }
            for (before, undo) in history.into_iter().rev() {
                position.unmake(&undo);
                assert_eq!((position.setup(1), position.key()), before);
            }
        });
    }
    for_each_variant!(check);
}

#[test]
fn every_move_is_read_back_as_it_was_written() {
    for variant in LIBRARY.variants() {
        random_games(3, |choices| {
            let mut game = compiled(&variant.name).new_game();
            for (choice, dialect) in choices
                .iter()
                .zip([Dialect::default(), Dialect::XBOARD, Dialect::XBOARD].iter().cycle())
            {
                let moves = game.legal_moves();
                for &mv in &moves {
                    for text in [game.coordinates(*dialect, mv), game.san(*dialect, mv)] {
                        assert_eq!(
                            game.read_move(*dialect, &text),
                            Ok(mv),
                            "{} {}",
                            variant.name,
                            game.fen()
                        );
                    }
                }
                if moves.is_empty() {
                    break;
                }
                game.play(*choice.get(&moves));
            }
        });
    }
}
