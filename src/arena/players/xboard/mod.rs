//! Driving an engine that speaks XBoard's protocol.

mod commands;
mod handshake;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::process::{Process, reported_error};
use super::{
    Clocks, EngineError, EngineScore, Player, Reply, SILENCE_FACTOR, SearchSummary, Stopwatch,
};
use crate::arena::config::{EngineSpec, Protocol};
use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::notation::pgn::read_result;
use crate::position::Move;
use crate::protocol::{XBOARD_MATE, truncate};
use commands::DAY;

/// How long an engine that claims a draw is given to send the move that brings it about.
const CLAIM_TIMEOUT: Duration = Duration::from_millis(200);

pub struct XBoardPlayer {
    process: Process,
    spec: EngineSpec,
    features: HashMap<String, String>,
    options: Vec<String>,
    /// The name to select the variant by, unless it is the default.
    variant: Option<String>,
    /// The game that `new` starts.
    start: AnyGame,
    /// The commands that set the game up, and then each of its moves.
    script: Vec<String>,
    /// How many lines of `script` the engine knows, from being sent them or from its own moves.
    known: usize,
    is_in_force_mode: bool,
    /// Whether the next move to be recorded is the engine's own.
    has_moved: bool,
    pings: u64,
}

impl XBoardPlayer {
    /// Waits until the engine has processed all that it was sent. Returns its first error message.
    fn synchronise(&mut self) -> Result<Option<String>, EngineError> {
        let mut first_error = None;
        if self.has_feature("ping") {
            self.pings += 1;
            let pong = format!("pong {}", self.pings);
            self.process.send(format!("ping {}", self.pings));
            self.process.await_line(self.spec.timeout, |line| {
                let error = reported_error(Protocol::XBoard, line)
                    .or(line.starts_with("Illegal move").then_some(line));
                first_error = first_error.take().or(error.map(truncate));
                line.ends_with(&pong)
            })?;
        } else {
            // Without `ping` there is no way to ask, so wait briefly and discard the output.
            let deadline = Instant::now() + Duration::from_millis(200);
            while self.process.read(deadline)?.is_some_and(|line| line.at <= deadline) {}
        }
        Ok(first_error)
    }

    fn move_command(&self, game: &AnyGame, mv: Move) -> String {
        let notation = if self.has_feature("san") { AnyGame::san } else { AnyGame::coordinates };
        let text = notation(game, Dialect::XBOARD, mv);
        if self.has_feature("usermove") { format!("usermove {text}") } else { text }
    }

    /// The commands that turn the start position into the current position of `game`.
    fn set_position(&self, game: &AnyGame) -> Vec<String> {
        if self.has_feature("setboard") {
            return vec![format!("setboard {}", game.fen_in(Dialect::XBOARD))];
        }
        if commands::edit_misleads(&self.start, game) {
            let fen = game.fen();
            self.process.warn(&format!(
                "it has no setboard, so it is not told the rights, hands or promotions of {fen}"
            ));
        }
        // Only a move changes the side to move. The first in order is the customary a2a3 in chess.
        let moves = self.start.legal_moves().into_iter();
        let first = moves.min_by_key(|&mv| self.start.coordinates(Dialect::XBOARD, mv));
        let pass = first.filter(|_| game.side_to_move() != self.start.side_to_move());
        let pass = pass.map(|mv| self.move_command(&self.start, mv));
        pass.into_iter().chain([commands::edit(game)]).collect()
    }

    /// Sends the whole game so far, in force mode.
    fn send_game(&mut self) -> Result<(), EngineError> {
        self.process.send(self.script.join("\n"));
        (self.known, self.is_in_force_mode) = (self.script.len(), true);
        self.synchronise()?.map_or(Ok(()), |first_error| Err(EngineError::Refused(first_error)))
    }

