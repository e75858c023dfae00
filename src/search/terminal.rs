//! The scores of finished games. `game` says who has won, so the search plays for any ending.

use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{MAX_PLY, Score};
use crate::game::{Outcome, SearchOutcome};
use crate::position::Move;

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
            None if B::IS_GENERAL && self.can_declare() => Some(Score::mate_in(self.ply + 1)),
            None => (self.ply >= MAX_PLY - 1).then(|| self.evaluate()),
        }
    }

    #[inline(always)]
    fn can_declare(&self) -> bool {
        self.shared.request.declaration.is_some_and(|rule| self.game.declaration(rule).is_some())
    }

    /// The node's score, if a move would end the game by repetition with a score above `alpha`.
    /// Neither the evaluation nor the TT knows of such a move, so it is looked for before any
    /// pruning. `search` searches the node with a higher alpha, for a better move.
    #[inline(always)]
    pub fn repetition_score(
        &mut self,
        (alpha, beta): (Score, Score),
        search: impl FnOnce(&mut Self, Score) -> Score,
    ) -> Option<Score> {
        if !self.game.may_end_by_repetition() {
            return None;
        }
        let (score, mv) = self.best_final_repetition().filter(|&(score, _)| score > alpha)?;
        if score == Score::DRAW && score < beta {
            let best = search(self, score);
            if best > score {
                return Some(best);
            }
        }
        self.stack[self.ply].pv = vec![mv];
        Some(score)
    }

    /// The best move that wins or draws by repetition, after its score.
    #[cold]
    fn best_final_repetition(&mut self) -> Option<(Score, Move)> {
        let (us, win) = (self.position().side_to_move(), Score::mate_in(self.ply + 1));
        let scored = |(mv, outcome): (Move, Outcome)| match outcome.winner {
            None => Some((Score::DRAW, mv)),
            Some(winner) => (winner == us).then_some((win, mv)),
        };
        self.game.final_repetitions().into_iter().filter_map(scored).max()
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
