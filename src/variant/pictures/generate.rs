//! Chooses an index for each piece, where the variant gives no table that XBoard can play by.

use super::gallery;
use super::roles::{is_native_at, xboard_king};
use super::syntax::{entries, index_in};
use crate::board::{Colour, Kind};
use crate::variant::betza::{Compiler, Mode, Path};
use crate::variant::holdings_layout::{self, PROMOTED_OFFSET};
use crate::variant::rules::Variant;
use crate::variant::template::Template;
use crate::variant::xboard_indices::{
    CANNON_INDEX, ELEPHANT_INDEX, FERS_INDEX, LION_INDEX, PAWN_INDEX, PAWN_INDICES, ROOK_INDEX,
    XIANGQI_KING_INDEX,
};

/// The variant's own table if XBoard can play by it, or else a generated one.
pub fn playable_table(variant: &Variant) -> String {
    let fixed = fixed_indices(variant);
    let is_playable = |table: &&String| {
        let Some(entries) = entries(table) else { return false };
        let last = entries.len() - 1;
        let is_placed = |kind| {
            let letter = variant.piece(kind).letter;
            let Some(index) = index_in(&entries, letter) else { return false };
            entries[index].0 == letter
                && match fixed.iter().find(|fixed| fixed.1 == kind) {
                    Some(fixed) => index == fixed.0 && index != last,
                    None if Some(kind) == xboard_king(variant) => index == last,
                    None if PAWN_INDICES.contains(&index) => is_native_at(variant, kind, index),
                    None => index != last && index != LION_INDEX,
                }
        };
        variant.kinds().all(is_placed)
    };
    let own = variant.xboard.piece_table.given.as_ref().filter(|_| !variant.special.has_holdings());
    let own = own.filter(is_playable).cloned();
    own.unwrap_or_else(|| write(variant, &choose(variant, fixed)))
}

/// The pawns, the castling partner and xiangqi's king, whose rules XBoard applies only at certain
/// indices.
fn fixed_indices(variant: &Variant) -> Vec<(usize, Kind)> {
    let promotes = |kind| variant.promotion.iter().any(|side| side.pawns.contains(kind));
    let pawns = variant.kinds().filter(|&kind| promotes(kind));
    // When a pawn goes to an empty square on another file, after a long step or from far away,
    // XBoard removes the piece behind that square. Such a pawn has to pass for a piece.
    let has_long_step =
        pawns.clone().any(|pawn| variant.piece(pawn).paths().any(|path| path.to.forward > 1));
    let safe_files = if has_long_step { 0 } else { 4 };
    let is_safe = |path: &Path| !path.mode.allows(Mode::QUIET) || path.to.right.abs() <= safe_files;
    let pawns = pawns.filter(|&pawn| variant.piece(pawn).paths().all(is_safe));
    let mut indices: Vec<_> = PAWN_INDICES.into_iter().zip(pawns).collect();
    let partner = variant
        .castling
        .as_ref()
        .and_then(|castling| { castling.sides[Colour::White].partners }.next());
    indices.extend(partner.filter(|&kind| !promotes(kind)).map(|kind| (ROOK_INDEX, kind)));
    if variant.xboard.template == Template::Shogi {
        let is_pawn = |&kind: &Kind| {
            variant.piece(kind).is_pawn_like
                && holdings_layout::can_be_judged(variant, kind, PAWN_INDEX)
        };
        let pawn = holdings_layout::lettered_kinds(variant).find(is_pawn);
        indices.extend(pawn.filter(|_| indices.is_empty()).map(|kind| (PAWN_INDEX, kind)));
    }
    indices.retain(|&(index, kind)| holdings_layout::allows(variant, kind, index));
    if variant.xboard.template == Template::Xiangqi {
        indices.extend(xboard_king(variant).map(|king| (XIANGQI_KING_INDEX, king)));
    }
    indices
}

/// Gives the other pieces indices: first the template's own pieces, then the closest matches.
fn choose(variant: &Variant, mut indices: Vec<(usize, Kind)>) -> Vec<(usize, Kind)> {
    let (template, mut compiler) = (variant.xboard.template, Compiler::default());
    let mut candidates: Vec<(u32, usize, Kind)> = Vec::new();
    let kinds = holdings_layout::lettered_kinds(variant);
    for kind in kinds.filter(|&kind| Some(kind) != xboard_king(variant)) {
        let native = (0..=CANNON_INDEX).filter(|&index| is_native_at(variant, kind, index));
        candidates.extend(native.map(|index| (0, index, kind)));
        // The xiangqi template confines the pieces at the advisor's, elephant's and king's indices.
        let is_confining = |index| {
            template == Template::Xiangqi
                && [FERS_INDEX, ELEPHANT_INDEX, XIANGQI_KING_INDEX].contains(&index)
        };
        let others = gallery::distances(variant, kind, &mut compiler).into_iter();
        let others = others.filter(|&(_, index)| !is_confining(index));
        candidates.extend(others.map(|(distance, index)| (1 + distance, index, kind)));
    }
    let is_promotable = |kind| holdings_layout::promoted_entry(variant, kind).is_some();
    candidates.retain(|&(_, index, kind)| holdings_layout::allows(variant, kind, index));
    // The pieces that need an entry when promoted have the fewest indices to choose from.
    candidates.sort_unstable_by_key(|&(distance, index, kind)| {
        let is_misjudged = !holdings_layout::can_be_judged(variant, kind, index);
        (!is_promotable(kind), is_misjudged, distance, index, kind)
    });
    for (_, index, kind) in candidates {
        let is_free = |&(taken, other): &(usize, Kind)| {
            taken != index
                && other != kind
                && !(is_promotable(other) && taken + PROMOTED_OFFSET == index)
        };
        if indices.iter().all(is_free) {
            indices.push((index, kind));
        }
    }
    indices
}

/// The table as text: White's half, then Black's. The last entry of a half is the orthodox king.
fn write(variant: &Variant, indices: &[(usize, Kind)]) -> String {
    let entries = Vec::from_iter(indices.iter().flat_map(|&(index, kind)| {
        let promoted = holdings_layout::promoted_entry(variant, kind);
        let promoted = promoted.map(|entry| (index + PROMOTED_OFFSET, entry));
        promoted.into_iter().chain([(index, variant.piece(kind).letter)])
    }));
    let mut white = vec!['.'; entries.iter().map(|&(index, _)| index + 1).fold(5, usize::max)];
    entries.iter().for_each(|&(index, entry)| white[index] = entry);
    let king = xboard_king(variant).filter(|&king| indices.iter().all(|&(_, kind)| kind != king));
    white.push(king.map_or('.', |king| variant.piece(king).letter));
    let white = String::from_iter(white);
    white.clone() + &white.to_ascii_lowercase()
}
