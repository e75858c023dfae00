//! The static evaluation. Its terms are derived from the rules, so it serves any variant.
//!
//! A `Survey` holds what the rules imply. Fitted `Weights` turn that into each piece's
//! `Appraisal`, and a `Scene` adds the terms that depend on how the pieces stand to one another.

mod activity;
mod appraisal;
mod fortress;
mod king;
mod mobility;
mod pawns;
mod phased;
mod profile;
mod prospects;
mod scene;
mod score;
mod sufficiency;
mod survey;
mod tally;
mod temper;
mod weights;

use std::sync::Arc;

pub use phased::FINENESS;
pub use score::{MAX_PLY, Score};
pub use tally::Tally;
pub use weights::{Family, Weights};

use crate::board::{Bitboard, Colour, Geometry, Kind, PerKind, PerPiece, PerSquare, Piece};
use crate::cpu::dispatch;
use crate::position::{Placed, Position};
use appraisal::Appraisal;
use phased::Phased;
use scene::Scene;
use survey::Survey;

/// The mean value of the officers in a game whose search margins are as they are declared.
const USUAL_OFFICER: i32 = 480;

/// The evaluation of one variant.
#[derive(Debug)]
pub struct Evaluator {
    survey: Arc<Survey>,
    weights: Weights,
    /// In the order of [`Piece::index`].
    appraisals: Vec<Appraisal>,
    values: PerKind<i32>,
    values_on: Box<PerPiece<PerSquare<i16>>>,
    geometry: Geometry,
    /// Whether any infantry promotes, so that its files and its passing matter.
    has_pawns: bool,
    /// The phase that one unit of force makes, when the opening array's is 2^24.
    phase_of_force: i64,
    /// The number of pieces in the middle of a game.
    usual_crowd: i32,
    /// The search's margins, in 256ths of their declared sizes.
    margin_scale: i32,
}

impl Evaluator {
    /// The evaluation of the variant whose opening array is `start`.
    pub fn new<B: Bitboard>(start: &Position<B>) -> Evaluator {
        let survey = Survey::new(start);
        let weights = Weights::of(survey.family);
        Evaluator::weigh(Arc::new(survey), weights)
    }

    /// The same variant's evaluation under other weights.
    pub fn with_weights(&self, weights: Weights) -> Evaluator {
        Evaluator::weigh(Arc::clone(&self.survey), weights)
    }

    fn weigh(survey: Arc<Survey>, weights: Weights) -> Evaluator {
        let variant = &survey.variant;
        let appraisals: Vec<Appraisal> = variant
            .coloured_pieces()
            .map(|piece| Appraisal::new(&survey, &weights, piece))
            .collect();
        let mut values = [0; _];
        for kind in variant.kinds() {
            values[kind] = plain(appraisals[Piece::new(Colour::White, kind).index()].value);
        }
        let mut values_on = Box::new([[0; _]; _]);
        for (values, appraisal) in values_on.iter_mut().zip(&appraisals) {
            *values = appraisal.placement.map(|worth| plain(worth) as i16);
        }
        let force: i32 = survey.officers().map(|piece| survey.profile(piece).bulk()).sum();
        let officer = survey.officers().map(|piece| values[piece.kind()]).sum::<i32>()
            / survey.officers().count().max(1) as i32;
        Evaluator {
            appraisals,
            values,
            values_on,
            geometry: variant.geometry,
            has_pawns: survey.outlooks.iter().any(|outlook| outlook.prize > 0),
            phase_of_force: (1 << 24) / i64::from(force.max(1)),
            usual_crowd: survey.array.len() as i32 * 5 / 8,
            // Infantry is worth much the same everywhere, so only half of a margin follows suit.
            margin_scale: (128 + 128 * officer / USUAL_OFFICER).min(1024),
            weights,
            survey,
        }
    }

    /// Which set of fitted weights the variant uses.
    pub fn family(&self) -> Family {
        self.survey.family
    }

    #[inline(always)]
    fn appraisal(&self, piece: Piece) -> &Appraisal {
        &self.appraisals[piece.index()]
    }

    /// A kind's worth in an exchange, in hundredths of a pawn. The king's is 0.
    #[inline(always)]
    pub fn value(&self, kind: Kind) -> i32 {
        self.values[kind]
    }

    /// A piece's worth where it stands, which for advanced infantry is well above its kind's.
    #[inline(always)]
    pub fn value_on(&self, (piece, square): Placed) -> i32 {
        self.values_on[piece][square].into()
    }

    /// A margin of the search, scaled to this variant's piece values.
    #[inline(always)]
    pub fn margin(&self, declared: i32) -> i32 {
        (declared * self.margin_scale) >> 8
    }

    /// The worth to `side` of the pieces and their squares alone, which takes no time to find.
    #[inline(always)]
    pub fn glance(&self, tally: &Tally, side: Colour) -> i32 {
        self.blend(tally, tally[side].placement - tally[!side].placement) / FINENESS
    }

    /// An amount at the tally's phase, which falls as the officers are exchanged.
    #[inline(always)]
    fn blend(&self, tally: &Tally, amount: Phased) -> i32 {
        let [middlegame, ending] = amount.split();
        let force = tally.0[0].force + tally.0[1].force;
        let phase = (i64::from(force) * self.phase_of_force).min(1 << 24);
        ending + ((i64::from(middlegame - ending) * phase) >> 24) as i32
    }

    /// The worth of `position` to the side to move.
    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, position: &Position<B>, tally: &Tally) -> Score {
        Score::estimate(self.evaluate_finely(position, tally) / FINENESS)
    }

    /// The same in thousandths of a pawn.
    #[inline(always)]
    pub fn evaluate_finely<B: Bitboard>(&self, position: &Position<B>, tally: &Tally) -> i32 {
        dispatch!({
            let mut scene = Scene::new(self, position, tally);
            let lead = scene.lead();
            scene.prospects(lead) * position.side().sign()
        })
    }
}

/// The mean of an amount's two phases, in hundredths of a pawn.
#[inline(always)]
fn plain(amount: Phased) -> i32 {
    let [middlegame, ending] = amount.split();
    (middlegame + ending) / (2 * FINENESS)
}
