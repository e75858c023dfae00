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
pub struct Threats<B> {
    pub(super) king: Square,
    /// Where a piece that stands on no dangerous route may land.
    pub(super) landing: B,
    /// The pieces that do stand on one.
    pub(super) bound: B,
    /// The enemies that have a route to the king, open or not.
    aiming: B,
    checkers: B,
}

impl<B: Bitboard> Threats<B> {
    /// The threats against the side to move.
    #[inline(always)]
    pub fn of(position: &Position<B>) -> Threats<B> {
        let us = position.side();
        let (king, occupied) = (position.king(us), position.occupied());
        let aiming = position.aiming_at(king, !us);
        let mut threats =
            Threats { king, landing: B::FULL, bound: B::EMPTY, aiming, checkers: B::EMPTY };
        for attacker in aiming.squares() {
            position.tables().pieces[position.occupant(attacker)].lines.visit(
                attacker,
                king,
                |line| {
                    let excess = line.excess(occupied);
                    threats.bound |= if excess <= 1 { line.via } else { B::EMPTY };
                    if excess <= 0 && line.mode.allows(Mode::CHECK) {
                        let gaps = line.via & !occupied;
                        if excess == 0 {
                            threats.landing &= gaps | B::of(attacker);
                            threats.checkers |= B::of(attacker);
                        } else {
                            threats.landing &= !gaps;
                        }
                    }
                },
            );
        }
        threats.bound &= position.army(us);
        threats
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// Where the piece on `from`, which is not the king, may land.
    #[inline(always)]
    pub(super) fn landing_for(&self, position: &Position<B>, from: Square) -> B {
        if !self.bound.contains(from) {
            return self.landing;
        }
        let occupied = position.occupied();
        let mut landing = B::FULL;
        for attacker in self.aiming.squares() {
            let lines = &position.tables().pieces[position.occupant(attacker)].lines;
            lines.visit(attacker, self.king, |line| {
                let gaps = line.via & !occupied;
                // Lifting the piece off the route turns the table's third column into its fourth.
                match line.excess(occupied & !B::of(from)) {
                    0 if line.mode.allows(Mode::CHECK) => landing &= gaps | B::of(attacker),
                    -1 if line.mode.allows(Mode::CHECK) => landing &= !gaps,
                    _ => {}
                }
            });
        }
        landing
    }
}
