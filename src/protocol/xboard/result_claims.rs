//! What the engine says when a game ends by our rules.
//!
//! In a match the GUI checks each claim against rules of its own, and a claim that it disputes
//! loses the game. It always believes an engine that concedes, and it checks nothing in a game
//! against a human.

use crate::board::Colour;
use crate::engine::AnyGame;
use crate::eval::Score;
use crate::game::Outcome;
use crate::notation::Dialect;

/// Who is on the other side of the board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Opponent {
    #[default]
    Human,
    Computer,
}

fn result_line(game: &AnyGame, outcome: &Outcome) -> String {
    format!("{} {{{}}}", outcome.result(), outcome.describe(game.variant(), Dialect::XBOARD))
}

/// The result line, if the engine is to move in a game that it can safely call over.
pub fn result_on_move(game: &AnyGame, opponent: Opponent) -> Option<String> {
    let outcome = game.outcome()?;
    let is_safe = opponent == Opponent::Human
        || outcome.winner == Some(!game.side_to_move())
        || game.legal_moves().is_empty();
    is_safe.then(|| result_line(game, &outcome))
}

/// The result line, if the move that `mover` has just made ended the game and it is safe to say so.
pub fn result_after_move(game: &AnyGame, mover: Colour, opponent: Opponent) -> Option<String> {
    let outcome = game.outcome()?;
    (opponent == Opponent::Human || outcome.winner == Some(!mover))
        .then(|| result_line(game, &outcome))
}

/// Whether the game is drawn by a rule that a player has to invoke. An offer is taken as a claim
/// if the GUI agrees, and two engines that both offer have drawn.
pub fn is_claimable_draw(game: &AnyGame) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner.is_none()) && !game.legal_moves().is_empty()
}

/// The engine's latest opinions of its game, by which it resigns and answers offers.
#[derive(Default)]
pub struct ScoreHistory {
    score: Option<Score>,
    hopeless_moves: u32,
}

impl ScoreHistory {
    const HOPELESS: Score = Score(-900);
    const MOVES_BEFORE_RESIGNING: u32 = 3;
    const WORSE: Score = Score(-50);
    /// A level game is played on at least until this move.
    const LONG_GAME: u32 = 40;

    pub fn note(&mut self, score: Option<Score>) {
        self.score = score;
        self.hopeless_moves = if score.is_some_and(|score| score <= ScoreHistory::HOPELESS) {
            self.hopeless_moves + 1
        } else {
            0
        };
    }

    pub fn is_hopeless(&self) -> bool {
        self.hopeless_moves >= ScoreHistory::MOVES_BEFORE_RESIGNING
    }

    pub fn welcomes_draw(&self, game: &AnyGame) -> bool {
        let enough = if game.setup().fullmove_number >= ScoreHistory::LONG_GAME {
            Score::DRAW
        } else {
            ScoreHistory::WORSE
        };
        is_claimable_draw(game) || self.score.is_some_and(|score| score <= enough)
    }
}
