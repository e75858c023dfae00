//! A variant's rules in plain words.

mod endings;
mod hands;
mod special_rules;
mod words;

pub use words::{counted, join_words, region};

use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, Piece};
use crate::position::Setup;
use crate::variant::{Mode, Variant, Wing};
use words::{clause, for_each_side, names, promotion_choices};

/// One sentence for each rule, except the moves of the pieces.
pub fn rules(variant: &Variant, start: &Setup) -> Vec<String> {
    let mut rules = vec![format!("{} moves first.", start.side)];
    if variant.holes != 0 {
        let holes = region(variant.geometry, variant.holes);
        rules.push(format!("The board has holes on {holes}, which block a move as a piece does."));
    }
    for kind in variant.kinds() {
        rules.extend(for_each_side(|colour| confinement(variant, Piece::new(colour, kind))));
    }
    if variant.kings_may_not_face {
        rules.push("The kings may not face each other on an open line.".into());
    }
    for piece in &variant.pieces {
        if piece.paths().any(|path| path.mode == Mode::FACING) {
            let (name, betza) = (&piece.name, &piece.betza);
            rules.push(format!(
                "A king may not stand where the enemy {name} reaches it by a `k` move of {betza}."
            ));
        }
    }
    if let Some(lines) =
        variant.pieces.iter().flat_map(|piece| &piece.move_rules).find_map(|rule| rule.to)
    {
        rules.push(format!("Diagonal lines join {}.", region(variant.geometry, lines)));
    }
    rules.extend(for_each_side(|colour| promotion(variant, start, colour)));
    rules.extend(for_each_side(|colour| en_passant(variant, colour)));
    rules.extend(for_each_side(|colour| castling(variant, start, colour)));
    rules.extend(hands::sentences(variant, start));
    rules.extend(special_rules::sentences(variant));
    rules.extend(endings::sentences(variant, start));
    rules
}

fn confinement(variant: &Variant, piece: Piece) -> Option<String> {
    let (zone, name) = (variant.zone(piece), &variant.piece(piece.kind()).name);
    (zone | variant.holes != variant.geometry.everywhere())
        .then(|| format!("{name} must stay on {}", region(variant.geometry, zone)))
}

fn promotion(variant: &Variant, start: &Setup, colour: Colour) -> Option<String> {
    let (promotion, geometry) = (&variant.promotion[colour], variant.geometry);
    let is_last_rank = promotion.region == geometry.last_rank(colour);
    let place =
        if is_last_rank { "the last rank".into() } else { region(geometry, promotion.region) };
    let (verb, condition) = match promotion.forced {
        forced if forced == promotion.region => ("promotes", String::new()),
        0 => ("may promote", String::new()),
        forced => ("may promote", format!(", and must on {}", region(geometry, forced))),
    };
    let is_own = |&kind: &Kind| start.can_have(variant, Piece::new(colour, kind));
    let own = KindSet::from_iter(promotion.pawns.filter(is_own));
    let (pawns, choices) = (
        names(variant, if own.is_empty() { promotion.pawns } else { own }),
        promotion_choices(variant, promotion),
    );
    let only_flips = promotion.choices.is_empty() && variant.special.piece_promotion.is_some();
    (!promotion.pawns.is_empty() && promotion.region != 0 && !only_flips)
        .then(|| format!("{pawns} {verb} on {place}{condition}, to {choices}"))
}

fn en_passant(variant: &Variant, colour: Colour) -> Option<String> {
    let paths = |colour: Colour, kind| {
        let rules = variant.piece(kind).move_rules.iter();
        rules.filter(move |rule| rule.from[colour] != 0).flat_map(|rule| rule.paths.iter())
    };
    let mut enemy_paths = variant.kinds().flat_map(|kind| paths(!colour, kind));
    let can_be_taken = enemy_paths.any(|path| path.allows_en_passant());
    let captures =
        |&kind: &Kind| paths(colour, kind).any(|path| path.mode.allows(Mode::EN_PASSANT));
    let (capturers, squares) =
        (variant.kinds().filter(captures).collect::<KindSet>(), variant.en_passant_region[colour]);
    let place = clause(
        squares != variant.geometry.everywhere(),
        format!(" on {}", region(variant.geometry, squares)),
    );
    (can_be_taken && !capturers.is_empty() && squares != 0)
        .then(|| format!("{} may capture en passant{place}", names(variant, capturers)))
}

fn castling(variant: &Variant, start: &Setup, colour: Colour) -> Option<String> {
    let castling = &variant.castling.as_ref()?.sides[colour];
    let king = start.castling_king(variant, colour)?;
    let has_partner = |&wing: &Wing| {
        start.pieces.iter().any(|&(piece, square)| {
            piece.colour() == colour
                && start.castling_partners.contains(square)
                && Wing::of(square, king) == wing
        })
    };
    let file = |wing| format!("the {}-file", Geometry::file_letter(castling.files_after(wing).0));
    let files = Vec::from_iter([Wing::Queen, Wing::King].into_iter().filter(has_partner).map(file));
    let (king, partners) = (&variant.piece(castling.king).name, names(variant, castling.partners));
    let files = (!files.is_empty()).then(|| join_words(files, "or"))?;
    Some(format!("{king} may castle with its {partners}, and lands on {files}"))
}
