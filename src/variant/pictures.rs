//! Makes XBoard's piece table (`pieceToCharTable`), where a letter's index selects its picture.

use std::collections::BTreeSet;

use super::betza::{Compiler, Path};
use super::rules::Variant;
use super::template::Template;
use crate::board::{Colour, Kind};

/// XBoard promotes only the pieces at these two indices.
const PAWN_INDICES: [usize; 2] = [0, 18];
/// XBoard castles only with the piece at this index.
pub const ROOK_INDEX: usize = 3;
const XIANGQI_KING_INDEX: usize = 9;

/// Each index in the table, with the moves that its picture suggests. Pictures that have special
/// rules in XBoard, such as the lion, are left out.
const PICTURE_MOVES: &[(usize, &str)] = &[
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

/// White's half of a piece table, without the `=X` that marks a letter's preferred picture.
pub fn white_letters(table: &str) -> Vec<char> {
    let (mut letters, mut characters) = (Vec::new(), table.chars());
    while let Some(character) = characters.next() {
        match character {
            '=' => drop(characters.next()),
            letter => letters.push(letter),
        }
    }
    letters.truncate(letters.len() / 2);
    letters
}

/// The variant's own table if XBoard can play by it, or else a generated one.
pub fn table(variant: &Variant, compiler: &mut Compiler) -> String {
    let fixed = fixed_indices(variant);
    let is_playable = |table: &&String| {
        let letters = white_letters(table);
        let is_at = |&(index, kind): &(usize, Kind)| {
            letters.get(index) == Some(&variant.piece(kind).letter)
        };
        let is_false_pawn = |&index: &usize| {
            let piece = letters.get(index).and_then(|&letter| variant.kind_of(letter));
            piece.is_some_and(|kind| kind != Kind::KING && !variant.piece(kind).is_pawn_like)
        };
        !PAWN_INDICES.iter().any(is_false_pawn)
            && variant.pieces.iter().all(|piece| letters.contains(&piece.letter))
            && fixed.iter().all(is_at)
    };
    let own = variant.xboard.piece_table.as_ref().filter(is_playable).cloned();
    own.unwrap_or_else(|| write(variant, &choose(variant, fixed, compiler)))
}

/// The pawns and the castling partner, whose rules XBoard applies only at certain indices.
fn fixed_indices(variant: &Variant) -> Vec<(usize, Kind)> {
    let promotes = |kind| variant.promotion.iter().any(|side| side.pawns.contains(kind));
    let mut indices: Vec<_> =
        PAWN_INDICES.into_iter().zip(variant.kinds().filter(|&kind| promotes(kind))).collect();
    let partner =
        variant.castling.as_ref().and_then(|castling| { castling.partners[Colour::White] }.next());
    indices.extend(partner.filter(|&kind| !promotes(kind)).map(|kind| (ROOK_INDEX, kind)));
    indices
}

/// Gives the other pieces indices: first the template's own pieces, then the closest matches.
fn choose(
    variant: &Variant,
    mut indices: Vec<(usize, Kind)>,
    compiler: &mut Compiler,
) -> Vec<(usize, Kind)> {
    let template = variant.xboard.template;
    let mut candidates: Vec<(u32, usize, Kind)> = Vec::new();
    for kind in variant.kinds().skip(1) {
        let piece = variant.piece(kind);
        let native = (0..12).filter(|&index| template.is_native(index, piece.catalogue_name));
        candidates.extend(native.map(|index| (0, index, kind)));
        let paths: Vec<Path> = piece.paths().cloned().collect();
        for &(index, betza) in PICTURE_MOVES {
            // The xiangqi template confines the pieces at the advisor's, elephant's and king's
            // indices.
            let is_confining =
                template == Template::Xiangqi && [5, 6, XIANGQI_KING_INDEX].contains(&index);
            if let (Ok(moves), false) = (compiler.compile(betza, variant.geometry), is_confining) {
                candidates.push((1 + jaccard_distance(&paths, &moves.usual), index, kind));
            }
        }
    }
    if template == Template::Xiangqi {
        indices.push((XIANGQI_KING_INDEX, Kind::KING));
    }
    candidates.sort_unstable();
    for (_, index, kind) in candidates {
        if indices.iter().all(|taken| taken.0 != index && taken.1 != kind) {
            indices.push((index, kind));
        }
    }
    indices
}

/// The share of two pieces' destinations that only one of them has, in thousandths.
fn jaccard_distance(a: &[Path], b: &[Path]) -> u32 {
    let [a, b] = [a, b]
        .map(|paths| paths.iter().map(|path| (path.to, path.screens)).collect::<BTreeSet<_>>());
    (1000 * a.symmetric_difference(&b).count() / a.union(&b).count().max(1)) as u32
}

/// The table as text: White's half, then Black's. The last entry of a half is the orthodox king.
fn write(variant: &Variant, indices: &[(usize, Kind)]) -> String {
    let mut white = vec!['.'; indices.iter().map(|&(index, _)| index + 1).fold(5, usize::max)];
    indices.iter().for_each(|&(index, kind)| white[index] = variant.piece(kind).letter);
    let is_king_placed = indices.iter().any(|&(_, kind)| kind == Kind::KING);
    white.push(if is_king_placed { '.' } else { variant.piece(Kind::KING).letter });
    let white = String::from_iter(white);
    white.clone() + &white.to_ascii_lowercase()
}
