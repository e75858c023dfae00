//! Upper bounds on the number of a position's moves, whatever stands on the board or is in hand.

use super::routes::{self, Route};
use crate::board::{Bitboard, Colour, Piece, Region, Square};
use crate::variant::Variant;

/// No position of a variant that compiles has more legal moves than this.
pub const MAX_MOVES: usize = 8000;
/// Plain moves are most numerous when half the squares can move to the other half. The rest is room
/// for castling, en passant and a pass.
pub const MAX_PLAIN_MOVES: usize = Square::LIMIT * Square::LIMIT / 4 + Square::LIMIT;

/// The most promotions of `colour`'s pawns. `routes` has those of each piece.
pub fn promotions(variant: &Variant, colour: Colour, routes: &[Vec<Route>]) -> usize {
    let promotion = &variant.promotion[colour];
    let mut targets = [Region::EMPTY; Square::LIMIT];
    for route in promotion.pawns.flat_map(|kind| &routes[Piece::new(colour, kind).index()]) {
        targets[route.from] |= Region::of(route.to) & promotion.region;
    }
    let moves: usize = targets.iter().map(|targets| targets.count() as usize).sum();
    moves * promotion.choices.len()
}

/// The most moves of `colour` that are no such promotions.
pub fn other_moves(variant: &Variant, colour: Colour, routes: &[Vec<Route>]) -> usize {
    let (rules, geometry) = (&variant.special, variant.geometry);
    if !rules.has_holdings() && rules.standing_promotion.is_none() {
        return MAX_PLAIN_MOVES;
    }
    let pieces = || variant.kinds().map(|kind| Piece::new(colour, kind));
    // For each square, the most that one piece on it has of some sort of move.
    let most = |moves_by: &dyn Fn(Piece, &Route) -> usize| {
        let mut most = [0; Square::LIMIT];
        for piece in pieces() {
            let first_moves = routes::of_first_moves(variant, piece);
            let mut moves = [0; Square::LIMIT];
            for route in routes[piece.index()].iter().chain(&first_moves) {
                moves[route.from] += moves_by(piece, route);
            }
            most = std::array::from_fn(|square| moves[square].max(most[square]));
        }
        most
    };
    let plain = most(&|_, _| 1);
    let all_plain = (plain.iter().sum::<usize>() + Square::LIMIT).min(MAX_PLAIN_MOVES);
    let flips: usize = most(&|piece, route| routes::flips(variant, piece, route)).iter().sum();

    let region = |piece: Piece| variant.piece(piece.kind()).drop_region[colour];
    let drops = rules.drops().map_or(0, |rule| {
        let has_two_faces = |kind| rule.may_be_promoted && rules.promoted(kind).is_some();
        let faces = |piece: Piece| 1 + usize::from(has_two_faces(piece.kind()));
        pieces().map(|piece| faces(piece) * region(piece).count() as usize).sum()
    });
    // A piece on a gate may also castle, on each wing and with a choice of two gates.
    let gating =
        |gate| (plain[gate] + 4) * pieces().filter(|&it| region(it).contains(gate)).count();
    let gatings: usize = variant.gates(colour).squares().map(gating).sum();
    let standing = rules.standing_promotion.map_or(0, |_| {
        let choices = &variant.promotion[colour].choices;
        let moves = |kind| routes[Piece::new(colour, kind).index()].len() + geometry.area();
        choices.iter().map(|&(kind, _)| moves(kind)).sum()
    });
    all_plain + flips + drops + gatings + standing
}
