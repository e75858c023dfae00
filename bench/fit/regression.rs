//! A logistic regression, by damped Gauss-Newton steps.
//!
//! The evaluation's slope in each weight is a finite difference: it is evaluated with that weight
//! nudged. So any term can be fitted, linear or not, and the engine needs no code for the purpose.

use anyhow::{Context, Result};
use menagerie::internals::{ClassicalEval, General, Position, UNITS_PER_CP, Weights, WideBitboard};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use crate::samples::{SIGMOID_SCALE, TuningSample, VariantSamples, expected_points};

const NUDGE: i32 = 16;
/// The penalty for moving a weight, so that a weight about which the games say little stays put.
const DAMPING: f64 = 6e-5;
/// This many positions stay in the cache while every nudged evaluator passes over them.
const BATCH: usize = 256;
/// A weight that changes the score of none of this many positions is taken to be unused in a game.
const PROBES: usize = 1500;
/// The share of the earlier rounds' evidence that each new round keeps.
const EVIDENCE_KEPT: f64 = 0.85;

/// Weights, and how firmly the samples so far have settled them.
pub struct Fit {
    pub weights: Weights,
    /// The indices of the numbers that may change.
    free: Vec<usize>,
    evidence: NormalEquations,
}

impl Fit {
    /// A fit that leaves the weights with the `fixed` names as they are.
    pub fn new(weights: Weights, fixed: &[&str]) -> Fit {
        let text = weights.to_string();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let names = lines.flat_map(|(name, numbers)| numbers.split([' ', ',']).map(move |_| name));
        let free = (0..)
            .zip(names)
            .filter(|(_, name)| !fixed.contains(name))
            .map(|(index, _)| index)
            .collect();
        Fit { evidence: NormalEquations::new(weights.numbers().len()), free, weights }
    }

    /// Moves the weights towards predicting new samples, whose evaluators have the current weights.
    pub fn step(&mut self, sets: &[VariantSamples]) -> Result<()> {
        let numbers = self.weights.numbers();
        self.evidence.decay();
        sets.iter().for_each(|set| self.evidence.add(&equations(set, &numbers, &self.free)));
        let change = self.evidence.solve().context("the normal equations cannot be solved")?;
        // The terms that are not linear can make a full step overshoot.
        let trials = [0.0, 0.25, 0.5, 1.0].map(|length| {
            let trial = shifted_weights(&numbers, |index| (length * change[index]).round() as i32);
            let loss = mean_loss(sets, &trial);
            println!("  step {length}: loss {loss:.6}");
            (loss, trial)
        });
        let best = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        self.weights = best.expect("there are trials").1;
        Ok(())
    }
}

fn shifted_weights(numbers: &[i32], by: impl Fn(usize) -> i32) -> Weights {
    Weights::from_numbers(numbers.iter().enumerate().map(|(index, number)| number + by(index)))
}

fn equations(set: &VariantSamples, numbers: &[i32], free: &[usize]) -> NormalEquations {
    let current = &set.compiled.evaluator().classical;
    let probes = set.samples.iter().step_by(set.samples.len() / PROBES + 1);
    let probes: Vec<_> = probes.map(|sample| set.position(sample)).collect();
    let scores: Vec<i32> = probes.iter().map(|probe| evaluate(current, probe)).collect();
    let nudge = |index| shifted_weights(numbers, |other| NUDGE * i32::from(other == index));
    let nudged: Vec<(usize, ClassicalEval)> = free
        .par_iter()
        .map(|&index| (index, current.with_weights(nudge(index))))
        .filter(|(_, nudged)| {
            probes.iter().map(|probe| evaluate(nudged, probe)).ne(scores.iter().copied())
        })
        .collect();
    let empty = || NormalEquations::new(numbers.len());
    let batches = set.samples.par_chunks(BATCH).with_min_len(4);
    let sums = batches.fold(empty, |sum, batch| sum.with_batch(set, &nudged, batch));
    sums.reduce(empty, |mut sum, other| {
        sum.add(&other);
        sum
    })
}

fn evaluate(classical: &ClassicalEval, position: &Position<General<WideBitboard>>) -> i32 {
    classical.evaluate_unrounded(position, &classical.material(position))
}

/// The log-odds of winning with this unrounded score.
fn logit(unrounded: i32) -> f64 {
    f64::from(unrounded) / f64::from(UNITS_PER_CP) / SIGMOID_SCALE
}

fn win_probability(unrounded: i32) -> f64 {
    expected_points(f64::from(unrounded) / f64::from(UNITS_PER_CP))
}

fn mean_loss(sets: &[VariantSamples], weights: &Weights) -> f64 {
    let total = |set: &VariantSamples| {
        let classical = set.compiled.evaluator().classical.with_weights(weights.clone());
        let error = |sample: &TuningSample| {
            win_probability(evaluate(&classical, &set.position(sample))) - sample.target
        };
        set.samples.par_iter().map(|sample| error(sample).powi(2)).sum::<f64>()
    };
    sets.iter().map(total).sum::<f64>()
        / sets.iter().map(|set| set.samples.len() as f64).sum::<f64>()
}

/// The normal equations. Only the lower triangle of the symmetric matrix is filled.
struct NormalEquations {
    matrix: DMatrix<f64>,
    vector: DVector<f64>,
}

impl NormalEquations {
    fn new(size: usize) -> NormalEquations {
        NormalEquations { matrix: DMatrix::zeros(size, size), vector: DVector::zeros(size) }
    }

    fn with_batch(
        mut self,
        set: &VariantSamples,
        nudged: &[(usize, ClassicalEval)],
        batch: &[TuningSample],
    ) -> NormalEquations {
        let positions: Vec<_> = batch.iter().map(|sample| set.position(sample)).collect();
        let scores: Vec<i32> = positions
            .iter()
            .map(|position| evaluate(&set.compiled.evaluator().classical, position))
            .collect();
        let mut slopes = vec![Vec::new(); batch.len()];
        for (index, classical) in nudged {
            for ((position, score), slopes) in positions.iter().zip(&scores).zip(&mut slopes) {
                let rise = evaluate(classical, position) - score;
                if rise != 0 {
                    slopes.push((*index, logit(rise) / f64::from(NUDGE)));
                }
            }
        }
        for ((sample, score), slopes) in batch.iter().zip(scores).zip(slopes) {
            let (error, variance) = (
                sample.target - win_probability(score),
                win_probability(score) * win_probability(-score),
            );
            for (seen, &(row, slope)) in slopes.iter().enumerate() {
                self.vector[row] += slope * variance * error;
                for &(column, other) in &slopes[..=seen] {
                    self.matrix[(row, column)] += slope * other * variance * variance;
                }
            }
        }
        self
    }

    /// The last step has used up the errors. The matrix, which says how firmly the earlier samples
    /// settled each weight, still counts in part.
    fn decay(&mut self) {
        self.matrix *= EVIDENCE_KEPT;
        self.vector.fill(0.0);
    }

    fn add(&mut self, other: &NormalEquations) {
        self.matrix += &other.matrix;
        self.vector += &other.vector;
    }

    fn solve(&self) -> Option<DVector<f64>> {
        let size = self.vector.len();
        let damped = &self.matrix + DMatrix::from_diagonal_element(size, size, DAMPING);
        Some(damped.cholesky()?.solve(&self.vector))
    }
}
