//! Piece values, by a logistic regression of the games' results on their balances of material.

use super::estimate::Estimate;
use super::games::GameSummary;
use crate::board::{Colour, Kind};
use crate::engine::CompiledVariant;

/// A kind is valued only if at least this many games were out of balance in it.
const MIN_GAMES: usize = 10;
/// Keeps a weight finite when the side with more of a kind always won.
const RIDGE: f64 = 0.02;
const STEPS: usize = 25;
/// A balance that stands longer than this says no more for it.
const LONGEST_STAND: usize = 20;

/// One balance, as the first player sees it, after a 1 for having the first move.
struct Row {
    features: Vec<f64>,
    /// Its share of its game. Each game counts once, however long.
    weight: f64,
}

type Matrix = Vec<Vec<f64>>;

/// The unit, which is the least valuable kind, and each kind's value in it.
/// There is none if the games do not show the unit to be worth anything.
pub fn fit(
    compiled: &CompiledVariant,
    games: &[GameSummary],
) -> Option<(Kind, Vec<(Kind, Estimate)>)> {
    let variant = compiled.variant();
    let is_unbalanced = |game: &&GameSummary, kind: Kind| {
        game.balances.iter().any(|(balance, _)| balance[kind.index()] != 0)
    };
    let mut kinds: Vec<Kind> = variant
        .kinds()
        .filter(|&kind| games.iter().filter(|game| is_unbalanced(game, kind)).count() >= MIN_GAMES)
        .collect();
    kinds.sort_by_key(|&kind| {
        (!variant.piece(kind).is_pawn_like, compiled.evaluator().piece_values.of(kind))
    });
    let samples: Vec<(Vec<Row>, f64)> =
        games.iter().map(|game| (rows(game, &kinds), game.points)).collect();
    let (weights, covariance) = regress(&samples, 1 + kinds.len());

    let unit = *weights.get(1)?;
    if Estimate::around(unit, covariance[1][1].sqrt()).low <= 0.0 {
        return None;
    }
    let value = |(column, &kind): (usize, &Kind)| {
        // The error of a ratio, to first order.
        let ratio = weights[column] / unit;
        let variance = covariance[column][column] - 2.0 * ratio * covariance[column][1]
            + ratio * ratio * covariance[1][1];
        (kind, Estimate::around(ratio, variance.max(0.0).sqrt() / unit))
    };
    Some((kinds[0], (1..).zip(&kinds).map(value).collect()))
}

fn rows(game: &GameSummary, kinds: &[Kind]) -> Vec<Row> {
    let sign = if game.first_player == Colour::White { 1.0 } else { -1.0 };
    let total: usize = game.balances.iter().map(|&(_, plies)| plies.min(LONGEST_STAND)).sum();
    let row = |(balance, plies): &(Vec<i32>, usize)| Row {
        features: [1.0]
            .into_iter()
            .chain(kinds.iter().map(|kind| sign * f64::from(balance[kind.index()])))
            .collect(),
        weight: LONGEST_STAND.min(*plies) as f64 / total as f64,
    };
    game.balances.iter().map(row).collect()
}

/// The weights, by Newton's method, and their covariance. A game's rows share its result, so the
/// covariance is taken from the spread between whole games.
fn regress(games: &[(Vec<Row>, f64)], size: usize) -> (Vec<f64>, Matrix) {
    let (mut weights, mut covariance) = (vec![0.0; size], Matrix::new());
    for _ in 0..STEPS {
        let (mut curvature, mut spread) = (diagonal(size, RIDGE), diagonal(size, 0.0));
        let mut gradient: Vec<f64> = weights.iter().map(|weight| -RIDGE * weight).collect();
        for (rows, points) in games {
            let mut pull = vec![0.0; size];
            for Row { features, weight } in rows {
                let expected = 1.0 / (1.0 + (-dot(features, &weights)).exp());
                add_scaled(&mut pull, features, weight * (points - expected));
                add_square(&mut curvature, features, weight * expected * (1.0 - expected));
            }
            add_scaled(&mut gradient, &pull, 1.0);
            add_square(&mut spread, &pull, 1.0);
        }
        let inverse = invert(curvature);
        add_scaled(&mut weights, &times(&inverse, &gradient), 1.0);
        covariance = inverse.iter().map(|row| times(&inverse, &times(&spread, row))).collect();
    }
    (weights, covariance)
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size)
        .map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect())
        .collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn add_scaled(sum: &mut [f64], vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(sum, term)| *sum += factor * term);
}

fn add_square(sum: &mut Matrix, vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(row, term)| add_scaled(row, vector, factor * term));
}

/// Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
fn invert(mut matrix: Matrix) -> Matrix {
    let size = matrix.len();
    matrix.iter_mut().zip(diagonal(size, 1.0)).for_each(|(row, unit)| row.extend(unit));
    for pivot in 0..size {
        let scaled: Vec<f64> =
            matrix[pivot].iter().map(|cell| cell / matrix[pivot][pivot]).collect();
        for row in &mut matrix {
            let factor = -row[pivot];
            add_scaled(row, &scaled, factor);
        }
        matrix[pivot] = scaled;
    }
    matrix.into_iter().map(|row| row[size..].to_vec()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_weights_come_back_within_their_intervals_about_as_often_as_promised() {
        let (truth, mut random) = ([0.2, 0.5, 1.5], fastrand::Rng::with_seed(1));
        let mut covered = 0;
        for _ in 0..100 {
            let mut game = || {
                let features = vec![1.0, random.i32(-2..=2).into(), random.i32(-1..=1).into()];
                let wins = random.f64() < 1.0 / (1.0 + (-dot(&features, &truth)).exp());
                // The same row twice must not make the interval narrower.
                let row = || Row { features: features.clone(), weight: 0.5 };
                (vec![row(), row()], f64::from(wins))
            };
            let (weights, covariance) = regress(&(0..300).map(|_| game()).collect::<Vec<_>>(), 3);
            let found = Estimate::around(weights[2], covariance[2][2].sqrt());
            covered += usize::from((found.low..found.high).contains(&truth[2]));
        }
        assert!((89..100).contains(&covered), "{covered}");
    }
}
