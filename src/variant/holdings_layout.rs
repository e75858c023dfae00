//! What XBoard's holdings and promoted pieces demand of its piece table.
//!
//! A promoted piece has the entry 11 places after its own. The holdings have a place for each of
//! the table's first letters, and a captured piece that has none goes there as a pawn.

use super::fen_board::{self, PROMOTED_PAWN, PROMOTED_PIECE};
use super::rules::Variant;
use super::template::Template;
use crate::board::{Colour, Kind, KindSet};

/// How far a promoted piece's entry is from its own.
pub const PROMOTED_OFFSET: usize = 11;
/// The entries after these would be the lance and the lion, which have rules of their own.
const WITHOUT_PROMOTED_ENTRY: [usize; 2] = [7, 10];
/// In shogi XBoard limits the drops of the pieces at these indices, to the squares from which the
/// pieces with these names can move.
const SHOGI_INDICES: [(usize, &str); 3] = [(0, "shogiPawn"), (1, "shogiKnight"), (4, "lance")];
/// In shogi it promotes only the pieces before this index.
const SHOGI_GOLD_INDEX: usize = 9;

/// The kinds that get a letter. Where places are short, those are only the ones that a game from
/// the start can have unpromoted.
pub fn lettered_kinds(variant: &Variant) -> KindSet {
    if !variant.special.has_holdings() {
        return variant.kinds().collect();
    }
    let (board, hands) = fen_board::board_and_hands(&variant.start_fen, variant.geometry.ranks());
    let letters = board.chars().chain(hands.chars());
    let choices = variant.promotion.iter().filter(|side| !side.pawns.is_empty());
    let choices = choices.flat_map(|side| &side.choices).map(|choice| choice.0);
    letters.filter_map(|letter| variant.kind_of(letter)).chain(choices).collect()
}

/// The entry for `kind` when it is promoted, if it needs one.
pub fn promoted_entry(variant: &Variant, kind: Kind) -> Option<char> {
    if variant.special.promoted(kind).is_some() {
        return Some(PROMOTED_PIECE);
    }
    is_marked_choice(variant, kind).then_some(PROMOTED_PAWN)
}

/// Whether a pawn can become `kind`, and goes to the hand as a pawn again.
fn is_marked_choice(variant: &Variant, kind: Kind) -> bool {
    variant.special.marks_promoted_pawns()
        && variant.promotion.iter().any(|side| side.leads_to(kind))
}

/// Whether XBoard's board and holdings stay right with `kind` at `index`.
pub fn allows(variant: &Variant, kind: Kind, index: usize) -> bool {
    match promoted_entry(variant, kind) {
        Some(_) => index < PROMOTED_OFFSET && !WITHOUT_PROMOTED_ENTRY.contains(&index),
        // A promoted pawn's entry must come after all that have a place in the holdings.
        None => index < PROMOTED_OFFSET || !variant.kinds().any(|it| is_marked_choice(variant, it)),
    }
}

/// Whether XBoard, testing legality, allows all that `kind` may do at `index`.
pub fn can_be_judged(variant: &Variant, kind: Kind, index: usize) -> bool {
    let piece = variant.piece(kind);
    let is_limited_alike = |&(_, name): &(usize, &str)| {
        piece.catalogue_name == Some(name) && piece.dead_ends[Colour::White] != 0
    };
    variant.xboard.template != Template::Shogi
        || SHOGI_INDICES.iter().filter(|limited| limited.0 == index).all(is_limited_alike)
            && (index < SHOGI_GOLD_INDEX || variant.special.promoted(kind).is_none())
}

/// Whether XBoard's board and holdings can show all that may happen to them.
pub fn can_follow(variant: &Variant) -> bool {
    let rules = &variant.special;
    let has_two_entries = |kind| rules.promoted(kind).is_some() && is_marked_choice(variant, kind);
    let promotes_twice = |kind| rules.promoted(kind).and_then(|it| rules.promoted(it)).is_some();
    !lettered_kinds(variant).any(|kind| has_two_entries(kind) || promotes_twice(kind))
        && rules.hands.is_none_or(|hands| {
            rules.explosions.is_none()
                && !(hands.gating && hands.drops.is_some())
                && !(hands.keeps_promotions && rules.piece_promotion.is_some())
                && hands.drops.is_none_or(|drops| !drops.may_be_promoted)
        })
}
