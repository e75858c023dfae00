//! Weights that many inputs share while a network is trained.
//!
//! A piece is seldom seen on most squares, and a new piece only in one game of its family. So each
//! input's row is trained as a sum: a row of its own, and rows for its piece's rank, its piece's
//! file, and its square. A piece that not all the games have also takes the rows of the one that
//! moves most like it. The finished network holds only the sums.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::family::{Family, Member};
use super::model::Model;
use crate::board::{Kind, Offset, Square};

/// Something that inputs have in common. The flags say whether the piece is the enemy's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    Feature(usize),
    Rank(usize, bool, usize),
    File(usize, bool, usize),
    Square(bool, Square),
    EveryGame,
}

/// How the trained numbers add up to a model's weights. They start with one for each weight, and
/// the shared rows follow.
pub struct Factors {
    width: usize,
    /// The number of the model's weights.
    size: usize,
    /// For each input, where the rows that are added to its own start.
    parts: Vec<Vec<usize>>,
    /// The number of all the trained numbers.
    pub count: usize,
}

impl Factors {
    pub fn new(family: &Family, model: &Model) -> Factors {
        let (feature_set, geometry) = (&family.feature_set, family.feature_set.geometry);
        let mut factors = vec![vec![Factor::EveryGame]; feature_set.features()];
        for piece in 0..feature_set.pieces.len() {
            let kin = kin(family, piece);
            for (is_enemy, square) in [false, true]
                .into_iter()
                .flat_map(|side| geometry.squares().map(move |at| (side, at)))
            {
                let lines = |piece| {
                    [
                        Factor::Rank(piece, is_enemy, geometry.rank(square)),
                        Factor::File(piece, is_enemy, geometry.file(square)),
                    ]
                };
                let shared = &mut factors[feature_set.feature(piece, is_enemy, square)];
                *shared = vec![Factor::Square(is_enemy, square)];
                shared.extend([piece].into_iter().chain(kin).flat_map(lines));
                shared.extend(
                    kin.map(|kin| Factor::Feature(feature_set.feature(kin, is_enemy, square))),
                );
            }
        }
        let (width, size, mut starts) = (model.width(), model.size(), HashMap::new());
        let mut start = |factor: &Factor| match *factor {
            Factor::Feature(feature) => feature * width,
            shared => {
                let next = size + starts.len() * width;
                *starts.entry(shared).or_insert(next)
            }
        };
        let parts =
            factors.iter().map(|factors| factors.iter().map(&mut start).collect()).collect();
        Factors { width, size, parts, count: size + starts.len() * width }
    }

    /// Sums the `trained` numbers into a model's `weights`.
    pub fn compose(&self, trained: &[f32], weights: &mut [f32]) {
        weights.copy_from_slice(&trained[..self.size]);
        let rows = weights.par_chunks_exact_mut(self.width).zip(&self.parts);
        rows.with_min_len(256).for_each(|(row, parts)| {
            parts.iter().for_each(|&start| add(row, &trained[start..]));
        });
    }

    /// Adds the `gradient` along a model's weights to the one along the `trained` numbers.
    pub fn spread(&self, gradient: &[f32], trained: &mut [f32]) {
        add(trained, gradient);
        for (row, parts) in gradient.chunks_exact(self.width).zip(&self.parts) {
            parts.iter().for_each(|&start| add(&mut trained[start..], row));
        }
    }
}

/// Goes as far as the shorter of the two.
pub fn add(sums: &mut [f32], more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// For a piece that only some games have, the most similar of those that more games have.
fn kin(family: &Family, piece: usize) -> Option<usize> {
    let games =
        |piece| family.members.iter().filter(|member| member.pieces.contains(&piece)).count();
    let own = leaps(family, piece)?;
    let likeness = |other| {
        let other = leaps(family, other)?;
        Some(1000 * own.intersection(&other).count() / own.union(&other).count().max(1))
    };
    let commoner =
        (0..family.feature_set.pieces.len()).filter(|&other| games(other) > games(piece));
    commoner.filter(|&other| likeness(other) > Some(0)).max_by_key(|&other| likeness(other))
}

/// Where a piece's moves can end. The king is like no other piece, and has none.
fn leaps(family: &Family, piece: usize) -> Option<BTreeSet<Offset>> {
    family.members.iter().find_map(|Member { compiled, pieces, .. }| {
        let kind = Kind::new(pieces.iter().position(|&number| number == piece)?);
        let paths = compiled.variant().piece(kind).paths();
        (kind != Kind::KING).then(|| paths.map(|path| path.to).collect())
    })
}
