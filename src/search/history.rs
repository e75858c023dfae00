//! The history heuristic: butterfly, continuation and capture histories, kept by each thread.

use std::hint::select_unpredictable;

use crate::board::{Bitboard, Kind, PerSquare, Square};
use crate::cpu::dispatch_simd;
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Variant;

const MAX_HISTORY: i32 = 16_384;
/// Variants with very many kinds of piece share continuation rows, to bound the table's memory.
const MAX_ROWS: usize = 2048;

/// The plies back to each earlier move that has a continuation history.
pub const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];

/// What the histories of a node's quiet moves depend on, besides the move.
#[derive(Clone, Copy)]
pub struct QuietContext<B> {
    /// The squares that the opponent attacks.
    pub threatened: B,
    pub continuations: [ContinuationRow; CONTINUATION_PLIES.len()],
}

/// Where one quiet move's scores are.
#[derive(Clone, Copy)]
pub struct QuietEntries {
    butterfly: usize,
    continuations: [usize; CONTINUATION_PLIES.len()],
}

/// Where the scores of the moves that follow one move start. The default is for no move.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContinuationRow(usize);

/// Scores that rise when a move causes a beta cutoff, and fall when it is searched and does not.
#[derive(Default)]
pub struct History {
    area: usize,
    /// The number of piece-square pairs.
    piece_squares: usize,
    /// Quiet moves, by from-square or kind dropped, side, whether each square is threatened, and
    /// to-square. Like the next table it is padded, so that a piece's scores can be read as a
    /// [`PerSquare`].
    butterfly: Vec<i16>,
    /// Quiet moves, by an earlier move's piece and to-square, and then their own.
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
            butterfly: vec![0; 8 * (area + variant.pieces.len()) * area + Square::LIMIT],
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

    /// Makes the butterfly scores of earlier searches count for less than the next one's.
    pub fn age(&mut self) {
        dispatch_simd!(for score in &mut self.butterfly {
            *score -= *score / 4;
        });
    }

    /// The entries of a move like `mv` but to the first square, taken to be unthreatened.
    #[inline(always)]
    fn first_entries<B: Bitboard>(
        &self,
        position: &Position<B>,
        context: &QuietContext<B>,
        mv: Move,
    ) -> QuietEntries {
        let piece = position.moved_piece(mv).index() * self.area;
        let (from, is_threatened) = match mv.dropped().filter(|_| B::IS_GENERAL) {
            Some(kind) => (self.area + kind.index(), false),
            None => (mv.from().index(), context.threatened.contains(mv.from())),
        };
        let origin = 2 * (2 * from + position.side_to_move().index()) + usize::from(is_threatened);
        QuietEntries {
            butterfly: 2 * origin * self.area,
            continuations: context.continuations.map(
                #[inline(always)]
                |row| row.0 + piece,
            ),
        }
    }

    #[inline(always)]
    pub fn entries<B: Bitboard>(
        &self,
        position: &Position<B>,
        context: &QuietContext<B>,
        mv: Move,
    ) -> QuietEntries {
        let (first, to) = (self.first_entries(position, context, mv), mv.to().index());
        let is_threatened = context.threatened.contains(mv.to());
        QuietEntries {
            butterfly: first.butterfly + usize::from(is_threatened) * self.area + to,
            continuations: first.continuations.map(
                #[inline(always)]
                |start| start + to,
            ),
        }
    }

    #[inline(always)]
    fn capture_index<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> usize {
        let victim = position.piece_on(mv.to()).map_or(Kind::KING, |victim| victim.kind());
        let piece_square = self.piece_square((position.occupant(mv.from()), mv.to()));
        victim.index() * self.piece_squares + piece_square
    }

    /// A quiet move's score for pruning and reductions, which leave out the oldest continuation.
    #[inline(always)]
    pub fn quiet(&self, entries: QuietEntries) -> i32 {
        let [counter, follow_up, _] = entries.continuations;
        i32::from(self.butterfly[entries.butterfly])
            + i32::from(self.continuation[counter])
            + i32::from(self.continuation[follow_up])
    }

    /// The ordering score of each quiet move of the piece that makes `mv`, as a function of the
    /// to-square.
    #[inline(always)]
    pub fn quiets_like<B: Bitboard>(
        &self,
        position: &Position<B>,
        context: &QuietContext<B>,
        mv: Move,
    ) -> impl Fn(Square) -> i32 {
        #[inline(always)]
        fn row(table: &[i16], start: usize) -> &PerSquare<i16> {
            table[start..].first_chunk().expect("the table is padded")
        }
        let starts = self.first_entries(position, context, mv);
        let safe = row(&self.butterfly, starts.butterfly);
        let threatened = row(&self.butterfly, starts.butterfly + self.area);
        let [counter, follow_up, oldest] = starts.continuations.map(
            #[inline(always)]
            |start| row(&self.continuation, start),
        );
        #[inline(always)]
        move |to| {
            i32::from(select_unpredictable(context.threatened.contains(to), threatened, safe)[to])
                + i32::from(counter[to])
                + i32::from(follow_up[to])
                + i32::from(oldest[to] >> 1)
        }
    }

    /// The capture history of a capture or promotion.
    #[inline(always)]
    pub fn noisy<B: Bitboard>(&self, position: &Position<B>, mv: Move) -> i32 {
        self.capture[self.capture_index(position, mv)].into()
    }

    pub fn update_noisy<B: Bitboard>(&mut self, position: &Position<B>, mv: Move, bonus: i32) {
        let index = self.capture_index(position, mv);
        apply_gravity(&mut self.capture[index], bonus, MAX_HISTORY);
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, entries: QuietEntries, bonus: i32) {
        apply_gravity(&mut self.butterfly[entries.butterfly], bonus, MAX_HISTORY);
        self.update_continuations(entries, bonus);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, entries: QuietEntries, bonus: i32) {
        for (index, bonus) in entries.continuations.into_iter().zip([bonus, bonus, bonus / 2]) {
            apply_gravity(&mut self.continuation[index], bonus, MAX_HISTORY);
        }
    }
}

/// History gravity: adds `bonus` less a share of the score, so that old updates fade and the score
/// stays within `max`.
#[inline(always)]
pub fn apply_gravity(score: &mut i16, bonus: i32, max: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / max) as i16;
}
