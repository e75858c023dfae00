//! Applies the weights to a piece's profile, once, so that evaluating it takes only look-ups.

use super::phased::{FINENESS, Phased};
use super::profile::{Class, Profile};
use super::survey::Survey;
use super::weights::Weights;
use crate::board::{Bitboard, Geometry, PerSquare, Piece, Region, Square};

/// Moves beyond this many add nothing.
pub const MOST_MOVES: usize = 39;
/// No piece is derived to be worth less, in thousandths of a pawn.
const LEAST_VALUE: i32 = 200;
/// Its own side's pieces are in a piece's way, so it has this share of the moves that it expects.
const USUAL_FREEDOM: f64 = 0.75;
/// The worth of standing beside the goal.
const NEAR_GOAL: Phased = Phased::new([1500, 4000]);

/// What one piece of one colour is worth to its owner. Each addition is 0 in the usual case, so
/// that `value` alone will do for an exchange.
#[derive(Debug)]
pub struct Appraisal {
    pub class: Class,
    pub tier: usize,
    pub bulk: i32,
    /// Its worth on an average square, with an average of moves.
    pub value: Phased,
    /// Its worth on each square, `value` included.
    pub placement: PerSquare<Phased>,
    /// What each number of safe moves adds.
    pub mobility: [Phased; MOST_MOVES + 1],
    /// What each number of steps from its own king adds, and from the enemy's.
    pub distance: [[Phased; Geometry::LONGEST_SIDE]; 2],
}

impl Appraisal {
    pub fn new(survey: &Survey, weights: &Weights, piece: Piece) -> Appraisal {
        let (profile, geometry) = (survey.profile(piece), survey.variant.geometry);
        let value = value(survey, weights, piece);

        let mut placement = [Phased::ZERO; _];
        geometry.squares().for_each(|at| placement[at] = standing(survey, weights, piece, at));
        let usual = usual_squares(survey, piece);
        let total: Phased = usual.squares().map(|square| placement[square]).sum();
        let shift = value - total.scaled(1.0 / f64::from(usual.count().max(1)));
        for square in geometry.squares() {
            placement[square] += shift + nearness_to_goal(survey, piece, square);
        }

        let knots = &weights.mobility[profile.class];
        let worth = |moves| Phased::along(knots, moves / (2.0 * USUAL_FREEDOM));
        let average = profile.average.max(1.0);
        let mobility =
            std::array::from_fn(|moves| worth(moves as f64 / average) - worth(USUAL_FREEDOM));
        let Profile { class, tier, .. } = *profile;
        let distance = [0, 1].map(|king| {
            let usual = (geometry.ranks() * [3, 5][king] / 8) as i32;
            std::array::from_fn(|steps| weights.distance[class][king] * (steps as i32 - usual))
        });
        Appraisal { class, tier, bulk: profile.bulk(), value, placement, mobility, distance }
    }
}

/// The value that the variant gives the piece, or else the one that its traits add up to.
fn value(survey: &Survey, weights: &Weights, piece: Piece) -> Phased {
    let profile = survey.profile(piece);
    if profile.class == Class::King {
        return Phased::ZERO;
    }
    Phased::new([0, 1].map(|phase| {
        let terms = weights.traits.iter().zip(profile.traits[phase]);
        let sum: f64 = terms.map(|(weight, size)| f64::from(weight.split()[phase]) * size).sum();
        let derived = (sum as i32 + weights.class[profile.class].split()[phase]).max(LEAST_VALUE);
        survey.variant.piece(piece.kind()).value[phase].map_or(derived, |given| given * FINENESS)
    }))
}

/// The squares over which placement averages out. Infantry is valued before it has advanced.
fn usual_squares(survey: &Survey, piece: Piece) -> Region {
    let profile = survey.profile(piece);
    match profile.class {
        Class::Infantry => profile.range & !survey.outlooks[piece.colour()].enemy_half,
        _ => profile.range,
    }
}

fn standing(survey: &Survey, weights: &Weights, piece: Piece, square: Square) -> Phased {
    let (profile, geometry) = (survey.profile(piece), survey.variant.geometry);
    let (class, file, rank) = (profile.class, geometry.file(square), geometry.rank(square));
    let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
    let advance = share(geometry.own_rank(piece.colour(), square), geometry.ranks() - 1);
    let centrality = share(file.min(geometry.files() - 1 - file), (geometry.files() - 1) / 2);
    let home = survey.outlooks[!piece.colour()].home;
    let steps = file.abs_diff(geometry.file(home)) + rank.abs_diff(geometry.rank(home));
    Phased::along(&weights.rank[class], advance)
        + Phased::along(&weights.file[class], centrality)
        + weights.freedom[class].scaled(profile.mobility[square] / profile.average.max(1.0))
        + weights.approach[class].get(steps.saturating_sub(1)).copied().unwrap_or_default()
}

fn nearness_to_goal(survey: &Survey, piece: Piece, square: Square) -> Phased {
    let goal = survey.variant.endings.goal.map(|goals| goals[piece.colour()]);
    let goal = goal.filter(|goal| goal.kinds.contains(piece.kind()));
    let steps =
        goal.and_then(|goal| goal.region.squares().map(|end| survey.distance(square, end)).min());
    steps.map_or(Phased::ZERO, |steps| NEAR_GOAL.scaled(1.0 / f64::from(steps.max(1))))
}
