//! The XBoard protocol, version 2.

mod clock;
mod command;
mod editor;
mod play;
mod position;
mod replies;
mod result_claims;
mod thinking;

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

pub use thinking::XBOARD_MATE;

use super::command_queue::{Frontend, Urgency};
use super::core::{CommandResult, Core};
use super::{excerpt, options, split_word};
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::notation::{Dialect, coordinates};
use crate::position::Move;
use clock::TimeSettings;
use command::XBoardCommand;
use editor::Editor;
use result_claims::{Opponent, ScoreHistory};
use thinking::ThinkingOutput;

/// Whether a first line of input belongs to this protocol.
pub fn is_first_command(line: &str) -> bool {
    matches!(split_word(line).0, "xboard" | "protover" | "new")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EngineMode {
    /// The engine plays neither side, and only checks and makes the moves that it is sent.
    Force,
    Playing(Colour),
    Analysing,
}

/// What the search thread is doing, and since when.
#[derive(Clone, Copy)]
enum XBoardTask {
    /// Choosing a move.
    Thinking(Instant),
    /// Analysing until the position changes, or pondering until the opponent moves.
    Background(Instant),
}

/// State that is reset whenever the position changes.
#[derive(Default)]
struct PositionState {
    /// The reply that the engine's last search expected.
    ponder_move: Option<Move>,
    /// The moves that the user has taken out of the analysis.
    excluded: Vec<Move>,
}

pub struct XBoard {
    core: Core,
    mode: EngineMode,
    task: Option<XBoardTask>,
    editor: Option<Editor>,
    position: PositionState,
    time: TimeSettings,
    scores: ScoreHistory,
    opponent: Opponent,
    /// The opponent to assume until the GUI says `computer`.
    default_opponent: Opponent,
    /// Toggled by `random`.
    varies_openings: bool,
    thinking: ThinkingOutput,
    /// Whether the GUI has promised to put `usermove` before each move.
    expects_usermove: bool,
    /// Whether the GUI has promised to ignore lines that start with `#`.
    allows_comments: bool,
    /// Whether the GUI is XBoard itself, and not another that speaks its protocol.
    gui_is_xboard: bool,
    /// Whether the GUI has accepted each of these two features.
    accepts_memory: bool,
    accepts_variants: bool,
    /// The side that `white` or `black` has given the move to while there is no position.
    side_to_edit: Colour,
}

impl XBoard {
    pub fn new(core: Core) -> XBoard {
        XBoard {
            thinking: ThinkingOutput::new(core.out.clone()),
            core,
            mode: EngineMode::Playing(Colour::Black),
            task: None,
            editor: None,
            position: PositionState::default(),
            time: TimeSettings::default(),
            scores: ScoreHistory::default(),
            opponent: Opponent::default(),
            default_opponent: Opponent::default(),
            varies_openings: false,
            expects_usermove: false,
            allows_comments: false,
            gui_is_xboard: false,
            accepts_memory: false,
            accepts_variants: false,
            side_to_edit: Colour::White,
        }
    }

    /// Whether the GUI answers only the few features that it acts on, as python-chess does. It has
    /// its own rules, and warns of the lines that describe a game or a search's progress.
    fn gui_is_minimal(&self) -> bool {
        self.accepts_memory && !self.accepts_variants
    }

    /// Shows any error to the user, in a dialog box.
    fn tell_user_error(&self, result: CommandResult) {
        self.core.out.lines(result.err().map(|cause| format!("tellusererror {cause}")));
    }

    /// Tells the GUI why a command was refused.
    fn report_error(&self, cause: &str, command: &str) {
        self.core.out.line(format_args!("Error ({cause}): {}", excerpt(command)));
    }

    fn set_mode(&mut self, mode: EngineMode) {
        self.stop_search();
        self.mode = mode;
    }

    fn set_option(&mut self, name: &str, value: &str) {
        self.stop_search();
        let result = options::set(&mut self.core, name, value);
        // A variants file may have replaced the game.
        if self.core.game().is_ok_and(|game| game.plies() == 0) {
            self.position.ponder_move = None;
        }
        if result.is_ok() && name.eq_ignore_ascii_case(options::VARIANT_PATH) {
            self.core.out.line(replies::variants(&self.core));
        }
        // Each message is a dialog box, so only the first notice gets one.
        let notices = std::mem::take(&mut self.core.notices);
        let comments = notices.iter().skip(1).filter(|_| self.allows_comments);
        self.core.out.lines(comments.map(|notice| format!("# {notice}")));
        self.core.out.lines(notices.first().map(|first| match notices.len() {
            1 => format!("tellusererror {first}"),
            _ => format!("tellusererror {first}. `menagerie check` lists the other faults."),
        }));
        self.tell_user_error(result);
    }

    /// A GUI that cannot analyse is a tournament manager, which checks every claim.
    fn on_rejected_feature(&mut self, feature: &str) {
        if feature == "analyze" {
            (self.opponent, self.default_opponent) = (Opponent::Computer, Opponent::Computer);
        }
    }

    /// A line that is no command may be a move that a user has typed.
    fn on_bare_line(&mut self, line: &str) {
        let is_move = self.read_move(line).is_ok() || coordinates::looks_like_move(line);
        match is_move || line == coordinates::XBOARD_PASS {
            // cutechess-cli sends a stray bare move, and forfeits an engine that objects to it.
            true if self.expects_usermove => {}
            true => self.user_move(line),
            false => self.report_error("unknown command", line),
        }
    }

    fn lift(&self, text: &str) {
        let Ok(game) = self.core.game() else { return };
        match Dialect::XBOARD.read_square(game.variant().geometry, text) {
            Some((from, _)) => self.core.out.line(replies::highlight(game, from)),
            // The holdings are beside the board, and XBoard then marks no square.
            None if game.variant().special.hands.is_some() => {}
            None => self.report_error("no such square", &format!("lift {text}")),
        }
    }

    /// Answers `.` with the progress of the search.
    fn status(&self) {
        let Some(XBoardTask::Background(since) | XBoardTask::Thinking(since)) = self.task else {
            return;
        };
        let (Some(control), Ok(game)) = (self.core.engine.control(), self.core.game()) else {
            return;
        };
        let (time, nodes) = (since.elapsed().as_millis() / 10, control.nodes.load(Relaxed));
        let (depth, left) = (control.depth.load(Relaxed), control.moves_left.load(Relaxed));
        let is_analysis = self.mode == EngineMode::Analysing;
        let excluded = if is_analysis { self.position.excluded.len() } else { 0 };
        let moves = game.legal_moves().len().saturating_sub(excluded);
        self.core.out.line(format_args!("stat01: {time} {nodes} {depth} {left} {moves}"));
    }
}

impl Frontend for XBoard {
    type Command = XBoardCommand;

    fn core(&self) -> &Core {
        &self.core
    }

    fn urgency(&self, command: &XBoardCommand) -> Urgency {
        use XBoardCommand::*;
        match command {
            _ if !matches!(self.task, Some(XBoardTask::Thinking(_))) => Urgency::Now,
            Post(_) | Status | Lift(_) | Draw | Ignored | Refused { .. } => Urgency::Now,
            // An undo that will be refused must not abort the search for the engine's move.
            Undo(plies) if self.core.game().is_ok_and(|game| game.plies() < *plies) => Urgency::Now,
            MoveNow | Force | GameOver | Analyze | PlayOther | Quit => Urgency::Interrupts,
            New | Variant(_) | SetBoard(_) | Edit | Undo(_) | SideToMove(_) => Urgency::Interrupts,
            // `ping` waits too, since `pong` promises that the move has been made.
            _ => Urgency::Waits,
        }
    }

    fn interrupt(&mut self, command: &XBoardCommand) {
        if matches!(command, XBoardCommand::MoveNow) {
            self.make_move()
        } else {
            self.stop_search()
        }
    }

    fn execute(&mut self, command: XBoardCommand) -> ControlFlow<()> {
        use XBoardCommand::*;
        match self.edit(command).unwrap_or(Ignored) {
            Quit | EndOfInput => return ControlFlow::Break(()),
            Protover => {
                let features = replies::features(&mut self.core);
                self.core.out.lines(features);
            }
            Rejected(feature) => self.on_rejected_feature(&feature),
            Accepted(feature) => {
                self.accepts_memory |= feature == "memory";
                self.accepts_variants |= feature == "variants";
                self.expects_usermove |= feature == "usermove";
                self.allows_comments |= feature == "debug";
                self.gui_is_xboard |= feature == "highlight";
            }
            Ping(number) => self.core.out.line(format_args!("pong {number}")),
            New => self.new_game(),
            Variant(name) => self.select_variant(&name),
            SetBoard(fen) => self.set_board(fen),
            Force | GameOver => self.set_mode(EngineMode::Force),
            Go => self.go(),
            PlayOther => self.play_other(),
            SideToMove(side) => self.set_side_to_move(side),
            Edit => self.start_edit(),
            UserMove(text) => self.user_move(&text),
            Other(line) => self.on_bare_line(&line),
            Random => self.varies_openings ^= true,
            Draw => self.answer_draw_offer(),
            Hint => self.hint(),
            // Each line of the answer to `bk` begins with a space, and a blank line ends it.
            Book => self.core.out.lines([" Menagerie has no opening book.", ""]),
            Exclude(moves) => self.exclude(&moves, true),
            Include(moves) => self.exclude(&moves, false),
            NodeRate(rate) => {
                self.stop_pondering();
                self.time.node_rate = rate;
            }
            Undo(plies) => self.undo(plies),
            Level(control) => {
                self.time.set_control(control, self.core.game().map_or(0, AnyGame::plies))
            }
            Depth(depth) => {
                self.stop_pondering();
                self.time.depth = Some(depth);
            }
            Time(remaining) => self.time.clock.remaining = Some(remaining),
            Post(post) => self.thinking.set_post(post),
            Computer => self.opponent = Opponent::Computer,
            Analyze => self.analyse(),
            Exit if self.mode == EngineMode::Analysing => self.set_mode(EngineMode::Force),
            Status if self.gui_is_minimal() => {}
            Status => self.status(),
            Lift(square) => self.lift(&square),
            SetOption(name, value) => self.set_option(&name, &value),
            Refused { cause, line } => self.report_error(&cause, &line),
            Exit | MoveNow | Ignored => {}
        }
        self.ponder_or_analyse();
        ControlFlow::Continue(())
    }

    fn on_job_done(&mut self) {
        if matches!(self.task, Some(XBoardTask::Thinking(_))) {
            self.make_move();
            self.ponder_or_analyse();
        }
    }
}
