//! Chooses one of XBoard's pictures for each piece.

use std::collections::BTreeSet;

use super::betza::{Compiler, Path};
use super::rules::Variant;
use super::template::Template;
use crate::board::{Colour, Kind};

/// XBoard promotes only the pieces in these two places.
const PAWN_PLACES: [usize; 2] = [0, 18];
/// It castles only with the piece in this one.
pub const ROOKS_PLACE: usize = 3;
const XIANGQI_KINGS_PLACE: usize = 9;

/// Each place in XBoard's table, with the moves that its picture suggests. Those that it gives
/// rules of their own, such as the lion's, are left out.
const MODELS: &[(usize, &str)] = &[
    (1, "N"),
    (2, "B"),
    (3, "R"),
    (4, "Q"),
    (5, "F"),
    (6, "FA"),
    (7, "BN"),
    (8, "RN"),
    (9, "W"),
    (10, "K"),
    (11, "mRcpR"),
    (12, "NN"),
    (13, "BW"),
    (14, "RF"),
    (16, "FfW"),
    (17, "FyafsF"),
    (19, "mBcpB"),
    (20, "WyafsW"),
    (22, "fsW"),
    (23, "Z"),
    (24, "C"),
    (25, "WD"),
    (27, "WN"),
    (29, "QN"),
    (30, "FN"),
    (31, "NC"),
    (33, "WfF"),
    (34, "KN"),
    (35, "FC"),
    (42, "NAD"),
];

/// White's half of a picture table, without the `=X` that marks a letter's preferred place.
pub fn white_places(table: &str) -> Vec<char> {
    let mut places = Vec::new();
    let mut letters = table.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '=' => drop(letters.next()),
            letter => places.push(letter),
        }
    }
    places.truncate(places.len() / 2);
    places
}

/// The variant's own table if XBoard can play by it, and else one that is made for it.
pub fn table(variant: &Variant, compiler: &mut Compiler) -> String {
    let fixed = fixed_places(variant);
    let suits = |table: &&String| {
        let places = white_places(table);
        let is_at =
            |&(place, kind): &(usize, Kind)| places.get(place) == Some(&variant.piece(kind).letter);
        let is_false_pawn = |&place: &usize| {
            let piece = places.get(place).and_then(|&letter| variant.kind_of(letter));
            piece.is_some_and(|kind| kind != Kind::KING && !variant.piece(kind).is_pawn_like)
        };
        !PAWN_PLACES.iter().any(is_false_pawn)
            && variant.pieces.iter().all(|piece| places.contains(&piece.letter))
            && fixed.iter().all(is_at)
    };
    let own = variant.xboard.piece_table.as_ref().filter(suits).cloned();
    own.unwrap_or_else(|| write(variant, &choose(variant, fixed, compiler)))
}

/// The pieces that XBoard has a rule for only in one place.
fn fixed_places(variant: &Variant) -> Vec<(usize, Kind)> {
    let promotes = |kind| variant.promotion.iter().any(|side| side.pawns.contains(kind));
    let mut places: Vec<_> =
        PAWN_PLACES.into_iter().zip(variant.kinds().filter(|&kind| promotes(kind))).collect();
    let partner =
        variant.castling.as_ref().and_then(|castling| { castling.partners[Colour::White] }.next());
    places.extend(partner.filter(|&kind| !promotes(kind)).map(|kind| (ROOKS_PLACE, kind)));
    places
}

/// Places the rest: first those that the template knows, then the closest likenesses.
fn choose(
    variant: &Variant,
    mut places: Vec<(usize, Kind)>,
    compiler: &mut Compiler,
) -> Vec<(usize, Kind)> {
    let template = variant.xboard.template;
    let mut candidates: Vec<(u32, usize, Kind)> = Vec::new();
    for kind in variant.kinds().skip(1) {
        let piece = variant.piece(kind);
        let is_native = |&place: &usize| {
            piece.catalogue_name.is_some() && template.native_piece(place) == piece.catalogue_name
        };
        candidates.extend((0..12).filter(is_native).map(|place| (0, place, kind)));
        let paths: Vec<Path> = piece.paths().cloned().collect();
        for &(place, model) in MODELS {
            // The xiangqi template confines whatever stands in its guards' places.
            let is_confining =
                template == Template::Xiangqi && [5, 6, XIANGQI_KINGS_PLACE].contains(&place);
            let model = compiler.compile(model, variant.geometry).ok().filter(|_| !is_confining);
            candidates
                .extend(model.map(|model| (1 + unlikeness(&paths, &model.usual), place, kind)));
        }
    }
    if template == Template::Xiangqi {
        places.push((XIANGQI_KINGS_PLACE, Kind::KING));
    }
    candidates.sort_unstable();
    for (_, place, kind) in candidates {
        if places.iter().all(|taken| taken.0 != place && taken.1 != kind) {
            places.push((place, kind));
        }
    }
    places
}

/// The thousandths of two pieces' destinations that only one of them has.
fn unlikeness(a: &[Path], b: &[Path]) -> u32 {
    let [a, b] = [a, b]
        .map(|paths| paths.iter().map(|path| (path.to, path.screens)).collect::<BTreeSet<_>>());
    (1000 * a.symmetric_difference(&b).count() / a.union(&b).count().max(1)) as u32
}

/// Each half ends with the place of the orthodox king.
fn write(variant: &Variant, places: &[(usize, Kind)]) -> String {
    let mut white = vec!['.'; places.iter().map(|&(place, _)| place + 1).fold(5, usize::max)];
    places.iter().for_each(|&(place, kind)| white[place] = variant.piece(kind).letter);
    let is_king_placed = places.iter().any(|&(_, kind)| kind == Kind::KING);
    white.push(if is_king_placed { '.' } else { variant.piece(Kind::KING).letter });
    let white = String::from_iter(white);
    white.clone() + &white.to_ascii_lowercase()
}
