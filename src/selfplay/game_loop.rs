//! Plays one game out, and adjudicates it.

use crate::board::Colour;
use crate::engine::{AnyGame, CompiledVariant};
use crate::eval::Score;
use crate::game::Outcome;
use crate::position::Move;
use crate::search::{Limits, Request, Searcher};

/// How a game is played.
pub struct SelfPlaySettings {
    /// The limits of each move's search.
    pub limits: Limits,
    /// A seed of root noise for each of the first plies, so that games from one position differ.
    pub noise_seeds: Vec<u64>,
    /// The game is cut short at this length, which includes the opening's plies.
    pub max_plies: usize,
    /// Without this, a game that is cut short is a draw.
    pub adjudication: Option<ScoreAdjudication>,
}

/// Ends a game by its scores. The winning scores are in centipawns, on the scale of search margins.
#[derive(Clone, Copy)]
pub struct ScoreAdjudication {
    /// A side wins once it has led by this much for `win_plies`.
    pub win_score: i32,
    /// The plies in a row for which a lead must hold.
    pub win_plies: usize,
    /// The game is cut short once the halfmove clock reaches this, if the score is within
    /// `draw_score`.
    pub max_halfmove_clock: u32,
    /// A smaller lead than this counts as level.
    pub draw_score: i32,
    /// The lead that wins a game that is cut short.
    pub final_win_score: i32,
}

/// One side of a game.
pub struct SelfPlayer<'a> {
    /// The rules, with this side's evaluation.
    pub compiled: &'a CompiledVariant,
    /// This side's hash table and histories.
    pub searcher: &'a mut Searcher,
}

/// A finished game.
pub struct SelfPlayGame {
    /// The moves after the opening.
    pub moves: Vec<Move>,
    /// None in a draw.
    pub winner: Option<Colour>,
    /// How the rules ended the game, unless it was adjudicated or cut short.
    pub outcome: Option<Outcome>,
}

impl SelfPlaySettings {
    /// Plays `game` out. The `players` are White and Black, or one for both. `on_search` sees each
    /// searched position with its best move and its score.
    pub fn play(
        &self,
        mut game: AnyGame,
        players: &mut [SelfPlayer],
        mut on_search: impl FnMut(&AnyGame, Move, Score),
    ) -> SelfPlayGame {
        let (mut moves, mut white_scores) = (Vec::new(), Vec::new());
        loop {
            if let Some(outcome) = game.outcome() {
                return SelfPlayGame { moves, winner: outcome.winner, outcome: Some(outcome) };
            }
            let player = &mut players[game.side_to_move().index() % players.len()];
            game.use_evaluation_of(player.compiled);
            let noise_seed = self.noise_seeds.get(moves.len()).copied();
            let request = Request { noise_seed, ..self.limits.clone().into() };
            let result = game.think(player.searcher, request);
            let mv = result.best_move().expect("the game is not over");
            if let Some(score) = result.score {
                on_search(&game, mv, score);
                white_scores.push(score.0 * game.side_to_move().sign());
            }
            let (mut is_over, mut winner) = (game.plies() >= self.max_plies, None);
            if let Some(rule) = self.adjudication {
                let margins = &player.compiled.evaluator().margins;
                let leader = |lead| leader(&white_scores, rule.win_plies, margins.scale(lead));
                let is_level = white_scores.last().is_none_or(|last| last.abs() < rule.draw_score);
                is_over |= is_level && game.halfmove_clock() >= rule.max_halfmove_clock;
                winner = leader(if is_over { rule.final_win_score } else { rule.win_score });
            }
            if is_over || winner.is_some() {
                return SelfPlayGame { moves, winner, outcome: None };
            }
            game.play(mv);
            moves.push(mv);
        }
    }
}

/// The side that is at least `lead` ahead in each of the last `plies` scores.
fn leader(white_scores: &[i32], plies: usize, lead: i32) -> Option<Colour> {
    let last = white_scores.rchunks_exact(plies).next()?;
    Colour::BOTH.into_iter().find(|&side| last.iter().all(|score| score * side.sign() >= lead))
}
