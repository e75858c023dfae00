//! Static exchange evaluation: what a run of captures on one square wins.

use crate::board::{Bitboard, Colour, Kind, Square};
use crate::cpu::dispatch;
use crate::eval::PieceValues;
use crate::position::{Move, Position};
use crate::variant::Mode;

/// The material that `mv` wins at once.
#[inline(always)]
pub fn gain<B: Bitboard>(position: &Position<B>, values: &PieceValues, mv: Move) -> i32 {
    if mv.is_plain() {
        return position.piece_on(mv.to()).map_or(0, |victim| values.on_square((victim, mv.to())));
    }
    let changes = position.changes(mv);
    let captured = changes.captured().map_or(0, |victim| values.on_square(victim));
    captured + values.of(changes.arrival.0.kind()) - values.of(changes.departure.0.kind())
}

/// Whether `mv` wins at least `threshold` when both sides recapture as long as it pays.
///
/// The attackers are found afresh after each capture. A piece that leaves may open a rider's
/// route, bent or straight, and may as well take a hopper's screen away or leave it just one.
pub fn see_ge<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    mv: Move,
    threshold: i32,
) -> bool {
    if !mv.is_plain() {
        return threshold <= 0;
    }
    let (target, us) = (mv.to(), position.side_to_move());
    let on_square = |square| position.piece_on(square).map_or(0, |piece| values.of(piece.kind()));
    let surplus = on_square(target) - threshold;
    // What the side that is to capture stands to gain over the threshold, if it is not retaken.
    let mut stake = on_square(mv.from()) - surplus;
    if surplus < 0 || stake <= 0 {
        return surplus >= 0;
    }
    dispatch!({
        let mut occupied = position.occupied() ^ B::of(mv.from());
        let mut side = !us;
        loop {
            let Some((from, kind)) = cheapest_attacker(position, values, target, side, occupied)
            else {
                return side != us;
            };
            occupied ^= B::of(from);
            if kind == Kind::KING {
                let is_guarded = position.attackers(target, !side, occupied, Mode::CHECK).any();
                return (side == us) != is_guarded;
            }
            stake = values.of(kind) - stake;
            // Meeting the threshold exactly is a success for us, so a tie breaks our way.
            if stake < i32::from(side == us) {
                return side == us;
            }
            side = !side;
        }
    })
}

#[inline(always)]
fn cheapest_attacker<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    target: Square,
    side: Colour,
    occupied: B,
) -> Option<(Square, Kind)> {
    let (mut cheapest, mut lowest) = (None, i32::MAX);
    for from in position.attackers(target, side, occupied, Mode::CAPTURE).squares() {
        let kind = position.occupant(from).kind();
        let cost = if kind == Kind::KING { i32::MAX - 1 } else { values.of(kind) };
        if cost < lowest {
            (cheapest, lowest) = (Some((from, kind)), cost);
        }
    }
    cheapest
}
