//! The Universal Chess Interface, and its dialects: UCCI for xiangqi, and USI for shogi.

mod command;
mod play;
mod position;
mod replies;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::command_queue::{Frontend, Urgency};
use super::core::{CommandResult, Core};
use super::options;
use crate::board::Colour;
use crate::game::DeclarationRule;
use crate::notation::{Dialect, diagram};
use crate::position::Move;
use crate::search::{Limits, Request};
use crate::variant::{UCCI_VARIANT, USI_VARIANT};
use command::UciCommand;
use position::PositionArguments;

/// A `go` that has yet to be answered. Commands that would change the game wait for the answer.
enum UciTask {
    /// A search that is answered when it reaches a limit.
    Search,
    /// A search with no limit that it is sure to reach.
    Unlimited,
    /// A search that must not be answered before `stop`, even if it has nothing left to do.
    Infinite,
    /// Like `Infinite`, until `ponderhit` starts the clock of this request.
    Ponder(Request),
    /// UCCI's `go depth 0`, which asks for a score and no move.
    Evaluation,
    Perft,
}

impl UciTask {
    fn until(limits: &Limits) -> UciTask {
        if limits.is_infinite() { UciTask::Unlimited } else { UciTask::Search }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Uci,
    Ucci,
    Usi,
}

pub struct Uci {
    core: Core,
    task: Option<UciTask>,
    flavour: Flavour,
    ucci_sends_seconds: bool,
    /// The moves that UCCI's `banmoves` has ruled out in the current position.
    banned: Vec<Move>,
    /// Whether the `stop` that is waiting to be executed has ended a task.
    has_stopped: bool,
}

impl Uci {
    pub fn new(core: Core) -> Uci {
        Uci {
            core,
            task: None,
            flavour: Flavour::Uci,
            ucci_sends_seconds: false,
            banned: vec![],
            has_stopped: false,
        }
    }

    fn dialect(&self) -> Dialect {
        if self.flavour == Flavour::Usi { Dialect::USI } else { self.core.settings.dialect }
    }

    /// The rule by which a win is declared, if the protocol has a way to say so.
    fn declaration(&self) -> Option<DeclarationRule> {
        self.core.settings.declaration.filter(|_| self.flavour == Flavour::Usi)
    }

    /// Answers `uci`, `ucci` or `usi`. A GUI of the last two never names its variant, and one of
    /// UCCI counts ranks from 0.
    fn send_handshake(&mut self, flavour: Flavour) -> CommandResult {
        self.flavour = flavour;
        self.core.settings.dialect.ranks_from_zero |= flavour == Flavour::Ucci;
        let default = match flavour {
            Flavour::Uci => None,
            Flavour::Ucci => Some(UCCI_VARIANT),
            Flavour::Usi => Some(USI_VARIANT),
        };
        if let Some(name) = default.filter(|_| !self.core.launch.variant_is_chosen) {
            self.core.select_variant(name)?;
            self.core.start_variant = Arc::clone(self.core.compiled()?.variant());
        }
        let lines = replies::handshake(&mut self.core, flavour);
        self.core.out.lines(lines);
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> CommandResult {
        if !name.eq_ignore_ascii_case(options::USE_MILLISEC) {
            let result = options::set(&mut self.core, name, value);
            let notices = std::mem::take(&mut self.core.notices);
            self.warn(notices);
            return result;
        }
        self.ucci_sends_seconds =
            !options::parse_bool(value).ok_or_else(|| format!("{name} must be true or false"))?;
        Ok(())
    }

    /// The legal moves that `command` lists. Any other entry is reported.
    fn read_moves(&self, command: &str, moves: &str) -> Result<Vec<Move>, String> {
        let game = self.core.game()?;
        let read = |text| {
            let report = |error| self.report_error(Err(format!("{command}: {error}")));
            game.read_move(self.dialect(), text).map_err(report).ok()
        };
        Ok(moves.split_whitespace().filter_map(read).collect())
    }

    fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        self.core
            .out
            .lines(warnings.into_iter().map(|text| format!("info string warning: {text}")));
    }

    fn report_error(&self, result: CommandResult) {
        if let Err(cause) = result {
            self.core.out.line(format_args!("info string error: {cause}"));
        }
    }

