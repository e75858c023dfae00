//! The network in floating point, and the gradient of its loss.

use std::ops::Range;

use super::family::Family;
use super::samples::{ModelInput, Sample, Samples};
use crate::board::{Colour, Piece};
use crate::cpu::{dispatch_simd, prefetch};
use crate::nnue::feature_set::FeatureSet;
use crate::nnue::network::{LANES, MAX_BLOCKS, OUTPUT_BUCKETS};
use crate::nnue::{Counter, Orientation};
use crate::selfplay::sigmoid;

/// The centipawns in an output of one, until the trained network's own scale is measured.
pub const INITIAL_SCALE: f32 = 300.0;
/// The centipawns from which the worth of a check that has been given is trained.
const CHECK_VALUE: i32 = 150;

/// One value for each neuron of a block.
type Lanes = [f32; LANES];
/// The hidden layer's sums by block, from the perspective of the side to move and then the other.
type Accumulators = [[Lanes; 2]; MAX_BLOCKS];

#[derive(Clone, Copy, Default)]
pub struct FeatureInfo {
    pub piece: usize,
    /// The feature for the same piece and square from the other perspective.
    opposite: usize,
    /// The piece's classical value on its square, to this perspective, in units of the output.
    pub psqt: f32,
}

/// The shape of a network. Its weights are one flat list, so that a gradient has the same form.
pub struct Model {
    pub feature_set: FeatureSet,
    pub orientation: Orientation,
    pub blocks: usize,
    pub feature_info: Vec<FeatureInfo>,
    pub feature_weights: Range<usize>,
    pub output_weights: Range<usize>,
    pub output_biases: Range<usize>,
    /// For each piece, the factor by which its classical value is added straight to the output.
    pub psqt_gains: Range<usize>,
}

impl Model {
    pub fn new(family: &Family, blocks: usize) -> Model {
        let (feature_set, geometry) = (family.feature_set.clone(), family.feature_set.geometry);
        let mut feature_info = vec![FeatureInfo::default(); feature_set.variant_feature(0)];
        // In reverse, so that the first game decides where games value a piece differently.
        for member in family.members.iter().rev() {
            let values = &member.compiled.evaluator().piece_values;
            let mut describe = |piece, square, centipawns: i32| {
                let psqt = centipawns as f32 / INITIAL_SCALE;
                let flipped = family.seen_by(Colour::Black, square);
                let own = feature_set.feature(piece, false, square);
                let enemy = feature_set.feature(piece, true, flipped);
                feature_info[own] = FeatureInfo { piece, opposite: enemy, psqt };
                feature_info[enemy] = FeatureInfo { piece, opposite: own, psqt: -psqt };
            };
            for square in geometry.squares() {
                for kind in member.compiled.variant().kinds() {
                    let centipawns = values.on_square((Piece::new(Colour::White, kind), square));
                    describe(member.pieces[kind.index()], square, centipawns);
                }
                for &(counter, number) in &member.counters {
                    let centipawns = match counter {
                        Counter::InHand(kind) => values.in_hand(kind),
                        Counter::ChecksGiven(_) => CHECK_VALUE,
                        Counter::Gates => 0,
                    };
                    describe(number, square, centipawns);
                }
            }
        }
        let after = |part: &Range<usize>, length| part.end..part.end + length;
        let feature_weights = 0..feature_set.features() * blocks * LANES;
        let output_weights = after(&feature_weights, 2 * OUTPUT_BUCKETS * blocks * LANES);
        let output_biases = after(&output_weights, OUTPUT_BUCKETS);
        let psqt_gains = after(&output_biases, feature_set.pieces.len());
        Model {
            feature_set,
            orientation: family.orientation,
            blocks,
            feature_info,
            feature_weights,
            output_weights,
            output_biases,
            psqt_gains,
        }
    }

    /// The number of weights.
    pub fn size(&self) -> usize {
        self.psqt_gains.end
    }

    /// The log-odds that the side to move wins.
    pub fn output(&self, weights: &[f32], input: ModelInput) -> f32 {
        dispatch_simd!(self.forward(weights, input, &mut [[[0.0; _]; _]; _]))
    }

    /// The sum of the squared errors in the expected points of `batch`.
    pub fn loss(&self, weights: &[f32], samples: &Samples, batch: &[Sample]) -> f64 {
        let error = |sample| sigmoid(self.output(weights, samples.input(sample))) - sample.target;
        batch.iter().map(|sample| f64::from(error(sample)).powi(2)).sum()
    }

