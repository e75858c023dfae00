//! Runs a network on one variant's positions, keeping its hidden layer up to date move by move.
//!
//! The loops are plain integer arithmetic, which the compiler vectorises for whichever instructions
//! the caller was dispatched to. So every CPU gives the same scores.

use std::sync::Arc;

use super::identity::Identity;
use super::weights::{ACTIVE, Block, LANES, Network, OUTPUT_UNIT, stage};
use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, PerSquare, Piece};
use crate::position::{Changes, Placed, Position};

/// What a piece on a square adds.
#[derive(Clone, Copy, Debug, Default)]
struct Feature {
    /// Its input in each side's view.
    inputs: PerColour<u16>,
    /// To White's score.
    placement: i32,
}

/// A network, made ready for one variant.
#[derive(Debug)]
pub struct Inference {
    /// What the network is called in messages.
    pub name: String,
    network: Arc<Network>,
    game_input: usize,
    features: Box<PerPiece<PerSquare<Feature>>>,
    /// The stage for each number of pieces, less one.
    stages: PerSquare<u8>,
}

/// The sums of the inputs, for one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Accumulator {
    /// For each block, White's view and Black's.
    neurons: Vec<PerColour<Block>>,
    placement: i32,
}

impl Inference {
    /// There is none unless the network was trained for the variant's rules.
    pub fn new(network: &Arc<Network>, name: &str, identity: &Identity) -> Option<Inference> {
        let coverage = &network.coverage;
        let (game, geometry) = (coverage.game(identity.fingerprint)?, coverage.geometry);
        let mut features = Box::new([[Feature::default(); _]; _]);
        for (kind, number) in coverage.numbers(identity)?.into_iter().enumerate() {
            for (owner, square) in Colour::BOTH
                .into_iter()
                .flat_map(|owner| geometry.squares().map(move |square| (owner, square)))
            {
                let seen_by = |colour| geometry.seen_by(colour, square);
                let input =
                    |viewer| coverage.input(number, viewer != owner, seen_by(viewer)) as u16;
                let worth = network.placement[number * geometry.area() + seen_by(owner).index()];
                features[Piece::new(owner, Kind::new(kind))][square] = Feature {
                    inputs: Colour::BOTH.map(input),
                    placement: i32::from(worth) * owner.sign(),
                };
            }
        }
        Some(Inference {
            name: name.into(),
            network: Arc::clone(network),
            game_input: coverage.game_input(game),
            features,
            stages: std::array::from_fn(|index| stage(index + 1, identity.crowd.into()) as u8),
        })
    }

    /// The sums for `position`, from scratch.
    pub fn accumulate<B: Bitboard>(&self, position: &Position<B>) -> Accumulator {
        let blocks = 0..self.network.blocks;
        let neurons = blocks.map(|block| [*self.row(self.game_input, block); 2]).collect();
        let mut sums = Accumulator { neurons, placement: 0 };
        position.placed().for_each(|placed| self.apply(&mut sums, placed, 1));
        sums
    }

    /// Makes `after` the sums that `changes` turn `before` into, or a copy if there are none.
    #[inline(always)]
    pub fn update(&self, before: &Accumulator, after: &mut Accumulator, changes: Option<&Changes>) {
        // A copy also gives `after` its size, the first time that it is used.
        if changes.is_none() || after.neurons.len() != before.neurons.len() {
            after.neurons.clone_from(&before.neurons);
            after.placement = before.placement;
        }
        let Some(changes) = changes else { return };
        let (from, to) = (self.feature(changes.departure), self.feature(changes.arrival));
        after.placement = before.placement + to.placement - from.placement;
        for (block, (old, new)) in before.neurons.iter().zip(&mut after.neurons).enumerate() {
            for viewer in Colour::BOTH {
                let left = self.row(from.inputs[viewer].into(), block);
                let entered = self.row(to.inputs[viewer].into(), block);
                new[viewer] = old[viewer].plus(entered, 1).plus(left, -1);
            }
        }
        if let Some(lifted) = changes.lifted {
            self.apply(after, lifted, -1);
        }
        if let Some(dropped) = changes.dropped {
            self.apply(after, dropped, 1);
        }
    }

    /// The worth of `position` to the side to move, in hundredths of a pawn.
    #[inline(always)]
    pub fn score<B: Bitboard>(&self, position: &Position<B>, sums: &Accumulator) -> i32 {
        const ONE: i64 = ACTIVE as i64 * ACTIVE as i64 * OUTPUT_UNIT as i64;
        let (network, side) = (&*self.network, position.side());
        let stage = usize::from(self.stages[position.occupied().count() as usize - 1]);
        let mut output = 0;
        for (block, views) in sums.neurons.iter().enumerate() {
            let weights =
                |view: usize| &network.outputs[(2 * stage + view) * network.blocks + block];
            output += i64::from(views[side].output(weights(0)) + views[!side].output(weights(1)));
        }
        (output * i64::from(network.scale) / ONE) as i32
            + i32::from(network.biases[stage])
            + sums.placement * side.sign()
    }

    #[inline(always)]
    fn apply(&self, sums: &mut Accumulator, placed: Placed, sign: i16) {
        let feature = self.feature(placed);
        sums.placement += feature.placement * i32::from(sign);
        for (block, views) in sums.neurons.iter_mut().enumerate() {
            for viewer in Colour::BOTH {
                views[viewer] =
                    views[viewer].plus(self.row(feature.inputs[viewer].into(), block), sign);
            }
        }
    }

    #[inline(always)]
    fn feature(&self, (piece, square): Placed) -> Feature {
        self.features[piece][square]
    }

    #[inline(always)]
    fn row(&self, input: usize, block: usize) -> &Block {
        &self.network.rows[input * self.network.blocks + block]
    }
}

impl Block {
    /// Sums wrap, so that the order in which rows come and go makes no difference.
    #[inline(always)]
    fn plus(mut self, row: &Block, sign: i16) -> Block {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(row.0[lane].wrapping_mul(sign));
        }
        self
    }

    /// The weighted sum of the squared, clipped neurons. Weighting before squaring keeps both
    /// factors in 16 bits, which a CPU multiplies and adds in one instruction.
    #[inline(always)]
    fn output(&self, weights: &Block) -> i32 {
        let mut sum = 0_i32;
        for lane in 0..LANES {
            let level = self.0[lane].clamp(0, ACTIVE);
            let weighted = level.wrapping_mul(weights.0[lane]);
            sum = sum.wrapping_add(i32::from(level).wrapping_mul(weighted.into()));
        }
        sum
    }
}
