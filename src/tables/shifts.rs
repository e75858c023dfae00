//! Shifts that move all of a side's pawns or soldiers at once.

use super::routes::Route;
use crate::board::{Bitboard, Piece, Square};
use crate::variant::Mode;

/// More shifts than this are slower than moving the pieces one by one.
const MAX_SHIFTS: usize = 8;

/// One move, made from many squares.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift<B> {
    /// The squares from which it can be made.
    pub from: B,
    /// The to-square's number less the from-square's.
    pub delta: i8,
    /// The same difference for the square on the way that must be empty, or 0 if there is none.
    pub via_delta: i8,
    /// Every square if it may end on an empty one, else none.
    pub quiet: B,
    /// Every square if it may capture, else none.
    pub capture: B,
}

/// A piece's moves as shifts.
#[derive(Clone, Debug)]
pub struct Shifts<B> {
    /// The piece.
    pub piece: Piece,
    /// The moves that nothing blocks. Pawns and soldiers have three, so these come in threes,
    /// padded with shifts that have no from-squares, and the loop over them unrolls.
    pub leaps: Vec<[Shift<B>; 3]>,
    /// The moves that pass over one square.
    pub lame: Vec<Shift<B>>,
}

impl<B: Bitboard> Shifts<B> {
    /// The routes as shifts, if they are simple enough.
    pub fn new(piece: Piece, routes: &[Route]) -> Option<Shifts<B>> {
        let (leaps, lame): (Vec<_>, Vec<_>) =
            gather(routes)?.into_iter().partition(|shift| shift.via_delta == 0);
        let padded = |three: &[Shift<B>]| {
            std::array::from_fn(|index| three.get(index).copied().unwrap_or_default())
        };
        Some(Shifts { piece, leaps: leaps.chunks(3).map(padded).collect(), lame })
    }

    /// The squares on which one of `pieces` could capture.
    #[inline(always)]
    pub fn capture_targets(&self, pieces: B, occupied: B) -> B {
        let mut targets = B::EMPTY;
        for shift in self.leaps.as_flattened().iter().filter(|shift| shift.capture.any()) {
            targets |= (pieces & shift.from).shifted(shift.delta);
        }
        for shift in self.lame.iter().filter(|shift| shift.capture.any()) {
            let unblocked = pieces & shift.from & !occupied.shifted(-shift.via_delta);
            targets |= unblocked.shifted(shift.delta);
        }
        targets
    }
}

fn gather<B: Bitboard>(routes: &[Route]) -> Option<Vec<Shift<B>>> {
    let mut shifts: Vec<Shift<B>> = Vec::new();
    for route in routes {
        if route.screens > 0 || route.via.count() > 1 {
            return None;
        }
        let delta_to = |square: Square| square.index() as i8 - route.from.index() as i8;
        let all_if = |mode| if route.mode.allows(mode) { B::FULL } else { B::EMPTY };
        let shift = Shift {
            from: B::of(route.from),
            delta: delta_to(route.to),
            via_delta: route.via.squares().next().map_or(0, delta_to),
            quiet: all_if(Mode::QUIET),
            capture: all_if(Mode::CAPTURE),
        };
        // Two shifts that made the same move would generate it twice.
        if shifts.iter().any(|known| known.delta == shift.delta && known.from.contains(route.from))
        {
            return None;
        }
        let shape = |shift: &Shift<B>| (shift.delta, shift.via_delta, shift.quiet, shift.capture);
        match shifts.iter_mut().find(|known| shape(known) == shape(&shift)) {
            Some(known) => known.from |= shift.from,
            None => shifts.push(shift),
        }
    }
    (shifts.len() <= MAX_SHIFTS).then_some(shifts)
}
