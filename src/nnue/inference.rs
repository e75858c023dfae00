//! NNUE inference for one variant, with accumulators that are updated incrementally.
//!
//! The loops are plain integer arithmetic, which the compiler turns into SIMD for whichever CPU
//! features the caller was dispatched to. So every CPU gives the same scores.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::counters::Counter;
use super::network::{Block, LANES, MAX_BLOCKS, Network, QA, QB, output_bucket};
use super::rules_hash::VariantSignature;
use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, PerSquare, Piece, Square};
use crate::cpu::dispatch;
use crate::position::{Changes, PlacedPiece, Position};

/// What a piece on a square adds to an accumulator.
#[derive(Clone, Copy, Debug, Default)]
struct PieceFeatures {
    /// Its feature from each side's perspective.
    features: PerColour<u16>,
    /// Its PSQT value, for White.
    psqt: i32,
}

/// A network, with the tables that map one variant's pieces to its features.
#[derive(Debug)]
pub struct Nnue {
    /// What the network is called in messages.
    pub name: String,
    network: Arc<Network>,
    variant_feature: usize,
    features: Box<PerPiece<PerSquare<PieceFeatures>>>,
    /// Each counter that the network knows, with what each side's first unit adds, its second, and
    /// so on.
    counters: Vec<(Counter, PerColour<PerSquare<PieceFeatures>>)>,
    /// The output bucket for each number of pieces, less one.
    output_buckets: PerSquare<u8>,
}

/// The hidden layer before activation: the sum of the weights of a position's features.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accumulator {
    /// For each block, White's perspective and Black's.
    neurons: Vec<PerColour<Block>>,
    psqt: i32,
}

impl Nnue {
    /// There is none unless the network was trained for the variant's rules.
    pub fn new(network: &Arc<Network>, name: &str, signature: &VariantSignature) -> Option<Nnue> {
        let feature_set = &network.feature_set;
        let (variant, geometry) =
            (feature_set.variant_index(signature.hash)?, feature_set.geometry);
        let features_of = |number: usize, owner: Colour, square: Square| {
            let seen_by = |colour| geometry.seen_by(colour, square);
            let feature = |side| feature_set.feature(number, side != owner, seen_by(side)) as u16;
            let value = network.psqt[number * geometry.area() + seen_by(owner).index()];
            PieceFeatures {
                features: Colour::BOTH.map(feature),
                psqt: i32::from(value) * owner.sign(),
            }
        };
        let mut features = Box::new([[PieceFeatures::default(); _]; _]);
        for (kind, number) in feature_set.numbers(signature)?.into_iter().enumerate() {
            for owner in Colour::BOTH {
                for square in geometry.squares() {
                    features[Piece::new(owner, Kind::new(kind))][square] =
                        features_of(number, owner, square);
                }
            }
        }
        // A network may be older than a counter.
        let counters = signature.counters.iter().filter_map(|&(counter, hash)| {
            let (number, mut units) =
                (feature_set.piece(hash)?, [[PieceFeatures::default(); _]; _]);
            for owner in Colour::BOTH {
                for unit in geometry.squares() {
                    units[owner][unit] = features_of(number, owner, geometry.seen_by(owner, unit));
                }
            }
            Some((counter, units))
        });
        Some(Nnue {
            counters: counters.collect(),
            name: name.into(),
            network: Arc::clone(network),
            variant_feature: feature_set.variant_feature(variant),
            features,
            output_buckets: std::array::from_fn(|index| {
                output_bucket(index + 1, signature.start_piece_count.into()) as u8
            }),
        })
    }

    /// The accumulator of `position`, computed from scratch.
    pub fn refresh<B: Bitboard>(&self, position: &Position<B>) -> Accumulator {
        let blocks = 0..self.network.blocks;
        let neurons = blocks.map(|block| [*self.row(self.variant_feature, block); 2]).collect();
        let mut accumulator = Accumulator { neurons, psqt: 0 };
        position.placed().for_each(|placed| self.apply(&mut accumulator, placed, 1));
        accumulator
    }

    /// Sets `after` to `before` with `changes` applied. A null move has none, and makes a copy.
    #[inline(always)]
    pub fn update(&self, before: &Accumulator, after: &mut Accumulator, changes: Option<&Changes>) {
        // A copy also gives `after` its size, the first time that it is used.
        if changes.is_none() || after.neurons.len() != before.neurons.len() {
            after.neurons.clone_from(&before.neurons);
            after.psqt = before.psqt;
        }
        let Some(changes) = changes else { return };
        let (from, to) = (self.feature(changes.departure), self.feature(changes.arrival));
        after.psqt = before.psqt + to.psqt - from.psqt;
        for (block, (old, new)) in before.neurons.iter().zip(&mut after.neurons).enumerate() {
            for perspective in Colour::BOTH {
                let left = self.row(from.features[perspective].into(), block);
                let entered = self.row(to.features[perspective].into(), block);
                new[perspective] = old[perspective].plus(entered, 1).plus(left, -1);
            }
        }
        if let Some(removed) = changes.removed {
            self.apply(after, removed, -1);
        }
        if let Some(added) = changes.added {
            self.apply(after, added, 1);
        }
    }

