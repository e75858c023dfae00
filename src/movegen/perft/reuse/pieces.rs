//! The count of all their moves but the king's plain ones.

use arrayvec::ArrayVec;

use super::part::Part;
use crate::board::{Bitboard, PerSquare, Square};
use crate::movegen::All;
use crate::movegen::generate::Generator;
use crate::movegen::sink::MoveCounter;
use crate::tables::Shifts;

/// Those moves after a null move.
pub struct PieceReplies<'a, B: Bitboard> {
    generator: Generator<'a, B>,
    total: u32,
    /// The moves that are generated set-wise.
    pawns: Part<B>,
    /// The squares of the other pieces.
    pieces: B,
    /// Their counts.
    counts: PerSquare<u16>,
    /// Those of them that depend on any square, which a plain leaper does not.
    dependent: ArrayVec<(Square, Part<B>), { Square::LIMIT }>,
}

impl<'a, B: Bitboard> PieceReplies<'a, B> {
    /// [`Self::count_parts`] fills it in place, since it is too large to be moved afterwards.
    #[inline(always)]
    pub fn new(generator: Generator<'a, B>) -> Self {
        let (pawns, pieces, dependent) = (Part::default(), B::EMPTY, ArrayVec::new());
        PieceReplies { generator, total: 0, pawns, pieces, counts: [0; _], dependent }
    }

    #[inline(always)]
    pub fn count_parts(&mut self) {
        let generator @ Generator { position, tables, king, us: them, .. } = self.generator;
        self.pawns.count = count_pawns(&generator);
        self.pieces = position.by_colour(them) ^ B::of(king);
        for shifts in &tables.sides[them].setwise {
            let pawns = generator.free_pieces() & position.by_kind(shifts.piece.kind());
            self.pawns.depends_on |= shifts_depend_on(shifts, pawns);
            self.pieces ^= pawns;
        }
        let mut counter = MoveCounter(self.pawns.count);
        for square in self.pieces.squares() {
            let part = piece_part(&generator, square);
            self.counts[square] = part.count as u16;
            counter.0 += part.count;
            if part.depends_on.any() {
                self.dependent.push((square, part));
            }
        }
        generator.castling(&mut counter);
        self.total = counter.0;
    }

    /// The sum of the counts after each quiet move from `from` to one of `targets`.
    #[inline(always)]
    pub fn after_quiets(&self, from: Square, targets: B) -> u32 {
        let lifted = self.generator.with_enemy_toggled(from);
        let (moves, touched) = (targets.count(), targets | B::of(from));
        let mut sum = self.total * moves;
        if (touched & self.pawns.depends_on).any() {
            let mut part = self.pawns;
            if part.depends_on.contains(from) {
                part.count = count_pawns(&lifted);
            }
            sum -= self.pawns.count * moves;
            sum += part.sum(
                targets,
                #[inline(always)]
                |to| count_pawns(&lifted.with_enemy_toggled(to)),
            );
        }
        for &(square, mut part) in &self.dependent {
            if (touched & part.depends_on).any() {
                sum -= part.count * moves;
                if part.depends_on.contains(from) {
                    part = piece_part(&lifted, square);
                }
                sum += part.sum(
                    targets,
                    #[inline(always)]
                    |to| count_piece(&lifted.with_enemy_toggled(to), square),
                );
            }
        }
        sum
    }

    /// The count after one capture. Its square stays occupied, so only recaptures depend on it.
    #[inline(always)]
    pub fn after_capture(&self, from: Square, to: Square) -> u32 {
        let after = self.generator.with_enemy_capture(from, to);
        let mut changed = after.position.potential_attackers(to, after.us) | B::of(to);
        for &(square, part) in &self.dependent {
            changed |= if part.depends_on.contains(from) { B::of(square) } else { B::EMPTY };
        }
        let mut count = self.total - self.pawns.count + count_pawns(&after);
        for square in (changed & self.pieces).squares() {
            count -= u32::from(self.counts[square]);
            if square != to {
                count += count_piece(&after, square);
            }
        }
        count
    }
}

#[inline(always)]
fn piece_part<B: Bitboard>(generator: &Generator<B>, square: Square) -> Part<B> {
    let Generator { position, tables, occupied, .. } = *generator;
    let depends_on = tables.dependencies().of(position.occupant(square), square, occupied);
    Part { count: count_piece(generator, square), depends_on }
}

#[inline(always)]
fn count_piece<B: Bitboard>(generator: &Generator<B>, square: Square) -> u32 {
    let mut counter = MoveCounter(0);
    generator.any_piece::<All>(square, &mut counter);
    counter.0
}

#[inline(always)]
fn count_pawns<B: Bitboard>(generator: &Generator<B>) -> u32 {
    let mut counter = MoveCounter(0);
    generator.setwise_pieces::<All>(generator.free_pieces(), &mut counter);
    counter.0
}

/// The squares on which the count of `pawns` depends, whatever the occupancy.
#[inline(always)]
fn shifts_depend_on<B: Bitboard>(shifts: &Shifts<B>, pawns: B) -> B {
    let mut squares = B::EMPTY;
    for shift in shifts.leaps.as_flattened() {
        squares |= (pawns & shift.from).shifted(shift.delta) & (shift.quiet ^ shift.capture);
    }
    for shift in &shifts.lame {
        let movers = pawns & shift.from;
        squares |= movers.shifted(shift.via_delta) | movers.shifted(shift.delta);
    }
    squares
}
