//! The XBoard protocol, version 2.

mod clock;
mod command;
mod editor;
mod play;
mod replies;
mod result_claims;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::command_queue::{Frontend, Urgency};
use super::core::{Applied, Core};
use super::{excerpt, options, split_word};
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::notation::{Dialect, coordinates, fen, xboard_setup};
use crate::position::{Move, Setup};
use clock::Timing;
use command::XBoardCommand;
use editor::Editor;
use result_claims::{Opponent, ScoreHistory};

/// Whether a first line of input belongs to this protocol.
pub fn opens_with(line: &str) -> bool {
    matches!(split_word(line).0, "xboard" | "protover" | "new")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineMode {
    /// Moves are checked and made, and no more.
    Force,
    Playing(Colour),
    Analysing,
}

/// What the search thread is doing, and since when.
#[derive(Clone, Copy)]
enum XBoardTask {
    /// Choosing a move.
    Thinking(Instant),
    /// Analysing or pondering, until the position changes.
    Studying(Instant),
}

/// What holds only until the position changes.
#[derive(Default)]
struct Notes {
    /// The reply that the engine's last search expected.
    expected: Option<Move>,
    /// The moves that the user has taken out of the analysis.
    excluded: Vec<Move>,
}

pub struct XBoard {
    core: Core,
    mode: EngineMode,
    task: Option<XBoardTask>,
    editor: Option<Editor>,
    notes: Notes,
    timing: Timing,
    scores: ScoreHistory,
    opponent: Opponent,
    /// The opponent to assume until the GUI says `computer`.
    usual_opponent: Opponent,
    varies_openings: bool,
    /// Whether to show thinking. The search thread reads it.
    post: Arc<AtomicBool>,
    /// Whether the GUI has promised to put `usermove` before each move.
    expects_usermove: bool,
    /// Whether it has promised to pass over lines that start with `#`.
    allows_comments: bool,
    /// Whether the GUI is XBoard itself, and not another that speaks its protocol.
    is_original: bool,
    /// The side that `white` or `black` has given the move to while there is no position.
    side_to_edit: Colour,
}

impl XBoard {
    pub fn new(core: Core) -> XBoard {
        XBoard {
            core,
            mode: EngineMode::Playing(Colour::Black),
            task: None,
            editor: None,
            notes: Notes::default(),
            timing: Timing::default(),
            scores: ScoreHistory::default(),
            opponent: Opponent::default(),
            usual_opponent: Opponent::default(),
            varies_openings: false,
            post: Arc::default(),
            expects_usermove: false,
            allows_comments: false,
            is_original: false,
            side_to_edit: Colour::White,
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

    fn set_mode(&mut self, mode: EngineMode) {
        self.halt();
        self.mode = mode;
    }

    /// Drops what was known about a position that is about to be replaced.
    fn leave_position(&mut self) {
        self.halt();
        self.notes = Notes::default();
    }

    fn new_game(&mut self) {
        if self.mode != EngineMode::Analysing {
            self.mode = EngineMode::Playing(Colour::Black);
        }
        self.leave_position();
        self.timing.new_game();
        self.side_to_edit = Colour::White;
        (self.opponent, self.scores, self.varies_openings) =
            (self.usual_opponent, ScoreHistory::default(), false);
        self.core.engine.searcher().clear();
        let home = Arc::clone(&self.core.home);
        let selected = self.core.select_variant(&home.name);
        self.complain(selected);
    }

    fn select_variant(&mut self, name: &str) {
        self.leave_position();
        let (home, is_alias) =
            (Arc::clone(&self.core.home), self.core.launch.alias.as_deref() == Some(name));
        let selected = self.core.select_variant(if is_alias { &home.name } else { name });
        self.complain(selected);
        // Under an alias, XBoard has been told about the game on its own command line.
        if let (Ok(compiled), false) = (self.core.compiled(), is_alias) {
            self.say(xboard_setup::lines(compiled.variant()));
            if let Some(fen) =
                compiled.variant().xboard.native_fen.clone().filter(|_| self.is_original)
            {
                self.set_board(Ok(fen));
            }
        }
    }

    fn set_board(&mut self, fen: Result<String, String>) {
        self.leave_position();
        self.scores = ScoreHistory::default();
        let result = self.core.set_game(|compiled| {
            compiled.game_from_fen(Dialect::XBOARD, &fen?).map_err(|error| error.to_string())
        });
        self.complain(result.map_err(|cause| {
            format!("Illegal position: {}", cause.trim_start_matches("illegal position: "))
        }));
    }

    fn set_side_to_move(&mut self, side: Colour) {
        self.side_to_edit = side;
        if let Some(game) = self.core.game().ok().filter(|game| game.side_to_move() != side) {
            let setup = Setup { side, en_passant: 0, ..game.setup() };
            self.set_board(Ok(fen::write(game.variant(), Dialect::XBOARD, &setup)));
        }
        if let EngineMode::Playing(_) = self.mode {
            self.set_mode(EngineMode::Playing(!side));
        }
    }

    /// Obeys a command in edit mode, and hands back one that has its usual meaning there.
    fn edit(&mut self, command: XBoardCommand) -> Option<XBoardCommand> {
        let variant = self.core.compiled().map(|compiled| Arc::clone(compiled.variant()));
        match (&mut self.editor, command) {
            (Some(editor), XBoardCommand::Other(line)) => {
                variant.iter().for_each(|v| editor.obey(v, &line))
            }
            (Some(editor), XBoardCommand::Refused { line, .. }) => editor.spoil(&line),
            (Some(_), XBoardCommand::Status) => {
                let editor = self.editor.take()?;
                self.set_board(variant.and_then(|variant| editor.finish(&variant)));
            }
            (Some(_), XBoardCommand::Go | XBoardCommand::UserMove(_) | XBoardCommand::Analyze) => {
                self.refuse("the edit has not been ended with '.'", "edit")
            }
            (
                _,
                command @ (XBoardCommand::New
                | XBoardCommand::Variant(_)
                | XBoardCommand::SetBoard(_)),
            ) => {
                self.editor = None;
                return Some(command);
            }
            (_, command) => return Some(command),
        }
        None
    }

    fn undo(&mut self, plies: usize) {
        if !self.core.game().is_ok_and(|game| game.plies() >= plies) {
            return self.refuse("no move to take back", if plies == 1 { "undo" } else { "remove" });
        }
        self.leave_position();
        self.scores = ScoreHistory::default();
        self.core.game_mut().into_iter().for_each(|game| (0..plies).for_each(|_| _ = game.undo()));
    }

    fn set_option(&mut self, name: &str, value: &str) {
        self.halt();
        let result = options::set(&mut self.core, name, value);
        // A variants file may have replaced the game.
        if self.core.game().is_ok_and(|game| game.plies() == 0) {
            self.notes.expected = None;
        }
        self.say(
            (result.is_ok() && name.eq_ignore_ascii_case(options::VARIANT_PATH))
                .then(|| replies::variants(&self.core)),
        );
        // Each message is a dialog box, so only the first fault gets one.
        let notices = std::mem::take(&mut self.core.notices);
        self.say(notices.iter().skip(1).map(|notice| format!("# {notice}")));
        self.say(notices.first().map(|first| match notices.len() {
            1 => format!("tellusererror {first}"),
            _ => format!("tellusererror {first}. `menagerie check` lists the other faults."),
        }));
        self.complain(result);
    }

    /// A GUI that cannot analyse is a tournament manager, which checks every claim.
    fn note_rejection(&mut self, feature: &str) {
        if feature == "analyze" {
            (self.opponent, self.usual_opponent) = (Opponent::Computer, Opponent::Computer);
        }
    }

    /// A line that is no command may be a move that a user has typed.
    fn bare_line(&mut self, line: &str) {
        let is_move =
            self.core.game().is_ok_and(|game| game.read_move(Dialect::XBOARD, line).is_ok());
        match is_move || coordinates::is_shaped(line) {
            // cutechess-cli sends a bare move that is no move, and forfeits whoever objects.
            true if self.expects_usermove => {}
            true => self.user_move(line),
            false => self.refuse("unknown command", line),
        }
    }

    fn lift(&self, text: &str) {
        let Ok(game) = self.core.game() else { return };
        match Dialect::XBOARD.read_square(game.variant().geometry, text) {
            Some((from, _)) => self.core.out.line(replies::highlight(game, from)),
            None => self.refuse("no such square", &format!("lift {text}")),
        }
    }

    fn status(&self) {
        let (
            Some(XBoardTask::Studying(since) | XBoardTask::Thinking(since)),
            Some(control),
            Ok(game),
        ) = (self.task, self.core.engine.control(), self.core.game())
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

impl Frontend for XBoard {
    type Command = XBoardCommand;

    fn core(&self) -> &Core {
        &self.core
    }

    fn parse(&self, line: &str) -> XBoardCommand {
        XBoardCommand::parse(line)
    }

    fn overlong(start: String) -> XBoardCommand {
        XBoardCommand::overlong(start)
    }

    fn end_of_input() -> XBoardCommand {
        XBoardCommand::EndOfInput
    }

    fn urgency(&self, command: &XBoardCommand) -> Urgency {
        use XBoardCommand::*;
        match command {
            _ if !matches!(self.task, Some(XBoardTask::Thinking(_))) => Urgency::Now,
            Post(_) | Status | Lift(_) | Draw | Ignored | Refused { .. } => Urgency::Now,
            // What will be refused must not cost the engine its move.
            Undo(plies) if self.core.game().is_ok_and(|game| game.plies() < *plies) => Urgency::Now,
            MoveNow | Force | Result | Analyze | PlayOther | SideToMove(_) | Quit => {
                Urgency::Interrupts
            }
            New | Variant(_) | SetBoard(_) | Edit | Undo(_) => Urgency::Interrupts,
            // `ping` is among these: its answer promises that the move has been made.
            _ => Urgency::Waits,
        }
    }

    fn interrupt(&mut self, command: &XBoardCommand) {
        if matches!(command, XBoardCommand::MoveNow) { self.make_move() } else { self.halt() }
    }

    fn obey(&mut self, command: XBoardCommand) -> ControlFlow<()> {
        let Some(command) = self.edit(command) else {
            self.study();
            return ControlFlow::Continue(());
        };
        match command {
            XBoardCommand::Quit | XBoardCommand::EndOfInput => return ControlFlow::Break(()),
            XBoardCommand::Protover => {
                replies::features(&mut self.core).iter().for_each(|line| self.core.out.line(line))
            }
            XBoardCommand::Rejected(feature) => self.note_rejection(&feature),
            XBoardCommand::Accepted(feature) => {
                self.expects_usermove |= feature == "usermove";
                self.allows_comments |= feature == "debug";
                self.is_original |= feature == "highlight";
            }
            XBoardCommand::Ping(number) => self.core.out.line(format_args!("pong {number}")),
            XBoardCommand::New => self.new_game(),
            XBoardCommand::Variant(name) => self.select_variant(&name),
            XBoardCommand::SetBoard(fen) => self.set_board(fen),
            XBoardCommand::Force | XBoardCommand::Result => self.set_mode(EngineMode::Force),
            XBoardCommand::Go => self.go(),
            XBoardCommand::PlayOther => self.play_other(),
            XBoardCommand::SideToMove(side) => self.set_side_to_move(side),
            XBoardCommand::Edit => {
                self.leave_position();
                self.editor = Some(Editor::new(
                    self.core
                        .game()
                        .map_or_else(|_| Setup::new(Vec::new(), self.side_to_edit), AnyGame::setup),
                ));
            }
            XBoardCommand::UserMove(text) => self.user_move(&text),
            XBoardCommand::Other(line) => self.bare_line(&line),
            XBoardCommand::Random => self.varies_openings ^= true,
            XBoardCommand::Draw => self.answer_draw_offer(),
            XBoardCommand::Hint => self.hint(),
            // A book's lines begin with a space, and a blank one ends them.
            XBoardCommand::Book => self.core.out.line(" Menagerie has no opening book.\n"),
            XBoardCommand::Exclude(moves) => self.exclude(&moves, true),
            XBoardCommand::Include(moves) => self.exclude(&moves, false),
            XBoardCommand::NodeRate(rate) => self.timing.node_rate = rate,
            XBoardCommand::Undo(plies) => self.undo(plies),
            XBoardCommand::Level(control) => self.timing.set_control(control),
            XBoardCommand::Depth(depth) => self.timing.depth = Some(depth),
            XBoardCommand::Time(remaining) => self.timing.set_remaining(remaining),
            XBoardCommand::Post(post) => self.post.store(post, Relaxed),
            XBoardCommand::Computer => self.opponent = Opponent::Computer,
            XBoardCommand::Analyze => self.analyse(),
            XBoardCommand::Exit if self.mode == EngineMode::Analysing => {
                self.set_mode(EngineMode::Force)
            }
            XBoardCommand::Status => self.status(),
            XBoardCommand::Lift(square) => self.lift(&square),
            XBoardCommand::Option { name, value } => self.set_option(&name, &value),
            XBoardCommand::Refused { cause, line } => self.refuse(&cause, &line),
            XBoardCommand::Exit | XBoardCommand::MoveNow | XBoardCommand::Ignored => {}
        }
        self.study();
        ControlFlow::Continue(())
    }

    fn job_done(&mut self) {
        if matches!(self.task, Some(XBoardTask::Thinking(_))) {
            self.make_move();
            self.study();
        }
    }
}