    /// Takes a piece that has exploded out of `accumulator`.
    #[inline(always)]
    pub fn remove(&self, accumulator: &mut Accumulator, placed: PlacedPiece) {
        self.apply(accumulator, placed, -1);
    }

    /// Adds a piece that has come from the hand to `accumulator`.
    #[inline(always)]
    pub fn add(&self, accumulator: &mut Accumulator, placed: PlacedPiece) {
        self.apply(accumulator, placed, 1);
    }

    /// Whether the network knows how many checks have been given.
    #[inline(always)]
    pub fn sees_checks(&self) -> bool {
        self.counters.iter().any(|(counter, _)| matches!(counter, Counter::ChecksGiven(_)))
    }

    /// The score of `position` for the side to move, in centipawns.
    #[inline(always)]
    pub fn score<B: Bitboard>(&self, position: &Position<B>, accumulator: &Accumulator) -> i32 {
        if !self.counters.is_empty() {
            return self.score_with_counters(position, accumulator);
        }
        self.output(position, &accumulator.neurons, accumulator.psqt)
    }

    /// An accumulator has only the board. The counters are few, and are added to a copy of it.
    #[inline(never)]
    fn score_with_counters<B: Bitboard>(&self, position: &Position<B>, board: &Accumulator) -> i32 {
        dispatch!({
            let mut neurons: ArrayVec<_, MAX_BLOCKS> = board.neurons.iter().copied().collect();
            let mut psqt = board.psqt;
            for (counter, units) in &self.counters {
                for colour in Colour::BOTH {
                    for unit in &units[colour][..counter.value(position, colour)] {
                        psqt += unit.psqt;
                        self.add_rows(&mut neurons, unit, 1);
                    }
                }
            }
            self.output(position, &neurons, psqt)
        })
    }

    #[inline(always)]
    fn output<B: Bitboard>(
        &self,
        position: &Position<B>,
        neurons: &[PerColour<Block>],
        psqt: i32,
    ) -> i32 {
        const ONE: i64 = QA as i64 * QA as i64 * QB as i64;
        let (network, side) = (&*self.network, position.side_to_move());
        // An explosion can empty the board.
        let pieces = position.occupied().count().max(B::IS_GENERAL.into());
        let output_bucket = usize::from(self.output_buckets[pieces as usize - 1]);
        let mut output = 0;
        for (block, perspectives) in neurons.iter().enumerate() {
            let weights = |perspective: usize| {
                &network.output_weights[(2 * output_bucket + perspective) * network.blocks + block]
            };
            output += i64::from(
                perspectives[side].output(weights(0)) + perspectives[!side].output(weights(1)),
            );
        }
        (output * i64::from(network.scale) / ONE) as i32
            + i32::from(network.output_biases[output_bucket])
            + psqt * side.sign()
    }

    #[inline(always)]
    fn apply(&self, accumulator: &mut Accumulator, placed: PlacedPiece, sign: i16) {
        let feature = self.feature(placed);
        accumulator.psqt += feature.psqt * i32::from(sign);
        self.add_rows(&mut accumulator.neurons, &feature, sign);
    }

    #[inline(always)]
    fn add_rows(&self, neurons: &mut [PerColour<Block>], feature: &PieceFeatures, sign: i16) {
        for (block, perspectives) in neurons.iter_mut().enumerate() {
            for perspective in Colour::BOTH {
                perspectives[perspective] = perspectives[perspective]
                    .plus(self.row(feature.features[perspective].into(), block), sign);
            }
        }
    }

    #[inline(always)]
    fn feature(&self, (piece, square): PlacedPiece) -> PieceFeatures {
        self.features[piece][square]
    }

    #[inline(always)]
    fn row(&self, feature: usize, block: usize) -> &Block {
        &self.network.feature_weights[feature * self.network.blocks + block]
    }
}

impl Block {
    /// Sums wrap, so that the order of adding and removing features makes no difference.
    #[inline(always)]
    fn plus(mut self, row: &Block, sign: i16) -> Block {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(row.0[lane].wrapping_mul(sign));
        }
        self
    }

    /// The weighted sum of the neurons after SCReLU (squared clipped ReLU). Weighting before
    /// squaring keeps both factors in 16 bits, which a CPU multiplies and adds in one instruction.
    #[inline(always)]
    fn output(&self, weights: &Block) -> i32 {
        let mut sum = 0_i32;
        for lane in 0..LANES {
            let activation = self.0[lane].clamp(0, QA);
            let weighted = activation.wrapping_mul(weights.0[lane]);
            sum = sum.wrapping_add(i32::from(activation).wrapping_mul(weighted.into()));
        }
        sum
    }
}
