//! Driving an engine that speaks XBoard's protocol.

mod commands;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{
    Clocks, EngineError, EngineLaunch, EngineScore, Player, Reply, SILENCE_FACTOR, SearchSummary,
    Stopwatch,
};
use crate::arena::config::EngineSpec;
use crate::arena::record::read_result;
use crate::engine::AnyGame;
use crate::notation::{Dialect, xboard_setup};
use crate::position::Move;
use crate::protocol::{XBOARD_MATE, truncate};
use commands::DAY;

const ACCEPTED_FEATURES: [&str; 16] = [
    "ping", "setboard", "usermove", "san", "time", "reuse", "myname", "name", "variants", "option",
    "memory", "smp", "nps", "colors", "sigint", "done",
];
/// How long an engine that has not said `done=0` is given to list its features.
const FEATURES_TIMEOUT: Duration = Duration::from_secs(8);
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
    pub fn start(process: Process, launch: &EngineLaunch) -> Result<XBoardPlayer, EngineError> {
        let name = xboard_setup::name(launch.compiled.variant());
        let mut player = XBoardPlayer {
            process,
            spec: launch.spec.clone(),
            features: HashMap::new(),
            options: Vec::new(),
            variant: (!launch.is_default_variant()).then(|| name.to_owned()),
            start: launch.compiled.new_game(),
            script: Vec::new(),
            known: 0,
            is_in_force_mode: true,
            has_moved: false,
            pings: 0,
        };
        player.process.send("xboard");
        player.handshake()?;
        let options = launch.options(|name| player.option_named(name).is_some());
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() {
            player.synchronise()?;
            player.handshake()?;
        }
        let is_listed = |list: &String| list.split(',').any(|known| known.trim() == name);
        if !player.features.get("variants").map_or(player.variant.is_none(), is_listed) {
            return Err(EngineError::LacksVariant(launch.compiled.variant().name.clone()));
        }
        if player.spec.nodes.is_some() && !player.has_feature("nps") {
            player.process.warn("it does not say that it can be limited by nodes");
        }
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("protover 2");
        let (started, mut wait) = (Instant::now(), FEATURES_TIMEOUT.min(self.spec.timeout));
        while let Some(line) =
            self.process.read(started + wait)?.filter(|line| line.at <= started + wait)
        {
            let Some((_, list)) = line.text.split_once("feature ") else { continue };
            let mut is_done = false;
            for (name, value) in read_features(list) {
                let answer =
                    if ACCEPTED_FEATURES.contains(&name) { "accepted" } else { "rejected" };
                self.process.send(format!("{answer} {name}"));
                match (name, value) {
                    ("done", "0") => wait = 2 * self.spec.timeout,
                    ("done", _) => is_done = true,
                    ("option", _) => {
                        self.options.extend(value.split(" -").next().map(String::from))
                    }
                    _ => _ = self.features.insert(name.into(), value.into()),
                }
            }
            if is_done {
                return Ok(());
            }
        }
        // The first version of the protocol has no features, so silence is an error only
        // after `done=0`.
        if wait > self.spec.timeout { Err(EngineError::Stalled) } else { Ok(()) }
    }

    fn has_feature(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn option_named(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let command = match (self.option_named(name), name.to_lowercase().as_str(), value) {
            (_, "hash" | "memory", _) if self.has_feature("memory") => format!("memory {value}"),
            (_, "threads" | "cores", _) if self.has_feature("smp") => format!("cores {value}"),
            (Some(known), _, "") => format!("option {known}"),
            (Some(known), _, "true") => format!("option {known}=1"),
            (Some(known), _, "false") => format!("option {known}=0"),
            (Some(known), ..) => format!("option {known}={value}"),
            (None, ..) => return self.process.warn(&format!("it has no option {name}")),
        };
        self.process.send(command);
    }

    /// Waits until the engine has processed all that it was sent. Returns its first error message.
    fn synchronise(&mut self) -> Result<Option<String>, EngineError> {
        let mut first_error = None;
        if self.has_feature("ping") {
            self.pings += 1;
            let pong = format!("pong {}", self.pings);
            self.process.send(format!("ping {}", self.pings));
            self.process.await_line(self.spec.timeout, |line| {
                let error = line.strip_prefix("tellusererror ");
                let error = error.or(line.starts_with("Illegal move").then_some(line));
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

/// Splits `a=1 b="two words"`.
fn read_features(mut list: &str) -> Vec<(&str, &str)> {
    let mut features = Vec::new();
    while let Some((name, rest)) = list.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        features.push((name.trim(), value));
        list = rest;
    }
    features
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
