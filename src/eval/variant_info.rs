//! What the evaluation derives from a variant's rules and start position.

use std::sync::Arc;

use super::fortress::Fortresses;
use super::mating_material::MatingMaterial;
use super::piece_traits::PieceTraits;
use super::weight_set::WeightSet;
use crate::board::{Bitboard, Colour, Kind, PerColour, PerSquare, Piece, Region, Square};
use crate::position::Position;
use crate::variant::{Goal, Variant};

/// The squares that matter to a king on one square.
#[derive(Clone, Copy, Debug, Default)]
pub struct KingZone {
    /// The king ring: the squares that it can move to.
    pub ring: Region,
    /// The three squares in front of it, and the three beyond those.
    pub front: [Region; 2],
}

/// The board as one side sees it.
#[derive(Debug)]
pub struct SideGeometry {
    /// Where its king starts.
    pub king_start: Option<Square>,
    pub enemy_half: Region,
    pub king_zone: PerSquare<KingZone>,
    /// The ranks that a pawn has yet to go to promote.
    pub steps_to_promote: PerSquare<u8>,
    /// The rough value of the best piece that a pawn can promote to, or 0 if none promotes.
    pub promotion_value: i32,
    /// The squares at each number of steps from its king's goal, if that has one.
    pub goal_rings: Vec<Region>,
}

/// The facts about one variant that do not depend on the weights.
#[derive(Debug)]
pub struct VariantInfo {
    pub variant: Arc<Variant>,
    pub weight_set: WeightSet,
    /// In the order of [`Piece::index`].
    piece_traits: Vec<PieceTraits>,
    pub geometries: PerColour<SideGeometry>,
    pub mating_material: MatingMaterial,
    pub fortresses: Fortresses,
    /// The side that wins every draw, if there is one.
    pub draw_odds: Option<Colour>,
    /// The pieces of the start position, those in hand included.
    pub start_pieces: Vec<Piece>,
    /// The first file, and the last.
    pub edges: [Region; 2],
    /// For each square, those that are two king's steps from it. It is filled only in games with
    /// drops.
    pub outer_rings: Box<PerSquare<Region>>,
    /// A table, since finding files and ranks takes slow divisions.
    distances: Box<PerSquare<PerSquare<u8>>>,
}

impl VariantInfo {
    pub fn new<B: Bitboard>(start: &Position<B>) -> VariantInfo {
        let (tables, variant) = (start.tables(), start.variant());
        let geometry = variant.geometry;
        let piece_traits: Vec<PieceTraits> =
            variant.coloured_pieces().map(|piece| PieceTraits::new(tables, piece)).collect();
        let start_pieces =
            Vec::from_iter(start.placed().map(|(piece, _)| piece).chain(start.hands()));
        let distance = |a, b| geometry.distance(Square::new(a), Square::new(b)) as u8;
        VariantInfo {
            variant: Arc::clone(&tables.variant),
            weight_set: WeightSet::of(variant, &start_pieces),
            geometries: Colour::BOTH.map(|colour| side_geometry(start, colour, &piece_traits)),
            piece_traits,
            mating_material: MatingMaterial::new(start),
            fortresses: Fortresses::new(tables),
            draw_odds: variant.endings.draw_odds(),
            start_pieces,
            edges: [0, geometry.files() - 1]
                .map(|file| geometry.region(|square| geometry.file(square) == file)),
            outer_rings: Box::new(std::array::from_fn(|a| {
                let is_needed = variant.special.drops().is_some();
                if is_needed { geometry.region(|b| distance(a, b.index()) == 2) } else { 0 }
            })),
            distances: Box::new(std::array::from_fn(|a| std::array::from_fn(|b| distance(a, b)))),
        }
    }

    pub fn traits(&self, piece: Piece) -> &PieceTraits {
        &self.piece_traits[piece.index()]
    }

    /// The number of king's steps between two squares.
    #[inline(always)]
    pub fn distance(&self, a: Square, b: Square) -> u32 {
        self.distances[a][b].into()
    }

    /// The attacking pieces of the start position, pawns aside.
    pub fn start_attackers(&self) -> impl Iterator<Item = Piece> {
        self.start_pieces.iter().copied().filter(|&piece| self.traits(piece).class.is_attacker())
    }
}

fn side_geometry<B: Bitboard>(
    start: &Position<B>,
    colour: Colour,
    piece_traits: &[PieceTraits],
) -> SideGeometry {
    let (tables, variant) = (start.tables(), start.variant());
    let (geometry, promotion) = (variant.geometry, &variant.promotion[colour]);
    let rank = |square| geometry.own_rank(colour, square);
    let mut king_zone = [KingZone::default(); _];
    let mut steps_to_promote = [0; _];
    for square in geometry.squares() {
        let front = |ranks| {
            geometry.region(|other| {
                rank(other) == rank(square) + ranks
                    && geometry.file(other).abs_diff(geometry.file(square)) <= 1
            })
        };
        let king = Piece::new(colour, variant.main_royal(colour).unwrap_or(Kind::KING));
        let ring = tables.pieces[king].pseudo_targets[square.index()].capture;
        king_zone[square] = KingZone { ring: ring.region(), front: [1, 2].map(front) };
        let steps = promotion.region.squares().map(|end| rank(end).saturating_sub(rank(square)));
        steps_to_promote[square] = steps.min().unwrap_or(0).max(1) as u8;
    }
    let promotes = tables.sides[colour].promotes_from.any();
    let promotions = promotion.choices.iter().map(|&(kind, _)| Piece::new(colour, kind));
    let promotion_value = promotions.map(|piece| piece_traits[piece.index()].rough_value()).max();
    SideGeometry {
        king_start: start.main_royal(colour).map(|(_, square)| square),
        enemy_half: geometry.region(|square| 2 * rank(square) >= geometry.ranks()),
        king_zone,
        steps_to_promote,
        promotion_value: promotion_value.filter(|_| promotes).unwrap_or(0),
        goal_rings: goal_rings(variant, colour),
    }
}

fn goal_rings(variant: &Variant, colour: Colour) -> Vec<Region> {
    let (geometry, goal) = (variant.geometry, variant.endings.goal.map(|goals| goals[colour]));
    let is_kings =
        |goal: &Goal| variant.main_royal(colour).is_some_and(|it| goal.kinds.contains(it));
    let Some(goal) = goal.filter(is_kings) else { return Vec::new() };
    let steps = |square| goal.region.squares().map(|end| geometry.distance(square, end)).min();
    let rings = (0..).map(|wanted| geometry.region(|square| steps(square) == Some(wanted)));
    rings.take_while(|ring| ring.any()).collect()
}
