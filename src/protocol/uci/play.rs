//! The commands that search, and the move that ends a search.

use std::time::Instant;

use super::command::GoArguments;
use super::{Flavour, Uci, UciTask, replies};
use crate::engine::JobResult;
use crate::protocol::core::CommandResult;
use crate::protocol::settings::Settings;
use crate::search::{Limits, Request};

impl Uci {
    pub(super) fn go(&mut self, go: GoArguments) -> CommandResult {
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
    pub(super) fn ponder_hit(&mut self) {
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
    pub(super) fn finish_task(&mut self) {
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

    pub(super) fn send_bestmove(&self, pv: &[String]) {
        self.core.out.line(match pv {
            [] if self.flavour == Flavour::Ucci => "nobestmove".into(),
            [] if self.flavour == Flavour::Usi => "bestmove resign".into(),
            [] => "bestmove 0000".into(),
            [best] => format!("bestmove {best}"),
            [best, ponder, ..] => format!("bestmove {best} ponder {ponder}"),
        });
    }
}
