//! Applies the weights to a piece's traits once, so that evaluating the piece takes only lookups.

use super::piece_traits::{Class, PieceTraits};
use super::tapered::{Tapered, UNITS_PER_CP};
use super::variant_info::VariantInfo;
use super::weight_set::WeightSet;
use super::weights::Weights;
use crate::board::{Bitboard, Colour, Geometry, Kind, PerSquare, Piece, Region, Square};

/// Moves beyond this many add nothing.
pub const MAX_MOBILITY: usize = 39;
/// The least value that is derived for a piece, in thousandths of a pawn. There is no such floor in
/// losing chess.
const MIN_VALUE: i32 = 200;
/// The share of a piece's expected moves that its own side's pieces leave it.
const OWN_PIECES_FACTOR: f64 = 0.75;
/// The bonus for standing next to the goal squares.
const GOAL_BONUS: Tapered = Tapered::new([1500, 4000]);

/// The value, PSQT and other tables of one piece of one colour. Every table but `psqt` is 0 in a
/// typical position, so that `value` alone is good enough for SEE.
#[derive(Debug)]
pub struct PieceEval {
    pub class: Class,
    /// Below `TIERS`. Hot code indexes by `tier % TIERS` only to spare the bounds check.
    pub tier: usize,
    pub rough_value: i32,
    /// Its value on an average square, with average mobility.
    pub value: Tapered,
    /// The value of each one in hand, and what the first adds to that.
    pub in_hand: [Tapered; 2],
    /// Its piece-square table (PSQT), `value` included.
    pub psqt: PerSquare<Tapered>,
    /// The bonus for each number of safe moves.
    pub mobility: [Tapered; MAX_MOBILITY + 1],
    /// The bonus for each distance from its own king, and from the enemy's.
    pub distance: [[Tapered; Geometry::MAX_SIDE]; 2],
}

impl PieceEval {
    pub fn new(info: &VariantInfo, weights: &Weights, piece: Piece) -> PieceEval {
        let (traits, geometry) = (info.traits(piece), info.variant.geometry);
        let value = value(info, weights, piece);

        let mut psqt = [Tapered::ZERO; _];
        geometry.squares().for_each(|at| psqt[at] = square_score(info, weights, piece, at));
        let typical = typical_squares(info, piece);
        let total: Tapered = typical.squares().map(|square| psqt[square]).sum();
        let shift = value - total.scaled(1.0 / f64::from(typical.count().max(1)));
        for square in geometry.squares() {
            psqt[square] += shift + goal_bonus(info, piece, square);
            psqt[square] += kingless_bonus(info, weights, piece, square);
        }

        let points = &weights.mobility[traits.class];
        let score = |moves| Tapered::interpolate(points, moves / (2.0 * OWN_PIECES_FACTOR));
        let average = traits.average.max(1.0);
        let mobility =
            std::array::from_fn(|moves| score(moves as f64 / average) - score(OWN_PIECES_FACTOR));
        let PieceTraits { class, tier, .. } = *traits;
        let distance = [0, 1].map(|king| {
            let typical = (geometry.ranks() * [3, 5][king] / 8) as i32;
            std::array::from_fn(|steps| weights.distance[class][king] * (steps as i32 - typical))
        });
        let [shares, values] = [weights.hand_share, value].map(Tapered::split);
        let share = Tapered::new([0, 1].map(|phase| values[phase] / 10 * shares[phase] / 100));
        let [each, first] = weights.in_hand[class];
        PieceEval {
            in_hand: [value + share + each, first],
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
    if piece.kind() == Kind::KING {
        return Tapered::ZERO;
    }
    // The orthodox pawn promotes only at the end of its way, which its PSQT allows for.
    let rule = info.variant.special.piece_promotion.filter(|rule| rule.pawn != Some(piece.kind()));
    let promoted = rule.and_then(|rule| rule.promoted[piece.kind()]);
    let promoted = promoted.map_or(traits, |kind| info.traits(Piece::new(piece.colour(), kind)));
    let gain = f64::from(promoted.rough_value() - traits.rough_value()) / 100.0;
    let bonus = weights.class[traits.class] + weights.promotion_gain.scaled(gain);
    Tapered::new([0, 1].map(|phase| {
        let terms = weights.value_terms.iter().zip(traits.value_terms[phase]);
        let sum: f64 = terms.map(|(weight, size)| f64::from(weight.split()[phase]) * size).sum();
        let least = if info.weight_set == WeightSet::Losing { i32::MIN } else { MIN_VALUE };
        let derived = (sum as i32 + bonus.split()[phase]).max(least);
        info.variant.piece(piece.kind()).value[phase].map_or(derived, |given| given * UNITS_PER_CP)
    }))
}

/// The squares over which the PSQT averages to the value. For pawns, only their own half counts.
fn typical_squares(info: &VariantInfo, piece: Piece) -> Region {
    let traits = info.traits(piece);
    match traits.class {
        Class::Pawn => traits.range & !info.geometries[piece.colour()].enemy_half,
        _ => traits.range,
    }
}

fn square_score(info: &VariantInfo, weights: &Weights, piece: Piece, square: Square) -> Tapered {
    let (traits, geometry) = (info.traits(piece), info.variant.geometry);
    let (class, file, rank) = (traits.class, geometry.file(square), geometry.rank(square));
    let (advance, centrality) = advance_and_centrality(geometry, piece.colour(), square);
    let king_start = info.geometries[!piece.colour()].king_start;
    let steps = king_start.map_or(usize::MAX, |start| {
        file.abs_diff(geometry.file(start)) + rank.abs_diff(geometry.rank(start))
    });
    Tapered::interpolate(&weights.rank[class], advance)
        + Tapered::interpolate(&weights.file[class], centrality)
        + weights.square_mobility[class].scaled(traits.mobility[square] / traits.average.max(1.0))
        + weights.king_start_distance[class]
            .get(steps.saturating_sub(1))
            .copied()
            .unwrap_or_default()
}

/// How far `square` is from `colour`'s own edge and from the side, each from 0 to 1.
fn advance_and_centrality(geometry: Geometry, colour: Colour, square: Square) -> (f64, f64) {
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let (file, last_file) = (geometry.file(square), geometry.files() - 1);
    let advance = share(geometry.own_rank(colour, square), geometry.ranks() - 1);
    (advance, share(file.min(last_file - file), last_file / 2))
}

fn kingless_bonus(info: &VariantInfo, weights: &Weights, piece: Piece, square: Square) -> Tapered {
    if info.variant.has_king[piece.colour()] || info.traits(piece).class != Class::Pawn {
        return Tapered::ZERO;
    }
    let (advance, centrality) =
        advance_and_centrality(info.variant.geometry, piece.colour(), square);
    let [by_rank, by_file] = &weights.kingless_pawn;
    Tapered::interpolate(by_rank, advance) + Tapered::interpolate(by_file, centrality)
}

fn goal_bonus(info: &VariantInfo, piece: Piece, square: Square) -> Tapered {
    let goal = info.variant.endings.goal.map(|goals| goals[piece.colour()]);
    let goal = goal.filter(|goal| goal.kinds.contains(piece.kind()));
    let steps =
        goal.and_then(|goal| goal.region.squares().map(|end| info.distance(square, end)).min());
    steps.map_or(Tapered::ZERO, |steps| GOAL_BONUS.scaled(1.0 / f64::from(steps.max(1))))
}
