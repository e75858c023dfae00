//! UCI's lines, as typed commands.

use std::time::Duration;

use crate::board::{Colour, PerColour};
use crate::movegen::perft::MAX_PERFT_DEPTH;
use crate::notation::coordinates;
use crate::protocol::command_queue::ProtocolCommand;
use crate::protocol::input::MAX_LINE_BYTES;
use crate::protocol::options::{CLEAR_HASH, HASH};
use crate::protocol::{excerpt, split_word};
use crate::search::{Clock, Limits};

/// A `position` or `go` that cannot be parsed holds its error, since it still has an effect.
pub enum UciCommand {
    Uci,
    Ucci,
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
    Display,
    Quit,
    EndOfInput,
    Ignored,
    Refused(String),
}

/// A FEN, or `None` for the start position, and the moves played since.
pub struct PositionArguments {
    pub fen: Option<String>,
    pub moves: String,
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
    pub search_moves: String,
    pub unknown_word: Option<String>,
    pub infinite: bool,
    pub ponder: bool,
    pub perft: Option<u32>,
}

impl ProtocolCommand for UciCommand {
    const END_OF_INPUT: UciCommand = UciCommand::EndOfInput;

    fn parse(line: &str) -> UciCommand {
        let (word, rest) = split_word(line);
        match word {
            "uci" => UciCommand::Uci,
            "ucci" => UciCommand::Ucci,
            "banmoves" => UciCommand::BanMoves(rest.into()),
            "isready" => UciCommand::IsReady,
            "ucinewgame" => UciCommand::NewGame,
            "setoption" => set_option(rest),
            "position" => UciCommand::Position(PositionArguments::parse(rest)),
            "go" => UciCommand::Go(GoArguments::parse(rest).map(Box::new)),
            "stop" => UciCommand::Stop,
            "ponderhit" => UciCommand::PonderHit,
            "d" => UciCommand::Display,
            "quit" => UciCommand::Quit,
            "debug" | "register" => UciCommand::Ignored,
            _ => UciCommand::Refused(format!("unknown command '{}'", excerpt(word))),
        }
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

/// The text before and after the first whole `word` in `text`.
fn split_at_word<'a>(text: &'a str, word: &str) -> (&'a str, &'a str) {
    let is_boundary = |c: Option<char>| c.is_none_or(char::is_whitespace);
    let mut halves =
        text.match_indices(word).map(|(at, _)| (&text[..at], &text[at + word.len()..]));
    let found = halves.find(|(before, after)| {
        is_boundary(before.chars().next_back()) && is_boundary(after.chars().next())
    });
    found.map_or((text, ""), |(before, after)| (before.trim(), after.trim()))
}

fn set_option(text: &str) -> UciCommand {
    let (name, value) = match split_word(text) {
        ("name", rest) => split_at_word(rest, "value"),
        // UCCI has no `name` or `value` keyword, and its own names for some options.
        ("hashsize", value) => (HASH, value),
        ("newgame" | "clearhash", value) => (CLEAR_HASH, value),
        other => other,
    };
    UciCommand::SetOption { name: name.into(), value: value.into() }
}

impl PositionArguments {
    fn parse(text: &str) -> Result<PositionArguments, String> {
        let (origin, moves) = split_at_word(text, "moves");
        let usage = "position takes 'startpos' or 'fen FEN', then 'moves'";
        let fen = match split_word(origin) {
            ("startpos", "") => None,
            ("fen", fen) => Some(fen.to_owned()),
            _ => return Err(format!("{usage}, not '{}'", excerpt(origin))),
        };
        Ok(PositionArguments { fen, moves: moves.into() })
    }
}

impl GoArguments {
    fn parse(text: &str) -> Result<GoArguments, String> {
        let mut go = GoArguments::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "depth" if words.next_if_eq(&"infinite").is_some() => go.infinite = true,
                "ponder" => go.ponder = true,
                // UCCI's offer of a draw, which is declined by moving.
                "draw" => {}
                "searchmoves" => {
                    while let Some(mv) = words.next_if(|word| coordinates::looks_like_move(word)) {
                        go.search_moves.extend([mv, " "]);
                    }
                }
                _ if go.set_number(word, words.peek().unwrap_or(&""))? => _ = words.next(),
                _ => _ = go.unknown_word.get_or_insert_with(|| excerpt(word)),
            }
        }
        Ok(go)
    }

    /// Stores `value` and returns true, if `word` is a keyword that takes a number.
    fn set_number(&mut self, word: &str, value: &str) -> Result<bool, String> {
        // A clock that has run out may be sent as negative.
        let number = value.parse::<i128>().map(|number| number.clamp(0, i64::MAX.into()) as u64);
        let number = number.map_err(|_| {
            format!("go {} needs a whole number, not '{}'", excerpt(word), excerpt(value))
        });
        let time = number.clone().map(Duration::from_millis);
        let count = number.clone().map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        match word {
            "wtime" => self.time[Colour::White] = Some(time?),
            "btime" => self.time[Colour::Black] = Some(time?),
            "winc" => self.increment[Colour::White] = time?,
            "binc" => self.increment[Colour::Black] = time?,
            "time" => self.own_time = Some(time?),
            "increment" => self.own_increment = time?,
            "opptime" | "oppincrement" | "oppmovestogo" => _ = number?,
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

    /// The limits for `side`. If only the opponent's time was sent, that is used as the best guess.
    pub fn limits(&self, side: Colour, ucci_sends_seconds: bool) -> Limits {
        let scaled =
            |time: Duration| time.saturating_mul(if ucci_sends_seconds { 1000 } else { 1 });
        let remaining = self.own_time.map(scaled).or(self.time[side]).or(self.time[!side]);
        let increment = scaled(self.own_increment).max(self.increment[side]);
        let moves_to_go = self.moves_to_go;
        let clock = remaining.map(|remaining| Clock { remaining, increment, moves_to_go });
        Limits { clock, ..self.limits.clone() }
    }
}
