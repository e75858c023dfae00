//! One game between two running engines, with every move checked.

use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator, Observation};
use super::config::EngineSpec;
use super::players::{EngineError, EngineScore, Player, quote};
use super::record::{BOOK, Ending};
use crate::board::{Colour, PerColour};
use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::notation::pgn::PgnMove;
use crate::position::Move;
use crate::protocol::time_control::PlayerClock;

/// What a mate counts for in adjudication.
const MATE_SCORE: i32 = 1_000_000;

/// A game, as far as it has got.
pub struct RunningGame {
    pub game: AnyGame,
    pub moves: Vec<PgnMove>,
}

/// The side that could not go on, and why.
pub type Forfeit = (Colour, EngineError);

impl RunningGame {
    /// A game after its opening's moves, which no engine has seen yet.
    pub fn new(mut game: AnyGame, opening: &[Move]) -> RunningGame {
        let mut book_move = |&mv: &Move| {
            let text = game.san(Dialect::XBOARD, mv);
            game.play(mv);
            PgnMove { text, comment: BOOK.into(), ..PgnMove::default() }
        };
        RunningGame { moves: opening.iter().map(&mut book_move).collect(), game }
    }

    /// Plays on until a rule or the adjudication ends the game, or an engine forfeits it.
    pub fn play(
        &mut self,
        (start, opening): (&AnyGame, &[Move]),
        players: &mut PerColour<Box<dyn Player>>,
        specs: PerColour<&EngineSpec>,
        rules: &Adjudication,
    ) -> Result<Ending, Forfeit> {
        for colour in Colour::BOTH {
            let mut game = start.clone();
            players[colour].begin(&game).map_err(|fault| (colour, fault))?;
            for &mv in opening {
                players[colour].observe(&game, mv);
                game.play(mv);
            }
        }
        let (mut clocks, mut adjudicator) =
            (specs.map(|spec| PlayerClock::new(spec.time_control)), Adjudicator::default());
        loop {
            let mover = self.game.side_to_move();
            let reply =
                players[mover].choose_move(&self.game, &clocks).map_err(|fault| (mover, fault))?;
            let mv = self.game.read_move(players[mover].dialect(), &reply.text);
            let mv = mv.map_err(|_| (mover, EngineError::IllegalMove(quote(&reply.text))))?;
            clocks[mover].charge(reply.elapsed);

            let sign = if specs[mover].scores_for_white && mover == Colour::Black { -1 } else { 1 };
            let opinion = reply.opinion.map(|(evaluation, depth)| (evaluation.times(sign), depth));
            let text = self.game.san(Dialect::XBOARD, mv);
            self.moves.push(PgnMove {
                text,
                comment: comment(opinion, reply.elapsed),
                ..PgnMove::default()
            });
            players.iter_mut().for_each(|player| player.observe(&self.game, mv));
            self.game.play(mv);

            if let Some(outcome) = self.game.outcome() {
                let reason = outcome.describe(self.game.variant(), Dialect::XBOARD);
                return Ok(Ending { winner: outcome.winner, reason, termination: "normal" });
            }
            let score = opinion.map(|(evaluation, _)| evaluation.centipawns());
            let seen = Observation {
                mover,
                score,
                plies: self.game.plies(),
                made_progress: self.game.halfmove_clock() == 0,
            };
            if let Some((winner, reason)) = adjudicator.judge(rules, &seen) {
                return Ok(Ending { winner, reason, termination: "adjudication" });
            }
            players[mover].ponder(&self.game, &clocks);
        }
    }
}

impl EngineScore {
    fn times(self, sign: i32) -> EngineScore {
        match self {
            EngineScore::Centipawns(score) => {
                EngineScore::Centipawns(score.clamp(-MATE_SCORE, MATE_SCORE) * sign)
            }
            EngineScore::MateIn(moves) => {
                EngineScore::MateIn(moves.clamp(-MATE_SCORE, MATE_SCORE) * sign)
            }
        }
    }

    fn centipawns(self) -> i32 {
        match self {
            EngineScore::Centipawns(score) => score,
            EngineScore::MateIn(1..) => MATE_SCORE,
            EngineScore::MateIn(_) => -MATE_SCORE,
        }
    }
}

/// `+0.31/12 0.105s`. As in cutechess-cli's files, a mate is counted in plies.
fn comment(opinion: Option<(EngineScore, u32)>, elapsed: Duration) -> String {
    let opinion = opinion.map_or_else(String::new, |(evaluation, depth)| match evaluation {
        EngineScore::Centipawns(0) => format!("0.00/{depth} "),
        EngineScore::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        EngineScore::MateIn(moves @ 1..) => format!("+M{}/{depth} ", 2 * moves - 1),
        EngineScore::MateIn(moves) => format!("-M{}/{depth} ", -2 * moves),
    });
    format!("{opinion}{:.3}s", elapsed.as_secs_f64())
}

/// The ending of a game that `loser` has forfeited, in cutechess-cli's words where it has some.
pub fn forfeited((loser, fault): &Forfeit) -> Ending {
    let termination = match fault {
        EngineError::Resigned => "normal",
        EngineError::OutOfTime => "time forfeit",
        EngineError::IllegalMove(_) => "illegal move",
        EngineError::Refused(_) | EngineError::FalseClaim(_) => "rules infraction",
        EngineError::Stalled | EngineError::Flooded => "stalled connection",
        EngineError::Launch(_)
        | EngineError::LacksVariant(_)
        | EngineError::Disconnected
        | EngineError::Stopped => "abandoned",
    };
    let reason = if *fault == EngineError::Stalled {
        format!("{loser}'s connection stalls")
    } else {
        format!("{loser} {fault}")
    };
    Ending { winner: Some(!*loser), reason, termination }
}
