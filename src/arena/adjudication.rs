//! Ending a game early, on the engines' scores or on its length.

use super::ending::Ending;
use crate::board::{Colour, PerColour};

/// `-draw`: from `from_move` on, a draw once both scores stay within `score` for `moves` moves.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    pub from_move: u32,
    pub moves: u32,
    pub score: i32,
}

/// `-resign`: a loss once an engine's score stays at `-score` or less for `moves` moves.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    pub moves: u32,
    pub score: i32,
    /// Whether the opponent's scores must agree.
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub max_moves: Option<u32>,
}

/// Counts the consecutive scores in one game that meet each rule.
#[derive(Default)]
pub struct Adjudicator {
    level_plies: u32,
    losing_moves: PerColour<u32>,
    winning_moves: PerColour<u32>,
}

/// A move that has just been played.
pub struct PlayedMove {
    pub mover: Colour,
    /// The mover's own score, if it gave one from a search.
    pub score: Option<i32>,
    /// The plies of the game so far.
    pub plies: usize,
    /// Whether the move reset the halfmove clock, and so is the first to count for a draw.
    pub is_zeroing: bool,
}

impl Adjudicator {
    /// The ending, if the game is adjudicated after this move.
    pub fn adjudicate(&mut self, rules: &Adjudication, played: &PlayedMove) -> Option<Ending> {
        let PlayedMove { mover, score, plies, is_zeroing } = *played;
        let update = |count: &mut u32, holds: &dyn Fn(i32) -> bool| {
            *count = if score.is_some_and(holds) { *count + 1 } else { 0 }
        };
        let ending = |winner, reason: &str| Ending::new(winner, reason, "adjudication");
        let moves = plies as u32 / 2;
        if let Some(rule) = rules.draw {
            if is_zeroing {
                self.level_plies = 0;
            }
            update(&mut self.level_plies, &|score| score.abs() <= rule.score);
            if score.is_some() && moves >= rule.from_move && self.level_plies / 2 >= rule.moves {
                return Some(ending(None, "Draw by adjudication"));
            }
        }
        if let Some(rule) = rules.resign {
            update(&mut self.losing_moves[mover], &|score| score <= -rule.score);
            update(&mut self.winning_moves[mover], &|score| score >= rule.score);
            let is_agreed = !rule.is_two_sided || self.winning_moves[!mover] >= rule.moves;
            if self.losing_moves[mover] >= rule.moves && is_agreed {
                return Some(ending(Some(!mover), &format!("{} wins by adjudication", !mover)));
            }
        }
        let is_too_long = rules.max_moves.is_some_and(|max| moves >= max);
        is_too_long.then(|| ending(None, "Draw by adjudication: maximal game length"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply after which the game is ended, and its winner. A score of 1 marks a capture.
    fn ending(rules: Adjudication, scores: &[i32]) -> Option<(usize, Option<Colour>)> {
        let mut adjudicator = Adjudicator::default();
        (1..).zip(scores).find_map(|(plies, &score)| {
            let mover = Colour::BOTH[(plies + 1) % 2];
            let played = PlayedMove { mover, score: Some(score), plies, is_zeroing: score == 1 };
            Some((plies, adjudicator.adjudicate(&rules, &played)?.winner))
        })
    }

    #[test]
    fn a_draw_needs_an_unbroken_run_late_enough() {
        let rules = |from_move| Adjudication {
            draw: Some(DrawRule { from_move, moves: 1, score: 5 }),
            ..Adjudication::default()
        };
        assert_eq!(ending(rules(1), &[0, 9, 0, 1, 6, -5, 5, 0]), Some((7, None)));
        assert_eq!(ending(rules(1), &[9, 0, 1, 0, 0]), Some((4, None)));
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