    /// Sends the clocks and the new moves, and waits for the engine's move.
    fn request_move(
        &mut self,
        game: &AnyGame,
        clocks: &Clocks,
        stopwatch: &Stopwatch,
    ) -> Result<Reply, EngineError> {
        let (side, mut lines) = (game.side_to_move(), Vec::new());
        if self.features.get("time").is_none_or(|time| time != "0") {
            let [own, other] = [side, !side]
                .map(|colour| clocks[colour].shown().remaining.unwrap_or(DAY).as_millis() / 10);
            lines.push(format!("time {own}\notim {other}"));
        }
        lines.extend_from_slice(&self.script[self.known..]);
        self.known = self.script.len();
        lines.extend(std::mem::take(&mut self.is_in_force_mode).then(|| "go".to_owned()));
        self.process.send(lines.join("\n"));

        let mut search = SearchSummary::default();
        loop {
            let read = stopwatch.read(&mut self.process, SILENCE_FACTOR * self.spec.timeout)?;
            let (line, elapsed) = read.ok_or(EngineError::Stalled)?;
            let mut words = line.split_ascii_whitespace();
            let first = words.next().unwrap_or_default();
            let played = match (first, read_result(first)) {
                ("resign", _) => return Err(EngineError::Resigned),
                // The arbiter knows that the game is not over, so only a concession is valid.
                (_, Some(winner)) if winner == Some(!side) => return Err(EngineError::Resigned),
                (_, Some(winner)) => {
                    let drawing = if winner.is_none() { self.drawing_move(game) } else { None };
                    Some(drawing.ok_or_else(|| EngineError::FalseClaim(winner, truncate(&line)))?)
                }
                ("Illegal", _) => return Err(EngineError::Refused(truncate(&line))),
                _ => read_move(&line),
            };
            if let Some(text) = played {
                self.has_moved = true;
                return Ok(Reply { text, search, elapsed });
            }
            search = read_thinking(first, words.next()).unwrap_or(search);
        }
    }

    /// The move that follows a claim of a draw, if it does draw the game.
    fn drawing_move(&mut self, game: &AnyGame) -> Option<String> {
        let mut text = None;
        let is_move = |line: &str| {
            text = read_move(line);
            text.is_some()
        };
        self.process.await_line(CLAIM_TIMEOUT, is_move).ok()?;
        let mv = game.read_move(Dialect::XBOARD, text.as_ref()?).ok()?;
        super::after(game, mv).outcome().filter(|outcome| outcome.winner.is_none()).and(text)
    }
}

impl Player for XBoardPlayer {
    fn name(&self) -> Option<&str> {
        self.features.get("myname").map(String::as_str)
    }

    fn dialect(&self) -> Dialect {
        Dialect::XBOARD
    }

    fn is_reusable(&self) -> bool {
        self.features.get("reuse").is_none_or(|reuse| reuse != "0")
    }

    fn new_game(&mut self, game: &AnyGame) -> Result<(), EngineError> {
        let mut lines = vec!["new".to_owned()];
        lines.extend(self.variant.iter().map(|name| format!("variant {name}")));
        lines.push("force".into());
        // The protocol may mean another start position by the variant's name.
        if !game.is_startpos(Dialect::XBOARD) || game.variant().xboard.native_fen.is_some() {
            lines.extend(self.set_position(game));
        }
        let ponder = if self.spec.ponders { "hard" } else { "easy" };
        lines.extend([
            commands::limits(&self.spec, self.has_feature("nps")),
            "post".into(),
            ponder.into(),
        ]);
        (self.script, self.has_moved) = (lines, false);
        self.send_game()
    }

    fn record_move(&mut self, game: &AnyGame, mv: Move) {
        self.script.push(self.move_command(game, mv));
        self.known += usize::from(std::mem::take(&mut self.has_moved));
    }

    fn choose_move(&mut self, game: &AnyGame, clocks: &Clocks) -> Result<Reply, EngineError> {
        let stopwatch = Stopwatch::start(&clocks[game.side_to_move()]);
        match self.request_move(game, clocks, &stopwatch) {
            // An engine that answers `go` very quickly can lose track of its own move, so it is
            // sent the whole game once more before it forfeits.
            Err(EngineError::Refused(_)) => {
                self.send_game()?;
                self.request_move(game, clocks, &stopwatch)
            }
            answer => answer,
        }
    }

    /// The engine ponders by itself, once it has been sent `hard`.
    fn ponder(&mut self, _: &AnyGame, _: &Clocks) {}

    fn end_game(&mut self, result: &str, reason: &str) -> Result<(), EngineError> {
        let reason = reason.split(':').next().unwrap_or_default();
        self.process.send(format!("force\nresult {result} {{{reason}}}"));
        self.synchronise().map(drop)
    }
}

/// The move in `move e2e4`, or in the protocol's older form, `1. ... e2e4`.
fn read_move(line: &str) -> Option<String> {
    let mut words = line.split_ascii_whitespace();
    let first = words.next()?;
    let is_move = first == "move" || first.ends_with('.') && words.next() == Some("...");
    is_move.then(|| words.next().unwrap_or_default().into())
}

/// Reads the first two words of a line of thinking output.
fn read_thinking(depth: &str, score: Option<&str>) -> Option<SearchSummary> {
    let depth = depth.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match score?.parse::<i32>().ok()? {
        score if (-XBOARD_MATE..=XBOARD_MATE).contains(&score) => EngineScore::Centipawns(score),
        score => EngineScore::MateIn(score - XBOARD_MATE * score.signum()),
    };
    Some(SearchSummary { score: Some(score), depth })
}
