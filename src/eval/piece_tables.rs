//! Applies the weights to a piece's profile, once, so that evaluating it takes only look-ups.

use super::piece_traits::{Class, PieceTraits};
use super::tapered::{Tapered, UNITS_PER_CP};
use super::variant_info::VariantInfo;
use super::weights::Weights;
use crate::board::{Bitboard, Geometry, PerSquare, Piece, Region, Square};

/// Moves beyond this many add nothing.
pub const MAX_MOVES: usize = 39;
/// No piece is derived to be worth less, in thousandths of a pawn.
const MIN_VALUE: i32 = 200;
/// Its own side's pieces are in a piece's way, so it has this share of the moves that it expects.
const USUAL_FREEDOM: f64 = 0.75;
/// The worth of standing beside the goal.
const NEAR_GOAL: Tapered = Tapered::new([1500, 4000]);

/// What one piece of one colour is worth to its owner. Each addition is 0 in the usual case, so
/// that `value` alone will do for an exchange.
#[derive(Debug)]
pub struct PieceEval {
    pub class: Class,
    pub tier: usize,
    pub rough_value: i32,
    /// Its worth on an average square, with an average of moves.
    pub value: Tapered,
    /// Its worth on each square, `value` included.
    pub psqt: PerSquare<Tapered>,
    /// What each number of safe moves adds.
    pub mobility: [Tapered; MAX_MOVES + 1],
    /// What each number of steps from its own king adds, and from the enemy's.
    pub distance: [[Tapered; Geometry::MAX_SIDE]; 2],
}

impl PieceEval {
    pub fn new(info: &VariantInfo, weights: &Weights, piece: Piece) -> PieceEval {
        let (traits, geometry) = (info.traits(piece), info.variant.geometry);
        let value = value(info, weights, piece);

        let mut psqt = [Tapered::ZERO; _];
        geometry.squares().for_each(|at| psqt[at] = standing(info, weights, piece, at));
        let usual = usual_squares(info, piece);
        let total: Tapered = usual.squares().map(|square| psqt[square]).sum();
        let shift = value - total.scaled(1.0 / f64::from(usual.count().max(1)));
        for square in geometry.squares() {
            psqt[square] += shift + nearness_to_goal(info, piece, square);
        }

        let knots = &weights.mobility[traits.class];
        let worth = |moves| Tapered::along(knots, moves / (2.0 * USUAL_FREEDOM));
        let average = traits.average.max(1.0);
        let mobility =
            std::array::from_fn(|moves| worth(moves as f64 / average) - worth(USUAL_FREEDOM));
        let PieceTraits { class, tier, .. } = *traits;
        let distance = [0, 1].map(|king| {
            let usual = (geometry.ranks() * [3, 5][king] / 8) as i32;
            std::array::from_fn(|steps| weights.distance[class][king] * (steps as i32 - usual))
        });
        PieceEval {
            class,
            tier,
            rough_value: traits.rough_value(),
            value,
            psqt,
            mobility,
            distance,
        }
    }
}

/// The value that the variant gives the piece, or else the one that its traits add up to.
fn value(info: &VariantInfo, weights: &Weights, piece: Piece) -> Tapered {
    let traits = info.traits(piece);
    if traits.class == Class::King {
        return Tapered::ZERO;
    }
    Tapered::new([0, 1].map(|phase| {
        let terms = weights.value_terms.iter().zip(traits.value_terms[phase]);
        let sum: f64 = terms.map(|(weight, size)| f64::from(weight.split()[phase]) * size).sum();
        let derived = (sum as i32 + weights.class[traits.class].split()[phase]).max(MIN_VALUE);
        info.variant.piece(piece.kind()).value[phase].map_or(derived, |given| given * UNITS_PER_CP)
    }))
}

/// The squares over which placement averages out. Infantry is valued before it has advanced.
fn usual_squares(info: &VariantInfo, piece: Piece) -> Region {
    let traits = info.traits(piece);
    match traits.class {
        Class::Pawn => traits.range & !info.geometries[piece.colour()].enemy_half,
        _ => traits.range,
    }
}

fn standing(info: &VariantInfo, weights: &Weights, piece: Piece, square: Square) -> Tapered {
    let (traits, geometry) = (info.traits(piece), info.variant.geometry);
    let (class, file, rank) = (traits.class, geometry.file(square), geometry.rank(square));
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let advance = share(geometry.own_rank(piece.colour(), square), geometry.ranks() - 1);
    let centrality = share(file.min(geometry.files() - 1 - file), (geometry.files() - 1) / 2);
    let king_start = info.geometries[!piece.colour()].king_start;
    let steps = file.abs_diff(geometry.file(king_start)) + rank.abs_diff(geometry.rank(king_start));
    Tapered::along(&weights.rank[class], advance)
        + Tapered::along(&weights.file[class], centrality)
        + weights.freedom[class].scaled(traits.mobility[square] / traits.average.max(1.0))
        + weights.approach[class].get(steps.saturating_sub(1)).copied().unwrap_or_default()
}

fn nearness_to_goal(info: &VariantInfo, piece: Piece, square: Square) -> Tapered {
    let goal = info.variant.endings.goal.map(|goals| goals[piece.colour()]);
    let goal = goal.filter(|goal| goal.kinds.contains(piece.kind()));
    let steps =
        goal.and_then(|goal| goal.region.squares().map(|end| info.distance(square, end)).min());
    steps.map_or(Tapered::ZERO, |steps| NEAR_GOAL.scaled(1.0 / f64::from(steps.max(1))))
}
