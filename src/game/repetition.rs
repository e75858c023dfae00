//! Finding that a position has recurred, and who is to blame for it.

use super::{Game, Outcome, Reason, chase};
use crate::board::{Bitboard, Colour};

/// The current position has stood before.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    /// The plies since it first stood, counting no more occurrences than end the game.
    pub plies: usize,
    /// Whether it has now stood often enough to end the game.
    pub is_final: bool,
}

impl<B: Bitboard> Game<B> {
    /// Whether the current position has stood before, in a game where that matters.
    #[inline(always)]
    pub fn repetition(&self) -> Option<Repetition> {
        let reversible = self.reversible_plies() as usize;
        if reversible < 4 {
            return None;
        }
        let needed = self.position.variant().endings.n_fold_rule?;
        let (mut found, mut occurrences) = (None, 1);
        for plies in (4..=reversible).step_by(2) {
            if self.turns[self.turns.len() - plies].undo.key_before() == self.position.key() {
                occurrences += 1;
                found = Some(Repetition { plies, is_final: occurrences == needed });
                if occurrences == needed {
                    break;
                }
            }
        }
        found
    }

    /// The outcome if `repetition` ends the game: the worse offender loses, and equals draw.
    pub fn judge_repetition(&self, repetition: Repetition) -> Outcome {
        let endings = &self.position.variant().endings;
        let checks = Colour::BOTH.map(|colour| {
            endings.perpetual_check_loses
                && self.turns_of(colour, repetition.plies).all(|turn| turn.gave_check)
        });
        let offences = if checks.contains(&true) || !endings.chasing_loses {
            checks.map(|checks| checks.then_some(Reason::PerpetualCheck))
        } else {
            Colour::BOTH.map(|colour| self.perpetual_chase(colour, repetition.plies))
        };
        match offences {
            [Some(reason), None] => Outcome::loss(Colour::White, reason),
            [None, Some(reason)] => Outcome::loss(Colour::Black, reason),
            [Some(_), Some(_)] => Outcome::draw(Reason::Repetition),
            [None, None] => {
                let side = self.position.side_to_move();
                Outcome::befalling(side, endings.n_fold_value[side], Reason::Repetition)
            }
        }
    }

    /// The chase, if each of `colour`'s moves in the last `plies` chased one and the same piece.
    fn perpetual_chase(&self, colour: Colour, plies: usize) -> Option<Reason> {
        // Each enemy piece that every move so far has chased: where it stands now, where it
        // stood then, and its chasers. The moves are taken back one by one.
        let mut hunted: Vec<_> =
            self.position.by_colour(!colour).squares().map(|now| (now, now, Vec::new())).collect();
        let mut position = self.position.clone();
        for turn in self.turns.iter().rev().take(plies) {
            let mv = turn.mv?;
            if position.side_to_move() == colour {
                position.unmake(&turn.undo);
                hunted
                    .iter_mut()
                    .filter(|(_, then, _)| *then == mv.to())
                    .for_each(|(_, then, _)| *then = mv.from());
                continue;
            }
            let after = position.clone();
            position.unmake(&turn.undo);
            hunted.retain_mut(|(_, then, chasers)| {
                let found = chase::chasers(&position, mv, &after, *then);
                chasers.extend(found.squares().map(|square| (after.occupant(square), square)));
                found.any()
            });
            if hunted.is_empty() {
                return None;
            }
        }
        let (now, _, chasers) = hunted.into_iter().next()?;
        Some(Reason::PerpetualChase { chasers, victim: (self.position.occupant(now), now) })
    }
}
