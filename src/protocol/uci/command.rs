//! UCI's lines, as typed commands.

use std::iter;
use std::num::NonZero;
use std::time::Duration;

use super::position::PositionArguments;
use crate::board::{Colour, PerColour};
use crate::movegen::perft::MAX_PERFT_DEPTH;
use crate::protocol::command_queue::ProtocolCommand;
use crate::protocol::input::MAX_LINE_BYTES;
use crate::protocol::options::{CLEAR_HASH, HASH, THREADS, UCCI_HASH};
use crate::protocol::{excerpt, split_at_word, split_word};
use crate::search::{Clock, Limits, Searcher};

/// A `position` or `go` that cannot be parsed holds its error, since it still has an effect.
pub enum UciCommand {
    Uci,
    Ucci,
    Usi,
    /// UCCI's list of moves that must not be played in the current position.
    BanMoves(String),
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// A position, or why the line names none.
    Position(Result<PositionArguments, String>),
    /// A search, or why the line describes none.
    Go(Result<Box<GoArguments>, String>),
    Stop,
    PonderHit,
    /// USI's news of the result, which may come during a search.
    GameOver,
    Display,
    Quit,
    EndOfInput,
    Ignored,
    Refused(String),
}

/// The arguments of `go`.
#[derive(Default)]
pub struct GoArguments {
    limits: Limits,
    time: PerColour<Option<Duration>>,
    increment: PerColour<Duration>,
    /// UCCI's `time` and `increment`, for the side to move, in the unit that `usemillisec` sets.
    own_time: Option<Duration>,
    own_increment: Duration,
    moves_to_go: Option<u32>,
    byoyomi: Option<Duration>,
    /// Whether USI's `go mate infinite` was sent.
    pub is_endless_mate: bool,
    pub search_moves: String,
    pub unknown_word: Option<String>,
    pub infinite: bool,
    pub ponder: bool,
    pub perft: Option<u32>,
}

impl ProtocolCommand for UciCommand {
    const END_OF_INPUT: UciCommand = UciCommand::EndOfInput;

    /// As the protocol asks, unknown words before a command are skipped.
    fn parse(line: &str) -> UciCommand {
        let mut splits = iter::successors(Some(split_word(line)), |&(_, rest)| {
            (!rest.is_empty()).then(|| split_word(rest))
        });
        splits.find_map(|(word, rest)| UciCommand::named(word, rest)).unwrap_or_else(|| {
            UciCommand::Refused(format!("unknown command '{}'", excerpt(split_word(line).0)))
        })
    }

    fn overlong(start: &str) -> UciCommand {
        let cause = format!("a line is longer than {MAX_LINE_BYTES} bytes: {start}...");
        match split_word(start).0 {
            "position" => UciCommand::Position(Err(cause)),
            "go" => UciCommand::Go(Err(cause)),
            "setoption" if start.to_lowercase().contains("uci_variant") => UciCommand::parse(start),
            _ => UciCommand::Refused(cause),
        }
    }
}

impl UciCommand {
    fn named(word: &str, rest: &str) -> Option<UciCommand> {
        Some(match word {
            "uci" => UciCommand::Uci,
            "ucci" => UciCommand::Ucci,
            "usi" => UciCommand::Usi,
            "gameover" => UciCommand::GameOver,
            "banmoves" => UciCommand::BanMoves(rest.into()),
            "isready" => UciCommand::IsReady,
            "ucinewgame" | "usinewgame" => UciCommand::NewGame,
            "setoption" => set_option(rest),
            "position" => UciCommand::Position(PositionArguments::parse(rest)),
            "go" => UciCommand::Go(GoArguments::parse(rest).map(Box::new)),
            "stop" => UciCommand::Stop,
            "ponderhit" => UciCommand::PonderHit,
            "d" => UciCommand::Display,
            "quit" => UciCommand::Quit,
            "debug" | "register" => UciCommand::Ignored,
            _ => return None,
        })
    }
}

