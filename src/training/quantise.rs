//! Turns a trained model into the integers that the engine runs, with its output in centipawns.

use super::family::Family;
use super::model::{INITIAL_SCALE, Model};
use super::samples::{ModelInput, Samples};
use crate::board::Kind;
use crate::nnue::Network;
use crate::nnue::network::{Block, MAX_OUTPUT_WEIGHT, QA, QB};

/// The most positions in which the value of a pawn is measured.
const MAX_SCALE_SAMPLES: usize = 20_000;

/// `scale` is the centipawns in an output of one.
pub fn quantise(model: &Model, weights: &[f32], scale: i16) -> Network {
    let round = |weight: f32, unit: i16| (weight * f32::from(unit)).round() as i16;
    let blocks = |weights: &[f32], unit, max: i16| {
        let block = |lanes: &[f32; _]| Block(lanes.map(|lane| round(lane, unit).clamp(-max, max)));
        weights.as_chunks().0.iter().map(block).collect()
    };
    let (feature_set, gains) = (&model.feature_set, &weights[model.psqt_gains.clone()]);
    let piece_psqt = |piece| {
        let psqt = move |square| model.feature_info[feature_set.feature(piece, false, square)].psqt;
        feature_set.geometry.squares().map(move |square| round(psqt(square) * gains[piece], scale))
    };
    let biases = &weights[model.output_biases.clone()];
    Network {
        feature_set: feature_set.clone(),
        orientation: model.orientation,
        blocks: model.blocks,
        scale,
        feature_weights: blocks(&weights[model.feature_weights.clone()], QA, i16::MAX),
        output_weights: blocks(&weights[model.output_weights.clone()], QB, MAX_OUTPUT_WEIGHT),
        output_biases: std::array::from_fn(|bucket| round(biases[bucket], scale)),
        psqt: (0..gains.len()).flat_map(piece_psqt).collect(),
    }
}

/// The scale on which losing a pawn or soldier, in an undecided position, costs on average what it
/// does classically. A game that has neither is measured by all its pieces but the king.
pub fn measure_scale(family: &Family, model: &Model, weights: &[f32], samples: &Samples) -> i16 {
    let mut is_measured = vec![false; family.feature_set.pieces.len()];
    for member in &family.members {
        let variant = member.compiled.variant();
        let has_pawns = variant.pieces.iter().any(|piece| piece.is_pawn_like);
        for kind in variant.kinds() {
            let piece = member.pieces[kind.index()];
            let is_pawn = variant.piece(kind).is_pawn_like;
            is_measured[piece] |= if has_pawns { is_pawn } else { kind != Kind::KING };
        }
    }
    let (mut classical, mut trained) = (0.0, 0.0);
    for sample in samples.list.iter().step_by(samples.list.len() / MAX_SCALE_SAMPLES + 1) {
        let input = samples.input(sample);
        let output = model.output(weights, input);
        for (index, &feature) in input.features.iter().enumerate().filter(|_| output.abs() < 1.0) {
            let info = model.feature_info[usize::from(feature)];
            if is_measured[info.piece] {
                let features = &[&input.features[..index], &input.features[index + 1..]].concat();
                let cost = output - model.output(weights, ModelInput { features, ..input });
                classical += f64::from(info.psqt.abs() * INITIAL_SCALE);
                trained += f64::from(cost * info.psqt.signum());
            }
        }
    }
    // In some games a pawn is worth nothing, or less.
    let scale = if trained > 0.0 { classical / trained } else { INITIAL_SCALE.into() };
    scale.clamp(80.0, 600.0) as i16
}
