//! The corners that a bare king cannot be driven from, as against a rook's pawn and the wrong bishop.

use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, Piece, Region, Square};
use crate::position::Position;
use crate::tables::Tables;
use crate::variant::Wdl;

/// What a lead is divided by when the bare king is within one move of its corner, and within two.
/// Some is left, because it might yet be cut off.
const DIVISORS: [i32; 2] = [10, 4];

#[derive(Debug)]
struct Corner {
    /// Where the bare king earns each discount.
    keeps: [Region; 2],
    /// The squares from which a piece will never attack the corner, or promote anywhere else.
    harmless: Box<PerPiece<Region>>,
}

/// The corners in which each side's pawns would promote.
#[derive(Debug, Default)]
pub struct Fortresses(PerColour<Vec<Corner>>);

impl Fortresses {
    /// There are none unless mate is the only way to win.
    pub fn new<B: Bitboard>(tables: &Tables<B>) -> Fortresses {
        let (geometry, endings) = (tables.variant.geometry, &tables.variant.endings);
        if endings.stalemate != Wdl::Draw
            || endings.baring.is_some()
            || endings.extinction.is_some()
            || endings.goal.is_some()
            || endings.counts_checks
        {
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

    /// What `leader`'s lead is to be divided by, if its opponent has only a king and a fortress.
    #[inline(always)]
    pub fn divisor<B: Bitboard>(&self, position: &Position<B>, leader: Colour) -> Option<i32> {
        if position.by_colour(!leader).count() > 1 {
            return None;
        }
        let attackers = position.by_colour(leader) ^ B::of(position.king(leader));
        self.0[leader].iter().find_map(|corner| {
            let keep =
                corner.keeps.iter().position(|keep| keep.contains(position.king(!leader)))?;
            let is_harmless = |at| corner.harmless[position.occupant(at)].contains(at);
            attackers.squares().all(is_harmless).then_some(DIVISORS[keep])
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
        let widen = |keep: Region| {
            keep | geometry.region(|at| king.pseudo_targets[at.index()].quiet.region() & keep != 0)
        };
        let inner = widen(Region::of(corner));
        Corner { keeps: [inner, widen(inner)], harmless }
    }
}
