//! Hands, drops, gating, and promotion as in shogi and Sittuyin, in plain words.

use super::words::{clause, counted, for_each_side, join_words, names, promotion_choices, region};
use crate::board::{Colour, Kind, KindSet, Piece};
use crate::position::Setup;
use crate::variant::{Declaration, Drops, HandRules, PiecePromotion, Variant};

pub fn sentences(variant: &Variant, start: &Setup) -> Vec<String> {
    let (special, mut rules) = (&variant.special, Vec::new());
    if let Some(rule) = &special.piece_promotion {
        rules.extend(piece_promotion(variant, rule));
    }
    if let Some(rule) = special.standing_promotion {
        rules.extend(for_each_side(|colour| {
            let promotion = &variant.promotion[colour];
            let (pawn, place) =
                (names(variant, promotion.pawns), region(variant.geometry, rule.region[colour]));
            let choices = promotion_choices(variant, promotion);
            Some(format!("{pawn} on {place}, or its last one anywhere, may promote to {choices}"))
        }));
        rules.push("That is a move of its own. The new piece stays, or moves without capturing. It may then attack no piece, and uncover no check.".into());
    }
    if let Some(rule) = &special.hands {
        rules.extend(hands(variant, start, rule));
    }
    if variant.pieces.iter().any(|piece| piece.dead_ends != [0; 2]) {
        rules.push("No piece may come to a square from which it could never move.".into());
    }
    rules.extend(special.declaration.map(|Declaration { major }| {
        let major = names(variant, major);
        format!("A side whose king and ten more pieces are in its promotion region may declare a win, unless it is in check. It needs 28 points there and in hand as White, or 27 as Black. A {major} counts 5, and any other piece 1.")
    }));
    rules
}

fn piece_promotion(variant: &Variant, rule: &PiecePromotion) -> Vec<String> {
    let PiecePromotion { promoted, limits, pawn, is_mandatory, needs_capture, demotes } = *rule;
    let name = |kind| &variant.piece(kind).name;
    let pair = |kind| {
        let new: Kind = promoted[kind]?;
        let limit = limits[new];
        let limit = clause(limit < u8::MAX, format!(" (while its side has fewer than {limit})"));
        Some(format!("{} to {}{limit}", name(kind), name(new)))
    };
    let (verb, mv) = (
        ["may", "must"][usize::from(is_mandatory)],
        ["move", "capture"][usize::from(needs_capture)],
    );
    let mut rules = for_each_side(|colour| {
        let place = match variant.promotion[colour].region {
            squares if squares == variant.geometry.everywhere() => format!("every {mv}"),
            squares => {
                format!("a {mv} that starts or ends on {}", region(variant.geometry, squares))
            }
        };
        Some(format!("pieces {verb} promote on {place}"))
    });
    let pairs = join_words(variant.kinds().filter_map(pair), "and");
    rules.push(format!("These pieces promote so, and are then written with a +: {pairs}."));
    if let Some(pawn) = pawn.filter(|&pawn| promoted[pawn].is_some()) {
        rules.push(format!("The {} does so only on a move that ends there.", name(pawn)));
    }
    rules.extend(demotes.then(|| "A promoted piece turns back in the same way.".into()));
    rules
}

fn hands(variant: &Variant, start: &Setup, rule: &HandRules) -> Vec<String> {
    let HandRules { drops, gating, takes_captures, keeps_promotions, no_doubled, pawn: _ } = *rule;
    let mut rules = Vec::new();
    if takes_captures {
        let state = if keeps_promotions { "as it is" } else { "as it was before any promotion" };
        rules.push(format!(
            "A captured piece changes sides, and goes to the captor's hand {state}."
        ));
    }
    if gating {
        rules.push("When a piece first leaves the back rank, one from the hand may take its square as part of the move.".into());
    }
    if let Some(rule) = &drops {
        rules.push("In place of a move, a piece in hand may be dropped on an empty square.".into());
        rules.extend(drop_limits(variant, rule));
    }
    rules.extend(drop_regions(variant, start));
    rules.extend(no_doubled.map(|(kind, count)| {
        let name = &variant.piece(kind).name;
        match count {
            0 => format!("A {name} cannot be dropped."),
            _ => format!(
                "No {name} may be dropped on a file where its side has {}.",
                counted(count, name)
            ),
        }
    }));
    rules
}

fn drop_limits(variant: &Variant, rule: &Drops) -> Vec<String> {
    let Drops { may_check, may_be_promoted, compulsory, may_not_mate, bishop, grants_castling: _ } =
        *rule;
    let name = |kind| &variant.piece(kind).name;
    let is_any = compulsory == variant.kinds().collect();
    let compulsory_name = if is_any { "piece".into() } else { names(variant, compulsory) };
    let rules = [
        (!compulsory.is_empty())
            .then(|| format!("A {compulsory_name} in hand must be dropped before any other move.")),
        (!may_check && variant.has_king.contains(&true)).then(|| "No drop may give check.".into()),
        may_be_promoted.then(|| "A piece may be dropped promoted.".into()),
        may_not_mate.map(|kind| format!("A dropped {} may not give mate.", name(kind))),
        bishop.map(|kind| {
            format!("Drops must leave room for a {} on each colour of square.", name(kind))
        }),
        variant.usual_castling_squares(Colour::White).map(|(king, _)| {
            let king = variant.geometry.name(king);
            format!("A king dropped on {king}, or likewise for Black, may castle with a rook dropped in a corner.")
        }),
    ];
    rules.into_iter().flatten().collect()
}

/// A sentence for each set of squares to which some kinds' drops are limited.
fn drop_regions(variant: &Variant, start: &Setup) -> Vec<String> {
    let limit = |colour: Colour, kind| {
        let squares = variant.piece(kind).drop_region[colour];
        (squares != variant.zone(Piece::new(colour, kind)) & !variant.holes).then_some(squares)
    };
    let mut held: KindSet = start.hands.iter().map(|piece| piece.kind()).collect();
    if variant.special.captures_to_hand() {
        held = held.union(variant.kinds().filter(|&kind| kind != Kind::KING).collect());
    }
    let mut rules = Vec::new();
    for kind in held {
        rules.extend(for_each_side(|colour| {
            let squares = limit(colour, kind)?;
            let alike: KindSet =
                held.filter(|&other| limit(colour, other) == Some(squares)).collect();
            let is_all = alike == held;
            let name = if is_all { "pieces".into() } else { names(variant, alike) };
            ({ alike }.next() == Some(kind)).then(|| match squares {
                0 => format!("{name} can never enter"),
                _ => format!("{name} may enter only on {}", region(variant.geometry, squares)),
            })
        }));
    }
    rules
}
