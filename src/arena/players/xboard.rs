//! Driving an engine that speaks XBoard's protocol.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{
    Clocks, EngineError, EngineLaunch, EngineScore, Player, Reply, SILENCE_FACTOR, ScoreAndDepth,
    Stopwatch, is_startpos,
};
use crate::arena::config::EngineSpec;
use crate::arena::record::read_result;
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::notation::{Dialect, xboard_setup};
use crate::position::Move;
use crate::protocol::time_control::TimeControl;
use crate::protocol::{XBOARD_MATE, truncate};

const ACCEPTED_FEATURES: [&str; 16] = [
    "ping", "setboard", "usermove", "san", "time", "reuse", "myname", "name", "variants", "option",
    "memory", "smp", "nps", "colors", "sigint", "done",
];
/// How long an engine that has not said `done=0` is given to list its features.
const FEATURES_TIMEOUT: Duration = Duration::from_secs(8);
/// The time that stands for no limit.
const DAY: Duration = Duration::from_secs(86_400);

pub struct XBoardPlayer {
    process: Process,
    spec: EngineSpec,
    features: HashMap<String, String>,
    options: Vec<String>,
    /// The name to select the variant by, unless it is the default.
    variant: Option<String>,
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
        let name = xboard_setup::name(launch.variant);
        let mut player = XBoardPlayer {
            process,
            spec: launch.spec.clone(),
            features: HashMap::new(),
            options: Vec::new(),
            variant: (!launch.is_default_variant()).then(|| name.to_owned()),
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
        let listed = player.features.get("variants").map_or("", String::as_str);
        if player.variant.is_some() && !listed.split(',').any(|known| known.trim() == name) {
            return Err(EngineError::LacksVariant(launch.variant.name.clone()));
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

    /// The commands that set the time control and any other limits.
    fn limits(&self) -> String {
        let mut lines = match (self.spec.time_control, self.spec.nodes) {
            (_, Some(nodes)) => format!("st 1\nnps {nodes}"),
            (TimeControl::Unlimited, _) => format!("st {}", DAY.as_secs()),
            // `st` takes only whole seconds, and 0 may pass for no limit. So a shorter time is a
            // clock that is refilled after each move, and `time` tells what is on it.
            (TimeControl::PerMove(time), _) if time.as_secs() == 0 => "level 1 0:01 0".into(),
            (TimeControl::PerMove(time), _) => format!("st {}", time.as_secs()),
            (TimeControl::Clock { moves, base, increment }, _) => {
                // Some engines take a base of zero for no limit, so it is rounded up.
                let seconds = base.as_secs().max(1);
                let (minutes, seconds) = (seconds / 60, seconds % 60);
                format!("level {moves} {minutes}:{seconds:02} {}", increment.as_secs_f64())
            }
        };
        lines.extend(self.spec.depth.map(|depth| format!("\nsd {depth}")));
        lines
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
        side: Colour,
        clocks: &Clocks,
        stopwatch: &Stopwatch,
    ) -> Result<Reply, EngineError> {
        let mut lines = Vec::new();
        if self.features.get("time").is_none_or(|time| time != "0") {
            let [own, other] = [side, !side]
                .map(|colour| clocks[colour].remaining.unwrap_or(DAY).as_millis() / 10);
            lines.push(format!("time {own}\notim {other}"));
        }
        lines.extend_from_slice(&self.script[self.known..]);
        self.known = self.script.len();
        lines.extend(std::mem::take(&mut self.is_in_force_mode).then(|| "go".to_owned()));
        self.process.send(lines.join("\n"));

        let mut search = None;
        loop {
            let read = stopwatch.read(&mut self.process, SILENCE_FACTOR * self.spec.timeout)?;
            let (line, elapsed) = read.ok_or(EngineError::Stalled)?;
            let mut words = line.split_ascii_whitespace();
            let (first, second) = (words.next().unwrap_or_default(), words.next());
            match (first, read_result(first)) {
                ("move", _) => {
                    self.has_moved = true;
                    return Ok(Reply { text: second.unwrap_or_default().into(), search, elapsed });
                }
                ("resign", _) => return Err(EngineError::Resigned),
                // The arbiter knows that the game is not over, so only a concession is valid.
                (_, Some(winner)) if winner == Some(!side) => return Err(EngineError::Resigned),
                (_, Some(_)) => return Err(EngineError::FalseClaim(truncate(&line))),
                ("Illegal", _) => return Err(EngineError::Refused(truncate(&line))),
                (depth, _) => search = read_thinking(depth, second).or(search),
            }
        }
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
        if !is_startpos(game, Dialect::XBOARD) {
            if !self.has_feature("setboard") {
                return Err(EngineError::Refused("it has no setboard command".into()));
            }
            lines.push(format!("setboard {}", game.fen_in(Dialect::XBOARD)));
        }
        let ponder = if self.spec.ponders { "hard" } else { "easy" };
        lines.extend([self.limits(), "post".into(), ponder.into()]);
        (self.script, self.has_moved) = (lines, false);
        self.send_game()
    }

    fn record_move(&mut self, game: &AnyGame, mv: Move) {
        let notation = if self.has_feature("san") { AnyGame::san } else { AnyGame::coordinates };
        let text = notation(game, Dialect::XBOARD, mv);
        self.script.push(if self.has_feature("usermove") {
            format!("usermove {text}")
        } else {
            text
        });
        self.known += usize::from(std::mem::take(&mut self.has_moved));
    }

    fn choose_move(&mut self, game: &AnyGame, clocks: &Clocks) -> Result<Reply, EngineError> {
        let stopwatch = Stopwatch::start(&clocks[game.side_to_move()], self.spec.time_margin);
        match self.request_move(game.side_to_move(), clocks, &stopwatch) {
            // An engine that answers `go` very quickly can lose track of its own move, so it is
            // sent the whole game once more before it forfeits.
            Err(EngineError::Refused(_)) => {
                self.send_game()?;
                self.request_move(game.side_to_move(), clocks, &stopwatch)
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

/// Reads the first two words of a line of thinking output.
fn read_thinking(depth: &str, score: Option<&str>) -> Option<ScoreAndDepth> {
    let depth = depth.trim_end_matches(['.', '&']).parse().ok()?;
    let score = match score?.parse::<i32>().ok()? {
        score if (-XBOARD_MATE..=XBOARD_MATE).contains(&score) => EngineScore::Centipawns(score),
        score => EngineScore::MateIn(score - XBOARD_MATE * score.signum()),
    };
    Some((score, depth))
}
