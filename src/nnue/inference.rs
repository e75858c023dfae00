//! NNUE inference for one variant, with accumulators that are updated incrementally.

use std::sync::Arc;

use zerocopy::transmute_ref;

use super::accumulator::{Accumulator, FeatureRows};
use super::counters::Counter;
use super::network::{Block, Network, QA, QB, output_bucket};
use super::rules_hash::VariantSignature;
use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, PerSquare, Piece, Square};
use crate::cpu::screlu_dot;
use crate::game::Game;
use crate::position::{Changes, PlacedPiece, Position};

/// What a piece on a square adds to an accumulator.
#[derive(Clone, Copy, Debug, Default)]
struct PieceFeatures {
    /// Its feature from each side's perspective.
    features: PerColour<u16>,
    /// Its PSQT value, for White.
    psqt: i32,
}

/// For each side, what the first unit of a counter adds, the second, and so on.
type CounterFeatures = PerColour<Vec<PieceFeatures>>;

/// A network, with the tables that map one variant's pieces to its features.
#[derive(Debug)]
pub struct Nnue {
    /// What the network is called in messages.
    pub name: String,
    network: Arc<Network>,
    variant_feature: usize,
    features: Box<PerPiece<PerSquare<PieceFeatures>>>,
    /// The counters of pieces in hand that the network knows, by kind.
    hands: Vec<Option<CounterFeatures>>,
    /// The other counters that it knows.
    counters: Vec<(Counter, CounterFeatures)>,
    /// The output bucket for each number of pieces, less one.
    output_buckets: PerSquare<u8>,
}

impl Nnue {
    /// There is none unless the network was trained for the variant's rules.
    pub fn new(network: &Arc<Network>, name: &str, signature: &VariantSignature) -> Option<Nnue> {
        let feature_set = &network.feature_set;
        let (variant, geometry) =
            (feature_set.variant_index(signature.hash)?, feature_set.geometry);
        let seen_by = |colour, square| network.orientation.seen_by(geometry, colour, square);
        let features_of = |number: usize, owner: Colour, square: Square| {
            let seen_by = |colour| seen_by(colour, square);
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
        let (mut hands, mut counters) = (vec![None; signature.pieces.len()], Vec::new());
        for &(counter, hash) in &signature.counters {
            // A network may be older than a counter.
            let Some(number) = feature_set.piece(hash) else { continue };
            let units = Colour::BOTH.map(|owner| {
                let unit = |unit| features_of(number, owner, seen_by(owner, unit));
                geometry.squares().map(unit).collect()
            });
            match counter {
                Counter::InHand(kind) => hands[kind.index()] = Some(units),
                _ => counters.push((counter, units)),
            }
        }
        Some(Nnue {
            hands,
            counters,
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
        let mut accumulator = Accumulator::default();
        accumulator.add::<1>([self.row(self.variant_feature); 2]);
        position.placed().for_each(|placed| self.add::<1>(&mut accumulator, self.feature(placed)));
        for colour in Colour::BOTH {
            for kind in position.kinds_in_hand(colour) {
                let piece = Piece::new(colour, kind);
                self.count_in_hand(&mut accumulator, piece, 0, position.in_hand(piece));
            }
        }
        accumulator
    }

    /// Sets `after` to `before` with the last move of `game` applied, whose `changes` these are. A
    /// null move has none.
    #[inline(always)]
    pub fn update<B: Bitboard>(
        &self,
        [before, after]: &mut [Accumulator; 2],
        game: &Game<B>,
        changes: Option<&Changes>,
    ) {
        let Some(changes) = changes else { return after.copy(before, self.network.blocks) };
        let (from, to) = (self.feature(changes.departure), self.feature(changes.arrival));
        after.psqt = before.psqt + to.psqt - from.psqt;
        if let Some(removed) = changes.removed {
            let removed = self.feature(removed);
            after.psqt -= removed.psqt;
            after.exchange(before, self.rows(to), [self.rows(from), self.rows(removed)]);
        } else {
            after.exchange(before, self.rows(to), [self.rows(from)]);
        }
        if let Some(added) = changes.added {
            self.add::<1>(after, self.feature(added));
        }
        if B::IS_GENERAL {
            game.exploded().for_each(|placed| self.add::<-1>(after, self.feature(placed)));
        }
        if game.position().has_holdings() {
            game.entered()
                .into_iter()
                .for_each(|placed| self.add::<1>(after, self.feature(placed)));
            game.position().visit_hand_changes(|piece, old, new| {
                self.count_in_hand(after, piece, old, new);
            });
        }
    }

    /// Changes the number of a `piece` in hand from `old` to `new`.
    fn count_in_hand(&self, accumulator: &mut Accumulator, piece: Piece, old: u32, new: u32) {
        let Some(units) = &self.hands[piece.kind().index()] else { return };
        let units = |from, to| units[piece.colour()].iter().take(to as usize).skip(from as usize);
        units(old, new).for_each(|&unit| self.add::<1>(accumulator, unit));
        units(new, old).for_each(|&unit| self.add::<-1>(accumulator, unit));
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
        self.output(position, accumulator)
    }

    /// An accumulator has only the board and the hands. The other counters are added to a copy.
    #[inline(never)]
    fn score_with_counters<B: Bitboard>(
        &self,
        position: &Position<B>,
        pieces: &Accumulator,
    ) -> i32 {
        let mut accumulator = pieces.clone();
        for (counter, units) in &self.counters {
            for colour in Colour::BOTH {
                let units = &units[colour][..counter.value(position, colour)];
                units.iter().for_each(|&unit| self.add::<1>(&mut accumulator, unit));
            }
        }
        self.output(position, &accumulator)
    }

    #[inline(always)]
    fn output<B: Bitboard>(&self, position: &Position<B>, accumulator: &Accumulator) -> i32 {
        const ONE: i64 = QA as i64 * QA as i64 * QB as i64;
        let (network, side) = (&*self.network, position.side_to_move());
        // An explosion can empty the board.
        let pieces = position.occupied().count().max(B::IS_GENERAL.into());
        let bucket = usize::from(self.output_buckets[pieces as usize - 1]);
        let blocks = network.blocks;
        let (ours, theirs) = network.output_weights[2 * bucket * blocks..].split_at(blocks);
        let neurons = |side: Colour| transmute_ref!(&accumulator.neurons[side][..blocks]);
        let weights = [transmute_ref!(ours), transmute_ref!(theirs)];
        let sum = screlu_dot([neurons(side), neurons(!side)], weights, QA);
        (sum * i64::from(network.scale) / ONE) as i32
            + i32::from(network.output_biases[bucket])
            + accumulator.psqt * side.sign()
    }

    #[inline(always)]
    fn add<const SIGN: i16>(&self, accumulator: &mut Accumulator, feature: PieceFeatures) {
        accumulator.psqt += feature.psqt * i32::from(SIGN);
        accumulator.add::<SIGN>(self.rows(feature));
    }

    #[inline(always)]
    fn feature(&self, (piece, square): PlacedPiece) -> PieceFeatures {
        self.features[piece][square]
    }

    #[inline(always)]
    fn rows(
        &self,
        PieceFeatures { features: [white, black], .. }: PieceFeatures,
    ) -> FeatureRows<'_> {
        [self.row(white.into()), self.row(black.into())]
    }

    #[inline(always)]
    fn row(&self, feature: usize) -> &[Block] {
        &self.network.feature_weights[feature * self.network.blocks..][..self.network.blocks]
    }
}
