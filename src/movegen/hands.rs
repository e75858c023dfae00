//! The moves that bring a piece from the hand: drops and gating.

use super::generate::Generator;
use super::sink::{MoveCounter, Sink};
use crate::board::{Bitboard, Kind, KindSet, Square};
use crate::position::Move;

impl<B: Bitboard> Generator<'_, B> {
    /// Generates the legal drops on `wanted` of `kinds`, which are in hand.
    #[inline(always)]
    pub(super) fn drops(&self, mut kinds: KindSet, wanted: B, sink: &mut impl Sink<B>) {
        let (position, rules) = (self.position, &self.tables.variant.special);
        let Some(rule) = rules.drops() else { return };
        if !rule.compulsory.intersection(position.kinds_in_hand(self.us)).is_empty() {
            kinds = kinds.intersection(rule.compulsory);
        }
        let safe = match self.check_info.is_exact() {
            true => self.check_info.check_mask & !self.occupied,
            false => position.safe_drop_squares(&self.check_info.doubts()),
        };
        for kind in kinds {
            let mut targets = position.legal_drops(rule, kind, false, safe) & wanted;
            if rule.may_not_mate == Some(kind) {
                let checks = position.possible_drop_mates(kind, targets);
                if checks.any() {
                    targets ^= self.mating_drops(kind, checks);
                }
            }
            sink.push_drops(kind, targets, false);
            if rule.may_be_promoted && rules.promoted(kind).is_some() {
                sink.push_drops(kind, position.legal_drops(rule, kind, true, safe) & wanted, true);
            }
        }
    }

    /// Those of `squares` on which a dropped `kind` would give mate.
    #[inline(never)]
    fn mating_drops(&self, kind: Kind, squares: B) -> B {
        B::from_squares(squares.squares().filter(|&to| {
            let after = self.position.after_check(Move::drop(kind, to, false));
            after.in_check() && after.variant_end().is_none() && !after.has_moves()
        }))
    }

    /// Whether there is a legal drop that must be made before any other move (`mustDrop`).
    #[inline(always)]
    pub(super) fn has_compulsory_drop(&self) -> bool {
        let kinds = self.position.kinds_in_hand(self.us);
        let rule = self.tables.variant.special.drops();
        rule.is_some_and(|rule| !rule.compulsory.intersection(kinds).is_empty()) && self.has_drop()
    }

    #[inline(never)]
    fn has_drop(&self) -> bool {
        let mut drops = MoveCounter(0);
        self.drops(self.position.kinds_in_hand(self.us), B::FULL, &mut drops);
        drops.0 > 0
    }

    /// Generates the gatings that can be added to the legal plain moves from `from` to `targets`.
    #[inline(never)]
    pub(super) fn gatings(&self, from: Square, targets: B, sink: &mut impl Sink<B>) {
        for to in targets.squares() {
            self.position.visit_gatings(Move::new(from, to), from, |mv| sink.push(mv));
        }
    }

    /// Generates the gatings that can be added to a legal castling.
    #[inline(never)]
    pub(super) fn castling_gatings(&self, castling: Move, sink: &mut impl Sink<B>) {
        for gate in [castling.from(), castling.to()] {
            self.position.visit_gatings(castling, gate, |mv| sink.push(mv));
        }
    }
}
