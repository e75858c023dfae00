//! The Universal Chess Interface, and its dialects: UCCI for xiangqi, and USI for shogi.

mod command;
mod position;
mod replies;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use super::command_queue::{Frontend, Urgency};
use super::core::{CommandResult, Core};
use super::options;
use super::settings::Settings;
use crate::board::Colour;
use crate::engine::JobResult;
use crate::game::DeclarationRule;
use crate::notation::{Dialect, diagram};
use crate::position::Move;
use crate::search::{Limits, Request};
use crate::variant::{UCCI_VARIANT, USI_VARIANT};
use command::{GoArguments, UciCommand};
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
        self.core.set_game(|compiled, library| position?.game(compiled, library, dialect))
    }

    fn go(&mut self, go: GoArguments) -> CommandResult {
        let game = self.core.game()?.clone();
        if let Some(word) = &go.unknown_word {
            self.report_error(Err(format!("go has no word '{word}', so it is ignored")));
        }
        if let Some(depth) = go.perft {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.core.settings.threads);
            let pool = pool.build().map_err(|error| format!("cannot start a thread: {error}"))?;
            self.core.engine.perft(game, depth, pool);
            self.task = Some(UciTask::Perft);
            return Ok(());
        }
        if let Some(time) = go.tsume_time().filter(|_| self.flavour == Flavour::Usi) {
            let time =
                time.map(|time| Limits::move_time(time).budget(self.core.settings.overhead).hard);
            self.core.engine.solve_tsume(game, time.map(|time| Instant::now() + time));
            self.task = Some(time.map_or(UciTask::Unlimited, |_| UciTask::Search));
            return Ok(());
        }
        if go.is_endless_mate {
            return Err("go mate needs a whole number, not 'infinite'".into());
        }
        let wanted = self.read_moves("searchmoves", &go.search_moves)?;
        let mut excluded = game.legal_moves();
        excluded
            .retain(|mv| self.banned.contains(mv) || !wanted.is_empty() && !wanted.contains(mv));
        if excluded.is_empty() && !go.infinite {
            excluded = game.disputed_moves();
        }
        // In shogi the first player is called Black, so `btime` is the clock of our White.
        let side = game.side_to_move();
        let clock_side = if self.flavour == Flavour::Usi { !side } else { side };
        let mut limits = match self.declaration().and_then(|rule| game.declaration(rule)) {
            _ if go.infinite => Limits::default(),
            Some(_) => Limits::depth(1),
            None => go.limits(clock_side, self.ucci_sends_seconds),
        };
        // USI's time excludes the increment, which is added before the move.
        if let Some(clock) = limits.clock.as_mut().filter(|_| self.flavour == Flavour::Usi) {
            clock.remaining = clock.remaining.saturating_add(clock.increment);
        }
        let (ponders, declaration) = (go.ponder, self.declaration());
        let request = Request { excluded, ponders, declaration, ..self.core.request(limits) };
        let task = match (self.flavour, request.limits.depth) {
            _ if go.infinite => UciTask::Infinite,
            _ if go.ponder => UciTask::Ponder(request.clone()),
            (Flavour::Ucci, Some(0)) => UciTask::Evaluation,
            _ => UciTask::until(&request.limits),
        };
        self.search(request, task)
    }

    fn search(&mut self, request: Request, task: UciTask) -> CommandResult {
        let mut game = self.core.game()?.clone();
        let (out, settings, flavour) = (self.core.out.clone(), self.core.settings, self.flavour);
        let settings = Settings { dialect: self.dialect(), ..settings };
        self.core.apply_evaluation(&mut game, Some("info string"), "info string error:");
        self.core.engine.search(game, request, move |game, info| {
            out.line(replies::info(game, &settings, flavour, info))
        });
        self.task = Some(task);
        Ok(())
    }

    /// Puts the search that is pondering on the clock.
    fn ponder_hit(&mut self) {
        let (Some(UciTask::Ponder(request)), Some(control)) =
            (&self.task, self.core.engine.control())
        else {
            return;
        };
        control.start_clock(request);
        self.task = Some(UciTask::until(&request.limits));
        if self.core.engine.is_done() {
            self.finish_task();
        }
    }

    /// Stops the running job, and prints its `bestmove` or perft counts.
    fn finish_task(&mut self) {
        let wants_move = !matches!(self.task.take(), Some(UciTask::Evaluation));
        let job = self.core.engine.finish();
        let (Ok(game), Some(job), out) = (self.core.game(), job, &self.core.out) else {
            return;
        };
        match job {
            JobResult::Search(result) => {
                if self.flavour == Flavour::Uci
                    && game.legal_moves().is_empty()
                    && let Some(outcome) = game.outcome()
                {
                    let unit =
                        if outcome.winner == Some(!game.side_to_move()) { "mate" } else { "cp" };
                    out.line(format_args!("info depth 0 score {unit} 0"));
                }
                let pv = if wants_move { &result.pv[..] } else { &[] };
                match self.declaration().and_then(|rule| game.declaration(rule)) {
                    Some(_) => out.line("bestmove win"),
                    None => self.send_bestmove(&game.line(self.dialect(), pv)),
                }
            }
            JobResult::Tsume(tsume) => out.line(replies::checkmate(game, &tsume)),
            JobResult::Perft(Err(cause)) => out.line(format_args!("info string {cause}")),
            JobResult::Perft(Ok(perft)) => {
                for (mv, count) in perft.by_move {
                    out.line(format_args!("{}: {count}", game.coordinates(self.dialect(), mv)));
                }
                out.lines(["", &format!("Nodes searched: {}", perft.total)]);
            }
        }
    }

    fn send_bestmove(&self, pv: &[String]) {
        self.core.out.line(match pv {
            [] if self.flavour == Flavour::Ucci => "nobestmove".into(),
            [] if self.flavour == Flavour::Usi => "bestmove resign".into(),
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, ponder, ..] => format!("bestmove {best} ponder {ponder}"),
        });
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
