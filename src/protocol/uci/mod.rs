//! The Universal Chess Interface, and its Chinese cousin UCCI.

mod command;
mod replies;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::command_queue::{Frontend, Urgency};
use super::core::{Applied, Core};
use super::options;
use crate::board::Colour;
use crate::engine::JobResult;
use crate::notation::{Dialect, diagram};
use crate::position::Move;
use crate::search::{Limits, Request};
use crate::variant::UCCI_VARIANT;
use command::{Go, PositionArguments, UciCommand};

/// What the engine owes an answer to. Whatever would change the game waits until it is given.
enum UciTask {
    /// A search that is answered when it reaches a limit.
    Search,
    /// A search that might never reach one.
    Endless,
    /// A search that must not be answered before `stop`, even if it has nothing left to do.
    Infinite,
    /// The same, until `ponderhit` turns it into this request.
    Ponder(Request),
    Perft,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Uci,
    Ucci,
}

pub struct Uci {
    core: Core,
    task: Option<UciTask>,
    flavour: Flavour,
    ucci_sends_seconds: bool,
    /// The moves that UCCI's `banmoves` has ruled out in the current position.
    banned: Vec<Move>,
}

impl Uci {
    pub fn new(core: Core) -> Uci {
        Uci {
            core,
            task: None,
            flavour: Flavour::Uci,
            ucci_sends_seconds: false,
            banned: Vec::new(),
        }
    }

    fn dialect(&self) -> Dialect {
        self.core.settings.dialect
    }

    /// A UCCI GUI never names its game, and counts ranks from 0.
    fn introduce(&mut self, flavour: Flavour) -> Applied {
        self.flavour = flavour;
        if flavour == Flavour::Ucci {
            self.core.settings.dialect.ranks_from_zero = true;
            if !self.core.launch.variant_is_chosen {
                self.core.select_variant(UCCI_VARIANT)?;
                self.core.home = Arc::clone(self.core.compiled()?.variant());
            }
        }
        replies::introduction(&mut self.core, flavour)
            .iter()
            .for_each(|line| self.core.out.line(line));
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Applied {
        if name != replies::USE_MILLISEC {
            let result = options::set(&mut self.core, name, value);
            for notice in std::mem::take(&mut self.core.notices) {
                self.core.out.line(format_args!("info string warning: {notice}"));
            }
            return result;
        }
        self.ucci_sends_seconds =
            !options::flag(value).ok_or_else(|| format!("{name} must be true or false"))?;
        Ok(())
    }

    /// The legal moves that the words of `command` name.
    fn read_moves<'a>(
        &self,
        command: &str,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Move>, String> {
        let game = self.core.game()?;
        words
            .map(|text| {
                game.read_move(self.dialect(), text).map_err(|error| format!("{command}: {error}"))
            })
            .collect()
    }

    fn complain(&self, result: Applied) {
        if let Err(cause) = result {
            self.core.out.line(format_args!("info string error: {cause}"));
        }
    }

    fn set_position(&mut self, start: Result<PositionArguments, String>) -> Applied {
        let dialect = self.dialect();
        self.banned.clear();
        self.core.set_game(|compiled| {
            let start = start?;
            let mut game = match &start.fen {
                Some(fen) => {
                    compiled.game_from_fen(dialect, fen).map_err(|error| error.to_string())?
                }
                None => compiled.new_game(),
            };
            for (ply, text) in (1..).zip(start.moves.split_whitespace()) {
                game.play(
                    game.read_move(dialect, text).map_err(|error| format!("ply {ply}: {error}"))?,
                );
            }
            Ok(game)
        })
    }

    fn go(&mut self, go: Go) -> Applied {
        let game = self.core.game()?.clone();
        if let Some(word) = &go.unknown_word {
            self.complain(Err(format!("go has no word '{word}', so it is ignored")));
        }
        if let Some(depth) = go.perft {
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(self.core.settings.threads).build();
            self.core.engine.perft(
                game,
                depth,
                pool.map_err(|error| format!("cannot start a thread: {error}"))?,
            );
            self.task = Some(UciTask::Perft);
            return Ok(());
        }
        let wanted = self.read_moves("searchmoves", go.search_moves.iter().map(String::as_str))?;
        let mut excluded = game.legal_moves();
        excluded
            .retain(|mv| self.banned.contains(mv) || !wanted.is_empty() && !wanted.contains(mv));
        let request = Request {
            excluded,
            ..self.core.request(go.limits(game.side_to_move(), self.ucci_sends_seconds))
        };
        let unlimited = Request { limits: Limits::default(), ..request.clone() };
        match (go.ponder, go.infinite) {
            (true, _) => self.search(unlimited, UciTask::Ponder(request)),
            (false, true) => self.search(unlimited, UciTask::Infinite),
            (false, false) => self.search_to_limits(request),
        }
    }

    fn search_to_limits(&mut self, request: Request) -> Applied {
        let task = if request.limits.is_infinite() { UciTask::Endless } else { UciTask::Search };
        self.search(request, task)
    }

    fn search(&mut self, request: Request, task: UciTask) -> Applied {
        let (mut game, out, dialect, flavour) =
            (self.core.game()?.clone(), self.core.out.clone(), self.dialect(), self.flavour);
        self.core.equip(&mut game, Some("info string"), "info string error:");
        self.core.engine.search(game, request, move |game, report| {
            out.line(replies::info(game, dialect, flavour, report))
        });
        self.task = Some(task);
        Ok(())
    }

    /// The search starts again on the clock, and the hash table hands it what was pondered.
    fn ponder_hit(&mut self) -> Applied {
        match self.task.take_if(|task| matches!(task, UciTask::Ponder(_))) {
            Some(UciTask::Ponder(request)) => self.search_to_limits(request),
            _ => Ok(()),
        }
    }

    /// Ends the task, and gives the answer that is owed.
    fn answer(&mut self) {
        self.task = None;
        let finished = self.core.engine.finish();
        let (Ok(game), Some(finished), out) = (self.core.game(), finished, &self.core.out) else {
            return;
        };
        match finished {
            JobResult::Search(conclusion) => {
                if let Some(outcome) = (self.flavour == Flavour::Uci
                    && game.legal_moves().is_empty())
                .then(|| game.outcome())
                .flatten()
                {
                    let is_lost = outcome.winner == Some(!game.side_to_move());
                    out.line(format_args!(
                        "info depth 0 score {} 0",
                        if is_lost { "mate" } else { "cp" }
                    ));
                }
                self.best_move(&game.line(self.dialect(), &conclusion.pv));
            }
            JobResult::Perft(Err(cause)) => out.line(format_args!("info string {cause}")),
            JobResult::Perft(Ok(division)) => {
                for (mv, count) in division.by_move {
                    out.line(format_args!("{}: {count}", game.coordinates(self.dialect(), mv)));
                }
                out.line(format_args!("\nNodes searched: {}", division.total));
            }
        }
    }

    fn best_move(&self, line: &[String]) {
        self.core.out.line(match line {
            [] if self.flavour == Flavour::Ucci => "nobestmove".into(),
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        });
    }

    fn display(&self) -> Applied {
        let game = self.core.game()?;
        let board = diagram::draw(game.variant(), &game.setup(), Colour::White);
        self.core.out.line(format_args!("{board}\nFen: {}\nKey: {:016X}", game.fen(), game.key()));
        Ok(())
    }
}

impl Frontend for Uci {
    type Command = UciCommand;

