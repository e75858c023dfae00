//! One game between two running engines, with every move checked.

use std::time::Duration;

use super::adjudication::{Adjudication, Adjudicator, PlayedMove};
use super::clock::MatchClock;
use super::config::{EngineSpec, Protocol};
use super::ending::Ending;
use super::forfeit::Forfeit;
use super::players::{EngineError, EngineScore, Players, SearchSummary};
use super::rated_game::BOOK_COMMENT;
use crate::board::{Colour, PerColour};
use crate::engine::AnyGame;
use crate::game::Outcome;
use crate::notation::pgn::PgnMove;
use crate::notation::{Dialect, MoveNotation};
use crate::position::Move;
use crate::protocol::truncate;

/// The centipawns that a mate score counts as in adjudication.
const MATE_SCORE: i32 = 1_000_000;

/// A game in progress, with its moves as the PGN will have them.
pub struct RunningGame {
    pub game: AnyGame,
    pub moves: Vec<PgnMove>,
    notation: MoveNotation,
}

impl RunningGame {
    /// A game after its opening's moves, which no engine has seen yet.
    pub fn new(game: AnyGame, opening: &[Move], notation: MoveNotation) -> RunningGame {
        let mut running = RunningGame { game, moves: Vec::new(), notation };
        opening.iter().for_each(|&mv| running.push(mv, BOOK_COMMENT.into()));
        running
    }

    fn push(&mut self, mv: Move, comment: String) {
        let text = self.game.write_move(self.notation, Dialect::XBOARD, mv);
        self.moves.push(PgnMove { text, comment, ..PgnMove::default() });
        self.game.play(mv);
    }

    fn ending(&self, outcome: &Outcome) -> Ending {
        let reason = outcome.describe(self.game.variant(), Dialect::XBOARD);
        Ending::new(outcome.winner, &reason, "normal")
    }

    /// Plays on until a rule or the adjudication ends the game, or an engine forfeits it.
    pub fn play(
        &mut self,
        (start, opening): (&AnyGame, &[Move]),
        players: &mut Players,
        specs: PerColour<&EngineSpec>,
        rules: &Adjudication,
    ) -> Result<Ending, Forfeit> {
        let mut clocks = specs.map(|spec| {
            MatchClock::new(spec.time_control, spec.time_margin).with_byoyomi(spec.byoyomi)
        });
        for colour in Colour::BOTH {
            let mut game = start.clone();
            players[colour].new_game(&game).map_err(|error| (colour, error))?;
            for &mv in opening {
                players[colour].record_move(&game, mv);
                if game.side_to_move() == colour {
                    clocks[colour].count_book_move();
                }
                game.play(mv);
            }
        }
        let mut adjudicator = Adjudicator::default();
        loop {
            let mover = self.game.side_to_move();
            let declared = specs[mover].declaration.and_then(|rule| self.game.declaration(rule));
            // Only USI has a way to declare a win, so the arbiter does it for any other engine.
            if let Some(outcome) =
                declared.as_ref().filter(|_| specs[mover].protocol != Protocol::Usi)
            {
                return Ok(self.ending(outcome));
            }
            let reply = match (players[mover].choose_move(&self.game, &clocks), declared) {
                (Err(EngineError::FalseClaim(winner, _)), Some(outcome))
                    if winner == Some(mover) =>
                {
                    return Ok(self.ending(&outcome));
                }
                (Err(EngineError::FalseClaim(winner, line)), _) if specs[mover].is_trusted => {
                    return Ok(Ending::new(winner, &format!("{mover}'s claim: {line}"), "normal"));
                }
                (reply, _) => reply.map_err(|error| (mover, error))?,
            };
            let mv = self.game.read_move(players[mover].dialect(), &reply.text);
            let mv = mv.map_err(|_| (mover, EngineError::IllegalMove(truncate(&reply.text))))?;
            clocks[mover].charge(reply.elapsed);

            let sign = if specs[mover].scores_for_white && mover == Colour::Black { -1 } else { 1 };
            let search = SearchSummary {
                score: reply.search.score.map(|score| score.times(sign)),
                ..reply.search
            };
            players.iter_mut().for_each(|player| player.record_move(&self.game, mv));
            self.push(mv, comment(search, reply.elapsed));

            if let Some(outcome) = self.game.outcome() {
                return Ok(self.ending(&outcome));
            }
            let score = search.score.filter(|_| search.depth > 0).map(EngineScore::centipawns);
            let (plies, is_zeroing) = (self.game.plies(), self.game.halfmove_clock() == 0);
            let played = PlayedMove { mover, score, plies, is_zeroing };
            if let Some(ending) = adjudicator.adjudicate(rules, &played) {
                return Ok(ending);
            }
            if specs[mover].is_trusted && score == Some(MATE_SCORE) {
                let reason = format!("{mover} wins by adjudication: trusted mate score");
                return Ok(Ending::new(Some(mover), &reason, "adjudication"));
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
fn comment(SearchSummary { score, depth }: SearchSummary, elapsed: Duration) -> String {
    let search = score.map_or_else(String::new, |score| match score {
        EngineScore::Centipawns(0) => format!("0.00/{depth} "),
        EngineScore::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        EngineScore::MateIn(moves @ 1..) => format!("+M{}/{depth} ", 2 * moves - 1),
        EngineScore::MateIn(moves) => format!("-M{}/{depth} ", -2 * moves),
    });
    format!("{search}{:.3}s", elapsed.as_secs_f64())
}
