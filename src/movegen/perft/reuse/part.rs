//! A count of some of the replies, with the squares on which it depends.

use crate::board::{Bitboard, Square};
use crate::position::Position;

/// The count stays the same while no piece of ours leaves or enters one of the squares.
#[derive(Clone, Copy, Default)]
pub struct Part<B> {
    pub count: u32,
    pub depends_on: B,
}

impl<B: Bitboard> Part<B> {
    /// The sum of its counts with a piece of ours on each of `targets` in turn.
    #[inline(always)]
    pub fn sum(self, targets: B, recount: impl Fn(Square) -> u32) -> u32 {
        let mut sum = self.count * (targets & !self.depends_on).count();
        for to in (targets & self.depends_on).squares() {
            sum += recount(to);
        }
        sum
    }
}

/// The squares on which it depends whether we attack one of `targets`: those of each route that
/// is open with `occupied` as the occupancy, or that one move could open.
#[inline(always)]
pub fn attacks_depend_on<B: Bitboard>(position: &Position<B>, targets: B, occupied: B) -> B {
    let mut squares = B::EMPTY;
    for target in targets.squares() {
        for from in position.potential_attackers(target, !position.side_to_move()).squares() {
            position.visit_routes(from, target, |route| {
                let may_open = route.excess(occupied) <= 1;
                squares |= if may_open { route.via | B::of(from) } else { B::EMPTY };
            });
        }
    }
    squares
}
