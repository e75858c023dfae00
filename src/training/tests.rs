//! Checks of the arithmetic: the gradients, and the quantised network against the float one.

use std::sync::Arc;

use fastrand::Rng;

use super::factoriser::Factoriser;
use super::family::Family;
use super::model::Model;
use super::quantise::quantise;
use super::samples::Samples;
use crate::board::{Bitboard, Colour, General, WideBitboard};
use crate::engine::CompiledVariant;
use crate::game::Game;
use crate::nnue::{Accumulator, Network, Nnue, Orientation};
use crate::position::Position;
use crate::tables::Tables;
use crate::variant::Library;

fn family(names: &[&str]) -> Family {
    let library = Library::built_in();
    let compile = |name: &&str| CompiledVariant::named(&library, name).unwrap();
    Family::new(names.iter().map(compile).collect()).unwrap()
}

fn start_position<B: Bitboard>(compiled: &CompiledVariant) -> Position<B> {
    let tables = Arc::new(Tables::new(Arc::clone(compiled.variant())).unwrap());
    Position::new(tables, &compiled.new_game().setup()).unwrap()
}

/// Weights that leave some neurons off, some saturated, and most between.
fn random_weights(model: &Model, count: usize, spread: f32, random: &mut Rng) -> Vec<f32> {
    let mut weights: Vec<f32> = (0..count).map(|_| spread * (2.0 * random.f32() - 0.95)).collect();
    weights[model.output_weights.clone()].fill_with(|| 0.3 * (2.0 * random.f32() - 1.0));
    weights[model.psqt_gains.clone()].fill_with(|| 0.5 + random.f32());
    weights
}

fn sample<B: Bitboard>(family: &Family, turn: u64, position: &Position<B>, target: f32) -> Samples {
    let (member, set, side) = (family.member(turn), &family.feature_set, position.side_to_move());
    let features = position.placed().map(|(piece, square)| {
        let seen = family.seen_by(side, square);
        set.feature(member.pieces[piece.kind().index()], piece.colour() != side, seen) as u16
    });
    let units = member.counters.iter().flat_map(|&(counter, number)| {
        [(side, Colour::White), (!side, Colour::Black)].into_iter().flat_map(
            move |(owner, seen)| {
                let units = set.geometry.squares().take(counter.value(position, owner));
                units.map(move |at| {
                    set.feature(number, owner != side, family.seen_by(seen, at)) as u16
                })
            },
        )
    });
    let mut samples = Samples::default();
    samples.push(member, features, units, target);
    samples
}

#[test]
fn the_gradient_agrees_with_finite_differences() {
    let (family, mut random) = (family(&["mir32", "mir32korean", "mir36"]), Rng::with_seed(1));
    let mut samples = Samples::default();
    for turn in 0..12 {
        let mut position = start_position::<u64>(&family.member(turn).compiled);
        for _ in 0..8 * turn {
            position.make(random.choice(position.legal_moves()).unwrap());
        }
        samples = samples.append(sample(&family, turn, &position, random.f32()));
    }
    let model = Model::new(&family, 2);
    let factoriser = Factoriser::new(&family, &model);
    let parameters = random_weights(&model, factoriser.parameter_count, 0.06, &mut random);
    let weights = |parameters: &[f32]| {
        let mut weights = vec![0.0; model.size()];
        factoriser.coalesce(parameters, &mut weights);
        weights
    };
    let loss = |parameters: &[f32]| model.loss(&weights(parameters), &samples, &samples.list);
    let (mut slopes, mut gradient) = (vec![0.0; model.size()], vec![0.0; parameters.len()]);
    let reported = model.add_gradient(&weights(&parameters), &samples, &samples.list, &mut slopes);
    assert!((reported - loss(&parameters)).abs() < 1e-5);
    factoriser.backward(&slopes, &mut gradient);

    let Model { feature_weights, output_weights, output_biases, psqt_gains, .. } = &model;
    let shared = &(model.size()..parameters.len());
    for part in [feature_weights, output_weights, output_biases, psqt_gains, shared] {
        // A whole part moves at once, by steps of random sign, so any wrong slope shows in the sum.
        for _ in 0..8 {
            // The step is short, so that few neurons cross the corner where they are clipped.
            let size = 0.0005 / (part.len() as f32).powf(0.2);
            let mut steps = vec![0.0; parameters.len()];
            steps[part.clone()].fill_with(|| if random.bool() { size } else { -size });
            let [after, before] = [1.0, -1.0].map(|sign| {
                loss(&Vec::from_iter(parameters.iter().zip(&steps).map(|(at, by)| at + sign * by)))
            });
            let terms = gradient.iter().zip(&steps).map(|(slope, step)| f64::from(slope * step));
            let error = (after - before) / 2.0 - terms.clone().sum::<f64>();
            let typical = terms.map(|term| term * term).sum::<f64>().sqrt();
            assert!(typical > 0.0 && error.abs() < 0.03 * typical, "{part:?}: {error} {typical}");
        }
    }
}

/// Plays random games, with every special move and null moves, under a network of random weights.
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
        let nnue = Nnue::new(&network, "", compiled.signature()).unwrap();
        let mut game = Game::new(start_position::<B>(compiled), 1);
        let mut accumulators = [nnue.refresh(game.position()), Accumulator::default()];
        for _ in 0..200 {
            let moves = game.position().legal_moves();
            let special = moves.iter().copied().find(|mv| !mv.is_plain() && !mv.is_drop());
            let Some(mv) = special.or(random.choice(moves)) else { break };
            let changes = if random.u8(..20) == 0 && !game.in_check() {
                game.make_null_move();
                None
            } else {
                Some(game.play(mv))
            };
            nnue.update(&mut accumulators, &game, changes.as_ref());
            accumulators.reverse();
            let position = game.position();
            assert_eq!(accumulators[0], nnue.refresh(position));
            let score = nnue.score(position, &accumulators[0]);

            let samples = sample(&family, turn, position, 0.0);
            let exact = f32::from(SCALE) * model.output(&weights, samples.input(&samples.list[0]));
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
    compare_with_floats::<WideBitboard>(&["xiangqi", "modernxiangqi"], 2);
    compare_with_floats::<General<u64>>(&["crazyhouse", "atomic", "seirawan"], 1);
    compare_with_floats::<u64>(&["3check"], 1);
    compare_with_floats::<General<u64>>(&["racingkings", "crazyhouse"], 1);
}

#[test]
fn only_sides_that_race_in_one_direction_see_the_board_mirrored() {
    assert_eq!(family(&["racingkings"]).orientation, Orientation::Mirrored);
    for name in ["chess", "kingofthehill", "breakthrough", "dobutsu"] {
        assert_eq!(family(&[name]).orientation, Orientation::Rotated, "{name}");
    }
}
