//! The generation of ordinary moves: set-wise for pawns, and piece by piece for the rest.

use super::sink::Sink;
use crate::board::{Bitboard, Colour, Kind, Piece, Square};
use crate::position::{CheckInfo, Move, Position};
use crate::tables::{Shift, Shifts, Tables, Targets};

/// Which of the legal moves to generate.
pub trait GenType {
    /// Captures and promotions.
    const NOISY: bool;
    /// All other moves.
    const QUIET: bool;
}

/// Every move.
pub struct All;
/// Captures and promotions.
pub struct Noisy;
/// Moves that neither capture nor promote.
pub struct Quiet;

impl GenType for All {
    const NOISY: bool = true;
    const QUIET: bool = true;
}

impl GenType for Noisy {
    const NOISY: bool = true;
    const QUIET: bool = false;
}

impl GenType for Quiet {
    const NOISY: bool = false;
    const QUIET: bool = true;
}

/// The values that generating one position's moves keeps using.
#[derive(Clone, Copy)]
pub struct Generator<'a, B: Bitboard> {
    pub(super) position: &'a Position<B>,
    pub(super) tables: &'a Tables<B>,
    pub(super) check_info: &'a CheckInfo<B>,
    pub(super) us: Colour,
    /// Our king's square. A general instantiation may have no king, and sets this only in
    /// [`Self::with_king`].
    pub(super) king: Square,
    pub(super) occupied: B,
    pub(super) enemies: B,
}

