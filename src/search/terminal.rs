//! The scores of finished games. `game` says who has won, so the search plays for any ending.

use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{MAX_PLY, Score};
use crate::game::{Outcome, SearchOutcome};

impl<B: Bitboard> Worker<'_, B> {
    /// The score of a node that is not searched: the game is over, or the line is too long.
    #[inline(always)]
    pub fn terminal_score(&self) -> Option<Score> {
        match self.game.outcome_in_search(self.ply) {
            Some(SearchOutcome::Final(outcome)) => Some(self.score_of(&outcome)),
            // The distance to the end is not known, so this is no mate score.
            Some(SearchOutcome::Foreseen(outcome)) => {
                Some(self.score_of(&outcome).clamp(-Score::KNOWN_WIN, Score::KNOWN_WIN))
            }
            None => (self.ply >= MAX_PLY - 1).then(|| self.evaluate()),
        }
    }

    /// The score when the side to move has no legal move.
    pub fn mate_or_stalemate_score(&self) -> Score {
        self.score_of(&self.game.outcome_without_moves())
    }

    fn score_of(&self, outcome: &Outcome) -> Score {
        match outcome.winner {
            None => Score::DRAW,
            Some(winner) if winner == self.position().side_to_move() => Score::mate_in(self.ply),
            Some(_) => Score::mated_in(self.ply),
        }
    }
}
