//! Makes XBoard's piece table (`pieceToCharTable`), where a letter's index selects its picture.

mod gallery;
mod generate;
mod roles;
mod syntax;

use super::fen_board::board_and_hands;
use super::holdings_layout;
use super::rules::Variant;
use super::template::{PieceTable, Template};
use super::xboard_indices::{PAWN_INDICES, ROOK_INDEX};
use crate::board::{Colour, Kind};
use generate::playable_table;
use roles::{is_native_at, xboard_king};
use syntax::{TABLE_SIZES, entries, index_in};

/// The index at which XBoard finds `kind`. The last entry is the king, whatever its index.
pub fn index_of(variant: &Variant, kind: Kind) -> Option<usize> {
    let entries = entries(table(variant)?)?;
    let index = index_in(&entries, variant.piece(kind).letter)?;
    Some(if index + 1 == entries.len() { *TABLE_SIZES.end() - 1 } else { index })
}

/// The places that XBoard's holdings need: one for each letter, and for the king's only if it can
/// be in hand.
pub fn holdings_size(variant: &Variant) -> usize {
    let mut kinds = holdings_layout::lettered_kinds(variant);
    let is_king = |kind| Some(kind) == xboard_king(variant);
    let (_, hands) = board_and_hands(&variant.start_fen, variant.geometry.ranks());
    let holds_king = hands.chars().filter_map(|letter| variant.kind_of(letter)).any(is_king);
    let can_lose_king =
        variant.special.captures_to_hand() && variant.main_royal(Colour::White).is_none();
    if !holds_king && !can_lose_king {
        kinds = kinds.filter(|&kind| !is_king(kind)).collect();
    }
    variant.special.hands.map_or(0, |_| kinds.count())
}

/// Whether XBoard applies its rules for pawns to `kind`.
pub fn is_at_pawn_index(variant: &Variant, kind: Kind) -> bool {
    index_of(variant, kind).is_some_and(|index| PAWN_INDICES.contains(&index))
}

/// Whether XBoard moves `kind` as we do, without being told.
pub fn is_native(variant: &Variant, kind: Kind) -> bool {
    index_of(variant, kind).is_some_and(|index| is_native_at(variant, kind, index))
}

/// The table by which XBoard plays. One of its own games need have none.
pub fn table(variant: &Variant) -> Option<&str> {
    let PieceTable { given, playable } = &variant.xboard.piece_table;
    match variant.xboard.native_name {
        Some(_) => given.as_deref(),
        None => Some(playable.get_or_init(|| playable_table(variant))),
    }
}

/// XBoard applies some rules by a piece's index, so a piece may not be at that of the picture which
/// suits it. This gives the image that XBoard would draw for each such piece, and the one that it
/// should. A table that was chosen is followed, except that it had no choice for the castling partner.
pub fn substitutes(variant: &Variant) -> Vec<(&'static str, &'static str)> {
    let hints = &variant.xboard;
    if hints.native_name.is_some() || hints.template == Template::Shogi {
        return Vec::new();
    }
    let is_chosen = hints.piece_table.given.as_deref() == table(variant);
    let image = |kind| Some((kind, gallery::image(index_of(variant, kind)?)?));
    let pieces = Vec::from_iter(
        variant.kinds().filter(|&it| Some(it) != xboard_king(variant)).filter_map(image),
    );
    let (mut shown, mut substitutes) = (Vec::from_iter(pieces.iter().map(|it| it.1)), Vec::new());
    for (place, &(kind, usual)) in pieces.iter().enumerate() {
        let may_change = !is_chosen || index_of(variant, kind) == Some(ROOK_INDEX);
        let is_shared = pieces.iter().filter(|other| other.1 == usual).count() > 1;
        if let Some(image) = gallery::fitting_image(variant, kind)
            && may_change
            && !is_shared
            && !shown.contains(&image)
        {
            shown[place] = image;
            substitutes.push((usual, image));
        }
    }
    substitutes
}
