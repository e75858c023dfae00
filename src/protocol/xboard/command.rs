//! XBoard's lines, as typed commands.

use std::time::Duration;

use super::clock::{TimeControl, seconds};
use crate::board::Colour;
use crate::protocol::input::LONGEST_LINE;
use crate::protocol::options::{HASH, PONDER, THREADS};
use crate::protocol::{excerpt, split_word};

pub enum XBoardCommand {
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

impl XBoardCommand {
    pub fn parse(line: &str) -> XBoardCommand {
        let refused =
            |cause: &str| XBoardCommand::Refused { cause: cause.into(), line: excerpt(line) };
        let (word, rest) = split_word(line);
        let numeric =
            |command: Option<XBoardCommand>| command.unwrap_or_else(|| refused("bad number"));
        let option = |name: &str, value: &str| XBoardCommand::Option {
            name: name.trim().into(),
            value: value.trim().into(),
        };
        match word {
            "protover" => XBoardCommand::Protover,
            "accepted" => XBoardCommand::Accepted(rest.into()),
            "ping" => XBoardCommand::Ping(excerpt(rest)),
            "new" => XBoardCommand::New,
            "variant" => XBoardCommand::Variant(rest.into()),
            "setboard" => XBoardCommand::SetBoard(Ok(rest.into())),
            "force" => XBoardCommand::Force,
            "go" => XBoardCommand::Go,
            "playother" => XBoardCommand::PlayOther,
            "white" => XBoardCommand::SideToMove(Colour::White),
            "black" => XBoardCommand::SideToMove(Colour::Black),
            "edit" => XBoardCommand::Edit,
            "random" => XBoardCommand::Random,
            "draw" => XBoardCommand::Draw,
            "hint" => XBoardCommand::Hint,
            "bk" => XBoardCommand::Book,
            "exclude" => XBoardCommand::Exclude(rest.into()),
            "include" => XBoardCommand::Include(rest.into()),
            "nps" => numeric(rest.parse().ok().map(XBoardCommand::NodeRate)),
            "hard" => option(PONDER, "true"),
            "easy" => option(PONDER, "false"),
            "rejected" => XBoardCommand::Rejected(rest.into()),
            "usermove" => XBoardCommand::UserMove(rest.into()),
            "?" => XBoardCommand::MoveNow,
            "undo" => XBoardCommand::Undo(1),
            "remove" => XBoardCommand::Undo(2),
            "result" => XBoardCommand::Result,
            "level" => numeric(TimeControl::parse_level(rest).map(XBoardCommand::Level)),
            "st" => {
                numeric(seconds(rest).map(|time| XBoardCommand::Level(TimeControl::PerMove(time))))
            }
            "sd" => numeric(rest.parse().ok().map(XBoardCommand::Depth)),
            "time" => numeric(seconds(rest).map(|time| XBoardCommand::Time(time / 100))),
            "post" | "nopost" => XBoardCommand::Post(word == "post"),
            "computer" => XBoardCommand::Computer,
            "analyze" => XBoardCommand::Analyze,
            "exit" => XBoardCommand::Exit,
            "." => XBoardCommand::Status,
            "lift" => XBoardCommand::Lift(rest.into()),
            "memory" => option(HASH, rest),
            "cores" => option(THREADS, rest),
            "option" => rest
                .split_once('=')
                .map_or_else(|| option(rest, ""), |(name, value)| option(name, value)),
            "quit" => XBoardCommand::Quit,
            "xboard" | "otim" | "put" | "hover" | "name" | "rating" | "ics" => {
                XBoardCommand::Ignored
            }
            _ => XBoardCommand::Other(line.into()),
        }
    }

    /// A position that is too long to read is still refused as a position.
    pub fn overlong(start: String) -> XBoardCommand {
        let cause = format!("line longer than {LONGEST_LINE} bytes");
        match split_word(&start).0 {
            "setboard" => XBoardCommand::SetBoard(Err(cause)),
            "variant" => XBoardCommand::Variant(start),
            _ => XBoardCommand::Refused { cause, line: start },
        }
    }
}
