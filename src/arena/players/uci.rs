//! Driving an engine that speaks UCI.

use std::collections::HashMap;
use std::fmt::Write;

use super::process::Process;
use super::{EngineError, EngineLaunch, EngineScore, Player, Reply, SILENCE_FACTOR, Stopwatch};
use crate::arena::config::EngineSpec;
use crate::board::{Colour, PerColour};
use crate::engine::AnyGame;
use crate::notation::{Dialect, xboard_setup};
use crate::position::Move;
use crate::protocol::time_control::{PlayerClock, TimeControl};

pub struct UciPlayer {
    process: Process,
    spec: EngineSpec,
    name: Option<String>,
    /// By lower-case name, the choices of each option.
    options: HashMap<String, Vec<String>>,
    /// The `position` command for the game so far, but for the word `moves`.
    origin: String,
    moves: Vec<String>,
    /// The reply that its last `bestmove` expected.
    expected: Option<String>,
    is_searching: bool,
}

impl UciPlayer {
    pub fn start(process: Process, entry: &EngineLaunch) -> Result<UciPlayer, EngineError> {
        let (spec, options, origin) = (entry.spec.clone(), HashMap::new(), String::new());
        let mut player = UciPlayer {
            process,
            spec,
            name: None,
            options,
            origin,
            moves: Vec::new(),
            expected: None,
            is_searching: false,
        };
        player.handshake()?;
        let options = entry.options(|name| player.offers(name));
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() {
            player.synchronise()?;
            player.handshake()?;
        }
        player.select_variant(entry)?;
        if player.spec.ponders {
            player.set_option("Ponder", "true");
            player.spec.ponders = player.offers("Ponder");
        }
        player.synchronise()?;
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("uci");
        self.process.await_line(2 * self.spec.patience, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.trim().into());
            }
            if let Some((name, kind)) =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
            {
                self.options.insert(
                    name.trim().to_lowercase(),
                    kind.split(" var ").skip(1).map(|name| name.trim().into()).collect(),
                );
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

    fn select_variant(&mut self, entry: &EngineLaunch) -> Result<(), EngineError> {
        const SHUFFLE: &str = "UCI_Chess960";
        let variant = entry.variant;
        let names = [variant.name.as_str(), xboard_setup::name(variant)];
        let listed = self
            .options
            .get("uci_variant")
            .and_then(|listed| names.into_iter().find(|name| listed.iter().any(|l| l == name)));
        let is_shuffled = self.dialect().is_shuffled(variant) && self.offers(SHUFFLE);
        let switch = format!("UCI_{}", variant.name);
        match listed {
            Some(name) => self.set_option("UCI_Variant", name),
            None if self.offers(&switch) => self.set_option(&switch, "true"),
            None if entry.is_default_variant()
                || is_shuffled && names.contains(&"fischerandom") => {}
            None => return Err(EngineError::LacksVariant(variant.name.clone())),
        }
        if is_shuffled {
            self.set_option(SHUFFLE, "true");
        }
        Ok(())
    }

    fn synchronise(&mut self) -> Result<(), EngineError> {
        self.process.send("isready");
        self.process.await_line(self.spec.patience, |line| line == "readyok")
    }

    /// Stops any search, and throws its move away.
    fn halt(&mut self) -> Result<(), EngineError> {
        if std::mem::take(&mut self.is_searching) {
            self.process.send("stop");
            self.process.await_line(self.spec.patience, |line| line.starts_with("bestmove"))?;
        }
        Ok(())
    }

    /// The commands that start a search for `side`, after the game's moves and any `guess`.
    fn go(&self, side: Colour, clocks: &PerColour<PlayerClock>, guess: Option<&str>) -> String {
        let mut text = self.origin.clone();
        for (ply, mv) in self.moves.iter().map(String::as_str).chain(guess).enumerate() {
            text += if ply == 0 { " moves " } else { " " };
            text += mv;
        }
        text += if guess.is_some() { "\ngo ponder" } else { "\ngo" };
        let mut word = |word: &str, value: Option<u128>| {
            value.iter().for_each(|value| _ = write!(text, " {word} {value}"))
        };
        match clocks[side].control {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) => word("movetime", Some(time.as_millis())),
            TimeControl::Clock { .. } => {
                // An opponent without a clock is given ours, since some engines need both.
                let times = clocks.map(|clock| {
                    clock.remaining.or(clocks[side].remaining).map(|time| time.as_millis().max(1))
                });
                let increments = clocks.map(|clock| {
                    Some(clock.increment().as_millis()).filter(|&increment| increment > 0)
                });
                ["wtime", "btime", "winc", "binc"]
                    .into_iter()
                    .zip([times, increments].concat())
                    .for_each(|(name, value)| word(name, value));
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
            name.eq_ignore_ascii_case("Ranks From Zero") && value == "true"
        };
        Dialect { ranks_from_zero: self.spec.options.iter().any(is_on), ..Dialect::default() }
    }

    fn is_reusable(&self) -> bool {
        true
    }

    fn begin(&mut self, game: &AnyGame) -> Result<(), EngineError> {
        let (fen, variant) = (game.fen(), game.variant());
        let is_array = fen == variant.start_fen && !self.dialect().is_shuffled(variant);
        self.origin =
            if is_array { "position startpos".into() } else { format!("position fen {fen}") };
        self.moves.clear();
        self.process.send("ucinewgame");
        self.synchronise()
    }

    fn observe(&mut self, game: &AnyGame, mv: Move) {
        self.moves.push(game.coordinates(self.dialect(), mv));
    }

    fn choose_move(
        &mut self,
        game: &AnyGame,
        clocks: &PerColour<PlayerClock>,
    ) -> Result<Reply, EngineError> {
        let is_hit = self.is_searching && self.expected.as_ref() == self.moves.last();
        if !is_hit {
            self.halt()?;
        }
        let command =
            if is_hit { "ponderhit".into() } else { self.go(game.side_to_move(), clocks, None) };
        let stopwatch = Stopwatch::start(&clocks[game.side_to_move()], self.spec.time_margin);
        self.process.send(command);
        self.is_searching = true;

        let (mut opinion, mut is_probed, mut silences) = (None, false, 0);
        loop {
            // With no clock to run out, only a question can tell a long search from a hang.
            let Some((line, elapsed)) = stopwatch.read(&mut self.process, self.spec.patience)?
            else {
                silences += 1;
                if std::mem::replace(&mut is_probed, true) || silences >= SILENCE_FACTOR {
                    return Err(EngineError::Stalled);
                }
                self.process.send("isready");
                continue;
            };
            is_probed = false;
            let mut words = line.split_ascii_whitespace();
            match words.next() {
                Some("info") => (opinion, silences) = (read_info(words).or(opinion), 0),
                Some("bestmove") => {
                    let text = words.next().unwrap_or_default().into();
                    (self.is_searching, self.expected) = (false, words.nth(1).map(String::from));
                    return Ok(Reply { text, opinion, elapsed });
                }
                _ => {}
            }
        }
    }

    fn ponder(&mut self, game: &AnyGame, clocks: &PerColour<PlayerClock>) {
        let Some(guess) = self.expected.take().filter(|_| self.spec.ponders) else { return };
        let (Ok(mv), mut after) = (game.read_move(self.dialect(), &guess), game.clone()) else {
            return;
        };
        after.play(mv);
        // In a position without moves, an engine may answer at once.
        if after.outcome().is_none() {
            let guess = game.coordinates(self.dialect(), mv);
            self.process.send(self.go(!game.side_to_move(), clocks, Some(&guess)));
            (self.is_searching, self.expected) = (true, Some(guess));
        }
    }

    fn end(&mut self, _: &str, _: &str) -> Result<(), EngineError> {
        self.halt()
    }
}

/// The score and depth in the words after `info`, if they are those of the best line.
fn read_info<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<(EngineScore, u32)> {
    let (mut evaluation, mut depth) = (None, 0);
    while let Some(word) = words.next() {
        match word {
            "depth" => depth = words.next()?.parse().ok()?,
            "cp" => evaluation = Some(EngineScore::Centipawns(words.next()?.parse().ok()?)),
            "mate" => evaluation = Some(EngineScore::MateIn(words.next()?.parse().ok()?)),
            "multipv" if words.next()? != "1" => return None,
            "pv" | "string" => break,
            _ => {}
        }
    }
    Some((evaluation?, depth))
}
