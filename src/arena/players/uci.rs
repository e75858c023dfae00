//! Driving an engine that speaks UCI.

use std::collections::HashMap;
use std::fmt::Write;

use super::process::Process;
use super::{
    Clocks, EngineError, EngineLaunch, EngineScore, Player, Reply, SILENCE_FACTOR, ScoreAndDepth,
    Stopwatch, is_startpos,
};
use crate::arena::config::EngineSpec;
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::notation::{Dialect, xboard_setup};
use crate::position::Move;
use crate::protocol::time_control::TimeControl;
use crate::protocol::{PONDER, RANKS_FROM_ZERO, UCI_CHESS960, UCI_VARIANT};

pub struct UciPlayer {
    process: Process,
    spec: EngineSpec,
    name: Option<String>,
    /// Each option's `var` values, by its name in lower case.
    options: HashMap<String, Vec<String>>,
    /// The game's `position` command, up to the word `moves`.
    position_command: String,
    moves: Vec<String>,
    /// The ponder move of the last `bestmove`.
    ponder_move: Option<String>,
    is_searching: bool,
}

impl UciPlayer {
    pub fn start(process: Process, launch: &EngineLaunch) -> Result<UciPlayer, EngineError> {
        let mut player = UciPlayer {
            process,
            spec: launch.spec.clone(),
            name: None,
            options: HashMap::new(),
            position_command: String::new(),
            moves: Vec::new(),
            ponder_move: None,
            is_searching: false,
        };
        player.handshake()?;
        let options = launch.options(|name| player.offers(name));
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() {
            player.synchronise()?;
            player.handshake()?;
        }
        player.select_variant(launch)?;
        if player.spec.ponders {
            player.set_option(PONDER, "true");
            player.spec.ponders = player.offers(PONDER);
        }
        player.synchronise()?;
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("uci");
        self.process.await_line(2 * self.spec.timeout, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.trim().into());
            }
            let option = line.strip_prefix("option name ");
            if let Some((name, kind)) = option.and_then(|rest| rest.split_once(" type ")) {
                let values = kind.split(" var ").skip(1).map(|value| value.trim().into());
                self.options.insert(name.trim().to_lowercase(), values.collect());
            }
            line == "uciok"
        })
    }

    fn offers(&self, option: &str) -> bool {
        self.options.contains_key(&option.to_lowercase())
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match (self.offers(name), value) {
            (false, _) => self.process.warn(&format!("it has no option {name}")),
            (true, "") => self.process.send(format!("setoption name {name}")),
            (true, _) => self.process.send(format!("setoption name {name} value {value}")),
        }
    }

    fn select_variant(&mut self, launch: &EngineLaunch) -> Result<(), EngineError> {
        let variant = launch.variant;
        let names = [variant.name.as_str(), xboard_setup::name(variant)];
        let offered = self.options.get(&UCI_VARIANT.to_lowercase()).map_or(&[][..], Vec::as_slice);
        let listed = names.into_iter().find(|name| offered.iter().any(|known| known == name));
        let is_shuffled = self.dialect().is_shuffled(variant) && self.offers(UCI_CHESS960);
        // Some engines have a check option for each variant instead.
        let switch = format!("UCI_{}", variant.name);
        match listed {
            Some(name) => self.set_option(UCI_VARIANT, name),
            None if self.offers(&switch) => self.set_option(&switch, "true"),
            None if launch.is_default_variant()
                || is_shuffled && names.contains(&"fischerandom") => {}
            None => return Err(EngineError::LacksVariant(variant.name.clone())),
        }
        if is_shuffled {
            self.set_option(UCI_CHESS960, "true");
        }
        Ok(())
    }

    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.process.send("isready");
        self.process.await_line(self.spec.timeout, |line| line == "readyok")
    }

    /// Stops any search, and throws its move away.
    fn stop_search(&mut self) -> Result<(), EngineError> {
        if std::mem::take(&mut self.is_searching) {
            self.process.send("stop");
            self.process.await_line(self.spec.timeout, |line| line.starts_with("bestmove"))?;
        }
        Ok(())
    }

    /// The commands that start a search for `side`, after the game's moves and any ponder move.
    fn go(&self, side: Colour, clocks: &Clocks, ponder: Option<&str>) -> String {
        let mut text = self.position_command.clone();
        for (ply, mv) in self.moves.iter().map(String::as_str).chain(ponder).enumerate() {
            text += if ply == 0 { " moves " } else { " " };
            text += mv;
        }
        text += if ponder.is_some() { "\ngo ponder" } else { "\ngo" };
        let mut word = |word: &str, value: Option<u128>| {
            value.iter().for_each(|value| _ = write!(text, " {word} {value}"))
        };
        match clocks[side].control {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) => word("movetime", Some(time.as_millis())),
            TimeControl::Clock { .. } => {
                for (name, clock) in ["wtime", "btime"].into_iter().zip(clocks) {
                    // An opponent with no clock is given this side's, since some engines need both.
                    let time = clock.remaining.or(clocks[side].remaining);
                    word(name, time.map(|time| time.as_millis().max(1)));
                }
                for (name, clock) in ["winc", "binc"].into_iter().zip(clocks) {
                    word(name, Some(clock.increment().as_millis()).filter(|&millis| millis > 0));
                }
                word("movestogo", clocks[side].moves_to_go().map(u128::from));
            }
        }
        word("depth", self.spec.depth.map(u128::from));
        word("nodes", self.spec.nodes.map(u128::from));
        text
    }
}

