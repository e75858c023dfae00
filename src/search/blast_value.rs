//! What an explosion wins, which takes the place of SEE where captures explode.

use super::material_value::values_on;
use crate::board::{Bitboard, Square};
use crate::eval::PieceValues;
use crate::position::{Move, Position};
use crate::variant::{Explosions, Mode};

/// The material that `mv` wins. A capture leaves nothing to recapture. A quiet move loses what the
/// enemy would win by capturing the piece on its new square.
pub fn blast_value<B: Bitboard>(
    position: &Position<B>,
    values: &PieceValues,
    rule: &Explosions,
    mv: Move,
) -> i32 {
    let (us, from, to) = (position.side_to_move(), mv.from(), mv.to());
    let spared = position.by_kinds(rule.immune);
    let around = position.tables().neighbourhoods.adjacent(to) & position.blastable(rule);
    let sign = |square: Square| -position.occupant(square).colour().sign() * us.sign();
    let gain = |lost: B| {
        let value = values_on(position, values);
        lost.squares().map(|square| sign(square) * value(square)).sum::<i32>()
    };
    if let Some((_, victim)) = position.changes(mv).captured() {
        return gain(around | B::of(victim) | B::of(from) & !spared);
    }
    if !mv.is_plain() {
        return 0;
    }
    let attackers = position.attackers(to, !us, position.occupied() ^ B::of(from), Mode::CAPTURE);
    let replies =
        attackers.squares().map(|enemy| gain(around | B::of(from) | B::of(enemy) & !spared));
    replies.fold(0, i32::min)
}
