//! Fits a new network to the games in some data files.

use std::f32::consts::PI;
use std::io::Write;
use std::path::PathBuf;

use aligned_vec::{AVec, avec};
use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;

use super::dataset::{Dataset, count_positions};
use super::factoriser::{self, Factoriser};
use super::family::Family;
use super::model::Model;
use super::optimiser::AdamW;
use super::quantise::{measure_scale, quantise};
use super::samples::{Sample, Samples};
use crate::nnue::Network;
use crate::nnue::network::{MAX_OUTPUT_WEIGHT, QB};
use crate::progress::Progress;

/// About the most positions that are in memory at once, and are shuffled together.
const SHUFFLE_BUFFER: u64 = 2_000_000;
const BATCH_SIZE: usize = 8192;
/// Fewer are not worth a thread, whose whole gradient has to be added to the others.
const MIN_SAMPLES_PER_THREAD: usize = 256;
/// Cosine annealing takes the learning rate from this to a hundredth of it.
const LEARNING_RATE: f32 = 0.002;
/// The weight decay of the features' own rows, times the number of positions: the more data, the
/// more it is trusted. Decay makes a rare feature rely on the rows that it shares.
const WEIGHT_DECAY: f32 = 14e6;
/// With more decay than this, the rows would forget faster than they learn.
const MAX_WEIGHT_DECAY: f32 = 40.0;
/// The fraction of that decay which applies to the shared rows.
const SHARED_DECAY: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct TrainingConfig {
    /// The width of the hidden layer, in blocks. By default it follows from the data.
    pub blocks: Option<usize>,
    /// By default these follow from the data too.
    pub epochs: Option<u32>,
    pub seed: u64,
}

impl TrainingConfig {
    /// A wider network is slower, and makes up for that only with much data.
    fn blocks(self, positions: u64) -> usize {
        self.blocks.unwrap_or(if positions < 10_000_000 { 2 } else { 4 })
    }

    /// With much data, the time for more epochs is better spent on more games.
    fn epochs(self, positions: u64) -> u32 {
        self.epochs.unwrap_or((60_000_000 / positions).clamp(5, 12) as u32)
    }
}

/// Trains from scratch, and writes each epoch's losses to `out`.
pub fn run(
    family: &Family,
    paths: &[PathBuf],
    config: TrainingConfig,
    out: &mut impl Write,
) -> Result<Network> {
    let (dataset, mut games) = Dataset::open(family, paths)?;
    let validation = dataset.read(&mut games.validation, 0)?;
    let (positions, held_out) = (count_positions(&games.training), validation.list.len());
    writeln!(out, "Training on {positions} positions, with {held_out} more held out")?;

    let (epochs, mut random) = (config.epochs(positions), Rng::with_seed(config.seed));
    let mut trainer = Trainer::new(family, config.blocks(positions), positions, &mut random);
    let (mut seen, total) = (0, positions * u64::from(epochs));
    let progress = Progress::new("Training", "positions", 0, total);
    let games_per_buffer = games.training.len().div_ceil(positions.div_ceil(SHUFFLE_BUFFER) as _);
    for epoch in 1..=epochs {
        random.shuffle(&mut games.training);
        let mut loss = 0.0;
        for buffer in games.training.chunks_mut(games_per_buffer) {
            let mut samples = dataset.read(buffer, random.u64(..))?;
            random.shuffle(&mut samples.list);
            for batch in samples.list.chunks(BATCH_SIZE) {
                let annealing = 0.505 + 0.495 * (PI * seen as f32 / total as f32).cos();
                loss += trainer.step(&samples, batch, LEARNING_RATE * annealing);
                seen += batch.len() as u64;
                progress.advance(batch.len() as u64);
            }
        }
        let (loss, validation_loss) = (loss / positions as f64, trainer.mean_loss(&validation));
        let losses = format!("training loss {loss:.6}, held-out loss {validation_loss:.6}");
        progress.write_line(out, &format!("Epoch {epoch} of {epochs}: {losses}"))?;
    }
    let Trainer { model, weights, .. } = &trainer;
    Ok(quantise(model, weights, measure_scale(family, model, weights, &validation)))
}

/// The lists are aligned, since a SIMD access that crosses a cache line costs twice as much.
struct Trainer {
    model: Model,
    factoriser: Factoriser,
    optimiser: AdamW,
    parameters: AVec<f32>,
    /// The model's weights, which the factoriser sums from the parameters.
    weights: AVec<f32>,
    /// Each thread's gradient for the weights.
    thread_gradients: Vec<AVec<f32>>,
    /// The batch's gradient for the parameters.
    gradient: AVec<f32>,
}

impl Trainer {
    /// The model starts out as the classical values of the pieces, with a little noise.
    fn new(family: &Family, blocks: usize, positions: u64, random: &mut Rng) -> Trainer {
        let model = Model::new(family, blocks);
        let factoriser = Factoriser::new(family, &model);
        let gradient = avec![0.0; factoriser.parameter_count];
        let (mut parameters, mut weights) = (gradient.clone(), avec![0.0; model.size()]);
        let threads = rayon::current_num_threads().min(BATCH_SIZE / MIN_SAMPLES_PER_THREAD);
        let thread_gradients = vec![weights.clone(); threads];
        parameters[model.size()..].fill_with(|| 0.05 * (2.0 * random.f32() - 1.0));
        parameters[model.output_weights.clone()].fill_with(|| 0.1 * (2.0 * random.f32() - 1.0));
        parameters[model.psqt_gains.clone()].fill(1.0);
        factoriser.coalesce(&parameters, &mut weights);

        let own_decay = (WEIGHT_DECAY / positions as f32).min(MAX_WEIGHT_DECAY);
        let mut weight_decay = vec![0.0; parameters.len()];
        weight_decay[model.feature_weights.clone()].fill(own_decay);
        weight_decay[model.size()..].fill(SHARED_DECAY * own_decay);
        let optimiser = AdamW::new(weight_decay);
        Trainer { model, factoriser, optimiser, parameters, weights, thread_gradients, gradient }
    }

    /// Trains on one batch, and returns the batch's summed loss from before the step.
    fn step(&mut self, samples: &Samples, batch: &[Sample], learning_rate: f32) -> f64 {
        let parts = batch.par_chunks(batch.len().div_ceil(self.thread_gradients.len()));
        let run = |(gradient, part): (&mut AVec<f32>, _)| {
            self.model.add_gradient(&self.weights, samples, part, gradient)
        };
        let losses: Vec<f64> = self.thread_gradients.par_iter_mut().zip(parts).map(run).collect();

        let (sum, others) = self.thread_gradients.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| factoriser::add(sum, other));
        self.factoriser.backward(sum, &mut self.gradient);
        self.thread_gradients.par_iter_mut().for_each(|gradient| gradient.fill(0.0));

        self.optimiser.step(&mut self.parameters, &self.gradient, learning_rate);
        let max = f32::from(MAX_OUTPUT_WEIGHT) / f32::from(QB);
        for weight in &mut self.parameters[self.model.output_weights.clone()] {
            *weight = weight.clamp(-max, max);
        }
        self.factoriser.coalesce(&self.parameters, &mut self.weights);
        losses.iter().sum()
    }

    fn mean_loss(&self, samples: &Samples) -> f64 {
        let loss = |batch| self.model.loss(&self.weights, samples, batch);
        let losses: Vec<f64> = samples.list.par_chunks(BATCH_SIZE).map(loss).collect();
        losses.iter().sum::<f64>() / samples.list.len() as f64
    }
}
