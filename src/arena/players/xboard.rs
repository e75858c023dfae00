//! Driving an engine that speaks XBoard's protocol.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::process::Process;
use super::{
    EngineError, EngineLaunch, EngineScore, Player, Reply, SILENCE_FACTOR, Stopwatch, quote,
};
use crate::arena::config::EngineSpec;
use crate::board::{Colour, PerColour};
use crate::engine::AnyGame;
use crate::notation::{Dialect, pgn, xboard_setup};
use crate::position::Move;
use crate::protocol::time_control::{PlayerClock, TimeControl};

const ACCEPTED: [&str; 16] = [
    "ping", "setboard", "usermove", "san", "time", "reuse", "myname", "name", "variants", "option",
    "memory", "smp", "nps", "colors", "sigint", "done",
];
/// How long an engine that has not said `done=0` is given to list its features.
const FEATURES_WAIT: Duration = Duration::from_secs(8);
/// The time that stands for no limit.
const DAY: Duration = Duration::from_secs(86_400);
/// A score of this and N more is mate in N moves.
const MATE: i32 = 100_000;

pub struct XBoardPlayer {
    process: Process,
    spec: EngineSpec,
    features: HashMap<String, String>,
    options: Vec<String>,
    /// The name to select the variant by, unless it is the default.
    variant: Option<String>,
    /// The commands that set the game up, and then each of its moves.
    script: Vec<String>,
    /// How many of those it has had, or has made itself.
    known: usize,
    is_in_force_mode: bool,
    /// Whether the next move to be observed is its own.
    has_moved: bool,
    pings: u64,
}