    fn core(&self) -> &Core {
        &self.core
    }

    fn parse(&self, line: &str) -> UciCommand {
        UciCommand::parse(line)
    }

    fn overlong(start: String) -> UciCommand {
        UciCommand::overlong(&start)
    }

    fn end_of_input() -> UciCommand {
        UciCommand::EndOfInput
    }

    fn urgency(&self, command: &UciCommand) -> Urgency {
        match (&self.task, command) {
            (None, _) => Urgency::Now,
            (_, UciCommand::Stop) => Urgency::Interrupts,
            // Scripts pipe in a perft together with what follows it.
            (Some(UciTask::Perft), _) => Urgency::Waits,
            (_, UciCommand::IsReady | UciCommand::Refused(_)) => Urgency::Now,
            (Some(UciTask::Ponder(_)), UciCommand::PonderHit) => Urgency::Now,
            (_, UciCommand::Quit) => Urgency::Interrupts,
            (Some(UciTask::Search), _) => Urgency::Waits,
            (_, UciCommand::Go(_) | UciCommand::EndOfInput) => Urgency::Interrupts,
            _ => Urgency::Waits,
        }
    }

    fn interrupt(&mut self, _: &UciCommand) {
        self.answer();
    }

    fn obey(&mut self, command: UciCommand) -> ControlFlow<()> {
        let result = match command {
            UciCommand::Quit if self.flavour == Flavour::Ucci => {
                self.core.out.line("bye");
                return ControlFlow::Break(());
            }
            UciCommand::Quit | UciCommand::EndOfInput => return ControlFlow::Break(()),
            UciCommand::SetOption { name, value } => self.set_option(&name, &value),
            UciCommand::BanMoves(moves) => self
                .read_moves("banmoves", moves.split_whitespace())
                .map(|moves| self.banned = moves),
            UciCommand::Position(start) => self.set_position(start),
            UciCommand::PonderHit => self.ponder_hit(),
            UciCommand::Display => self.display(),
            UciCommand::Refused(cause) => Err(cause),
            UciCommand::Stop | UciCommand::Ignored => Ok(()),
            UciCommand::Uci => self.introduce(Flavour::Uci),
            UciCommand::Ucci => self.introduce(Flavour::Ucci),
            UciCommand::IsReady => {
                self.core.out.line("readyok");
                Ok(())
            }
            UciCommand::NewGame => {
                self.core.engine.searcher().clear();
                Ok(())
            }
            UciCommand::Go(go) => {
                let started = go.and_then(|go| self.go(*go));
                self.complain(started);
                // A refused `go` is answered too, or the GUI would wait for ever.
                if self.task.is_none() {
                    self.best_move(&[]);
                }
                Ok(())
            }
        };
        self.complain(result);
        ControlFlow::Continue(())
    }

    fn job_done(&mut self) {
        if !matches!(self.task, Some(UciTask::Infinite | UciTask::Ponder(_))) {
            self.answer();
        }
    }
}
