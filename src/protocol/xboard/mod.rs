//! The XBoard protocol, version 2.

mod clock;
mod command;
mod etiquette;
mod play;
mod replies;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::core::Core;
use super::dialogue::{Protocol, Urgency};
use super::options::{self, Applied};
use super::{excerpt, split_word};
use crate::board::Colour;
use crate::notation::{Dialect, xboard_setup};
use clock::Timing;
use command::Command;
use etiquette::Opponent;

/// Whether a first line of input belongs to this protocol.
pub fn opens_with(line: &str) -> bool {
    matches!(split_word(line).0, "xboard" | "protover" | "new")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Moves are checked and made, and no more.
    Force,
    Playing(Colour),
    Analysing,
}

/// What the search thread is doing, and since when.
#[derive(Clone, Copy)]
enum Task {
    /// Choosing a move.
    Thinking(Instant),
    /// Searching until the position changes.
    Studying(Instant),
}

pub struct XBoard {
    core: Core,
    mode: Mode,
    task: Option<Task>,
    timing: Timing,
    opponent: Opponent,
    /// Whether to show thinking. The search thread reads it.
    post: Arc<AtomicBool>,
    /// Whether the GUI has promised to put `usermove` before each move.
    expects_usermove: bool,
}

impl XBoard {
    pub fn new(core: Core) -> XBoard {
        XBoard {
            core,
            mode: Mode::Playing(Colour::Black),
            task: None,
            timing: Timing::default(),
            opponent: Opponent::default(),
            post: Arc::default(),
            expects_usermove: false,
        }
    }

    fn say(&self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.core.out.line(line));
    }

    /// Shows the user why something was refused.
    fn complain(&self, result: Applied) {
        self.say(result.err().map(|cause| format!("tellusererror {cause}")));
    }

    /// Tells the GUI why a command was refused.
    fn refuse(&self, cause: &str, command: &str) {
        self.core.out.line(format_args!("Error ({cause}): {}", excerpt(command)));
    }

    fn set_mode(&mut self, mode: Mode) {
        self.halt();
        self.mode = mode;
    }

    fn new_game(&mut self) {
        self.set_mode(if self.mode == Mode::Analysing {
            Mode::Analysing
        } else {
            Mode::Playing(Colour::Black)
        });
        self.timing.new_game();
        self.opponent = Opponent::default();
        self.core.engine.searcher().clear();
        let home = Arc::clone(&self.core.home);
        let selected = self.core.select_variant(&home.name);
        self.complain(selected);
    }

    fn select_variant(&mut self, name: &str) {
        self.halt();
        match self.core.select_variant(name) {
            Ok(()) => self.say(
                self.core
                    .rulebook()
                    .into_iter()
                    .flat_map(|rulebook| xboard_setup::lines(rulebook.variant())),
            ),
            Err(cause) => self.complain(Err(cause)),
        }
    }

    fn set_board(&mut self, fen: Result<String, String>) {
        self.halt();
        let result = self
            .core
            .set_game(|rulebook| rulebook.game_from_fen(&fen?).map_err(|error| error.to_string()));
        self.complain(result.map_err(|cause| {
            format!("Illegal position: {}", cause.trim_start_matches("illegal position: "))
        }));
    }

    fn undo(&mut self, plies: usize) {
        self.halt();
        match self.core.game_mut().filter(|game| game.plies() >= plies) {
            Some(game) => (0..plies).for_each(|_| _ = game.undo()),
            None => self.refuse("no move to take back", if plies == 1 { "undo" } else { "remove" }),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        self.halt();
        let result = options::set(&mut self.core, name, value);
        self.complain(result);
    }

    fn lift(&self, text: &str) {
        let Ok(game) = self.core.game() else { return };
        match Dialect::XBOARD.read_square(game.variant().geometry, text) {
            Some((from, _)) => self.core.out.line(replies::highlight(game, from)),
            None => self.refuse("no such square", &format!("lift {text}")),
        }
    }

    fn status(&self) {
        let (Some(Task::Studying(since) | Task::Thinking(since)), Some(control), Ok(game)) =
            (self.task, self.core.engine.control(), self.core.game())
        else {
            return;
        };
        let (time, nodes) = (since.elapsed().as_millis() / 10, control.nodes.load(Relaxed));
        let (depth, left) = (control.depth.load(Relaxed), control.moves_left.load(Relaxed));
        self.core.out.line(format_args!(
            "stat01: {time} {nodes} {depth} {left} {}",
            game.legal_moves().len()
        ));
    }
}

impl Protocol for XBoard {
    type Command = Command;

    fn core(&self) -> &Core {
        &self.core
    }

    fn parse(&self, line: &str) -> Command {
        Command::parse(line)
    }

    fn overlong(start: String) -> Command {
        Command::overlong(start)
    }

    fn end_of_input() -> Command {
        Command::EndOfInput
    }

    fn urgency(&self, command: &Command) -> Urgency {
        use Command::*;
        match command {
            _ if !matches!(self.task, Some(Task::Thinking(_))) => Urgency::Now,
            Post(_) | Status | Lift(_) | Ignored | Refused { .. } => Urgency::Now,
            MoveNow | Force | New | Variant(_) | SetBoard(_) | Undo(_) | Result | Analyze
            | Quit => Urgency::Interrupts,
            // `ping` is among these: its answer promises that the move has been made.
            _ => Urgency::Waits,
        }
    }

    fn interrupt(&mut self, command: &Command) {
        if matches!(command, Command::MoveNow) { self.make_move() } else { self.halt() }
    }

    fn obey(&mut self, command: Command) -> ControlFlow<()> {
        match command {
            Command::Quit | Command::EndOfInput => return ControlFlow::Break(()),
            Command::Protover => {
                self.say(replies::features(&self.core).into_iter().chain(["feature done=1".into()]))
            }
            Command::Accepted(feature) => self.expects_usermove |= feature == "usermove",
            Command::Ping(number) => self.core.out.line(format_args!("pong {number}")),
            Command::New => self.new_game(),
            Command::Variant(name) => self.select_variant(&name),
            Command::SetBoard(fen) => self.set_board(fen),
            Command::Force | Command::Result => self.set_mode(Mode::Force),
            Command::Go => self.go(),
            // cutechess-cli sends a bare move that is no move, and forfeits whoever objects.
            Command::BareMove(_) if self.expects_usermove => {}
            Command::UserMove(text) | Command::BareMove(text) => self.user_move(&text),
            Command::Undo(plies) => self.undo(plies),
            Command::Level(control) => self.timing.set_control(control),
            Command::Depth(depth) => self.timing.depth = Some(depth),
            Command::Time(remaining) => self.timing.set_remaining(remaining),
            Command::Post(post) => self.post.store(post, Relaxed),
            Command::Computer => self.opponent = Opponent::Computer,
            Command::Analyze => self.analyse(),
            Command::Exit if self.mode == Mode::Analysing => self.set_mode(Mode::Force),
            Command::Status => self.status(),
            Command::Lift(square) => self.lift(&square),
            Command::Option { name, value } => self.set_option(&name, &value),
            Command::Refused { cause, line } => self.refuse(&cause, &line),
            Command::Exit | Command::MoveNow | Command::Ignored => {}
        }
        self.study();
        ControlFlow::Continue(())
    }

    fn job_done(&mut self) {
        if matches!(self.task, Some(Task::Thinking(_))) {
            self.make_move();
            self.study();
        }
    }
}
