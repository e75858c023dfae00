//! XBoard's lines, as typed commands.

use std::time::Duration;

use super::clock::{TimeControl, seconds};
use crate::board::Colour;
use crate::protocol::input::LONGEST_LINE;
use crate::protocol::options::{HASH, PONDER, THREADS};
use crate::protocol::{excerpt, split_word};

pub enum Command {
    Protover,
    Accepted(String),
    Rejected(String),
    Ping(String),
    New,
    Variant(String),
    /// A FEN, or why the line holds none.
    SetBoard(Result<String, String>),
    Force,
    Go,
    PlayOther,
    /// The old way to give this side the move, and the engine the other.
    SideToMove(Colour),
    Edit,
    Random,
    Draw,
    Hint,
    Book,
    Exclude(String),
    Include(String),
    NodeRate(u64),
    /// A piece of an edited position, a move without `usermove`, or an unknown command.
    Other(String),
    UserMove(String),
    MoveNow,
    /// Take back this many plies.
    Undo(usize),
    Result,
    Level(TimeControl),
    Depth(u32),
    Time(Duration),
    Post(bool),
    Computer,
    Analyze,
    Exit,
    Status,
    Lift(String),
    Option {
        name: String,
        value: String,
    },
    Quit,
    EndOfInput,
    Ignored,
    Refused {
        cause: String,
        line: String,
    },
}

impl Command {
    pub fn parse(line: &str) -> Command {
        let refused = |cause: &str| Command::Refused { cause: cause.into(), line: excerpt(line) };
        let (word, rest) = split_word(line);
        let numeric = |command: Option<Command>| command.unwrap_or_else(|| refused("bad number"));
        let option = |name: &str, value: &str| Command::Option {
            name: name.trim().into(),
            value: value.trim().into(),
        };
        match word {
            "protover" => Command::Protover,
            "accepted" => Command::Accepted(rest.into()),
            "ping" => Command::Ping(excerpt(rest)),
            "new" => Command::New,
            "variant" => Command::Variant(rest.into()),
            "setboard" => Command::SetBoard(Ok(rest.into())),
            "force" => Command::Force,
            "go" => Command::Go,
            "playother" => Command::PlayOther,
            "white" => Command::SideToMove(Colour::White),
            "black" => Command::SideToMove(Colour::Black),
            "edit" => Command::Edit,
            "random" => Command::Random,
            "draw" => Command::Draw,
            "hint" => Command::Hint,
            "bk" => Command::Book,
            "exclude" => Command::Exclude(rest.into()),
            "include" => Command::Include(rest.into()),
            "nps" => numeric(rest.parse().ok().map(Command::NodeRate)),
            "hard" => option(PONDER, "true"),
            "easy" => option(PONDER, "false"),
            "rejected" => Command::Rejected(rest.into()),
            "usermove" => Command::UserMove(rest.into()),
            "?" => Command::MoveNow,
            "undo" => Command::Undo(1),
            "remove" => Command::Undo(2),
            "result" => Command::Result,
            "level" => numeric(TimeControl::parse_level(rest).map(Command::Level)),
            "st" => numeric(seconds(rest).map(|time| Command::Level(TimeControl::PerMove(time)))),
            "sd" => numeric(rest.parse().ok().map(Command::Depth)),
            "time" => numeric(seconds(rest).map(|time| Command::Time(time / 100))),
            "post" | "nopost" => Command::Post(word == "post"),
            "computer" => Command::Computer,
            "analyze" => Command::Analyze,
            "exit" => Command::Exit,
            "." => Command::Status,
            "lift" => Command::Lift(rest.into()),
            "memory" => option(HASH, rest),
            "cores" => option(THREADS, rest),
            "option" => rest
                .split_once('=')
                .map_or_else(|| option(rest, ""), |(name, value)| option(name, value)),
            "quit" => Command::Quit,
            "xboard" | "otim" | "put" | "hover" | "name" | "rating" | "ics" => Command::Ignored,
            _ => Command::Other(line.into()),
        }
    }

    /// A position that is too long to read is still refused as a position.
    pub fn overlong(start: String) -> Command {
        let cause = format!("line longer than {LONGEST_LINE} bytes");
        match split_word(&start).0 {
            "setboard" => Command::SetBoard(Err(cause)),
            "variant" => Command::Variant(start),
            _ => Command::Refused { cause, line: start },
        }
    }
}
