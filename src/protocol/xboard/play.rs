//! Taking turns: thinking, moving, and studying the position in between.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::etiquette::{self, Opponent};
use super::{Mode, Task, XBoard, replies};
use crate::engine::{AnyGame, Finished};
use crate::notation::Dialect;
use crate::protocol::excerpt;
use crate::search::{Limits, Request};

impl XBoard {
    /// Abandons any search.
    pub(super) fn halt(&mut self) {
        self.core.engine.finish();
        self.task = None;
    }

    pub(super) fn go(&mut self) {
        match self.core.game() {
            Ok(game) => {
                self.set_mode(Mode::Playing(game.side()));
                self.think();
            }
            Err(cause) => self.refuse(&cause, "go"),
        }
    }

    pub(super) fn analyse(&mut self) {
        self.set_mode(Mode::Analysing);
        if let Err(cause) = self.core.game() {
            self.refuse(&cause, "analyze");
        }
    }

    pub(super) fn user_move(&mut self, text: &str) {
        let read = self
            .core
            .game()
            .and_then(|game| game.read_move(Dialect::XBOARD, text).map_err(|error| error.cause));
        let mv = match read {
            Ok(mv) => mv,
            Err(cause) => {
                return self
                    .core
                    .out
                    .line(format_args!("Illegal move ({cause}): {}", excerpt(text)));
            }
        };
        self.halt();
        let Some(game) = self.core.game_mut() else { return };
        game.play(mv);
        if self.mode == Mode::Playing(game.side()) {
            self.think();
        }
    }

    fn think(&mut self) {
        let started = Instant::now();
        let Ok(game) = self.core.game().cloned() else { return };
        match etiquette::result_on_move(&game, self.opponent) {
            Some(result) => self.core.out.line(result),
            None => {
                let request = self.core.request(self.timing.limits(game.plies()));
                self.search(game, request, Task::Thinking(started));
            }
        }
    }

    /// Puts an idle engine to work on the position, if its mode has a use for that.
    pub(super) fn study(&mut self) {
        if let (None, Mode::Analysing, Ok(game)) = (self.task, self.mode, self.core.game()) {
            self.search(
                game.clone(),
                self.core.request(Limits::default()),
                Task::Studying(Instant::now()),
            );
        }
    }

    fn search(&mut self, game: AnyGame, request: Request, task: Task) {
        let (out, post, is_analysis) =
            (self.core.out.clone(), Arc::clone(&self.post), self.mode == Mode::Analysing);
        self.core.engine.search(game, request, move |game, report| {
            if is_analysis || post.load(Relaxed) {
                out.line(replies::thinking(game, report));
            }
        });
        self.task = Some(task);
    }

    /// Ends the thinking and plays its move.
    pub(super) fn make_move(&mut self) {
        let (Some(Task::Thinking(started)), Some(Finished::Search(conclusion))) =
            (self.task.take(), self.core.engine.finish())
        else {
            return;
        };
        let (Some(mv), Some(game)) = (conclusion.best_move(), self.core.game_mut()) else { return };
        self.timing.charge(started.elapsed(), game.plies());
        let (mover, text, was_drawn) = (
            game.side(),
            game.coordinates(Dialect::XBOARD, mv),
            etiquette::is_claimable_draw(game),
        );
        game.play(mv);
        let is_drawn = etiquette::is_claimable_draw(game) || was_drawn && game.outcome().is_none();
        let offer =
            (is_drawn && self.opponent == Opponent::Computer).then(|| "offer draw".to_owned());
        let result = etiquette::result_after_move(game, mover, self.opponent);
        self.say([offer, Some(format!("move {text}")), result].into_iter().flatten());
    }
}
