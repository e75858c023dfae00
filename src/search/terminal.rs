//! The scores of finished games. `game` says who has won, so the search plays for any ending.

use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{MAX_PLY, Score};
use crate::game::Outcome;

impl<B: Bitboard> Worker<'_, B> {
    /// The score of a node that is not searched: the game is over, or the line is too long.
    #[inline(always)]
    pub fn terminal_score(&self) -> Option<Score> {
        let position = self.position();
        if let Some(end) = position.variant_end() {
            return Some(self.score_of(&Outcome::of_variant_end(position.variant(), end)));
        }
        if self.game.is_n_move_draw() {
            let has_moves = position.has_moves();
            return Some(if has_moves { Score::DRAW } else { self.mate_or_stalemate_score() });
        }
        // A side that can force one repetition can force more, so within the tree the first one
        // counts. A win found that way has no known distance, and so gets no mate score.
        if let Some(repetition) = self.game.repetition()
            && (repetition.is_final || repetition.plies <= self.ply)
        {
            let score = self.score_of(&self.game.judge_repetition(repetition));
            let limit = if repetition.is_final { Score::INFINITE } else { Score::KNOWN_WIN };
            return Some(score.clamp(-limit, limit));
        }
        (self.ply >= MAX_PLY - 1).then(|| self.evaluate())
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
