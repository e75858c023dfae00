//! One game between two running engines, with every move checked.

use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator, PlayedMove};
use super::config::EngineSpec;
use super::players::{EngineError, EngineScore, Players, ScoreAndDepth};
use super::record::{BOOK_COMMENT, Ending};
use crate::board::{Colour, PerColour};
use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::notation::pgn::PgnMove;
use crate::position::Move;
use crate::protocol::time_control::PlayerClock;
use crate::protocol::truncate;

/// The centipawns that a mate score counts as in adjudication.
const MATE_SCORE: i32 = 1_000_000;

/// A game in progress, with its moves as the PGN will have them.
pub struct RunningGame {
    pub game: AnyGame,
    pub moves: Vec<PgnMove>,
}

/// The side that forfeits, and why.
pub type Forfeit = (Colour, EngineError);

impl RunningGame {
    /// A game after its opening's moves, which no engine has seen yet.
    pub fn new(mut game: AnyGame, opening: &[Move]) -> RunningGame {
        let mut book_move = |&mv: &Move| {
            let text = game.san(Dialect::XBOARD, mv);
            game.play(mv);
            PgnMove { text, comment: BOOK_COMMENT.into(), ..PgnMove::default() }
        };
        RunningGame { moves: opening.iter().map(&mut book_move).collect(), game }
    }

    /// Plays on until a rule or the adjudication ends the game, or an engine forfeits it.
    pub fn play(
        &mut self,
        (start, opening): (&AnyGame, &[Move]),
        players: &mut Players,
        specs: PerColour<&EngineSpec>,
        rules: &Adjudication,
    ) -> Result<Ending, Forfeit> {
        for colour in Colour::BOTH {
            let mut game = start.clone();
            players[colour].new_game(&game).map_err(|error| (colour, error))?;
            for &mv in opening {
                players[colour].record_move(&game, mv);
                game.play(mv);
            }
        }
        let mut clocks = specs.map(|spec| PlayerClock::new(spec.time_control));
        let mut adjudicator = Adjudicator::default();
        loop {
            let mover = self.game.side_to_move();
            let reply =
                players[mover].choose_move(&self.game, &clocks).map_err(|error| (mover, error))?;
            let mv = self.game.read_move(players[mover].dialect(), &reply.text);
            let mv = mv.map_err(|_| (mover, EngineError::IllegalMove(truncate(&reply.text))))?;
            clocks[mover].charge(reply.elapsed);

            let sign = if specs[mover].scores_for_white && mover == Colour::Black { -1 } else { 1 };
            let search = reply.search.map(|(score, depth)| (score.times(sign), depth));
            let (text, comment) =
                (self.game.san(Dialect::XBOARD, mv), comment(search, reply.elapsed));
            self.moves.push(PgnMove { text, comment, ..PgnMove::default() });
            players.iter_mut().for_each(|player| player.record_move(&self.game, mv));
            self.game.play(mv);

            if let Some(outcome) = self.game.outcome() {
                let reason = outcome.describe(self.game.variant(), Dialect::XBOARD);
                return Ok(Ending { winner: outcome.winner, reason, termination: "normal" });
            }
            let score = search.map(|(score, _)| score.centipawns());
            let (plies, is_zeroing) = (self.game.plies(), self.game.halfmove_clock() == 0);
            let played = PlayedMove { mover, score, plies, is_zeroing };
            if let Some(ending) = adjudicator.adjudicate(rules, &played) {
                return Ok(ending);
            }
            players[mover].ponder(&self.game, &clocks);
        }
    }
}

impl EngineScore {
    /// The score multiplied by `sign`, after clamping it so that no arithmetic on it can overflow.
    fn times(self, sign: i32) -> EngineScore {
        let signed = |value: i32| value.clamp(-MATE_SCORE, MATE_SCORE) * sign;
        match self {
            EngineScore::Centipawns(score) => EngineScore::Centipawns(signed(score)),
            EngineScore::MateIn(moves) => EngineScore::MateIn(signed(moves)),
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

/// A move's PGN comment, such as `+0.31/12 0.105s`. As in cutechess-cli, a mate is in plies.
fn comment(search: Option<ScoreAndDepth>, elapsed: Duration) -> String {
    let search = search.map_or_else(String::new, |(score, depth)| match score {
        EngineScore::Centipawns(0) => format!("0.00/{depth} "),
        EngineScore::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        EngineScore::MateIn(moves @ 1..) => format!("+M{}/{depth} ", 2 * moves - 1),
        EngineScore::MateIn(moves) => format!("-M{}/{depth} ", -2 * moves),
    });
    format!("{search}{:.3}s", elapsed.as_secs_f64())
}

/// The ending of a game that `loser` has forfeited, in cutechess-cli's words where it has some.
pub fn forfeit_ending((loser, error): &Forfeit) -> Ending {
    use EngineError::*;
    let termination = match error {
        Resigned => "normal",
        OutOfTime => "time forfeit",
        IllegalMove(_) => "illegal move",
        Refused(_) | FalseClaim(_) => "rules infraction",
        Stalled | Flooded => "stalled connection",
        Launch(_) | LacksVariant(_) | Disconnected | Stopped => "abandoned",
    };
    let reason = match error {
        Stalled => format!("{loser}'s connection stalls"),
        _ => format!("{loser} {error}"),
    };
    Ending { winner: Some(!*loser), reason, termination }
}
