//! Turns a trained model into the integers that the engine runs, on a scale of pawns.

use super::family::Family;
use super::model::{FIRST_SCALE, Model};
use super::samples::Samples;
use crate::board::Kind;
use crate::nnue::Network;
use crate::nnue::network::{Block, MAX_OUTPUT_WEIGHT, QA, QB};

/// The positions in which the worth of infantry is measured.
const MAX_TRIALS: usize = 20_000;

/// `scale` is the hundredths of a pawn in an output of one.
pub fn quantise(model: &Model, weights: &[f32], scale: i16) -> Network {
    let round = |weight: f32, unit: i16| (weight * f32::from(unit)).round() as i16;
    let blocks = |weights: &[f32], unit, largest: i16| {
        let block = |lanes: &[f32; _]| {
            Block(lanes.map(|weight| round(weight, unit).clamp(-largest, largest)))
        };
        weights.as_chunks().0.iter().map(block).collect()
    };
    let (feature_set, gains) = (&model.feature_set, &weights[model.gains()]);
    let placement = |piece| {
        let worth = move |square| model.meanings[feature_set.feature(piece, false, square)].worth;
        feature_set.geometry.squares().map(move |square| round(worth(square) * gains[piece], scale))
    };
    Network {
        feature_set: feature_set.clone(),
        blocks: model.blocks,
        scale,
        feature_weights: blocks(&weights[model.rows()], QA, i16::MAX),
        output_weights: blocks(&weights[model.outputs()], QB, MAX_OUTPUT_WEIGHT),
        output_biases: std::array::from_fn(|output_bucket| {
            round(weights[model.biases()][output_bucket], scale)
        }),
        psqt: (0..gains.len()).flat_map(placement).collect(),
    }
}

/// The scale on which losing a pawn or soldier in an open game costs what it does classically.
/// A game that has neither is measured by all its pieces.
pub fn scale(family: &Family, model: &Model, weights: &[f32], samples: &Samples) -> i16 {
    let mut is_unit = vec![false; family.feature_set.pieces.len()];
    for member in &family.members {
        let variant = member.compiled.variant();
        let has_infantry = variant.pieces.iter().any(|piece| piece.is_pawn_like);
        for (kind, &piece) in variant.kinds().zip(&member.pieces) {
            is_unit[piece] |=
                variant.piece(kind).is_pawn_like || !has_infantry && kind != Kind::KING;
        }
    }
    let (mut classical, mut trained) = (0.0, 0.0);
    for sample in samples.list.iter().step_by(samples.list.len() / MAX_TRIALS + 1) {
        let features = samples.features_of(sample);
        let output = model.output(weights, sample, features);
        for (index, &feature) in features.iter().enumerate().filter(|_| output.abs() < 1.0) {
            let meaning = model.meanings[usize::from(feature)];
            if is_unit[meaning.piece] {
                let without = [&features[..index], &features[index + 1..]].concat();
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
