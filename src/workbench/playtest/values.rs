//! Piece values, by a logistic regression of the games' results on their material balances.

use nalgebra::{DMatrix, DVector};

use super::estimate::{Estimate, MIN_GAMES};
use super::games::{self, GameSummary};
use crate::arena::Z_95;
use crate::board::Kind;
use crate::engine::CompiledVariant;
use crate::selfplay::sigmoid;

/// A kind is in the regression only if at least this many games were out of balance in it.
const MIN_UNBALANCED_GAMES: usize = 10;
/// With fewer games for each weight, the weights fit the noise and the intervals are too narrow.
const GAMES_PER_WEIGHT: usize = 15;
/// Counted in a piece whose weight is fewer standard errors than this, values have no useful bound.
const MIN_UNIT_Z_SCORE: f64 = 3.0;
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

/// The log-odds of winning that each kind adds.
pub struct ValueFit {
    /// The kinds that were tested, each with the games that were out of balance in it. Pawns come
    /// first, and then the least valuable. Their weights follow that of the first move.
    kinds: Vec<(Kind, usize)>,
    weights: DVector<f64>,
    covariance: DMatrix<f64>,
}

impl ValueFit {
    /// `None` if there are too few games.
    pub fn new(compiled: &CompiledVariant, games: &[&GameSummary]) -> Option<ValueFit> {
        let (variant, values) = (compiled.variant(), &compiled.evaluator().piece_values);
        let tested = |kind: Kind| {
            let is_unbalanced =
                |game: &&GameSummary| game.balances.iter().any(|(lead, _)| lead[kind.index()] != 0);
            let count = games::distinct(games.iter().copied().filter(is_unbalanced));
            (count >= MIN_UNBALANCED_GAMES).then_some((kind, count))
        };
        let mut kinds = Vec::from_iter(variant.kinds().filter_map(tested));
        kinds.sort_by_key(|&(kind, _)| (!variant.piece(kind).is_pawn_like, values.of(kind)));
        let (size, columns) = (1 + kinds.len(), Vec::from_iter(kinds.iter().map(|kind| kind.0)));
        if games::distinct(games.iter().copied()) < GAMES_PER_WEIGHT * size {
            return None;
        }
        let games =
            Vec::from_iter(games.iter().map(|game| (samples(game, &columns), game.points())));
        let (weights, covariance) = regress(&games, size)?;
        Some(ValueFit { kinds, weights, covariance })
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.kinds.iter().map(|&(kind, _)| kind)
    }

    fn column(&self, kind: Kind) -> Option<usize> {
        Some(1 + self.kinds().position(|tested| tested == kind)?)
    }

    /// The weight of `kind` in standard errors, if that is enough for it to be a unit.
    pub fn z_score(&self, kind: Kind) -> Option<f64> {
        let column = self.column(kind)?;
        let errors = self.weights[column] / self.covariance[(column, column)].sqrt();
        (errors >= MIN_UNIT_Z_SCORE && self.kinds[column - 1].1 >= MIN_GAMES).then_some(errors)
    }

    /// Each kind's value, counted in `unit`.
    pub fn counted_in(&self, unit: Kind) -> Option<ValueScale> {
        let base = self.z_score(unit).and(self.column(unit))?;
        let value = |(column, &(kind, games)): (usize, &(Kind, usize))| {
            let exact = Estimate::around(1.0, 0.0, games);
            (kind, if column == base { exact } else { self.ratio(column, base, games) })
        };
        Some(ValueScale { unit, values: (1..).zip(&self.kinds).map(value).collect() })
    }

    /// The ratio of two weights, with Fieller's interval, which allows for the error in the divisor.
    fn ratio(&self, column: usize, base: usize, games: usize) -> Estimate {
        let (weight, unit, z_squared) = (self.weights[column], self.weights[base], Z_95 * Z_95);
        let [own, shared, of_unit] =
            [(column, column), (column, base), (base, base)].map(|at| self.covariance[at]);
        // The interval's ends are the roots of a r² - 2 b r + c.
        let a = unit * unit - z_squared * of_unit;
        let b = weight * unit - z_squared * shared;
        let c = weight * weight - z_squared * own;
        let (value, root) = (weight / unit, (b * b - a * c).max(0.0).sqrt());
        let variance = own - 2.0 * value * shared + value * value * of_unit;
        let standard_error = variance.max(0.0).sqrt() / unit;
        Estimate { value, low: (b - root) / a, high: (b + root) / a, standard_error, games }
    }

    /// The score of a side with these leads in material, if all their kinds were tested.
    pub fn expected_score(&self, leads: impl Iterator<Item = (Kind, i32)>) -> Option<Estimate> {
        let (mut features, mut games) = (DVector::zeros(self.weights.len()), usize::MAX);
        for (kind, lead) in leads.filter(|&(_, lead)| lead != 0) {
            let column = self.column(kind)?;
            (features[column], games) = (lead.into(), games.min(self.kinds[column - 1].1));
        }
        let error = features.dot(&(&self.covariance * &features)).max(0.0).sqrt();
        let log_odds = Estimate::around(features.dot(&self.weights), error, games);
        let [value, low, high] = [log_odds.value, log_odds.low, log_odds.high].map(sigmoid);
        Some(Estimate { value, low, high, standard_error: error * value * (1.0 - value), games })
    }
}

/// The pieces' values, counted in one of them.
pub struct ValueScale {
    pub unit: Kind,
    pub values: Vec<(Kind, Estimate)>,
}

fn samples(game: &GameSummary, kinds: &[Kind]) -> Vec<BalanceSample> {
    let total: usize = game.balances.iter().map(|&(_, plies)| plies.min(MAX_BALANCE_PLIES)).sum();
    let sample = |(balance, plies): &(Vec<i32>, usize)| {
        let leads = kinds.iter().map(|kind| game.first_player().sign() * balance[kind.index()]);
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
            let found = Estimate::around(weights[2], covariance[(2, 2)].sqrt(), 300);
            (found.low..found.high).contains(&truth[2])
        };
        let covered = (0..100).filter(is_covered).count();
        assert!((89..100).contains(&covered), "{covered}");
    }

    #[test]
    fn a_ratio_has_fiellers_interval() {
        let kinds = [1, 2].map(|index| (Kind::new(index), 100));
        let covariance = DMatrix::from_diagonal(&vec![1.0, 0.01, 0.04].into());
        let fit = ValueFit { kinds: kinds.into(), weights: vec![0.0, 0.5, 2.0].into(), covariance };
        let (_, ratio) = fit.counted_in(kinds[0].0).unwrap().values[1];
        // At each end, the difference from that multiple of the unit is 1.96 standard errors.
        for end in [ratio.low, ratio.high] {
            let errors = (2.0 - end * 0.5).abs() / (0.04 + end * end * 0.01).sqrt();
            assert!((errors - Z_95).abs() < 1e-9, "{ratio:?}");
        }
        assert!(ratio.value == 4.0 && ratio.high - 4.0 > 4.0 - ratio.low);
    }

    #[test]
    fn a_hessian_that_cannot_be_factored_gives_no_weights() {
        let sample = BalanceSample { features: vec![1.0].into(), share: -1.0 };
        assert!(regress(&[(vec![sample], 1.0)], 1).is_none());
    }
}
