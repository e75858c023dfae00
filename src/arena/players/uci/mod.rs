//! Driving an engine that speaks UCI, or one of its dialects: UCCI for xiangqi, and USI for shogi.

mod handshake;
mod options;
mod search;

use std::time::Duration;

use super::process::Process;
use super::{Clocks, EngineError, Player, Reply, SILENCE_FACTOR, SearchSummary, Stopwatch};
use crate::arena::config::{EngineSpec, Protocol};
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::notation::{Dialect, pgn};
use crate::position::Move;
use crate::protocol::truncate;
use options::OfferedOptions;

pub struct UciPlayer {
    process: Process,
    spec: EngineSpec,
    name: Option<String>,
    options: OfferedOptions,
    dialect: Dialect,
    /// The unit of UCCI's times: seconds, unless the engine offers `usemillisec`.
    time_unit: Duration,
    /// The `position` command, up to the word `moves`, and the moves that follow it.
    position_command: String,
    moves: Vec<String>,
    last_move: Option<Move>,
    /// The ponder move of the last `bestmove`, as the engine wrote it.
    suggested_ponder: Option<String>,
    pondered_move: Option<Move>,
    is_searching: bool,
    /// The side for which it last searched in this game.
    side: Option<Colour>,
}

impl UciPlayer {
    fn is_ucci(&self) -> bool {
        self.spec.protocol == Protocol::Ucci
    }

    fn is_usi(&self) -> bool {
        self.spec.protocol == Protocol::Usi
    }

    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.process.send("isready");
        self.process.await_line(self.spec.timeout, |line| line == "readyok")
    }

    /// Stops any search, and throws its move away.
    fn stop_search(&mut self) -> Result<(), EngineError> {
        if std::mem::take(&mut self.is_searching) {
            self.process.send("stop");
            self.process.await_line(self.spec.timeout, is_end_of_search)?;
        }
        Ok(())
    }

    /// Makes `position` commands begin at the current position of `game`.
    fn start_from(&mut self, game: &AnyGame) {
        // A UCCI engine need not know `startpos`.
        self.position_command = if game.is_startpos(self.dialect) && !self.is_ucci() {
            "position startpos".into()
        } else if self.is_usi() {
            format!("position sfen {}", game.sfen())
        } else {
            format!("position fen {}", game.fen())
        };
        self.moves.clear();
    }

    /// The `position` command after the game's moves and any ponder move.
    fn position(&self, ponder: Option<&str>) -> String {
        let mut text = self.position_command.clone();
        for (ply, mv) in self.moves.iter().map(String::as_str).chain(ponder).enumerate() {
            text += if ply == 0 { " moves " } else { " " };
            text += mv;
        }
        text
    }

    /// The commands that start a search for `side`.
    fn go(&self, side: Colour, clocks: &Clocks, ponder: Option<&str>) -> String {
        let go = if ponder.is_some() { "\ngo ponder" } else { "\ngo" };
        self.position(ponder) + go + &search::limits(&self.spec, side, clocks, self.time_unit)
    }

    /// Reads `bestmove MOVE [ponder MOVE]`. UCCI may add `resign`, or `draw`, an offer that is
    /// ignored. Its `nobestmove` is returned as a move, which is illegal. USI has `resign` and
    /// `win`.
    fn read_best_move(&mut self, line: &str) -> Result<String, EngineError> {
        let words = || line.split_ascii_whitespace();
        let after = |keyword| words().skip_while(|&word| word != keyword).nth(1).map(String::from);
        (self.is_searching, self.suggested_ponder) = (false, after("ponder"));
        if self.spec.protocol != Protocol::Uci && words().any(|word| word == "resign") {
            return Err(EngineError::Resigned);
        }
        // `RunningGame` turns this error into a win if the declaration is valid.
        if self.is_usi() && after("bestmove").is_some_and(|word| word == "win") {
            return Err(EngineError::FalseClaim(self.side, truncate(line)));
        }
        Ok(after("bestmove").unwrap_or_else(|| line.into()))
    }
}

impl Player for UciPlayer {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn new_game(&mut self, game: &AnyGame) -> Result<(), EngineError> {
        self.start_from(game);
        if self.is_usi() {
            self.synchronise()?;
            self.process.send("usinewgame");
            return Ok(());
        }
        self.process.send(if self.is_ucci() { "setoption newgame" } else { "ucinewgame" });
        self.synchronise()
    }

    fn record_move(&mut self, game: &AnyGame, mv: Move) {
        self.last_move = Some(mv);
        // UCCI's moves start after the last capture.
        if self.is_ucci() && game.is_capture(mv) {
            self.start_from(&super::after(game, mv));
        } else {
            self.moves.push(game.coordinates(self.dialect, mv));
        }
    }

    fn choose_move(&mut self, game: &AnyGame, clocks: &Clocks) -> Result<Reply, EngineError> {
        let is_ponderhit = self.is_searching && self.pondered_move == self.last_move;
        if !is_ponderhit {
            self.stop_search()?;
        }
        let side = game.side_to_move();
        let command = if is_ponderhit { "ponderhit".into() } else { self.go(side, clocks, None) };
        let stopwatch = Stopwatch::start(&clocks[side]);
        self.process.send(command);
        (self.is_searching, self.side) = (true, Some(side));

        let (mut search, mut awaits_readyok, mut silences) = (SearchSummary::default(), false, 0);
        loop {
            // With no clock to run out, only `isready` can tell a long search from a hang.
            let Some((line, elapsed)) = stopwatch.read(&mut self.process, self.spec.timeout)?
            else {
                silences += 1;
                if awaits_readyok || silences >= SILENCE_FACTOR {
                    return Err(EngineError::Stalled);
                }
                // Under USI that command is only for the start of a game.
                awaits_readyok = !self.is_usi();
                if awaits_readyok {
                    self.process.send("isready");
                }
                continue;
            };
            awaits_readyok = false;
            if is_end_of_search(&line) {
                return Ok(Reply { text: self.read_best_move(&line)?, search, elapsed });
            }
            let mut words = line.split_ascii_whitespace();
            if words.next() == Some("info") {
                (search, silences) =
                    (search::read_info(search, words, self.spec.protocol).unwrap_or(search), 0);
            }
        }
    }

    fn ponder(&mut self, game: &AnyGame, clocks: &Clocks) {
        let Some(text) = self.suggested_ponder.take().filter(|_| self.spec.ponders) else { return };
        let Ok(mv) = game.read_move(self.dialect, &text) else { return };
        // An engine may answer `go ponder` at once if the game is over, so that is not pondered.
        if super::after(game, mv).outcome().is_none() {
            let text = game.coordinates(self.dialect, mv);
            self.process.send(self.go(!game.side_to_move(), clocks, Some(&text)));
            (self.is_searching, self.pondered_move) = (true, Some(mv));
        }
    }

    fn end_game(&mut self, result: &str, _: &str) -> Result<(), EngineError> {
        self.stop_search()?;
        if let Some(side) = self.side.take().filter(|_| self.is_usi()) {
            self.process.send(match result {
                _ if result == pgn::result(Some(side)) => "gameover win",
                _ if result == pgn::result(Some(!side)) => "gameover lose",
                _ => "gameover draw",
            });
        }
        Ok(())
    }
}

fn is_end_of_search(line: &str) -> bool {
    matches!(line.split(' ').next(), Some("bestmove" | "nobestmove"))
}
