//! Whether a king is attacked, or would be: checks, pins, and the squares that it may move to.
//!
//! Each enemy route to the king limits where the other pieces may move. Let `gaps` be the route's
//! empty squares, and its excess the number of occupied ones less the screens that it needs:
//!
//! | excess    | meaning               | a piece on the route   | any other piece        |
//! | --------- | --------------------- | ---------------------- | ---------------------- |
//! | 2 or more | harmless              | anywhere               | anywhere               |
//! | 1         | a pin, or two screens | `gaps` or the attacker | anywhere               |
//! | 0         | check                 | anywhere but `gaps`    | `gaps` or the attacker |
//! | -1        | a hopper, no screen   | there is none          | anywhere but `gaps`    |
//!
//! Double checks, bent pins and facing kings need no further code.
//!
//! Where a special rule makes this table wrong, `CheckInfo` says only which moves need a test.

use super::doubts::Doubts;
use super::{PlacedPiece, Position};
use crate::board::{Bitboard, Colour, ExtraStorage, Square};
use crate::cpu::dispatch;
use crate::tables::Tables;
use crate::variant::Mode;

/// The checks and pins against the side to move.
#[derive(Clone, Copy, Debug)]
pub struct CheckInfo<B: Bitboard> {
    /// The check mask: where a piece that is neither pinned nor the king may move to.
    pub check_mask: B,
    /// Its pieces on a route to the king that is open, or would be without them.
    pub pinned: B,
    in_check: bool,
    must_capture: bool,
    is_exact: bool,
    doubts: B::Extra<Doubts<B>>,
}

impl<B: Bitboard> CheckInfo<B> {
    /// The checks and pins in `position`.
    #[inline(always)]
    pub fn of(position: &Position<B>) -> CheckInfo<B> {
        if B::IS_GENERAL {
            return CheckInfo::under_any_rules_out_of_line(position);
        }
        CheckInfo::exact(position, position.snipers(position.side_to_move()))
    }

    #[inline(always)]
    fn exact(position: &Position<B>, snipers: B) -> CheckInfo<B> {
        let us = position.side_to_move();
        let (king, occupied) = (position.king(us), position.occupied());
        let (mut check_mask, mut pinned, mut in_check) = (B::FULL, B::EMPTY, false);
        for sniper in snipers.squares() {
            position.visit_routes(sniper, king, |route| {
                let excess = route.excess(occupied);
                pinned |= if excess <= 1 { route.via } else { B::EMPTY };
                if excess <= 0 && route.mode.allows(Mode::CHECK) {
                    let gaps = route.via & !occupied;
                    if excess == 0 {
                        check_mask &= gaps | B::of(sniper);
                        in_check = true;
                    } else {
                        check_mask &= !gaps;
                    }
                }
            });
        }
        CheckInfo {
            check_mask,
            pinned: pinned & position.by_colour(us),
            in_check,
            must_capture: false,
            is_exact: true,
            doubts: Default::default(),
        }
    }

    /// The checks and pins, or else the doubts, in a general instantiation.
    #[inline(always)]
    pub fn under_any_rules(position: &Position<B>) -> CheckInfo<B> {
        let us = position.side_to_move();
        if position.tables().has_ordinary_pins
            && (position.extra().unmoved & position.by_colour(us)).is_empty()
            && let Some(king) = position.king_if_any(us)
        {
            return CheckInfo::exact(position, position.potential_attackers(king, !us));
        }
        let doubts = position.doubts();
        CheckInfo {
            check_mask: !doubts.to,
            pinned: doubts.from,
            in_check: doubts.in_check,
            must_capture: position.must_capture(&doubts),
            is_exact: false,
            doubts: ExtraStorage::new(doubts),
        }
    }

    #[inline(never)]
    fn under_any_rules_out_of_line(position: &Position<B>) -> CheckInfo<B> {
        dispatch!(CheckInfo::under_any_rules(position))
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.in_check
    }

    /// Whether the side to move has a capture, in a game where it must then make one.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        B::IS_GENERAL && self.must_capture
    }

    /// Whether the check mask and the pins are exact, so that no ordinary move needs a test.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        !B::IS_GENERAL || self.is_exact
    }

    /// The moves that need a test, unless it [is exact](Self::is_exact).
    #[inline(always)]
    pub fn doubts(&self) -> Doubts<B> {
        self.doubts.get()
    }

    /// Where the piece on `from`, which is not the king, may move to without leaving it in check.
    #[inline(always)]
    pub fn legal_mask(&self, position: &Position<B>, from: Square) -> B {
        if !self.pinned.contains(from) {
            return self.check_mask;
        }
        let (us, occupied, mut mask) = (position.side_to_move(), position.occupied(), B::FULL);
        for sniper in position.snipers(us).squares() {
            position.visit_routes(sniper, position.king(us), |route| {
                let gaps = route.via & !occupied;
                // Without this piece the excess is one less, and the column "any other piece"
                // applies.
                match route.excess(occupied & !B::of(from)) {
                    0 if route.mode.allows(Mode::CHECK) => mask &= gaps | B::of(sniper),
                    -1 if route.mode.allows(Mode::CHECK) => mask &= !gaps,
                    _ => {}
                }
            });
        }
        mask
    }
}

impl<B: Bitboard> Position<B> {
    /// The enemies that would check `colour`'s king on `king`, with `occupied` as the occupancy.
    #[inline(always)]
    pub fn king_attackers(&self, colour: Colour, king: Square, occupied: B) -> B {
        self.attackers(king, !colour, occupied, Mode::CHECK)
    }

    /// The enemies that check `colour`'s king.
    #[inline(always)]
    pub fn checkers(&self, colour: Colour) -> B {
        let Some(king) = self.king_if_any(colour) else { return B::EMPTY };
        self.king_attackers(colour, king, self.occupied())
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers(self.side).any() || B::IS_GENERAL && self.is_in_pseudo_check(self.side)
    }

    /// Those of `targets`, which `colour`'s king can reach, where it is not in check.
    #[inline(always)]
    pub fn safe_king_targets(&self, colour: Colour, targets: B) -> B {
        let enemies = self.placed_on(self.ring_snipers(colour));
        safe_for_king(&self.tables, self.king(colour), enemies, self.occupied(), targets)
    }
}

/// Those of `squares` on which none of `enemies` would check the king that now stands on `king`.
#[inline(always)]
pub fn safe_for_king<B: Bitboard>(
    tables: &Tables<B>,
    king: Square,
    enemies: impl Iterator<Item = PlacedPiece>,
    occupied: B,
    mut squares: B,
) -> B {
    // Once it has moved, the king no longer blocks or screens a route.
    let occupied = occupied ^ B::of(king);
    for (piece, from) in enemies {
        squares &= !tables.attacks(piece, from, occupied);
    }
    squares
}
