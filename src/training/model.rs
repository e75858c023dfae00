//! The network in floating point, and the gradient of its loss.

use std::ops::Range;

use super::family::Family;
use super::samples::{Sample, Samples};
use crate::board::{Colour, Piece};
use crate::cpu::{dispatch, prefetch};
use crate::nnue::feature_set::FeatureSet;
use crate::nnue::network::{LANES, MAX_BLOCKS, OUTPUT_BUCKETS};
use crate::selfplay::sigmoid;

/// The hundredths of a pawn in an output of one, until training finds better.
pub const FIRST_SCALE: f32 = 300.0;

/// One value for each neuron of a block.
pub type Lanes = [f32; LANES];
/// The hidden layer's sums, by block, in the mover's view and the other side's.
type Hidden = [[Lanes; 2]; MAX_BLOCKS];

/// What an input means.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub piece: usize,
    /// The input for the same piece and square in the other side's view.
    opposite: usize,
    /// The classical worth of the piece there, to the side whose view it is, in outputs.
    pub worth: f32,
}

/// The shape of a network. Its weights are a plain list, so that gradients have the same form.
///
/// The list has the rows, the output weights, the biases, and last a gain for each piece, by which
/// its classical worth goes straight to the output.
pub struct Model {
    pub feature_set: FeatureSet,
    pub blocks: usize,
    pub meanings: Vec<Meaning>,
}

impl Model {
    pub fn new(family: &Family, blocks: usize) -> Model {
        let (feature_set, geometry) = (&family.feature_set, family.feature_set.geometry);
        let mut meanings =
            vec![Meaning { piece: 0, opposite: 0, worth: 0.0 }; feature_set.game_feature(0)];
        // Where games value a piece differently, the first has its way.
        for member in family.members.iter().rev() {
            for (kind, &piece) in member.compiled.variant().kinds().zip(&member.pieces) {
                for square in geometry.squares() {
                    let placed = (Piece::new(Colour::White, kind), square);
                    let worth = member.compiled.evaluator().piece_values.on_square(placed) as f32
                        / FIRST_SCALE;
                    let own = feature_set.feature(piece, false, square);
                    let enemy =
                        feature_set.feature(piece, true, geometry.seen_by(Colour::Black, square));
                    meanings[own] = Meaning { piece, opposite: enemy, worth };
                    meanings[enemy] = Meaning { piece, opposite: own, worth: -worth };
                }
            }
        }
        Model { feature_set: feature_set.clone(), blocks, meanings }
    }

    pub fn width(&self) -> usize {
        self.blocks * LANES
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.feature_set.features() * self.width()
    }

    pub fn outputs(&self) -> Range<usize> {
        self.rows().end..self.rows().end + 2 * OUTPUT_BUCKETS * self.width()
    }

    pub fn biases(&self) -> Range<usize> {
        self.outputs().end..self.outputs().end + OUTPUT_BUCKETS
    }

    pub fn gains(&self) -> Range<usize> {
        self.biases().end..self.biases().end + self.feature_set.pieces.len()
    }

    /// The number of weights.
    pub fn size(&self) -> usize {
        self.gains().end
    }

    /// The logarithm of the odds that the side to move wins.
    pub fn output(&self, weights: &[f32], sample: &Sample, features: &[u16]) -> f32 {
        dispatch!(self.forward(weights, sample, features, &mut [[[0.0; _]; _]; _]))
    }

    /// The sum of the squared errors in the expected points of `list`.
    pub fn loss(&self, weights: &[f32], samples: &Samples, list: &[Sample]) -> f64 {
        let error = |sample| {
            sigmoid(self.output(weights, sample, samples.features_of(sample))) - sample.target
        };
        list.iter().map(|sample| f64::from(error(sample)).powi(2)).sum()
    }

