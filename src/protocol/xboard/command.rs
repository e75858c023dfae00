//! XBoard's lines, as typed commands.

use std::time::Duration;

use super::clock::{parse_clamped_seconds, parse_level};
use crate::board::Colour;
use crate::protocol::command_queue::ProtocolCommand;
use crate::protocol::input::MAX_LINE_BYTES;
use crate::protocol::options::{HASH, PONDER, TABLEBASE_PATH, THREADS};
use crate::protocol::time_control::TimeControl;
use crate::protocol::{excerpt, split_word};

/// The name of our endgame tables, in `feature egt` and `egtpath`.
pub const EGT_TYPE: &str = "menagerie";

pub enum XBoardCommand {
    Protover,
    Accepted(String),
    Rejected(String),
    Ping(String),
    New,
    Variant(String),
    /// A FEN, or the error for a line that was too long.
    SetBoard(Result<String, String>),
    Force,
    Go,
    PlayOther,
    /// The obsolete `white` or `black`: this side is to move, and the engine plays the other.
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
    GameOver,
    Level(TimeControl),
    Depth(u32),
    Time(Duration),
    Post(bool),
    Computer,
    Analyze,
    Exit,
    Status,
    Lift(String),
    /// The name and the value.
    SetOption(String, String),
    Quit,
    EndOfInput,
    Ignored,
    Refused {
        cause: String,
        line: String,
    },
}

impl ProtocolCommand for XBoardCommand {
    const END_OF_INPUT: Self = Self::EndOfInput;

    fn parse(line: &str) -> Self {
        let refused = |cause: &str| Self::Refused { cause: cause.into(), line: excerpt(line) };
        let (word, rest) = split_word(line);
        let numeric = |command: Option<Self>| command.unwrap_or_else(|| refused("bad number"));
        let option =
            |name: &str, value: &str| Self::SetOption(name.trim().into(), value.trim().into());
        match word {
            "protover" => Self::Protover,
            "accepted" => Self::Accepted(rest.into()),
            "ping" => Self::Ping(excerpt(rest)),
            "new" => Self::New,
            "variant" => Self::Variant(rest.into()),
            "setboard" => Self::SetBoard(Ok(rest.into())),
            "force" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "white" => Self::SideToMove(Colour::White),
            "black" => Self::SideToMove(Colour::Black),
            "edit" => Self::Edit,
            "random" => Self::Random,
            "draw" => Self::Draw,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "exclude" => Self::Exclude(rest.into()),
            "include" => Self::Include(rest.into()),
            "nps" => numeric(rest.parse().ok().map(Self::NodeRate)),
            "hard" => option(PONDER, "true"),
            "easy" => option(PONDER, "false"),
            "rejected" => Self::Rejected(rest.into()),
            "usermove" => Self::UserMove(rest.into()),
            "?" => Self::MoveNow,
            "undo" => Self::Undo(1),
            "remove" => Self::Undo(2),
            "result" => Self::GameOver,
            "level" => numeric(parse_level(rest).map(Self::Level)),
            "st" => numeric(
                parse_clamped_seconds(rest).map(|time| Self::Level(TimeControl::PerMove(time))),
            ),
            "sd" => numeric(rest.parse().ok().map(Self::Depth)),
            "time" => numeric(parse_clamped_seconds(rest).map(|time| Self::Time(time / 100))),
            "post" | "nopost" => Self::Post(word == "post"),
            "computer" => Self::Computer,
            "analyze" => Self::Analyze,
            "exit" => Self::Exit,
            "." => Self::Status,
            "lift" => Self::Lift(rest.into()),
            "memory" => option(HASH, rest),
            "cores" => option(THREADS, rest),
            "egtpath" => match split_word(rest) {
                (EGT_TYPE, path) => option(TABLEBASE_PATH, path),
                _ => refused(&format!("the only type of table is {EGT_TYPE}")),
            },
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                option(name, value)
            }
            "quit" => Self::Quit,
            "xboard" | "otim" | "put" | "hover" | "name" | "rating" | "ics" => Self::Ignored,
            _ => Self::Other(line.into()),
        }
    }

    fn overlong(start: &str) -> Self {
        let cause = format!("line longer than {MAX_LINE_BYTES} bytes");
        match split_word(start).0 {
            "setboard" => Self::SetBoard(Err(cause)),
            "variant" => Self::Variant(start.into()),
            _ => Self::Refused { cause, line: start.into() },
        }
    }
}
