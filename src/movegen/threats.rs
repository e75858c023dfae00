//! What the enemy's routes to our king allow our other pieces to do.
//!
//! Each route limits where a piece may land. Let `gaps` be the route's empty squares, and its
//! excess the occupied ones less the screens that it needs:
//!
//! | excess    | meaning               | a piece on the route   | any other piece        |
//! | --------- | --------------------- | ---------------------- | ---------------------- |
//! | 2 or more | harmless              | anywhere               | anywhere               |
//! | 1         | a pin, or two screens | `gaps` or the attacker | anywhere               |
//! | 0         | check                 | anywhere but `gaps`    | `gaps` or the attacker |
//! | -1        | a hopper, no screen   | there is none          | anywhere but `gaps`    |
//!
//! Multiple checks, bent pins and facing kings need no further code.

use crate::board::{Bitboard, Square};
use crate::position::Position;
use crate::variant::Mode;

/// The limits that the safety of the king puts on the side to move.
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo<B> {
    pub(super) king: Square,
    /// Where a piece that stands on no dangerous route may land.
    pub(super) target_mask: B,
    /// The pieces that do stand on one.
    pub(super) pinned: B,
    /// The enemies that have a route to the king, open or not.
    potential_checkers: B,
    checkers: B,
}

impl<B: Bitboard> CheckInfo<B> {
    /// The threats against the side to move.
    #[inline(always)]
    pub fn of(position: &Position<B>) -> CheckInfo<B> {
        let us = position.side_to_move();
        let (king, occupied) = (position.king(us), position.occupied());
        let potential_checkers = position.potential_attackers(king, !us);
        let mut check_info = CheckInfo {
            king,
            target_mask: B::FULL,
            pinned: B::EMPTY,
            potential_checkers,
            checkers: B::EMPTY,
        };
        for attacker in potential_checkers.squares() {
            position.tables().pieces[position.occupant(attacker)].attack_routes.visit(
                attacker,
                king,
                |route| {
                    let excess = route.excess(occupied);
                    check_info.pinned |= if excess <= 1 { route.via } else { B::EMPTY };
                    if excess <= 0 && route.mode.allows(Mode::CHECK) {
                        let gaps = route.via & !occupied;
                        if excess == 0 {
                            check_info.target_mask &= gaps | B::of(attacker);
                            check_info.checkers |= B::of(attacker);
                        } else {
                            check_info.target_mask &= !gaps;
                        }
                    }
                },
            );
        }
        check_info.pinned &= position.by_colour(us);
        check_info
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// Where the piece on `from`, which is not the king, may land.
    #[inline(always)]
    pub(super) fn target_mask_for(&self, position: &Position<B>, from: Square) -> B {
        if !self.pinned.contains(from) {
            return self.target_mask;
        }
        let occupied = position.occupied();
        let mut target_mask = B::FULL;
        for attacker in self.potential_checkers.squares() {
            let attack_routes =
                &position.tables().pieces[position.occupant(attacker)].attack_routes;
            attack_routes.visit(attacker, self.king, |route| {
                let gaps = route.via & !occupied;
                // Lifting the piece off the route turns the table's third column into its fourth.
                match route.excess(occupied & !B::of(from)) {
                    0 if route.mode.allows(Mode::CHECK) => target_mask &= gaps | B::of(attacker),
                    -1 if route.mode.allows(Mode::CHECK) => target_mask &= !gaps,
                    _ => {}
                }
            });
        }
        target_mask
    }
}
