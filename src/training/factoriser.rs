//! Virtual features, whose weights many real features share while a network is trained.
//!
//! A piece is seldom seen on most squares, and a new piece only in one game of its family. So each
//! feature's row of weights is trained as a sum: a row of its own, and rows for its piece's rank,
//! its piece's file, and its square. A piece that not all the games have also takes the rows of the
//! piece that moves most like it. The finished network holds only the sums.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::family::Family;
use super::model::Model;
use crate::board::{Kind, Offset, Square};
use crate::nnue::network::LANES;

/// A row that features share. A `usize` is a piece, and a `bool` says whether it is the enemy's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    /// The own row of a similar piece's feature.
    Feature(usize, bool, Square),
    Rank(usize, bool, usize),
    File(usize, bool, usize),
    Square(bool, Square),
    EveryGame,
}

/// How the trained parameters add up to a model's weights. There is a parameter for each weight,
/// and then come the shared rows.
pub struct Factoriser {
    width: usize,
    /// For each feature, where each of its shared rows starts among the parameters.
    shared_rows: Vec<Vec<usize>>,
    pub parameter_count: usize,
}

impl Factoriser {
    pub fn new(family: &Family, model: &Model) -> Factoriser {
        let (feature_set, geometry) = (&family.feature_set, family.feature_set.geometry);
        let mut factors = vec![vec![Factor::EveryGame]; feature_set.features()];
        for piece in 0..feature_set.pieces.len() {
            let similar = most_similar_piece(family, piece);
            for (at, is_enemy) in geometry.squares().flat_map(|at| [(at, false), (at, true)]) {
                let shared = &mut factors[feature_set.feature(piece, is_enemy, at)];
                *shared = vec![Factor::Square(is_enemy, at)];
                for piece in [piece].into_iter().chain(similar) {
                    shared.push(Factor::Rank(piece, is_enemy, geometry.rank(at)));
                    shared.push(Factor::File(piece, is_enemy, geometry.file(at)));
                }
                shared.extend(similar.map(|piece| Factor::Feature(piece, is_enemy, at)));
            }
        }
        let (width, mut starts) = (model.blocks * LANES, HashMap::new());
        let mut start = |factor: &Factor| match *factor {
            Factor::Feature(piece, is_enemy, at) => {
                feature_set.feature(piece, is_enemy, at) * width
            }
            shared => {
                let next = model.size() + starts.len() * width;
                *starts.entry(shared).or_insert(next)
            }
        };
        let shared_rows = factors.iter().map(|row| row.iter().map(&mut start).collect()).collect();
        Factoriser { width, shared_rows, parameter_count: model.size() + starts.len() * width }
    }

    /// Sums the `parameters` into a model's `weights`.
    pub fn coalesce(&self, parameters: &[f32], weights: &mut [f32]) {
        weights.copy_from_slice(&parameters[..weights.len()]);
        let rows = weights.par_chunks_exact_mut(self.width).zip(&self.shared_rows);
        rows.with_min_len(256).for_each(|(row, starts)| {
            starts.iter().for_each(|&start| add(row, &parameters[start..]));
        });
    }

    /// Turns the gradient for a model's weights into the gradient for the parameters.
    pub fn backward(&self, weight_gradient: &[f32], gradient: &mut [f32]) {
        gradient.fill(0.0);
        add(gradient, weight_gradient);
        for (row, starts) in weight_gradient.chunks_exact(self.width).zip(&self.shared_rows) {
            starts.iter().for_each(|&start| add(&mut gradient[start..], row));
        }
    }
}

/// Adds `terms` to `sums`, as far as the shorter of the two goes.
pub fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Of the pieces that more games have than have `piece`, the one that moves most like it.
fn most_similar_piece(family: &Family, piece: usize) -> Option<usize> {
    let games = |piece| family.members.iter().filter(|game| game.pieces.contains(&piece)).count();
    let own = move_offsets(family, piece)?;
    let similarity = |other| {
        let other = move_offsets(family, other)?;
        Some(1000 * own.intersection(&other).count() / own.union(&other).count().max(1))
    };
    let commoner = (0..family.feature_set.pieces.len()).filter(|&each| games(each) > games(piece));
    commoner.filter(|&other| similarity(other) > Some(0)).max_by_key(|&other| similarity(other))
}

/// Where a piece's moves can end. The king gets `None`, since no other piece is like it.
fn move_offsets(family: &Family, piece: usize) -> Option<BTreeSet<Offset>> {
    family.members.iter().find_map(|member| {
        let kind = Kind::new(member.pieces.iter().position(|&number| number == piece)?);
        let paths = member.compiled.variant().piece(kind).paths();
        (kind != Kind::KING).then(|| paths.map(|path| path.to).collect())
    })
}
