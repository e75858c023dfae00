//! Turns a trained model into the integers that the engine runs, on a scale of pawns.

use super::family::Family;
use super::model::{FIRST_SCALE, Model};
use super::samples::Samples;
use crate::board::Kind;
use crate::network::Network;
use crate::network::weights::{ACTIVE, Block, LARGEST_OUTPUT, OUTPUT_UNIT};

/// The positions in which the worth of infantry is measured.
const MOST_TRIALS: usize = 20_000;

/// `scale` is the hundredths of a pawn in an output of one.
pub fn quantise(model: &Model, weights: &[f32], scale: i16) -> Network {
    let round = |weight: f32, unit: i16| (weight * f32::from(unit)).round() as i16;
    let blocks = |weights: &[f32], unit, largest: i16| {
        let block = |lanes: &[f32; _]| {
            Block(lanes.map(|weight| round(weight, unit).clamp(-largest, largest)))
        };
        weights.as_chunks().0.iter().map(block).collect()
    };
    let (coverage, gains) = (&model.coverage, &weights[model.gains()]);
    let placement = |piece| {
        let worth = move |square| model.meanings[coverage.input(piece, false, square)].worth;
        coverage.geometry.squares().map(move |square| round(worth(square) * gains[piece], scale))
    };
    Network {
        coverage: coverage.clone(),
        blocks: model.blocks,
        scale,
        rows: blocks(&weights[model.rows()], ACTIVE, i16::MAX),
        outputs: blocks(&weights[model.outputs()], OUTPUT_UNIT, LARGEST_OUTPUT),
        biases: std::array::from_fn(|stage| round(weights[model.biases()][stage], scale)),
        placement: (0..gains.len()).flat_map(placement).collect(),
    }
}

/// The scale on which losing a pawn or soldier in an open game costs what it does classically.
/// A game that has neither is measured by all its pieces.
pub fn scale(family: &Family, model: &Model, weights: &[f32], samples: &Samples) -> i16 {
    let mut is_unit = vec![false; family.coverage.pieces.len()];
    for member in &family.members {
        let variant = member.rulebook.variant();
        let has_infantry = variant.pieces.iter().any(|piece| piece.is_infantry);
        for (kind, &piece) in variant.kinds().zip(&member.pieces) {
            is_unit[piece] |=
                variant.piece(kind).is_infantry || !has_infantry && kind != Kind::KING;
        }
    }
    let (mut classical, mut trained) = (0.0, 0.0);
    for sample in samples.list.iter().step_by(samples.list.len() / MOST_TRIALS + 1) {
        let inputs = samples.inputs_of(sample);
        let output = model.output(weights, sample, inputs);
        for (index, &input) in inputs.iter().enumerate().filter(|_| output.abs() < 1.0) {
            let meaning = model.meanings[usize::from(input)];
            if is_unit[meaning.piece] {
                let without = [&inputs[..index], &inputs[index + 1..]].concat();
                let loss = output - model.output(weights, sample, &without);
                classical += f64::from(meaning.worth.abs() * FIRST_SCALE);
                trained += f64::from(loss * meaning.worth.signum());
            }
        }
    }
    // In some games infantry is worth nothing, or is a burden.
    let scale = if trained > 0.0 { classical / trained } else { FIRST_SCALE.into() };
    scale.clamp(80.0, 600.0) as i16
}