impl XBoardPlayer {
    pub fn start(process: Process, entry: &EngineLaunch) -> Result<XBoardPlayer, EngineError> {
        let name = xboard_setup::name(entry.variant);
        let mut player = XBoardPlayer {
            process,
            spec: entry.spec.clone(),
            features: HashMap::new(),
            options: Vec::new(),
            variant: (!entry.is_default_variant()).then(|| name.to_owned()),
            script: Vec::new(),
            known: 0,
            is_in_force_mode: true,
            has_moved: false,
            pings: 0,
        };
        player.process.send("xboard");
        player.handshake()?;
        let options = entry.options(|name| player.option_named(name).is_some());
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() {
            player.synchronise()?;
            player.handshake()?;
        }
        let listed = player.features.get("variants").map_or("", String::as_str);
        if player.variant.is_some() && !listed.split(',').any(|known| known.trim() == name) {
            return Err(EngineError::LacksVariant(entry.variant.name.clone()));
        }
        if player.spec.nodes.is_some() && !player.has("nps") {
            player.process.warn("it does not say that it can be limited by nodes");
        }
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("protover 2");
        let (started, mut wait) = (Instant::now(), FEATURES_WAIT.min(self.spec.patience));
        while let Some(line) =
            self.process.read(started + wait)?.filter(|line| line.at <= started + wait)
        {
            let Some((_, list)) = line.text.split_once("feature ") else { continue };
            let mut is_done = false;
            for (name, value) in read_features(list) {
                self.process.send(format!(
                    "{} {name}",
                    if ACCEPTED.contains(&name) { "accepted" } else { "rejected" }
                ));
                match (name, value) {
                    ("done", "0") => wait = 2 * self.spec.patience,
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
        // The first version of the protocol has no features, so silence is no fault.
        if wait > self.spec.patience { Err(EngineError::Stalled) } else { Ok(()) }
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn option_named(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match (self.option_named(name), name.to_lowercase().as_str()) {
            (_, "hash" | "memory") if self.has("memory") => {
                self.process.send(format!("memory {value}"))
            }
            (_, "threads" | "cores") if self.has("smp") => {
                self.process.send(format!("cores {value}"))
            }
            (Some(known), _) => self.process.send(match value {
                "" => format!("option {known}"),
                "true" | "false" => format!("option {known}={}", u8::from(value == "true")),
                _ => format!("option {known}={value}"),
            }),
            (None, _) => self.process.warn(&format!("it has no option {name}")),
        }
    }

    /// Waits until it has dealt with all that it was sent, and returns any objection that it made.
    fn synchronise(&mut self) -> Result<Option<String>, EngineError> {
        let mut objection = None;
        if self.has("ping") {
            self.pings += 1;
            let pong = format!("pong {}", self.pings);
            self.process.send(format!("ping {}", self.pings));
            self.process.await_line(self.spec.patience, |line| {
                let complaint = line.strip_prefix("tellusererror ");
                let complaint = complaint.or(line.starts_with("Illegal move").then_some(line));
                objection = objection.take().or(complaint.map(quote));
                line.ends_with(&pong)
            })?;
        } else {
            // There is no way to ask, so whatever comes in a moment is thrown away.
            let deadline = Instant::now() + Duration::from_millis(200);
            while self.process.read(deadline)?.is_some_and(|line| line.at <= deadline) {}
        }
        Ok(objection)
    }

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
                format!(
                    "level {moves} {}:{:02} {}",
                    seconds / 60,
                    seconds % 60,
                    increment.as_secs_f64()
                )
            }
        };
        lines.extend(self.spec.depth.map(|depth| format!("\nsd {depth}")));
        lines
    }

    /// Sends the whole game so far, in force mode.
    fn send_game(&mut self) -> Result<(), EngineError> {
        self.process.send(self.script.join("\n"));
        (self.known, self.is_in_force_mode) = (self.script.len(), true);
        self.synchronise()?.map_or(Ok(()), |objection| Err(EngineError::Refused(objection)))
    }

    /// Sends the clocks and the new moves, and waits for its answer.
    fn ask(
        &mut self,
        side: Colour,
        clocks: &PerColour<PlayerClock>,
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

        let mut opinion = None;
        loop {
            let (line, elapsed) = stopwatch
                .read(&mut self.process, SILENCE_FACTOR * self.spec.patience)?
                .ok_or(EngineError::Stalled)?;
            let mut words = line.split_ascii_whitespace();
            match words.next().unwrap_or_default() {
                "move" => {
                    self.has_moved = true;
                    return Ok(Reply {
                        text: words.next().unwrap_or_default().into(),
                        opinion,
                        elapsed,
                    });
                }
                "resign" => return Err(EngineError::Resigned),
                result @ ("1-0" | "0-1" | "1/2-1/2") => {
                    return Err(judge_claim(side, result, &line));
                }
                "Illegal" => return Err(EngineError::Refused(quote(&line))),
                depth => opinion = read_thinking(depth, words.next()).or(opinion),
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

    fn begin(&mut self, game: &AnyGame) -> Result<(), EngineError> {
        let mut lines = vec!["new".to_owned()];
        lines.extend(self.variant.iter().map(|name| format!("variant {name}")));
        lines.push("force".into());
        if game.fen() != game.variant().start_fen || Dialect::XBOARD.is_shuffled(game.variant()) {
            if !self.has("setboard") {
                return Err(EngineError::Refused("it has no setboard command".into()));
            }
            lines.push(format!("setboard {}", game.fen_in(Dialect::XBOARD)));
        }
        lines.extend([
            self.limits(),
            "post".into(),
            if self.spec.ponders { "hard" } else { "easy" }.into(),
        ]);
        (self.script, self.has_moved) = (lines, false);
        self.send_game()
    }

    fn observe(&mut self, game: &AnyGame, mv: Move) {
        let text = if self.has("san") {
            game.san(Dialect::XBOARD, mv)
        } else {
            game.coordinates(Dialect::XBOARD, mv)
        };
        self.script.push(if self.has("usermove") { format!("usermove {text}") } else { text });
        self.known += usize::from(std::mem::take(&mut self.has_moved));
    }

    fn choose_move(
        &mut self,
        game: &AnyGame,
        clocks: &PerColour<PlayerClock>,
    ) -> Result<Reply, EngineError> {
        let stopwatch = Stopwatch::start(&clocks[game.side_to_move()], self.spec.time_margin);
        match self.ask(game.side_to_move(), clocks, &stopwatch) {
            // An engine that answers `go` very quickly can lose track of its own move.
            Err(EngineError::Refused(_)) => {
                self.send_game()?;
                self.ask(game.side_to_move(), clocks, &stopwatch)
            }
            answer => answer,
        }
    }

    /// The engine ponders by itself, once it has been sent `hard`.
    fn ponder(&mut self, _: &AnyGame, _: &PerColour<PlayerClock>) {}

    fn end(&mut self, result: &str, reason: &str) -> Result<(), EngineError> {
        let reason = reason.split(':').next().unwrap_or_default();
        self.process.send(format!("force\nresult {result} {{{reason}}}"));
        self.synchronise().map(drop)
    }
}

/// The arbiter ends a game before it asks for a move, so only a claim to have lost can be true.
fn judge_claim(side: Colour, result: &str, line: &str) -> EngineError {
    if result == pgn::result(Some(!side)) {
        EngineError::Resigned
    } else {
        EngineError::FalseClaim(quote(line))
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

fn read_thinking(depth: &str, score: Option<&str>) -> Option<(EngineScore, u32)> {
    let (depth, score) =
        (depth.trim_end_matches(['.', '&']).parse().ok()?, score?.parse::<i32>().ok()?);
    let is_mate = score.unsigned_abs() > MATE.unsigned_abs();
    Some((
        if is_mate {
            EngineScore::MateIn(score - MATE * score.signum())
        } else {
            EngineScore::Centipawns(score)
        },
        depth,
    ))
}