impl Player for UciPlayer {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn dialect(&self) -> Dialect {
        let is_on = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case(RANKS_FROM_ZERO) && value == "true"
        };
        Dialect { ranks_from_zero: self.spec.options.iter().any(is_on), ..Dialect::default() }
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn new_game(&mut self, game: &AnyGame) -> Result<(), EngineError> {
        self.position_command = if is_startpos(game, self.dialect()) {
            "position startpos".into()
        } else {
            format!("position fen {}", game.fen())
        };
        self.moves.clear();
        self.process.send("ucinewgame");
        self.synchronise()
    }

    fn record_move(&mut self, game: &AnyGame, mv: Move) {
        self.moves.push(game.coordinates(self.dialect(), mv));
    }

    fn choose_move(&mut self, game: &AnyGame, clocks: &Clocks) -> Result<Reply, EngineError> {
        let is_ponderhit = self.is_searching && self.ponder_move.as_ref() == self.moves.last();
        if !is_ponderhit {
            self.stop_search()?;
        }
        let side = game.side_to_move();
        let command = if is_ponderhit { "ponderhit".into() } else { self.go(side, clocks, None) };
        let stopwatch = Stopwatch::start(&clocks[side], self.spec.time_margin);
        self.process.send(command);
        self.is_searching = true;

        let (mut search, mut awaits_readyok, mut silences) = (None, false, 0);
        loop {
            // With no clock to run out, only `isready` can tell a long search from a hang.
            let Some((line, elapsed)) = stopwatch.read(&mut self.process, self.spec.timeout)?
            else {
                silences += 1;
                if std::mem::replace(&mut awaits_readyok, true) || silences >= SILENCE_FACTOR {
                    return Err(EngineError::Stalled);
                }
                self.process.send("isready");
                continue;
            };
            awaits_readyok = false;
            let mut words = line.split_ascii_whitespace();
            match words.next() {
                Some("info") => (search, silences) = (read_info(words).or(search), 0),
                Some("bestmove") => {
                    let text = words.next().unwrap_or_default().into();
                    (self.is_searching, self.ponder_move) = (false, words.nth(1).map(String::from));
                    return Ok(Reply { text, search, elapsed });
                }
                _ => {}
            }
        }
    }

    fn ponder(&mut self, game: &AnyGame, clocks: &Clocks) {
        let Some(text) = self.ponder_move.take().filter(|_| self.spec.ponders) else { return };
        let Ok(mv) = game.read_move(self.dialect(), &text) else { return };
        let mut after = game.clone();
        after.play(mv);
        // An engine may answer `go ponder` at once if the game is over, so that is not pondered.
        if after.outcome().is_none() {
            let text = game.coordinates(self.dialect(), mv);
            self.process.send(self.go(!game.side_to_move(), clocks, Some(&text)));
            (self.is_searching, self.ponder_move) = (true, Some(text));
        }
    }

    fn end_game(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
        self.stop_search()
    }
}

/// The score and depth in the words after `info`, if they belong to the first PV.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<ScoreAndDepth> {
    let (mut score, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => score = Some(EngineScore::Centipawns(words.next()?.parse().ok()?)),
            "mate" => score = Some(EngineScore::MateIn(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "pv" | "string" => break,
            _ => {}
        }
    }
    Some((score?, depth))
}
