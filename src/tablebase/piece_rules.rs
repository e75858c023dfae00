//! What one piece can become, and where it can stand.

use crate::board::{Bitboard, Piece, Region};
use crate::position::Setup;
use crate::tables::Tables;
use crate::variant::Variant;

/// Each piece that `piece` may become, with the number of it at which a side can get no more.
pub fn promotions(variant: &Variant, piece: Piece) -> impl Iterator<Item = (Piece, u32)> {
    let (promotion, kind) = (&variant.promotion[piece.colour()], piece.kind());
    let choices = promotion.choices.iter().copied().filter(move |_| promotion.pawns.contains(kind));
    let flip = variant.special.piece_promotion.and_then(|rule| {
        let promoted = rule.promoted[kind]?;
        Some((promoted, if rule.pawn == Some(kind) { u8::MAX } else { rule.limits[promoted] }))
    });
    let kinds = choices.chain(flip.map(|(kind, limit)| (kind, limit.into())));
    kinds.map(move |(kind, limit)| (Piece::new(piece.colour(), kind), limit))
}

/// All that `piece` may become, by one promotion or several.
pub fn descendants(variant: &Variant, piece: Piece) -> Vec<Piece> {
    let (mut found, mut unexplored) = (Vec::new(), vec![piece]);
    while let Some(piece) = unexplored.pop() {
        for (choice, _) in promotions(variant, piece) {
            if !found.contains(&choice) {
                found.push(choice);
                unexplored.push(choice);
            }
        }
    }
    found
}

/// The squares on which a table has `piece`. A pawn is kept off its first rank and off the squares
/// where it must promote. A soldier, and a piece with a zone, stand only where they can get to from
/// the start position, which makes xiangqi's tables small.
pub fn squares_of<B: Bitboard>(move_tables: &Tables<B>, start: &Setup, piece: Piece) -> Region {
    let (variant, colour) = (&*move_tables.variant, piece.colour());
    let (geometry, rules) = (variant.geometry, variant.piece(piece.kind()));
    let (board, promotion) = (geometry.everywhere() & !variant.holes, &variant.promotion[colour]);
    let standing = variant.standing_squares(piece) & board;
    let is_pawn = promotion.pawns.contains(piece.kind()) && !promotion.choices.is_empty();
    let is_choice = |other| promotions(variant, other).any(|choice| choice.0 == piece);

    let mut origins = Region::from_squares(start.squares_of(piece));
    if start.in_hand(piece) > 0 {
        origins |= rules.drop_region[colour];
    }
    let is_free = standing == board && !rules.is_pawn_like;
    if is_free || variant.coloured_pieces().any(is_choice) || origins == 0 && !is_pawn {
        origins = standing;
    } else if is_pawn {
        origins |= standing & !geometry.last_rank(!colour);
    }
    let reach = move_tables.pieces[piece]
        .reachable_squares(B::from_region(origins & standing), |ends| ends.quiet | ends.capture);
    let forced = if is_pawn { promotion.forced } else { 0 };
    reach.region() & !forced & !rules.dead_ends[colour]
}
