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
        let side = &self.tables.sides[self.us];
        let ours = self.position.by_colour(self.us);
        let pinned_or_promoting =
            self.check_info.pinned | ours & side.promotes_from & !B::of(self.check_info.king);
        let free = ours & !pinned_or_promoting;
        let mask = self.filter_targets::<S>(self.check_info.check_mask);

        for shifts in &side.setwise {
            let pawns = self.position.by_kind(shifts.piece.kind()) & free;
            self.setwise(shifts, pawns, mask, sink);
        }
        for (piece, moves) in &side.piecewise {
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

    /// Generates a few moves that include `mv` if it is legal. Its from-square must hold our piece.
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

    /// The squares among `squares` on which the quiet moves and the captures of `S` may end.
    #[inline(always)]
    fn filter_targets<S: GenType>(&self, squares: B) -> Targets<B> {
        Targets {
            quiet: if S::QUIET { squares & !self.occupied } else { B::EMPTY },
            capture: if S::NOISY { squares & self.enemies } else { B::EMPTY },
        }
    }

    #[inline(always)]
    fn setwise(&self, shifts: &Shifts<B>, pieces: B, mask: Targets<B>, sink: &mut impl Sink<B>) {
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
    fn any_piece<S: GenType>(&self, from: Square, sink: &mut impl Sink<B>) {
        let piece = self.position.occupant(from);
        let mask = self.filter_targets::<All>(self.check_info.legal_mask(self.position, from));
        let mut targets = self.tables.targets(piece, from, self.occupied).within(mask);
        if self.tables.pieces[piece].promotes_from.contains(from) {
            targets = self.promotions::<S>(from, targets, sink);
        }
        let wanted = self.filter_targets::<S>(targets);
        sink.push_from(from, wanted.quiet | wanted.capture);
    }

    #[inline(always)]
    fn king<S: GenType>(&self, sink: &mut impl Sink<B>) {
        let from = self.check_info.king;
        let reachable = self.tables.targets(Piece::new(self.us, Kind::KING), from, self.occupied);
        let targets = reachable.within(self.filter_targets::<S>(B::FULL));
        if targets.any() {
            sink.push_from(from, self.position.safe_king_targets(self.us, from, targets));
        }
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
