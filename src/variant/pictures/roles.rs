//! The rules that XBoard applies to a piece because of its index in the table.

use crate::board::{Colour, Kind, Square};
use crate::variant::rules::Variant;
use crate::variant::template::Template;
use crate::variant::xboard_indices::{ELEPHANT_INDEX, FERS_INDEX, PAWN_INDEX, XIANGQI_KING_INDEX};

/// The kind that XBoard takes for the king: the king, or else a piece that has its role or letter.
pub fn xboard_king(variant: &Variant) -> Option<Kind> {
    let roles = [Kind::KING, variant.castling_king(Colour::White)];
    let king = roles.into_iter().find(|&role| variant.kinds().any(|kind| kind == role));
    king.or(variant.kind_of('K').filter(|&kind| !variant.piece(kind).is_pawn_like))
}

pub fn is_native_at(variant: &Variant, kind: Kind, index: usize) -> bool {
    let (piece, geometry, template) =
        (variant.piece(kind), variant.geometry, variant.xboard.template);
    let (files, ranks) = (geometry.files(), geometry.ranks());
    let region = |test: &dyn Fn(Colour, Square) -> bool| {
        Colour::BOTH.map(|colour| geometry.region(|square| test(colour, square)))
    };
    let is_home = |colour, at| (geometry.rank(at) < ranks.div_ceil(2)) == (colour == Colour::White);
    let is_across = |colour, at| (geometry.rank(at) >= ranks / 2) == (colour == Colour::White);
    let is_in_palace =
        |colour, at| geometry.own_rank(colour, at) < 3 && geometry.file(at).abs_diff(files / 2) < 2;
    let is_double_step_rank = |colour, at| geometry.own_rank(colour, at) + 3 == ranks / 2;
    let has_rule_from = |from| piece.move_rules.iter().any(|rule| rule.from == from);
    let is_named = template.is_native(index, piece.catalogue_name);
    match (template, index) {
        (Template::Xiangqi, XIANGQI_KING_INDEX) => {
            kind == Kind::KING && piece.betza == "W" && piece.zone == region(&is_in_palace)
        }
        _ if Some(kind) == xboard_king(variant) => piece.betza == "K",
        (Template::Xiangqi, PAWN_INDEX) => {
            is_named
                && piece.zone == region(&|_, _| true)
                && piece.move_rules[0].from == region(&is_across)
        }
        (Template::Xiangqi, FERS_INDEX) => is_named && piece.zone == region(&is_in_palace),
        (Template::Xiangqi, ELEPHANT_INDEX) => is_named && piece.zone == region(&is_home),
        (Template::Fairy, PAWN_INDEX) => {
            is_named && ranks >= 8 && has_rule_from(region(&is_double_step_rank))
        }
        _ => is_named,
    }
}
