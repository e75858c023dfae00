//! Fits a new network to the games in some data files.

use std::f32::consts::PI;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;

use super::corpus::{self, Corpus, Place};
use super::factors::{self, Factors};
use super::family::Family;
use super::model::Model;
use super::optimiser::Optimiser;
use super::quantise;
use super::samples::{Sample, Samples};
use crate::nnue::Network;
use crate::nnue::network::{MAX_OUTPUT_WEIGHT, QB};
use crate::progress::Progress;

/// The positions that are in memory at once, and are shuffled together.
const HELPING: u64 = 2_000_000;
/// The positions for each step.
const BATCH: usize = 8192;
/// The fewest that are worth a thread, which has a whole gradient of its own to add in.
const MIN_SHARE: usize = 256;
const FIRST_RATE: f32 = 0.002;
/// The pull towards zero on the rows, times the number of positions: the more there are, the more
/// they are trusted. It makes rare inputs lean on what they share.
const DECAY: f32 = 14e6;
/// With more than this, the rows would forget faster than they learn.
const MAX_DECAY: f32 = 40.0;
/// The part of that pull which the shared rows feel.
const SHARED_DECAY: f32 = 0.1;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The width of the hidden layer, in blocks.
    pub blocks: usize,
    /// How often each position is seen.
    pub epochs: u32,
    pub seed: u64,
}

/// Trains from scratch, and writes each epoch's losses to `out`.
pub fn run(
    family: &Family,
    paths: &[PathBuf],
    recipe: Recipe,
    out: &mut impl Write,
) -> Result<Network> {
    let mut corpus = Corpus::open(family, paths)?;
    let [mut training, mut held_out] =
        [&mut corpus.training, &mut corpus.held_out].map(std::mem::take);
    let held_out = corpus.read(&mut held_out, 0)?;
    let positions = corpus::positions(&training);
    writeln!(out, "Training on {positions} positions, with {} more held out", held_out.list.len())?;

    let mut random = Rng::with_seed(recipe.seed);
    let mut learner = Learner::new(family, recipe.blocks, positions, &mut random);
    let (mut seen, total) = (0, positions * u64::from(recipe.epochs));
    let progress = Progress::new("Training", "positions", 0, total);
    for epoch in 1..=recipe.epochs {
        random.shuffle(&mut training);
        let mut loss = 0.0;
        for helping in helpings(&mut training) {
            let mut samples = corpus.read(helping, random.u64(..))?;
            random.shuffle(&mut samples.list);
            for batch in samples.list.chunks(BATCH) {
                // Long strides find the valley, and short ones its floor.
                let rate = FIRST_RATE * (0.505 + 0.495 * (PI * seen as f32 / total as f32).cos());
                loss += learner.step(&samples, batch, rate);
                seen += batch.len() as u64;
                progress.advance(batch.len() as u64);
            }
        }
        let (loss, held_out) = (loss / positions as f64, learner.mean_loss(&held_out));
        let line = format!(
            "Epoch {epoch} of {}: training loss {loss:.6}, held-out loss {held_out:.6}",
            recipe.epochs
        );
        progress.say(out, &line)?;
    }
    let Learner { model, weights, .. } = &learner;
    Ok(quantise::quantise(model, weights, quantise::scale(family, model, weights, &held_out)))
}

/// Splits the games into equal parts of about [`HELPING`] positions at most.
fn helpings(games: &mut [Place]) -> impl Iterator<Item = &mut [Place]> {
    let count = corpus::positions(games).div_ceil(HELPING) as usize;
    games.chunks_mut(games.len().div_ceil(count))
}

/// A model that is being trained.
struct Learner {
    model: Model,
    factors: Factors,
    optimiser: Optimiser,
    trained: Vec<f32>,
    /// What the trained numbers add up to.
    weights: Vec<f32>,
    /// One for each thread, along the weights.
    gradients: Vec<Vec<f32>>,
    /// Their sum, along the trained numbers.
    slopes: Vec<f32>,
}

impl Learner {
    /// It starts out as the classical values of the pieces, with a little noise.
    fn new(family: &Family, blocks: usize, positions: u64, random: &mut Rng) -> Learner {
        let model = Model::new(family, blocks);
        let factors = Factors::new(family, &model);
        let mut trained = vec![0.0; factors.count];
        trained[model.size()..].fill_with(|| 0.05 * (2.0 * random.f32() - 1.0));
        trained[model.outputs()].fill_with(|| 0.1 * (2.0 * random.f32() - 1.0));
        trained[model.gains()].fill(1.0);
        let pull = (DECAY / positions as f32).min(MAX_DECAY);
        let mut decay = vec![SHARED_DECAY * pull; factors.count];
        decay[model.rows()].fill(pull);
        decay[model.outputs().start..model.size()].fill(0.0);
        let mut weights = vec![0.0; model.size()];
        factors.compose(&trained, &mut weights);
        let threads = rayon::current_num_threads().min(BATCH / MIN_SHARE);
        Learner {
            optimiser: Optimiser::new(decay),
            gradients: vec![vec![0.0; model.size()]; threads],
            slopes: vec![0.0; factors.count],
            model,
            factors,
            trained,
            weights,
        }
    }

    /// Learns from one batch, and returns its summed loss from before.
    fn step(&mut self, samples: &Samples, batch: &[Sample], rate: f32) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let learn = |(gradient, share): (&mut Vec<f32>, _)| {
            self.model.learn(&self.weights, samples, share, gradient)
        };
        let losses: Vec<f64> = self.gradients.par_iter_mut().zip(shares).map(learn).collect();

        let (sum, others) = self.gradients.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| factors::add(sum, other));
        self.slopes.fill(0.0);
        self.factors.spread(sum, &mut self.slopes);
        self.gradients.par_iter_mut().for_each(|gradient| gradient.fill(0.0));

        self.optimiser.step(&mut self.trained, &self.slopes, rate);
        let largest = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(QB);
        for weight in &mut self.trained[self.model.outputs()] {
            *weight = weight.clamp(-largest, largest);
        }
        self.factors.compose(&self.trained, &mut self.weights);
        losses.iter().sum()
    }

    fn mean_loss(&self, samples: &Samples) -> f64 {
        let loss = |list| self.model.loss(&self.weights, samples, list);
        let losses: Vec<f64> = samples.list.par_chunks(BATCH).map(loss).collect();
        losses.iter().sum::<f64>() / samples.list.len() as f64
    }
}
