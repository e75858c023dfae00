//! The history heuristic: butterfly, continuation and capture histories, kept by each thread.

use arrayvec::ArrayVec;

use super::params;
use crate::board::{Bitboard, Kind, PerSquare, Square};
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Variant;

const MAX_HISTORY: i32 = 16_384;
/// Variants with very many kinds of piece share continuation rows, to bound the table's memory.
const MAX_ROWS: usize = 2048;

/// The continuation history rows of the moves one ply ago and two plies ago.
pub type Continuations = [ContinuationRow; 2];

/// The moves of a node that were searched without a cutoff.
pub type SearchedMoves = ArrayVec<Move, 48>;

/// Where the scores of the moves that follow one move start. The default is for no move.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContinuationRow(usize);

/// Scores that rise when a move causes a beta cutoff, and fall when it is searched and does not.
#[derive(Default)]
pub struct History {
    area: usize,
    /// The number of piece-square pairs.
    piece_squares: usize,
    /// Quiet moves, by side, from-square and to-square.
    butterfly: Vec<i16>,
    /// Quiet moves, by an earlier move's piece and to-square, and then their own. It is padded, so
    /// that each piece's scores can be read as a [`PerSquare`].
    continuation: Vec<i16>,
    /// Captures and promotions, by victim, piece and to-square.
    capture: Vec<i16>,
}

impl History {
    pub fn new(variant: &Variant) -> History {
        let area = variant.geometry.area();
        let piece_squares = 2 * variant.pieces.len() * area;
        let rows = 1 + piece_squares.min(MAX_ROWS);
        History {
            area,
            piece_squares,
            butterfly: vec![0; 2 * Square::LIMIT * Square::LIMIT],
            continuation: vec![0; rows * piece_squares + Square::LIMIT],
            capture: vec![0; variant.pieces.len() * piece_squares],
        }
    }

    /// Whether the tables have the size that `variant` needs.
    pub fn fits(&self, variant: &Variant) -> bool {
        self.area == variant.geometry.area()
            && self.piece_squares == 2 * variant.pieces.len() * self.area
    }

    #[inline(always)]
    fn piece_square(&self, (piece, square): PlacedPiece) -> usize {
        piece.index() * self.area + square.index()
    }

    /// The row for the moves that follow a piece's arrival on a square.
    #[inline(always)]
    pub fn continuation_row(&self, arrival: PlacedPiece) -> ContinuationRow {
        ContinuationRow((1 + self.piece_square(arrival) % MAX_ROWS) * self.piece_squares)
    }

    /// A quiet move's index in the butterfly table, and its two in the continuation table.
    #[inline(always)]
    fn indices<B: Bitboard>(
        &self,
        position: &Position<B>,
        rows: Continuations,
        mv: Move,
    ) -> [usize; 3] {
        let piece_square = self.piece_square((position.occupant(mv.from()), mv.to()));
        let from = position.side_to_move().index() * Square::LIMIT + mv.from().index();
        [from * Square::LIMIT + mv.to().index(), rows[0].0 + piece_square, rows[1].0 + piece_square]
    }

    #[inline(always)]
    fn capture_index<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> usize {
        let victim = position.piece_on(mv.to()).map_or(Kind::KING, |victim| victim.kind());
        let piece_square = self.piece_square((position.occupant(mv.from()), mv.to()));
        victim.index() * self.piece_squares + piece_square
    }

    /// The sum of a quiet move's butterfly and continuation histories.
    #[inline(always)]
    pub fn quiet<B: Bitboard>(&self, position: &Position<B>, rows: Continuations, mv: Move) -> i32 {
        let [butterfly, counter, follow_up] = self.indices(position, rows, mv);
        i32::from(self.butterfly[butterfly])
            + i32::from(self.continuation[counter])
            + i32::from(self.continuation[follow_up])
    }

    /// [`Self::quiet`] for all moves of the piece on `from`, as a function of the to-square.
    #[inline(always)]
    pub fn quiets_from<B: Bitboard>(
        &self,
        position: &Position<B>,
        rows: Continuations,
        from: Square,
    ) -> impl Fn(Square) -> i32 {
        #[inline(always)]
        fn row(table: &[i16], start: usize) -> &PerSquare<i16> {
            table[start..].first_chunk().expect("the table is padded")
        }
        let starts = self.indices(position, rows, Move::new(from, Square::new(0)));
        let butterfly = row(&self.butterfly, starts[0]);
        let counter = row(&self.continuation, starts[1]);
        let follow_up = row(&self.continuation, starts[2]);
        move |to| i32::from(butterfly[to]) + i32::from(counter[to]) + i32::from(follow_up[to])
    }

    /// The capture history of a capture or promotion.
    #[inline(always)]
    pub fn noisy<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> i32 {
        self.capture[self.capture_index(position, mv)].into()
    }

    /// Gives a bonus to the `best` move, which caused a cutoff, and a malus to those `searched`
    /// before it. Quiet moves get theirs only if `best` is quiet too.
    pub fn update<B: Bitboard>(
        &mut self,
        position: &Position<B>,
        rows: Continuations,
        depth: i32,
        best: Move,
        searched: &SearchedMoves,
    ) {
        let bonus = (params::history_bonus() * depth - params::history_bonus() / 2)
            .min(params::max_history_bonus());
        let is_best_quiet = !position.is_noisy(best);
        for (mv, bonus) in searched.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if position.is_noisy(mv) {
                let index = self.capture_index(position, mv);
                apply_gravity(&mut self.capture[index], bonus, MAX_HISTORY);
            } else if is_best_quiet {
                let [butterfly, counter, follow_up] = self.indices(position, rows, mv);
                apply_gravity(&mut self.butterfly[butterfly], bonus, MAX_HISTORY);
                apply_gravity(&mut self.continuation[counter], bonus, MAX_HISTORY);
                apply_gravity(&mut self.continuation[follow_up], bonus, MAX_HISTORY);
            }
        }
    }
}

/// History gravity: adds `bonus` less a share of the score, so that old updates fade and the score
/// stays within `max`.
#[inline(always)]
pub fn apply_gravity(score: &mut i16, bonus: i32, max: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / max) as i16;
}
