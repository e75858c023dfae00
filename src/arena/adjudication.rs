//! Ending a game early, on the engines' scores or on its length.

use crate::board::{Colour, PerColour};

/// A draw, once both engines have scored the game near zero for long enough.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub from_move: u32,
    pub moves: u32,
    pub score: i32,
}

/// A loss, once an engine has scored its game far below zero for long enough.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: u32,
    pub score: i32,
    /// Whether the opponent must agree.
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub most_moves: Option<u32>,
}

/// One game's runs of scores.
#[derive(Default)]
pub struct Adjudicator {
    level_plies: u32,
    losing_moves: PerColour<u32>,
    winning_moves: PerColour<u32>,
}

/// What is known of a move that has just been made.
pub struct Observation {
    pub mover: Colour,
    /// The mover's own score, if it gave one.
    pub score: Option<i32>,
    /// The plies of the game so far.
    pub plies: usize,
    pub made_progress: bool,
}

impl Adjudicator {
    /// The winner, if any, and the reason, when the rules end the game here.
    pub fn judge(
        &mut self,
        rules: &Adjudication,
        seen: &Observation,
    ) -> Option<(Option<Colour>, String)> {
        let extend = |run: &mut u32, holds: &dyn Fn(i32) -> bool| {
            *run = if seen.score.is_some_and(holds) { *run + 1 } else { 0 }
        };
        let (mover, moves) = (seen.mover, seen.plies as u32 / 2);
        if let Some(rule) = rules.draw {
            extend(&mut self.level_plies, &|score| {
                score.abs() <= rule.score && !seen.made_progress
            });
            if moves >= rule.from_move && self.level_plies / 2 >= rule.moves {
                return Some((None, "Draw by adjudication".into()));
            }
        }
        if let Some(rule) = rules.resign {
            extend(&mut self.losing_moves[mover], &|score| score <= -rule.score);
            extend(&mut self.winning_moves[mover], &|score| score >= rule.score);
            if self.losing_moves[mover] >= rule.moves
                && (!rule.is_two_sided || self.winning_moves[!mover] >= rule.moves)
            {
                return Some((Some(!mover), format!("{} wins by adjudication", !mover)));
            }
        }
        rules
            .most_moves
            .filter(|&most| moves >= most)
            .map(|_| (None, "Draw by adjudication: maximal game length".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply after which the game is ended, and its winner. A score of 1 marks a capture.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(usize, Option<Colour>)> {
        let mut adjudicator = Adjudicator::default();
        (1..).zip(scores).find_map(|(plies, &score)| {
            let seen = Observation {
                mover: Colour::BOTH[(plies + 1) % 2],
                score: Some(score),
                plies,
                made_progress: score == 1,
            };
            Some((plies, adjudicator.judge(&rules, &seen)?.0))
        })
    }

    #[test]
    fn a_draw_needs_an_unbroken_run_late_enough() {
        let rules = |from_move| Adjudication {
            draw: Some(DrawRule { from_move, moves: 1, score: 5 }),
            ..Adjudication::default()
        };
        assert_eq!(ending(rules(1), &[0, 9, 0, 1, -5, 5, 0]), Some((6, None)));
        assert_eq!(ending(rules(3), &[0; 9]), Some((6, None)));
    }

    #[test]
    fn a_two_sided_resignation_needs_the_winner_to_agree() {
        let rules = |is_two_sided| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, is_two_sided }),
            ..Adjudication::default()
        };
        let scores = [-500, 0, -600, 700, -600, 700, -600];
        assert_eq!(ending(rules(false), &scores), Some((3, Some(Colour::Black))));
        assert_eq!(ending(rules(true), &scores), Some((7, Some(Colour::Black))));
    }
}