fn set_option(text: &str) -> UciCommand {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let (name, value) = match split_word(text) {
        ("name", rest) => split_at_word(rest, "value"),
        // UCCI has no `name` or `value` keyword, and its own names for some options. Its 0 leaves
        // the choice to the engine.
        ("threads", "0") => (THREADS, &*cores().to_string()),
        (UCCI_HASH, "0") => (HASH, &*Searcher::DEFAULT_MEGABYTES.to_string()),
        (UCCI_HASH, value) => (HASH, value),
        ("newgame" | "clearhash", value) => (CLEAR_HASH, value),
        other => other,
    };
    UciCommand::SetOption { name: name.into(), value: value.into() }
}

impl GoArguments {
    fn parse(text: &str) -> Result<GoArguments, String> {
        let mut go = GoArguments::default();
        let mut words = text.split_whitespace().peekable();
        let mut is_in_move_list = false;
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "depth" if words.next_if_eq(&"infinite").is_some() => go.infinite = true,
                "mate" if words.next_if_eq(&"infinite").is_some() => go.is_endless_mate = true,
                "ponder" => go.ponder = true,
                // UCCI's offer of a draw is declined by moving.
                "draw" | "searchmoves" => {}
                _ if go.set_number(word, words.peek().unwrap_or(&""))? => _ = words.next(),
                _ if is_in_move_list => {
                    go.search_moves.extend([word, " "]);
                    continue;
                }
                _ => _ = go.unknown_word.get_or_insert_with(|| excerpt(word)),
            }
            is_in_move_list = word == "searchmoves";
        }
        Ok(go)
    }

    /// Stores `value` and returns true, if `word` is a keyword that takes a number.
    fn set_number(&mut self, word: &str, value: &str) -> Result<bool, String> {
        let needs = |what| format!("go {} needs {what}, not '{}'", excerpt(word), excerpt(value));
        let number = value.parse::<i128>().map(|number| number.clamp(0, i64::MAX.into()) as u64);
        let number = number.map_err(|_| needs("a whole number"));
        // A clock that has run out may be sent as negative.
        let millis = value.parse::<f64>().ok().filter(|millis| millis.is_finite());
        let time = millis.map(|millis| Duration::from_micros((millis * 1000.0) as u64));
        let time = time.ok_or_else(|| needs("a number"));
        let count = number.clone().map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        match word {
            "wtime" => self.time[Colour::White] = Some(time?),
            "btime" => self.time[Colour::Black] = Some(time?),
            "winc" => self.increment[Colour::White] = time?,
            "binc" => self.increment[Colour::Black] = time?,
            "time" => self.own_time = Some(time?),
            "increment" => self.own_increment = time?,
            "byoyomi" => self.byoyomi = Some(time?),
            "opptime" | "oppincrement" | "oppmovestogo" => _ = time?,
            "movestogo" => self.moves_to_go = Some(count?).filter(|&moves| moves > 0),
            "movetime" => self.limits.move_time = Some(time?),
            "depth" => self.limits.depth = Some(count?),
            "nodes" => self.limits.nodes = Some(number?.max(1)),
            "mate" => self.limits.mate = Some(count?),
            "perft" if count.clone()? > MAX_PERFT_DEPTH => {
                return Err(format!("go perft goes no deeper than {MAX_PERFT_DEPTH}"));
            }
            "perft" => self.perft = Some(count?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What USI's `go mate` asks for, if it was sent: the time for the search, unless that has no
    /// limit.
    pub fn tsume_time(&self) -> Option<Option<Duration>> {
        let time = self.limits.mate.map(|millis| Duration::from_millis(millis.into()));
        (self.is_endless_mate || time.is_some()).then_some(time)
    }

    /// The limits for `side`. If only the opponent's time was sent, that is used as the best guess.
    pub fn limits(&self, side: Colour, ucci_sends_seconds: bool) -> Limits {
        let scaled =
            |time: Duration| time.saturating_mul(if ucci_sends_seconds { 1000 } else { 1 });
        let remaining = self.own_time.map(scaled).or(self.time[side]).or(self.time[!side]);
        let increment = scaled(self.own_increment).max(self.increment[side]);
        let moves_to_go = self.moves_to_go;
        let (remaining, byoyomi) =
            (remaining.or(self.byoyomi.map(|_| Duration::ZERO)), self.byoyomi.unwrap_or_default());
        let clock = remaining.map(|remaining| Clock { remaining, increment, byoyomi, moves_to_go });
        Limits { clock, ..self.limits.clone() }
    }
}
