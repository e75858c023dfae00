//! Repetition, and the rules against perpetual check and perpetual chase.

use super::{Game, Outcome, Reason, chase};
use crate::board::{Bitboard, Colour};
use crate::position::{Move, Position};

/// The current position has occurred before.
#[derive(Clone, Copy, Debug)]
pub struct Repetition {
    /// The plies back to its earliest occurrence. Only the last `nFoldRule` occurrences are looked
    /// at.
    pub plies: usize,
    /// Whether it has now occurred often enough to end the game.
    pub is_final: bool,
}

impl<B: Bitboard> Game<B> {
    /// The repetition, if the current position has occurred before and the variant has such a rule.
    #[inline(always)]
    pub(super) fn repetition(&self) -> Option<Repetition> {
        let reversible = self.reversible_plies() as usize;
        if reversible < 4
            || self.is_all_reversible() && !self.key_counts.may_contain(self.position.key())
        {
            return None;
        }
        let needed = self.position.variant().endings.n_fold_rule?;
        let (mut found, mut occurrences) = (None, 1);
        for plies in (4..=reversible).step_by(2) {
            if self.history[self.history.len() - plies].undo.key_before() == self.position.key() {
                occurrences += 1;
                found = Some(Repetition { plies, is_final: occurrences == needed });
                if occurrences == needed {
                    break;
                }
            }
        }
        found
    }

    /// A quick test that is true whenever [`Self::final_repetitions`] would find a move.
    #[inline(always)]
    pub fn may_end_by_repetition(&self) -> bool {
        let reversible = self.reversible_plies();
        reversible >= 3
            && self.position.variant().endings.n_fold_rule.is_some_and(|needed| {
                // Each occurrence but the first takes at least four plies.
                let earlier = needed.saturating_sub(1);
                (reversible + 1) / 4 >= earlier
                    && (!self.is_all_reversible() || earlier < 2 || self.first_repetition.is_some())
                    && self.repeatable_keys().count() >= earlier as usize
            })
    }

    /// The moves that would end the game by repetition, each with its outcome. It misses one that
    /// completes a cycle with a capture in it.
    pub fn final_repetitions(&mut self) -> Vec<(Move, Outcome)> {
        let mut moves = self.position.legal_moves();
        let keys = Vec::from_iter(self.repeatable_keys());
        moves.retain(|&mv| {
            // `key_after` leaves out the holdings.
            if !self.position.has_holdings() {
                return keys.contains(&self.position.key_after(mv));
            }
            let undo = self.position.make(mv);
            let key = self.position.key();
            self.position.unmake(&undo);
            keys.contains(&key)
        });
        let judge = |mv| {
            self.play(mv);
            let repetition = self.repetition().filter(|repetition| repetition.is_final);
            let outcome = repetition.map(|repetition| self.judge_repetition(repetition));
            self.undo();
            Some((mv, outcome?))
        };
        moves.into_iter().filter_map(judge).collect()
    }

    /// The positions that would end the game by repetition if they came once more.
    pub fn final_if_repeated(&self) -> Vec<Position<B>> {
        let Some(needed) = self.position.variant().endings.n_fold_rule else { return Vec::new() };
        let (mut position, mut keys, mut found) = (self.position.clone(), Vec::new(), Vec::new());
        let mut earlier = self.history.iter().rev().take(self.reversible_plies() as usize);
        loop {
            keys.push(position.key());
            if keys.iter().filter(|&&key| key == position.key()).count() + 1 == needed as usize {
                found.push(position.clone());
            }
            let Some(entry) = earlier.next() else { return found };
            position.unmake(&entry.undo);
        }
    }

    /// The keys of the earlier positions that the next move might repeat: those with the opponent
    /// to move, since which the opponent's moves have cancelled out.
    #[inline(always)]
    fn repeatable_keys(&self) -> impl Iterator<Item = u64> {
        let side_key = self.position.tables().zobrist.black_to_move;
        let reversible = &self.history[self.history.len() - self.reversible_plies() as usize..];
        let (mut key_after, mut changes) = (self.position.key(), 0);
        // Each pair is one of our moves, if it is reversible, and the opponent's reply.
        reversible.rchunks(2).filter_map(move |pair| {
            let key = pair[pair.len() - 1].undo.key_before();
            changes ^= key ^ key_after ^ side_key;
            key_after = pair[0].undo.key_before();
            (changes == 0).then_some(key)
        })
    }

    /// The outcome if `repetition` ends the game. Perpetual check is worse than perpetual chase:
    /// the side with the worse violation loses, and equal violations draw.
    pub(super) fn judge_repetition(&self, repetition: Repetition) -> Outcome {
        let endings = &self.position.variant().endings;
        let always_checks =
            |colour| self.checks_by(colour, repetition.plies).all(|is_check| is_check);
        let checks = Colour::BOTH.map(|side| endings.perpetual_check_loses && always_checks(side));
        let violations = if checks.contains(&true) || !endings.chasing_loses {
            checks.map(|checks| checks.then_some(Reason::PerpetualCheck))
        } else {
            Colour::BOTH.map(|colour| self.perpetual_chase(colour, repetition.plies))
        };
        self.position.on_points(match violations {
            [Some(reason), None] => Outcome::loss(Colour::White, reason),
            [None, Some(reason)] => Outcome::loss(Colour::Black, reason),
            [Some(_), Some(_)] => Outcome::draw(Reason::Repetition),
            [None, None] => {
                let side = self.position.side_to_move();
                Outcome::of_result(side, endings.n_fold_value[side], Reason::Repetition)
            }
        })
    }

    /// The chase, if each of `colour`'s moves in the last `plies` chased one and the same piece.
    fn perpetual_chase(&self, colour: Colour, plies: usize) -> Option<Reason> {
        // Each enemy piece that every move so far has chased: its current square, its square at the
        // ply being examined, and its chasers. The moves are unmade one by one.
        let mut chased: Vec<_> =
            self.position.by_colour(!colour).squares().map(|now| (now, now, Vec::new())).collect();
        let mut position = self.position.clone();
        for entry in self.history.iter().rev().take(plies) {
            let mv = entry.mv?;
            if position.side_to_move() == colour {
                position.unmake(&entry.undo);
                chased
                    .retain(|(_, square, _)| Some(*square) != entry.undo.entered().map(|it| it.1));
                let moved = chased.iter_mut().filter(|(_, square, _)| *square == mv.to());
                moved.for_each(|(_, square, _)| *square = mv.from());
                continue;
            }
            let after = position.clone();
            position.unmake(&entry.undo);
            chased.retain_mut(|(_, square, chasers)| {
                // A castling's partner is not followed back.
                if !after.by_colour(!colour).contains(*square) {
                    return false;
                }
                let found = chase::chasers(&position, mv, &after, *square);
                chasers.extend(found.squares().map(|square| (after.occupant(square), square)));
                found.any()
            });
            if chased.is_empty() {
                return None;
            }
        }
        let (now, _, chasers) = chased.into_iter().next()?;
        Some(Reason::PerpetualChase { chasers, victim: (self.position.occupant(now), now) })
    }
}
