//! What each thread has learned about which moves tend to be good.

use super::params::{HISTORY_BONUS, HISTORY_BONUS_LIMIT};
use crate::board::{Bitboard, Kind, PerSquare, Square};
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Variant;

/// No score grows past this.
const CEILING: i32 = 16_384;
/// Variants with very many kinds share continuation rows, to bound the table's memory.
const MAX_ROWS: usize = 2048;

/// The continuation rows of the last two moves.
pub type Context = [ContinuationRow; 2];

/// The scores of the replies to one move. The default stands for no move.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContinuationRow(usize);

/// Where the scores of one quiet move are kept.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    butterfly: usize,
    continuations: [usize; 2],
}

/// Scores that rise when a move causes a cutoff and fall when it fails to.
#[derive(Default)]
pub struct History {
    area: usize,
    /// The number of pairs of a piece and a square.
    arrivals: usize,
    /// Quiet moves, by side and both squares.
    butterfly: Vec<i16>,
    /// Quiet moves, by an earlier move's arrival and their own. It is padded, so that each piece's
    /// scores can be read as an array of every square.
    continuation: Vec<i16>,
    /// Captures and promotions, by arrival and victim.
    capture: Vec<i16>,
}

impl History {
    pub fn new(variant: &Variant) -> History {
        let area = variant.geometry.area();
        let arrivals = 2 * variant.pieces.len() * area;
        History {
            area,
            arrivals,
            butterfly: vec![0; 2 * Square::LIMIT * Square::LIMIT],
            continuation: vec![0; (1 + arrivals.min(MAX_ROWS)) * arrivals + Square::LIMIT],
            capture: vec![0; variant.pieces.len() * arrivals],
        }
    }

    /// Whether the tables have the size that `variant` needs.
    pub fn fits(&self, variant: &Variant) -> bool {
        self.area == variant.geometry.area()
            && self.arrivals == 2 * variant.pieces.len() * self.area
    }

    #[inline(always)]
    fn arrival(&self, (piece, square): PlacedPiece) -> usize {
        piece.index() * self.area + square.index()
    }

    /// The row for the replies to a move that has brought a piece to a square.
    #[inline(always)]
    pub fn row(&self, arrival: PlacedPiece) -> ContinuationRow {
        ContinuationRow((1 + self.arrival(arrival) % MAX_ROWS) * self.arrivals)
    }

    #[inline(always)]
    pub fn cells<B: Bitboard>(&self, position: &Position<B>, context: Context, mv: Move) -> Cells {
        let arrival = self.arrival((position.occupant(mv.from()), mv.to()));
        let butterfly = (position.side_to_move().index() * Square::LIMIT + mv.from().index())
            * Square::LIMIT
            + mv.to().index();
        Cells { butterfly, continuations: context.map(|row| row.0 + arrival) }
    }

    #[inline(always)]
    fn capture_cell<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> usize {
        let victim = position.piece_on(mv.to()).map_or(Kind::KING, |victim| victim.kind());
        victim.index() * self.arrivals + self.arrival((position.occupant(mv.from()), mv.to()))
    }

    #[inline(always)]
    pub fn of_quiet(&self, cells: Cells) -> i32 {
        let Cells { butterfly, continuations: [reply, follow_up] } = cells;
        [self.butterfly[butterfly], self.continuation[reply], self.continuation[follow_up]]
            .map(i32::from)
            .iter()
            .sum()
    }

    /// [`Self::of_quiet`] for the moves of the piece on `from`, by where they end.
    #[inline(always)]
    pub fn of_quiet_from<B: Bitboard>(
        &self,
        position: &Position<B>,
        context: Context,
        from: Square,
    ) -> impl Fn(Square) -> i32 {
        #[inline(always)]
        fn row(tt: &[i16], first: usize) -> &PerSquare<i16> {
            tt[first..].first_chunk().expect("the table is padded")
        }
        let first = self.cells(position, context, Move::new(from, Square::new(0)));
        let [reply, follow_up] = first.continuations;
        let rows = [
            row(&self.butterfly, first.butterfly),
            row(&self.continuation, reply),
            row(&self.continuation, follow_up),
        ];
        move |to| i32::from(rows[0][to]) + i32::from(rows[1][to]) + i32::from(rows[2][to])
    }

    #[inline(always)]
    pub fn of_noisy<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> i32 {
        self.capture[self.capture_cell(position, mv)].into()
    }

    pub fn reward_quiet(&mut self, Cells { butterfly, continuations }: Cells, bonus: i32) {
        nudge(&mut self.butterfly[butterfly], bonus);
        continuations.into_iter().for_each(|cell| nudge(&mut self.continuation[cell], bonus));
    }

    pub fn reward_noisy<B: Bitboard>(&mut self, position: &Position<B>, mv: Move, bonus: i32) {
        let cell = self.capture_cell(position, mv);
        nudge(&mut self.capture[cell], bonus);
    }
}

/// The reward for a cutoff at this depth.
pub fn bonus(depth: i32) -> i32 {
    (HISTORY_BONUS * depth - HISTORY_BONUS / 2).min(HISTORY_BONUS_LIMIT)
}

/// A score moves less the nearer it is to the ceiling, so that old lessons fade.
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / CEILING) as i16;
}
