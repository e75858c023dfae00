//! Static exchange evaluation (SEE): the material that a run of captures on one square wins.

use super::blast_value::blast_value;
use super::material_value::{capture_bonus, value_after, value_on};
use crate::board::{Bitboard, Colour, Kind, Square};
use crate::cpu::dispatch;
use crate::eval::PieceValues;
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Mode;

/// The material that `mv` wins at once.
#[inline(always)]
pub fn material_gain<B: Bitboard>(position: &Position<B>, values: &PieceValues, mv: Move) -> i32 {
    if B::IS_GENERAL
        && let Some(rule) = &position.variant().special.explosions
        && position.is_capture(mv)
    {
        return blast_value(position, values, rule, mv);
    }
    let value =
        |victim: PlacedPiece| values.on_square(victim) + capture_bonus(position, values, victim.1);
    if mv.is_plain() {
        return position.piece_on(mv.to()).map_or(0, |victim| value((victim, mv.to())));
    }
    let changes = position.changes(mv);
    let captured = changes.captured().map_or(0, value);
    captured + values.of(changes.arrival.0.kind()) - values.of(changes.departure.0.kind())
}

/// Whether `mv` wins at least `threshold` when both sides recapture as long as it pays. A pawn's
/// promotion, castling and en passant count as 0. So does any move where captures are compulsory,
/// since neither side can then stop.
///
/// The attackers are found again after each capture, since x-rays are not enough: a piece that
/// leaves may open a bent route, remove a hopper's screen, or leave a hopper exactly one.
pub fn see_ge<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    mv: Move,
    threshold: i32,
) -> bool {
    let rules = &position.variant().special;
    if B::IS_GENERAL
        && !rules.must_capture
        && let Some(rule) = &rules.explosions
    {
        return blast_value(position, values, rule, mv) >= threshold;
    }
    let is_exchange = mv.is_plain()
        || B::IS_GENERAL
            && (mv.is_drop() || mv.is_flip() || mv.gating().is_some() && !mv.is_castling());
    if !is_exchange || B::IS_GENERAL && rules.must_capture {
        return threshold <= 0;
    }
    let (target, us) = (mv.to(), position.side_to_move());
    let value_at =
        |square| position.piece_on(square).map_or(0, |_| value_on(position, values, square));
    let mut surplus = value_at(target) - threshold;
    let at_risk = value_after(position, values, mv);
    if B::IS_GENERAL && mv.is_flip() {
        surplus += at_risk - value_at(mv.from());
    }
    // What the side that captures next must win back to turn the result its way.
    let mut swap = at_risk - surplus;
    if surplus < 0 || swap <= 0 {
        return surplus >= 0;
    }
    dispatch!({
        let mut occupied = position.occupied() & !B::of(mv.from());
        let mut side = !us;
        loop {
            let attacker = least_valuable_attacker(position, values, target, side, occupied);
            let Some((from, kind)) = attacker else { return side != us };
            occupied ^= B::of(from);
            if kind == Kind::KING {
                let is_defended = position.king_attackers(side, target, occupied).any();
                return (side == us) != is_defended;
            }
            swap = values.of(kind) + capture_bonus(position, values, from) - swap;
            // Reaching the threshold exactly counts as success, so a tie goes to the first mover.
            if swap < i32::from(side == us) {
                return side == us;
            }
            side = !side;
        }
    })
}

#[inline(always)]
fn least_valuable_attacker<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    target: Square,
    side: Colour,
    occupied: B,
) -> Option<(Square, Kind)> {
    let (mut cheapest, mut lowest) = (None, i32::MAX);
    for from in position.attackers(target, side, occupied, Mode::CAPTURE).squares() {
        let kind = position.occupant(from).kind();
        let cost = if kind == Kind::KING { i32::MAX - 1 } else { value_on(position, values, from) };
        if cost < lowest {
            (cheapest, lowest) = (Some((from, kind)), cost);
        }
    }
    cheapest
}
