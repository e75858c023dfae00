//! What it is for one move to chase a piece.

use crate::board::{Bitboard, Colour, Square};
use crate::position::{Move, Position};
use crate::variant::{ChaseRank, Mode};

/// The pieces with which `mv`, played from `before` to `after`, chases the enemy on `victim`.
pub fn chasers<B: Bitboard>(
    before: &Position<B>,
    mv: Move,
    after: &Position<B>,
    victim: Square,
) -> B {
    let (us, variant) = (before.side_to_move(), before.variant());
    let prey = after.occupant(victim);
    let prey_rules = variant.piece(prey.kind());
    if prey_rules.chase_exempt_region[prey.colour()].contains(victim) {
        return B::EMPTY;
    }

    let chases = |&attacker: &Square| {
        let hunter = after.occupant(attacker).kind();
        let rank = variant.piece(hunter).chase_rank;
        let stood_on = if attacker == mv.to() { mv.from() } else { attacker };
        let is_new = || !captors(before, victim, us).contains(stood_on);
        let offers_exchange =
            || hunter == prey.kind() && captors(after, attacker, !us).contains(victim);
        rank != ChaseRank::Exempt
            && is_new()
            && (prey_rules.chase_rank > rank
                || !is_protected(after, attacker, victim) && !offers_exchange())
    };
    B::from_squares(captors(after, victim, us).squares().filter(chases))
}

/// Whether taking `victim` with `attacker` could be answered by a recapture.
fn is_protected<B: Bitboard>(position: &Position<B>, attacker: Square, victim: Square) -> bool {
    let defender = position.side_to_move();
    let mut position = position.clone();
    position.make_null_move();
    position.make(Move::new(attacker, victim));
    captors(&position, victim, defender).any()
}

/// The pieces of `colour` that could legally take on `target`, overlooking any check that stands.
fn captors<B: Bitboard>(position: &Position<B>, target: Square, colour: Colour) -> B {
    let (king, occupied) = (position.king(colour), position.occupied());
    let is_legal = |&from: &Square| {
        let after = occupied ^ B::of(from);
        if from == king {
            return position.attackers(target, !colour, after, Mode::CHECK).is_empty();
        }
        let checkers = position.attackers(king, !colour, after, Mode::CHECK) & !B::of(target);
        checkers.is_empty() || (checkers & !position.checkers(colour)).is_empty()
    };
    B::from_squares(
        position.attackers(target, colour, occupied, Mode::CAPTURE).squares().filter(is_legal),
    )
}