    fn set_position(&mut self, position: Result<PositionArguments, String>) -> CommandResult {
        let dialect = self.dialect();
        self.banned.clear();
        if let (Ok(position), Ok(compiled)) = (&position, self.core.compiled()) {
            self.warn(position.warning(compiled.variant(), dialect));
        }
        self.core.set_game(|core| position?.game(core, dialect))
    }

    fn display(&self) -> CommandResult {
        let game = self.core.game()?;
        let board = diagram::draw(game.variant(), &game.setup(), Colour::White);
        self.core
            .out
            .lines(format!("{board}\nFen: {}\nKey: {:016X}", game.fen(), game.key()).lines());
        Ok(())
    }
}

impl Frontend for Uci {
    type Command = UciCommand;

    fn core(&self) -> &Core {
        &self.core
    }

    fn urgency(&self, command: &UciCommand) -> Urgency {
        match (&self.task, command) {
            (None, _) => Urgency::Now,
            (_, UciCommand::Stop | UciCommand::GameOver) => Urgency::Interrupts,
            // A script pipes in `go perft` together with the commands that follow it.
            (Some(UciTask::Perft), _) => Urgency::Waits,
            (_, UciCommand::IsReady | UciCommand::Refused(_)) => Urgency::Now,
            (Some(UciTask::Ponder(_)), UciCommand::PonderHit) => Urgency::Now,
            (_, UciCommand::Quit) => Urgency::Interrupts,
            (Some(UciTask::Search | UciTask::Evaluation), _) => Urgency::Waits,
            (_, UciCommand::Go(_) | UciCommand::EndOfInput) => Urgency::Interrupts,
            _ => Urgency::Waits,
        }
    }

    fn interrupt(&mut self, command: &UciCommand) {
        self.has_stopped = matches!(command, UciCommand::Stop);
        // A move that came after the game was over could be taken for one of the next game.
        if matches!(command, UciCommand::GameOver) {
            self.core.engine.finish();
        }
        self.finish_task();
    }

    fn execute(&mut self, command: UciCommand) -> ControlFlow<()> {
        let result = match command {
            UciCommand::Quit if self.flavour == Flavour::Ucci => {
                self.core.out.line("bye");
                return ControlFlow::Break(());
            }
            UciCommand::Quit | UciCommand::EndOfInput => return ControlFlow::Break(()),
            UciCommand::SetOption { name, value } => self.set_option(&name, &value),
            UciCommand::BanMoves(moves) => {
                self.read_moves("banmoves", &moves).map(|moves| self.banned = moves)
            }
            UciCommand::Position(position) => self.set_position(position),
            UciCommand::PonderHit => {
                self.ponder_hit();
                Ok(())
            }
            UciCommand::Display => self.display(),
            UciCommand::Refused(cause) => Err(cause),
            UciCommand::Ignored | UciCommand::GameOver => Ok(()),
            UciCommand::Stop => {
                // A UCCI GUI waits for an answer to `stop`, even if nothing was running.
                if !std::mem::take(&mut self.has_stopped) && self.flavour == Flavour::Ucci {
                    self.send_bestmove(&[]);
                }
                Ok(())
            }
            UciCommand::Uci => self.send_handshake(Flavour::Uci),
            UciCommand::Ucci => self.send_handshake(Flavour::Ucci),
            UciCommand::Usi => self.send_handshake(Flavour::Usi),
            UciCommand::IsReady => {
                self.core.out.line("readyok");
                Ok(())
            }
            UciCommand::NewGame => {
                self.core.engine.searcher().clear();
                Ok(())
            }
            UciCommand::Go(go) => {
                let wants_tsume = go.as_ref().is_ok_and(|go| go.tsume_time().is_some());
                let started = go.and_then(|go| self.go(*go));
                self.report_error(started);
                // A refused `go` is answered too, or the GUI would wait for ever.
                match self.task {
                    Some(_) => {}
                    None if wants_tsume && self.flavour == Flavour::Usi => {
                        self.core.out.line("checkmate timeout")
                    }
                    None => self.send_bestmove(&[]),
                }
                Ok(())
            }
        };
        self.report_error(result);
        ControlFlow::Continue(())
    }

    fn on_job_done(&mut self) {
        if !matches!(self.task, Some(UciTask::Infinite | UciTask::Ponder(_))) {
            self.finish_task();
        }
    }
}
