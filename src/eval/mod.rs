//! The static evaluation. It is derived from how the pieces move, so it serves any variant.

mod mobility;
mod score;
mod sufficiency;

pub use score::{MAX_PLY, Score};

use crate::board::{Bitboard, Colour, Kind, PerKind, PerSquare, Piece, Square};
use crate::position::{Changes, Placed, Position};
use crate::tables::Tables;
use sufficiency::Sufficiency;

/// The share of the board that is occupied in the middlegame, and in the ending.
const DENSITY: [f64; 2] = [0.34, 0.22];
/// The worth of being the side to move.
const TEMPO: i32 = 12;
/// The worth of needing only one more check.
const LAST_CHECK: i32 = 700;
/// The worth of standing beside the goal, in the middlegame and the ending.
const NEAR_GOAL: [f64; 2] = [150.0, 400.0];

/// A variant's piece values and placement tables.
#[derive(Debug)]
pub struct Evaluator {
    values: PerKind<i32>,
    /// By piece and square, its worth to White in the middlegame and the ending.
    placement: Vec<PerSquare<[i32; 2]>>,
    /// Each kind's part in making a position a middlegame.
    weight: PerKind<i32>,
    opening_weight: i32,
    sufficiency: Sufficiency,
}

/// The sums that are kept up to date as moves are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    placement: [i32; 2],
    weight: i32,
}

impl Evaluator {
    /// The evaluation of the variant whose opening array is `start`.
    pub fn new<B: Bitboard>(start: &Position<B>) -> Evaluator {
        let (tables, variant) = (start.tables(), start.variant());
        let mut evaluator = Evaluator {
            values: [0; _],
            placement: Vec::new(),
            weight: [0; _],
            opening_weight: 0,
            sufficiency: Sufficiency::new(start),
        };
        for piece in variant.coloured_pieces() {
            let (value, placement) = appraise(tables, piece);
            evaluator.placement.push(placement);
            evaluator.values[piece.kind()] = value;
            evaluator.weight[piece.kind()] =
                if variant.piece(piece.kind()).is_infantry { 0 } else { value };
        }
        evaluator.opening_weight = evaluator.tally(start).weight.max(1);
        evaluator
    }

    /// A kind's worth in an exchange. The king's is 0.
    #[inline(always)]
    pub fn value(&self, kind: Kind) -> i32 {
        self.values[kind]
    }

    /// The sums for `position`, from scratch.
    pub fn tally<B: Bitboard>(&self, position: &Position<B>) -> Tally {
        position.placed().fold(Tally::default(), |tally, placed| self.count(tally, placed, 1))
    }

    /// The sums after a move.
    #[inline(always)]
    pub fn update(&self, tally: Tally, changes: &Changes) -> Tally {
        let tally = changes.removed().fold(tally, |tally, placed| self.count(tally, placed, -1));
        changes.added().fold(tally, |tally, placed| self.count(tally, placed, 1))
    }

    #[inline(always)]
    fn count(&self, tally: Tally, (piece, square): Placed, sign: i32) -> Tally {
        let worth = self.placement[piece.index()][square];
        Tally {
            placement: [0, 1].map(|phase| tally.placement[phase] + sign * worth[phase]),
            weight: tally.weight + sign * self.weight[piece.kind()],
        }
    }

    /// The worth of `position` to the side to move.
    #[inline(always)]
    pub fn evaluate<B: Bitboard>(&self, position: &Position<B>, tally: &Tally) -> Score {
        let weight = tally.weight.min(self.opening_weight);
        let [middlegame, ending] = tally.placement;
        let mut white = ending + (middlegame - ending) * weight / self.opening_weight;
        let leader = if white > 0 { Colour::White } else { Colour::Black };
        if !self.sufficiency.can_win(position, leader) {
            return Score::DRAW;
        }
        if position.army(!leader).count() <= 2 {
            // The last enemies are mated, or taken, with the king's help.
            let [white_king, black_king] = Colour::BOTH.map(|colour| position.king(colour));
            white -=
                white * position.variant().geometry.distance(white_king, black_king) as i32 / 64;
        }
        if position.variant().endings.counts_checks {
            let [white_left, black_left] =
                Colour::BOTH.map(|colour| i32::from(position.checks_left(colour)).max(1));
            white += LAST_CHECK / white_left - LAST_CHECK / black_left;
        }
        // A lead shrinks as the move limit nears, which makes the leader press on.
        let limit = position.variant().endings.move_limit.unwrap_or(u32::MAX).min(500) as i32;
        white -= white * position.idle_plies().min(2 * limit as u32) as i32 / (4 * limit);
        Score::estimate([white, -white][position.side()] + TEMPO)
    }
}

/// The worth of a piece with this many moves. Long reach is worth more than its sum of steps.
fn worth_of(mobility: f64) -> f64 {
    54.0 * mobility + 0.9 * mobility * mobility
}

/// A piece's value, and its worth to White on each square in each phase.
fn appraise<B: Bitboard>(tables: &Tables<B>, piece: Piece) -> (i32, PerSquare<[i32; 2]>) {
    let variant = &tables.variant;
    let (routes, geometry) = (tables.routes(piece), variant.geometry);
    let promotes = tables.pieces[piece].promotes_from.any();
    let mut value = 0.0;
    let mut placement = [[0; 2]; Square::LIMIT];
    for (phase, density) in DENSITY.into_iter().enumerate() {
        let mobility = mobility::expected(&routes, density);
        let mobile =
            || geometry.squares().map(|square| mobility[square]).filter(|&moves| moves > 0.0);
        let average = mobile().sum::<f64>() / mobile().count().max(1) as f64;
        let base = if piece.kind() == Kind::KING { 0.0 } else { worth_of(average) };
        value += base / 2.0;
        for square in geometry.squares() {
            let advance =
                geometry.own_rank(piece.colour(), square) as f64 / geometry.ranks() as f64;
            let edge = geometry.file(square).min(geometry.files() - 1 - geometry.file(square));
            let centre = (edge
                + geometry.rank(square).min(geometry.ranks() - 1 - geometry.rank(square)))
                as f64;
            let freedom = mobility[square] - average;
            let bonus = match (piece.kind(), phase) {
                (Kind::KING, 0) => -160.0 * advance,
                (Kind::KING, _) => 10.0 * centre,
                _ if promotes => {
                    [2.0 * centre, 10.0][phase] + [70.0, 200.0][phase] * advance * advance * advance
                }
                _ if variant.piece(piece.kind()).is_infantry => 35.0 * freedom + 2.0 * centre,
                _ => 8.0 * freedom + 10.0 * advance,
            };
            let goal = variant
                .endings
                .goal
                .map(|goals| goals[piece.colour()])
                .filter(|goal| goal.kinds.contains(piece.kind()));
            let to_goal = goal.and_then(|goal| {
                goal.region.squares().map(|end| geometry.distance(square, end)).min()
            });
            let bonus = bonus + to_goal.map_or(0.0, |steps| NEAR_GOAL[phase] / steps.max(1) as f64);
            placement[square][phase] = (base + bonus) as i32 * [1, -1][piece.colour()];
        }
    }
    (value as i32, placement)
}
