//! Piece values, by a logistic regression of the games' results on their material balances.

use nalgebra::{DMatrix, DVector};

use super::estimate::Estimate;
use super::games::GameSummary;
use crate::board::Kind;
use crate::engine::CompiledVariant;
use crate::selfplay::sigmoid;

/// A kind is valued only if at least this many games were out of balance in it.
const MIN_GAMES: usize = 10;
/// The L2 penalty, which keeps a weight finite when the side with more of a kind always won.
const RIDGE: f64 = 0.02;
const NEWTON_STEPS: usize = 25;
/// A balance that lasts longer than this gains no more weight.
const MAX_BALANCE_PLIES: usize = 20;

/// One material balance, as the first player sees it.
struct BalanceSample {
    /// A 1 for having the first move, and then the lead in each kind.
    features: DVector<f64>,
    /// Its share of its game. Each game counts once, however long.
    share: f64,
}

/// Each kind's value, counted in the first kind, which is a pawn or else the least valuable.
/// Returns `None` if the games do not show that kind to be worth anything.
pub fn fit(compiled: &CompiledVariant, games: &[GameSummary]) -> Option<Vec<(Kind, Estimate)>> {
    let (variant, values) = (compiled.variant(), &compiled.evaluator().piece_values);
    let is_tested = |kind: &Kind| {
        let is_unbalanced =
            |game: &&GameSummary| game.balances.iter().any(|(lead, _)| lead[kind.index()] != 0);
        games.iter().filter(is_unbalanced).count() >= MIN_GAMES
    };
    let mut kinds: Vec<Kind> = variant.kinds().filter(is_tested).collect();
    kinds.sort_by_key(|&kind| (!variant.piece(kind).is_pawn_like, values.of(kind)));
    let games = Vec::from_iter(games.iter().map(|game| (samples(game, &kinds), game.points)));
    let (weights, covariance) = regress(&games, 1 + kinds.len())?;

    let unit = *weights.get(1)?;
    let value = |(column, kind): (usize, Kind)| {
        // The variance of a ratio, to first order.
        let ratio = weights[column] / unit;
        let variance = covariance[(column, column)] - 2.0 * ratio * covariance[(column, 1)]
            + ratio * ratio * covariance[(1, 1)];
        (kind, Estimate::around(ratio, variance.max(0.0).sqrt() / unit))
    };
    let unit_has_value = Estimate::around(unit, covariance[(1, 1)].sqrt()).low > 0.0;
    unit_has_value.then(|| (1..).zip(kinds).map(value).collect())
}

fn samples(game: &GameSummary, kinds: &[Kind]) -> Vec<BalanceSample> {
    let total: usize = game.balances.iter().map(|&(_, plies)| plies.min(MAX_BALANCE_PLIES)).sum();
    let sample = |(balance, plies): &(Vec<i32>, usize)| {
        let leads = kinds.iter().map(|kind| game.first_player.sign() * balance[kind.index()]);
        let features = Vec::from_iter([1].into_iter().chain(leads).map(f64::from)).into();
        BalanceSample { features, share: MAX_BALANCE_PLIES.min(*plies) as f64 / total as f64 }
    };
    game.balances.iter().map(sample).collect()
}

/// The weights, by Newton's method, and their covariance, unless the Hessian cannot be factored.
/// A game's samples share its result, so the covariance is clustered by game.
fn regress(
    games: &[(Vec<BalanceSample>, f64)],
    size: usize,
) -> Option<(DVector<f64>, DMatrix<f64>)> {
    let (mut weights, mut covariance) = (DVector::zeros(size), DMatrix::zeros(size, size));
    for _ in 0..NEWTON_STEPS {
        let mut hessian = DMatrix::from_diagonal_element(size, size, RIDGE);
        let (mut gradient, mut scatter) = (&weights * -RIDGE, DMatrix::zeros(size, size));
        for (samples, points) in games {
            let mut game_gradient = DVector::zeros(size);
            for BalanceSample { features, share } in samples {
                let expected = sigmoid(features.dot(&weights));
                game_gradient.axpy(share * (points - expected), features, 1.0);
                hessian.ger(share * expected * (1.0 - expected), features, features, 1.0);
            }
            scatter.ger(1.0, &game_gradient, &game_gradient, 1.0);
            gradient += game_gradient;
        }
        let inverse = hessian.cholesky()?.inverse();
        weights += &inverse * gradient;
        covariance = &inverse * scatter * &inverse;
    }
    Some((weights, covariance))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_95_percent_interval_covers_a_known_weight_about_that_often() {
        let (truth, mut random) = (DVector::from(vec![0.2, 0.5, 1.5]), fastrand::Rng::with_seed(1));
        let mut game = |_| {
            let features = DVector::from(vec![1, random.i32(-2..=2), random.i32(-1..=1)]).cast();
            let wins = random.f64() < sigmoid(truth.dot(&features));
            // The same sample twice must not make the interval narrower.
            let twice =
                [features.clone(), features].map(|features| BalanceSample { features, share: 0.5 });
            (twice.into(), f64::from(wins))
        };
        let is_covered = |_: &i32| {
            let (weights, covariance) =
                regress(&Vec::from_iter((0..300).map(&mut game)), 3).unwrap();
            let found = Estimate::around(weights[2], covariance[(2, 2)].sqrt());
            (found.low..found.high).contains(&truth[2])
        };
        let covered = (0..100).filter(is_covered).count();
        assert!((89..100).contains(&covered), "{covered}");
    }

    #[test]
    fn a_hessian_that_cannot_be_factored_gives_no_weights() {
        let sample = BalanceSample { features: vec![1.0].into(), share: -1.0 };
        assert!(regress(&[(vec![sample], 1.0)], 1).is_none());
    }
}
