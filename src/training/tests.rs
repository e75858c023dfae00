//! Checks of the arithmetic: the gradients, and the integers against the floats.

use std::sync::Arc;

use fastrand::Rng;

use super::factors::Factors;
use super::family::Family;
use super::model::Model;
use super::quantise::quantise;
use super::samples::{Sample, Samples};
use crate::board::Bitboard;
use crate::cpu::dispatch;
use crate::engine::CompiledVariant;
use crate::nnue::network::output_bucket;
use crate::nnue::{Accumulator, Network, Nnue};
use crate::position::Position;
use crate::tables::Tables;
use crate::variant::Library;

fn family(names: &[&str]) -> Family {
    let library = Library::built_in();
    let compile = |name: &&str| CompiledVariant::compile(library.find(name).unwrap()).unwrap();
    Family::new(names.iter().map(compile).collect()).unwrap()
}

fn array<B: Bitboard>(compiled: &CompiledVariant) -> Position<B> {
    let tables = Arc::new(Tables::new(Arc::clone(compiled.variant())).unwrap());
    Position::new(tables, &compiled.new_game().setup()).unwrap()
}

/// Numbers that leave some neurons off, some fully on, and most between.
fn random_weights(model: &Model, count: usize, spread: f32, random: &mut Rng) -> Vec<f32> {
    let mut weights: Vec<f32> = (0..count).map(|_| spread * (2.0 * random.f32() - 0.95)).collect();
    weights[model.outputs()].fill_with(|| 0.3 * (2.0 * random.f32() - 1.0));
    weights[model.gains()].fill_with(|| 0.5 + random.f32());
    weights
}

fn add_sample<B: Bitboard>(
    samples: &mut Samples,
    family: &Family,
    turn: u64,
    position: &Position<B>,
    target: f32,
) {
    let (member, feature_set, side) =
        (family.member(turn), &family.feature_set, position.side_to_move());
    let (start, pieces) = (samples.features.len() as u32, position.placed().count());
    samples.features.extend(position.placed().map(|(piece, square)| {
        let seen = feature_set.geometry.seen_by(side, square);
        feature_set.feature(member.pieces[piece.kind().index()], piece.colour() != side, seen)
            as u16
    }));
    let output_bucket =
        output_bucket(pieces, member.compiled.hashed_rules().start_piece_count.into()) as u8;
    samples.list.push(Sample {
        start,
        pieces: pieces as u8,
        game: member.game as u8,
        output_bucket,
        target,
    });
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (family, mut random) = (family(&["mir32", "mir32korean", "mir36"]), Rng::with_seed(1));
    let mut samples = Samples::default();
    for turn in 0..12 {
        let mut position = array::<u64>(&family.member(turn).compiled);
        for _ in 0..8 * turn {
            position.make(random.choice(position.legal_moves()).unwrap());
        }
        add_sample(&mut samples, &family, turn, &position, random.f32());
    }
    let model = Model::new(&family, 2);
    let factors = Factors::new(&family, &model);
    let trained = random_weights(&model, factors.count, 0.06, &mut random);
    let compose = |trained: &[f32]| {
        let mut weights = vec![0.0; model.size()];
        factors.compose(trained, &mut weights);
        weights
    };
    let (mut gradient, mut slopes) = (vec![0.0; model.size()], vec![0.0; factors.count]);
    let loss = model.learn(&compose(&trained), &samples, &samples.list, &mut gradient);
    assert!((loss - model.loss(&compose(&trained), &samples, &samples.list)).abs() < 1e-5);
    factors.spread(&gradient, &mut slopes);

    let shared = model.size()..factors.count;
    for part in [model.rows(), model.outputs(), model.biases(), model.gains(), shared] {
        // Each number is moved at once, by a step of random sign, so a wrong one shows in the sum.
        for _ in 0..8 {
            // The step is short, so that few neurons cross the corner where they are clipped.
            let step = 0.0005 / (part.len() as f32).powf(0.2);
            let moves: Vec<f32> =
                part.clone().map(|_| if random.bool() { step } else { -step }).collect();
            let loss_after = |sign: f32| {
                let mut moved = trained.clone();
                moved[part.clone()]
                    .iter_mut()
                    .zip(&moves)
                    .for_each(|(number, by)| *number += sign * by);
                model.loss(&compose(&moved), &samples, &samples.list)
            };
            let measured = (loss_after(1.0) - loss_after(-1.0)) / 2.0;
            let terms =
                || slopes[part.clone()].iter().zip(&moves).map(|(slope, by)| f64::from(slope * by));
            let (foretold, usual) =
                (terms().sum::<f64>(), terms().map(|term| term * term).sum::<f64>().sqrt());
            assert!(
                usual > 0.0 && (measured - foretold).abs() < 0.03 * usual,
                "{part:?}: {measured} {foretold} {usual}"
            );
        }
    }
}

/// Plays random games, through castling, promotion and passes, with a network of random weights.
fn compare_with_floats<B: Bitboard>(names: &[&str], blocks: usize) {
    const SCALE: i16 = 250;
    let (family, mut random) = (family(names), Rng::with_seed(2));
    let model = Model::new(&family, blocks);
    let weights = random_weights(&model, model.size(), 0.15, &mut random);
    let network = quantise(&model, &weights, SCALE);
    assert_eq!(Network::read(&mut &network.to_bytes()[..]).unwrap(), network);
    let (network, mut errors) = (Arc::new(network), Vec::new());
    for turn in 0..20 {
        let compiled = &family.member(turn).compiled;
        let inference = Nnue::new(&network, "", compiled.hashed_rules()).unwrap();
        let mut position = array::<B>(compiled);
        let (mut sums, mut next) = (inference.refresh(&position), Accumulator::default());
        for _ in 0..200 {
            let moves = position.legal_moves();
            let special = moves.iter().copied().find(|mv| !mv.is_plain());
            let Some(mv) = special.or(random.choice(moves)) else { break };
            let passes = random.u8(..20) == 0 && !position.in_check();
            let changes =
                if passes { position.make_null_move() } else { position.make(mv) }.changes;
            dispatch!(inference.update(&sums, &mut next, changes.as_ref()));
            std::mem::swap(&mut sums, &mut next);
            assert_eq!(sums, inference.refresh(&position));
            let score = inference.score(&position, &sums);
            assert_eq!(dispatch!(inference.score(&position, &sums)), score);

            let mut samples = Samples::default();
            add_sample(&mut samples, &family, turn, &position, 0.0);
            let exact =
                f32::from(SCALE) * model.output(&weights, &samples.list[0], &samples.features);
            errors.push((score as f32 - exact).abs());
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    let worst = errors.iter().copied().fold(0.0, f32::max);
    assert!(errors.len() > 1000 && mean < 8.0 && worst < 35.0, "{mean} {worst}");
}

#[test]
fn the_quantised_network_scores_as_the_float_one_does_on_every_path() {
    compare_with_floats::<u64>(&["chess", "beast"], 1);
    compare_with_floats::<u128>(&["xiangqi", "modernxiangqi"], 2);
}