impl<'a, B: Bitboard> Generator<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, check_info: &'a CheckInfo<B>) -> Self {
        let us = position.side_to_move();
        let (occupied, enemies) = (position.occupied(), position.by_colour(!us));
        let (tables, king) =
            (position.tables(), if B::IS_GENERAL { Square::default() } else { position.king(us) });
        Generator { position, tables, check_info, us, king, occupied, enemies }
    }

    /// The same, for a side that is known to have a king.
    #[inline(always)]
    pub(super) fn with_king(self) -> Self {
        Generator { king: self.position.king(self.us), ..self }
    }

    /// The same, as if an enemy had left `square` or come to it. The checks and pins stay.
    #[inline(always)]
    pub(super) fn with_enemy_toggled(self, square: Square) -> Self {
        let square = B::of(square);
        Generator { occupied: self.occupied ^ square, enemies: self.enemies ^ square, ..self }
    }

    /// The same, as if the enemy on `from` had captured on `to`.
    #[inline(always)]
    pub(super) fn with_enemy_capture(self, from: Square, to: Square) -> Self {
        let lifted = self.with_enemy_toggled(from);
        Generator { enemies: lifted.enemies | B::of(to), ..lifted }
    }

    /// Generates the legal moves of type `S`, under ordinary rules.
    #[inline(always)]
    pub fn all_pieces<S: GenType>(&self, sink: &mut impl Sink<B>) {
        self.ordinary_moves::<S>(sink);
        if S::QUIET {
            self.castling(sink);
        }
        if S::NOISY {
            self.en_passant(sink);
        }
    }

    /// The ordinary moves and the promotions, where the checks and pins are exact.
    #[inline(always)]
    pub(super) fn ordinary_moves<S: GenType>(&self, sink: &mut impl Sink<B>) {
        // The king goes first because it need not wait for the pins, so the CPU overlaps the two.
        self.king::<S>(sink);
        let (free, mask) =
            (self.free_pieces(), self.filter_targets::<S>(self.check_info.check_mask));
        self.setwise_pieces::<S>(free, sink);
        for (piece, moves) in &self.tables.sides[self.us].piecewise {
            let pieces = self.position.by_kind(piece.kind()) & free;
            if pieces.any() {
                moves.for_each(
                    &self.tables.magic_table,
                    pieces,
                    self.occupied,
                    #[inline(always)]
                    |from, targets| sink.push_from(from, targets.within(mask)),
                );
            }
        }
        let ours = self.position.by_colour(self.us) ^ B::of(self.king);
        for from in (ours & !free).squares() {
            self.any_piece::<S>(from, sink);
        }
    }

    /// Our pieces that are neither pinned nor about to promote.
    #[inline(always)]
    pub(super) fn free_pieces(&self) -> B {
        let others = self.check_info.pinned | self.tables.sides[self.us].promotes_from;
        let flipping = if B::IS_GENERAL { self.position.flipping_pieces() } else { B::EMPTY };
        self.occupied & !self.enemies & !others & !flipping
    }

    /// The moves of the pawns and soldiers among `free`.
    #[inline(always)]
    pub(super) fn setwise_pieces<S: GenType>(&self, free: B, sink: &mut impl Sink<B>) {
        let mask = self.filter_targets::<S>(self.check_info.check_mask);
        for shifts in &self.tables.sides[self.us].setwise {
            let pawns = self.position.by_kind(shifts.piece.kind()) & free;
            self.setwise(shifts, pawns, mask, sink);
        }
    }

    /// Generates a few moves that include `mv` if it is legal. Its from-square must hold our piece.
    #[inline(always)]
    pub fn candidates_for(&self, mv: Move, sink: &mut impl Sink<B>) {
        if B::IS_GENERAL {
            self.general_candidates_for(mv, sink);
        } else if mv.is_castling() {
            self.castling(sink);
        } else if mv.is_en_passant() {
            self.en_passant(sink);
        } else {
            self.one_piece(mv.from(), sink);
        }
    }

    /// The ordinary moves and the promotions of the piece on `from`.
    #[inline(always)]
    pub(super) fn one_piece(&self, from: Square, sink: &mut impl Sink<B>) {
        if from == self.king { self.king::<All>(sink) } else { self.any_piece::<All>(from, sink) }
    }

    /// The squares among `squares` on which the quiet moves and the captures of `S` may end.
    #[inline(always)]
    pub(super) fn filter_targets<S: GenType>(&self, squares: B) -> Targets<B> {
        Targets {
            quiet: if S::QUIET { squares & !self.occupied } else { B::EMPTY },
            capture: if S::NOISY { squares & self.enemies } else { B::EMPTY },
        }
    }

    #[inline(always)]
    pub(super) fn setwise(
        &self,
        shifts: &Shifts<B>,
        pieces: B,
        mask: Targets<B>,
        sink: &mut impl Sink<B>,
    ) {
        for [first, second, third] in &shifts.leaps {
            apply_shift(first, pieces, mask, sink);
            apply_shift(second, pieces, mask, sink);
            apply_shift(third, pieces, mask, sink);
        }
        for shift in &shifts.lame {
            let unblocked = pieces & shift.from & !self.occupied.shifted(-shift.via_delta);
            if unblocked.any() {
                apply_shift(shift, unblocked, mask, sink);
            }
        }
    }

    /// The slow path, for any piece but the king, even if it is pinned or about to promote.
    #[inline(always)]
    pub(super) fn any_piece<S: GenType>(&self, from: Square, sink: &mut impl Sink<B>) {
        let piece = self.position.occupant(from);
        let mask = self.filter_targets::<All>(self.check_info.legal_mask(self.position, from));
        let mut targets = self.tables.targets(piece, from, self.occupied).within(mask);
        let mut plain = B::FULL;
        if B::IS_GENERAL && self.tables.pieces[piece].flips_from.contains(from) {
            plain = self.flips::<S>(from, targets, sink);
        }
        if self.tables.pieces[piece].promotes_from.contains(from) {
            targets = self.promotions::<S>(from, targets, sink);
        }
        let wanted = self.filter_targets::<S>(targets & plain);
        sink.push_from(from, wanted.quiet | wanted.capture);
    }

    #[inline(always)]
    pub(super) fn king<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let mut targets = self.king_targets::<S>();
        if B::IS_GENERAL {
            targets &= !self.tables.pieces[Piece::new(self.us, Kind::KING)].dead_ends;
        }
        if targets.any() {
            sink.push_from(self.king, self.position.safe_king_targets(self.us, targets));
        }
    }

    /// The king's pseudo-legal targets.
    #[inline(always)]
    pub(super) fn king_targets<S: GenType>(&self) -> B {
        let targets =
            self.tables.targets(Piece::new(self.us, Kind::KING), self.king, self.occupied);
        targets.within(self.filter_targets::<S>(B::FULL))
    }
}

#[inline(always)]
fn apply_shift<B: Bitboard>(
    shift: &Shift<B>,
    pieces: B,
    mask: Targets<B>,
    sink: &mut impl Sink<B>,
) {
    let ends = Targets { quiet: shift.quiet, capture: shift.capture }.within(mask);
    sink.push_shifted(shift.delta, (pieces & shift.from).shifted(shift.delta) & ends);
}
