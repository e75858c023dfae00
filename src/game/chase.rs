//! Whether one move chases a piece, under xiangqi's chase rule.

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
    let victim_kind = after.occupant(victim).kind();
    let victim_rules = variant.piece(victim_kind);
    if victim_rules.chase_exempt_region[!us].contains(victim) {
        return B::EMPTY;
    }
    let chases = |&attacker: &Square| {
        let kind = after.occupant(attacker).kind();
        let rank = variant.piece(kind).chase_rank;
        let stood_on = if attacker == mv.to() { mv.from() } else { attacker };
        let is_new_attack = || !legal_capturers(before, victim, us).contains(stood_on);
        let offers_trade =
            || kind == victim_kind && legal_capturers(after, attacker, !us).contains(victim);
        rank != ChaseRank::Exempt
            && is_new_attack()
            && (victim_rules.chase_rank > rank
                || !is_protected(after, attacker, victim) && !offers_trade())
    };
    B::from_squares(legal_capturers(after, victim, us).squares().filter(chases))
}

/// Whether taking `victim` with `attacker` could be answered by a recapture.
fn is_protected<B: Bitboard>(position: &Position<B>, attacker: Square, victim: Square) -> bool {
    let defender = position.side_to_move();
    let mut position = position.clone();
    position.make_null_move();
    position.make(Move::new(attacker, victim));
    legal_capturers(&position, victim, defender).any()
}

/// The pieces of `colour` that could legally capture on `target`, ignoring any existing check.
fn legal_capturers<B: Bitboard>(position: &Position<B>, target: Square, colour: Colour) -> B {
    let occupied = position.occupied();
    let attackers = position.attackers(target, colour, occupied, Mode::CAPTURE);
    let Some(king) = position.king_if_any(colour) else { return attackers };
    let is_legal = |&from: &Square| {
        if from == king {
            return position.king_attackers(colour, target, occupied ^ B::of(king)).is_empty();
        }
        let checkers =
            position.king_attackers(colour, king, occupied ^ B::of(from)) & !B::of(target);
        checkers.is_empty() || (checkers & !position.checkers(colour)).is_empty()
    };
    B::from_squares(attackers.squares().filter(is_legal))
}