    /// The same, while its slope along each weight is added to `gradient`.
    pub fn learn(
        &self,
        weights: &[f32],
        samples: &Samples,
        list: &[Sample],
        gradient: &mut [f32],
    ) -> f64 {
        dispatch!({
            let (mut loss, mut hidden) = (0.0, [[[0.0; _]; _]; _]);
            for (index, sample) in list.iter().enumerate() {
                if let Some(feature) =
                    list.get(index + 4).and_then(|later| samples.features_of(later).first())
                {
                    prefetch(feature);
                }
                let features = samples.features_of(sample);
                let expected = sigmoid(self.forward(weights, sample, features, &mut hidden));
                let error = expected - sample.target;
                loss += f64::from(error * error);
                let slope = 2.0 * error * expected * (1.0 - expected);
                self.backward(weights, sample, features, &hidden, slope, gradient);
            }
            loss
        })
    }

    #[inline(always)]
    fn forward(
        &self,
        weights: &[f32],
        sample: &Sample,
        features: &[u16],
        hidden: &mut Hidden,
    ) -> f32 {
        let (lanes, _) = weights.as_chunks::<LANES>();
        let mut products = [0.0; LANES];
        for (block, views) in hidden[..self.blocks].iter_mut().enumerate() {
            for (view, kept) in views.iter_mut().enumerate() {
                let mut sums = lanes[self.game_row(sample, block)];
                for &feature in features {
                    add(&mut sums, &lanes[self.row(feature, view, block)]);
                }
                let outputs = &lanes[self.output_row(sample, view, block)];
                for lane in 0..LANES {
                    let level = sums[lane].clamp(0.0, 1.0);
                    products[lane] += level * level * outputs[lane];
                }
                *kept = sums;
            }
        }
        let gains = &weights[self.gains()];
        let meanings = features.iter().map(|&feature| self.meanings[usize::from(feature)]);
        total(&products)
            + weights[self.biases()][usize::from(sample.output_bucket)]
            + meanings.map(|meaning| meaning.worth * gains[meaning.piece]).sum::<f32>()
    }

    /// `slope` is that of the loss along the output.
    #[inline(always)]
    fn backward(
        &self,
        weights: &[f32],
        sample: &Sample,
        features: &[u16],
        hidden: &Hidden,
        slope: f32,
        gradient: &mut [f32],
    ) {
        let gains = &mut gradient[self.gains()];
        for meaning in features.iter().map(|&feature| self.meanings[usize::from(feature)]) {
            gains[meaning.piece] += slope * meaning.worth;
        }
        gradient[self.biases()][usize::from(sample.output_bucket)] += slope;
        let ((lanes, _), (slopes, _)) =
            (weights.as_chunks::<LANES>(), gradient.as_chunks_mut::<LANES>());
        for (block, views) in hidden[..self.blocks].iter().enumerate() {
            for (view, sums) in views.iter().enumerate() {
                let row = self.output_row(sample, view, block);
                let (outputs, output_slopes) = (&lanes[row], &mut slopes[row]);
                let mut sum_slopes = [0.0; LANES];
                for lane in 0..LANES {
                    let level = sums[lane].clamp(0.0, 1.0);
                    output_slopes[lane] += slope * level * level;
                    let rising = 2.0 * slope * level * outputs[lane];
                    sum_slopes[lane] = if level < 1.0 { rising } else { 0.0 };
                }
                add(&mut slopes[self.game_row(sample, block)], &sum_slopes);
                for &feature in features {
                    add(&mut slopes[self.row(feature, view, block)], &sum_slopes);
                }
            }
        }
    }

    #[inline(always)]
    fn row(&self, feature: u16, view: usize, block: usize) -> usize {
        let feature = usize::from(feature);
        (if view == 0 { feature } else { self.meanings[feature].opposite }) * self.blocks + block
    }

    #[inline(always)]
    fn game_row(&self, sample: &Sample, block: usize) -> usize {
        self.feature_set.game_feature(sample.game.into()) * self.blocks + block
    }

    #[inline(always)]
    fn output_row(&self, sample: &Sample, view: usize, block: usize) -> usize {
        (self.feature_set.features() + 2 * usize::from(sample.output_bucket) + view) * self.blocks
            + block
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, more: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += more[lane];
    }
}

/// Floating-point sums are vectorised only when they are written as several.
#[inline(always)]
fn total(lanes: &Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for eight in lanes.as_chunks::<8>().0 {
        for lane in 0..8 {
            sums[lane] += eight[lane];
        }
    }
    sums.iter().sum()
}