    /// Returns the loss of `batch`, and adds the loss's gradient to `gradient`.
    pub fn add_gradient(
        &self,
        weights: &[f32],
        samples: &Samples,
        batch: &[Sample],
        gradient: &mut [f32],
    ) -> f64 {
        dispatch_simd!({
            let (mut loss, mut accumulators) = (0.0, [[[0.0; _]; _]; _]);
            for (index, sample) in batch.iter().enumerate() {
                let later = batch.get(index + 4).map(|later| samples.input(later).features);
                if let Some([feature, ..]) = later {
                    prefetch(feature);
                }
                let input = samples.input(sample);
                let expected = sigmoid(self.forward(weights, input, &mut accumulators));
                let error = expected - sample.target;
                loss += f64::from(error * error);
                let slope = 2.0 * error * expected * (1.0 - expected);
                self.backward(weights, input, &accumulators, slope, gradient);
            }
            loss
        })
    }

    /// The activation is SCReLU: each sum is clipped to between 0 and 1, and squared.
    #[inline(always)]
    fn forward(&self, weights: &[f32], input: ModelInput, accumulators: &mut Accumulators) -> f32 {
        let (rows, _) = weights.as_chunks::<LANES>();
        let mut products = [0.0; LANES];
        for (block, pair) in accumulators[..self.blocks].iter_mut().enumerate() {
            for (perspective, accumulator) in pair.iter_mut().enumerate() {
                let mut sums = rows[self.game_row(input, block)];
                for &feature in input.features {
                    add(&mut sums, &rows[self.row(feature, perspective, block)]);
                }
                let outputs = &rows[self.output_row(input, perspective, block)];
                for lane in 0..LANES {
                    let clipped = sums[lane].clamp(0.0, 1.0);
                    products[lane] += clipped * clipped * outputs[lane];
                }
                *accumulator = sums;
            }
        }
        let gains = &weights[self.psqt_gains.start..];
        let infos = input.features.iter().map(|&feature| self.feature_info[usize::from(feature)]);
        let psqt: f32 = infos.map(|info| info.psqt * gains[info.piece]).sum();
        horizontal_sum(&products) + weights[self.output_biases.start + input.bucket] + psqt
    }

    /// `slope` is the derivative of the loss with respect to the output.
    #[inline(always)]
    fn backward(
        &self,
        weights: &[f32],
        input: ModelInput,
        accumulators: &Accumulators,
        slope: f32,
        gradient: &mut [f32],
    ) {
        for info in input.features.iter().map(|&feature| self.feature_info[usize::from(feature)]) {
            gradient[self.psqt_gains.start + info.piece] += slope * info.psqt;
        }
        gradient[self.output_biases.start + input.bucket] += slope;
        let (rows, slopes) = (weights.as_chunks::<LANES>().0, gradient.as_chunks_mut::<LANES>().0);
        for (block, pair) in accumulators[..self.blocks].iter().enumerate() {
            for (perspective, sums) in pair.iter().enumerate() {
                let row = self.output_row(input, perspective, block);
                let (outputs, output_slopes) = (&rows[row], &mut slopes[row]);
                let mut sum_slopes = [0.0; LANES];
                for lane in 0..LANES {
                    let clipped = sums[lane].clamp(0.0, 1.0);
                    output_slopes[lane] += slope * clipped * clipped;
                    let unclipped_slope = 2.0 * slope * clipped * outputs[lane];
                    sum_slopes[lane] = if clipped < 1.0 { unclipped_slope } else { 0.0 };
                }
                add(&mut slopes[self.game_row(input, block)], &sum_slopes);
                for &feature in input.features {
                    add(&mut slopes[self.row(feature, perspective, block)], &sum_slopes);
                }
            }
        }
    }

    #[inline(always)]
    fn row(&self, feature: u16, perspective: usize, block: usize) -> usize {
        let feature = usize::from(feature);
        let seen = if perspective == 0 { feature } else { self.feature_info[feature].opposite };
        seen * self.blocks + block
    }

    #[inline(always)]
    fn game_row(&self, input: ModelInput, block: usize) -> usize {
        self.feature_set.variant_feature(input.variant) * self.blocks + block
    }

    #[inline(always)]
    fn output_row(&self, input: ModelInput, perspective: usize, block: usize) -> usize {
        (self.feature_set.features() + 2 * input.bucket + perspective) * self.blocks + block
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for lane in 0..N {
        sums[lane] += terms[lane];
    }
}

/// The compiler vectorises a floating-point sum only if it is written as several.
#[inline(always)]
fn horizontal_sum(lanes: &Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for eight in lanes.as_chunks().0 {
        add(&mut sums, eight);
    }
    sums.iter().sum()
}
