//! The moves of each kind of piece.

use super::sink::Sink;
use super::threats::CheckInfo;
use crate::board::{Bitboard, Colour, Kind, Piece, Square};
use crate::position::{Move, Position};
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

/// What the generation of one position's moves keeps at hand.
pub struct Generator<'a, B> {
    pub(super) position: &'a Position<B>,
    pub(super) tables: &'a Tables<B>,
    pub(super) check_info: &'a CheckInfo<B>,
    pub(super) us: Colour,
    pub(super) occupied: B,
    pub(super) enemies: B,
}

impl<'a, B: Bitboard> Generator<'a, B> {
    #[inline(always)]
    pub fn new(position: &'a Position<B>, check_info: &'a CheckInfo<B>) -> Self {
        let us = position.side_to_move();
        let (occupied, enemies) = (position.occupied(), position.by_colour(!us));
        Generator { position, tables: position.tables(), check_info, us, occupied, enemies }
    }

    #[inline(always)]
    pub fn all_pieces<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let by_colour = &self.tables.sides[self.us];
        let ours = self.position.by_colour(self.us);
        let pinned_or_promoting =
            self.check_info.pinned | ours & by_colour.promotes_from & !B::of(self.check_info.king);
        let free = ours & !pinned_or_promoting;
        let target_mask = self.wanted::<S>(self.check_info.target_mask);

        for shifts in &by_colour.setwise {
            self.setwise_moves(
                shifts,
                self.position.by_kind(shifts.piece.kind()) & free,
                target_mask,
                sink,
            );
        }
        for (piece, moves) in &by_colour.piecewise {
            let pieces = self.position.by_kind(piece.kind()) & free;
            if pieces.any() {
                moves.for_each(
                    &self.tables.magic_table,
                    pieces,
                    self.occupied,
                    #[inline(always)]
                    |from, targets| sink.push_from(from, targets.within(target_mask)),
                );
            }
        }
        for from in pinned_or_promoting.squares() {
            self.any_piece::<S>(from, sink);
        }
        self.king::<S>(sink);
        if S::QUIET {
            self.castling(sink);
        }
        if S::NOISY {
            self.en_passant(sink);
        }
    }

    /// Generates a few moves, among which `mv` is if it is legal. Our piece is on its first square.
    #[inline(always)]
    pub fn candidates_for(&self, mv: Move, sink: &mut impl Sink<B>) {
        if mv.is_castling() {
            self.castling(sink);
        } else if mv.is_en_passant() {
            self.en_passant(sink);
        } else if mv.from() == self.check_info.king {
            self.king::<All>(sink);
        } else {
            self.any_piece::<All>(mv.from(), sink);
        }
    }

    /// The squares among `squares` on which the selected moves and captures may end.
    #[inline(always)]
    fn wanted<S: GenType>(&self, squares: B) -> Targets<B> {
        Targets {
            quiet: if S::QUIET { squares & !self.occupied } else { B::EMPTY },
            capture: if S::NOISY { squares & self.enemies } else { B::EMPTY },
        }
    }

    #[inline(always)]
    fn setwise_moves(
        &self,
        shifts: &Shifts<B>,
        pieces: B,
        target_mask: Targets<B>,
        sink: &mut impl Sink<B>,
    ) {
        for [first, second, third] in &shifts.leaps {
            apply_shift(first, pieces, target_mask, sink);
            apply_shift(second, pieces, target_mask, sink);
            apply_shift(third, pieces, target_mask, sink);
        }
        for shift in &shifts.lame {
            let unblocked = pieces & shift.from & !self.occupied.shifted(-shift.via_delta);
            if unblocked.any() {
                apply_shift(shift, unblocked, target_mask, sink);
            }
        }
    }

    /// The general case: any piece but the king, pinned or about to promote.
    #[inline(always)]
    fn any_piece<S: GenType>(&self, from: Square, sink: &mut impl Sink<B>) {
        let piece = self.position.occupant(from);
        let target_mask = self.wanted::<All>(self.check_info.target_mask_for(self.position, from));
        let mut targets = self.tables.targets(piece, from, self.occupied).within(target_mask);
        if self.tables.pieces[piece].promotes_from.contains(from) {
            targets = self.promotions::<S>(from, targets, sink);
        }
        let wanted = self.wanted::<S>(targets);
        sink.push_from(from, wanted.quiet | wanted.capture);
    }

    #[inline(always)]
    fn king<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let from = self.check_info.king;
        let reachable = self.tables.targets(Piece::new(self.us, Kind::KING), from, self.occupied);
        let mut targets = reachable.within(self.wanted::<S>(B::FULL));
        if targets.is_empty() {
            return;
        }
        // The king neither blocks nor screens an attack on the square that it moves to.
        let lifted = self.occupied ^ B::of(from);
        for enemy in self.position.potential_king_ring_attackers(from, !self.us).squares() {
            targets &= !self.tables.attacks(self.position.occupant(enemy), enemy, lifted);
        }
        sink.push_from(from, targets);
    }
}

#[inline(always)]
fn apply_shift<B: Bitboard>(
    shift: &Shift<B>,
    pieces: B,
    target_mask: Targets<B>,
    sink: &mut impl Sink<B>,
) {
    let ends = Targets { quiet: shift.quiet, capture: shift.capture }.within(target_mask);
    sink.push_shifted(shift.delta, (pieces & shift.from).shifted(shift.delta) & ends);
}
