//! Fortresses: corners that a bare king holds, as against a rook's pawn and the wrong bishop.

use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, Piece, Region, Square};
use crate::position::Position;
use crate::tables::Tables;

/// The divisor of a lead when the bare king is within one move of its corner, and within two. The
/// score is not set to 0, because the king may still be cut off.
const DIVISORS: [i32; 2] = [10, 4];

#[derive(Debug)]
struct Corner {
    /// The bare king's squares for each divisor.
    zones: [Region; 2],
    /// The squares from which a piece will never attack the corner, or promote anywhere else.
    harmless: Box<PerPiece<Region>>,
}

/// The corners in which each side's pawns would promote.
#[derive(Debug, Default)]
pub struct Fortresses(PerColour<Vec<Corner>>);

impl Fortresses {
    /// There are none unless mate is the only way to win.
    pub fn new<B: Bitboard>(tables: &Tables<B>) -> Fortresses {
        let geometry = tables.variant.geometry;
        if !tables.win_conditions.is_mate_only() || !tables.variant.has_ordinary_check() {
            return Fortresses::default();
        }
        Fortresses(Colour::BOTH.map(|colour| {
            [0, geometry.files() - 1]
                .map(|file| geometry.seen_by(colour, geometry.at(file, geometry.ranks() - 1)))
                .into_iter()
                .filter(|&square| tables.variant.promotion[colour].region.contains(square))
                .map(|square| Corner::new(tables, colour, square))
                .collect()
        }))
    }

    /// The divisor of `leader`'s lead, if its opponent has a bare king in a fortress.
    #[inline(always)]
    pub fn divisor<B: Bitboard>(&self, position: &Position<B>, leader: Colour) -> Option<i32> {
        if position.by_colour(!leader).count() > 1 || self.0[leader].is_empty() {
            return None;
        }
        let attackers = position.by_colour(leader) ^ B::of(position.king(leader));
        self.0[leader].iter().find_map(|corner| {
            let zone =
                corner.zones.iter().position(|zone| zone.contains(position.king(!leader)))?;
            let is_harmless = |at| corner.harmless[position.occupant(at)].contains(at);
            attackers.squares().all(is_harmless).then_some(DIVISORS[zone])
        })
    }
}

impl Corner {
    fn new<B: Bitboard>(tables: &Tables<B>, attacker: Colour, corner: Square) -> Corner {
        let (variant, geometry) = (&tables.variant, tables.variant.geometry);
        let mut harmless = Box::new([0; _]);
        for piece in variant.kinds().map(|kind| Piece::new(attacker, kind)) {
            let moves = &tables.pieces[piece];
            let mut harmful =
                geometry.region(|at| moves.pseudo_targets[at.index()].capture.contains(corner));
            if moves.promotes_from.any() {
                harmful |= variant.promotion[attacker].region ^ Region::of(corner);
            }
            // There is nothing left to capture, so only quiet moves count.
            harmless[piece] = geometry.region(|at| {
                moves.reachable_squares(B::of(at), |ends| ends.quiet).region() & harmful == 0
            });
        }
        let king = &tables.pieces[Piece::new(!attacker, Kind::KING)];
        let widen = |zone: Region| {
            zone | geometry.region(|at| king.pseudo_targets[at.index()].quiet.region() & zone != 0)
        };
        let inner = widen(Region::of(corner));
        Corner { zones: [inner, widen(inner)], harmless }
    }
}
