//! Taking turns: thinking, moving, and studying the position in between.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::result_claims::{self, Opponent};
use super::{EngineMode, Notes, XBoard, XBoardTask, replies};
use crate::engine::{AnyGame, JobResult};
use crate::notation::Dialect;
use crate::protocol::excerpt;
use crate::search::{Limits, Request};

/// After `random`, the moves at the start of a game that are varied.
const VARIED_MOVES: u32 = 8;
/// The search for a hint holds up the next command, so it is short.
const HINT_NODES: u64 = 30_000;

impl XBoard {
    /// Abandons any search.
    pub(super) fn halt(&mut self) {
        self.core.engine.finish();
        self.task = None;
    }

    pub(super) fn go(&mut self) {
        match self.core.game() {
            Ok(game) => {
                self.set_mode(EngineMode::Playing(game.side_to_move()));
                self.think();
            }
            Err(cause) => self.refuse(&cause, "go"),
        }
    }

    pub(super) fn play_other(&mut self) {
        match self.core.game() {
            Ok(game) => self.set_mode(EngineMode::Playing(!game.side_to_move())),
            Err(cause) => self.refuse(&cause, "playother"),
        }
    }

    pub(super) fn answer_draw_offer(&self) {
        let is_playing = matches!(self.mode, EngineMode::Playing(_));
        if is_playing && self.core.game().is_ok_and(|game| self.scores.welcomes_draw(game)) {
            self.core.out.line("offer draw");
        }
    }

    pub(super) fn hint(&mut self) {
        let mut game = match self.core.game() {
            Ok(game) => game.clone(),
            Err(cause) => return self.refuse(&cause, "hint"),
        };
        let hint = self.notes.expected.or_else(|| {
            self.halt();
            self.equip(&mut game);
            game.think(&mut self.core.engine.searcher(), Limits::nodes(HINT_NODES)).best_move()
        });
        self.say(hint.map(|mv| format!("Hint: {}", game.coordinates(Dialect::XBOARD, mv))));
    }

    /// Takes a move, or `all`, out of the analysis or puts it back.
    pub(super) fn exclude(&mut self, text: &str, is_excluded: bool) {
        let moves = self.core.game().and_then(|game| match text {
            "all" => Ok(game.legal_moves()),
            _ => Ok(vec![game.read_move(Dialect::XBOARD, text).map_err(|error| error.cause)?]),
        });
        match moves {
            Ok(moves) => {
                self.halt();
                self.notes.excluded.retain(|mv| !moves.contains(mv));
                self.notes.excluded.extend(moves.into_iter().filter(|_| is_excluded));
            }
            Err(cause) => self.refuse(
                &cause,
                &format!("{} {text}", if is_excluded { "exclude" } else { "include" }),
            ),
        }
    }

    pub(super) fn analyse(&mut self) {
        self.set_mode(EngineMode::Analysing);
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
        self.leave_position();
        let Some(game) = self.core.game_mut() else { return };
        game.play(mv);
        if self.mode == EngineMode::Playing(game.side_to_move()) {
            self.think();
        }
    }

    fn think(&mut self) {
        let started = Instant::now();
        let Ok(game) = self.core.game().cloned() else { return };
        match result_claims::result_on_move(&game, self.opponent) {
            Some(result) => self.core.out.line(result),
            None => {
                let is_opening =
                    self.varies_openings && game.setup().fullmove_number <= VARIED_MOVES;
                let noise_seed = is_opening.then(|| fastrand::u64(..));
                let request =
                    Request { noise_seed, ..self.core.request(self.timing.limits(game.plies())) };
                self.search(game, request, XBoardTask::Thinking(started));
            }
        }
    }

    /// Puts an idle engine to work on the position, if its mode has a use for that.
    pub(super) fn study(&mut self) {
        let (None, None, Ok(game)) = (self.task, &self.editor, self.core.game()) else { return };
        let mut request = self.core.request(Limits::default());
        let game = match (self.mode, self.notes.expected) {
            (EngineMode::Analysing, _) => {
                request.excluded.clone_from(&self.notes.excluded);
                game.clone()
            }
            // Whichever move comes, the search starts again, and finds what it can use in the hash table.
            (EngineMode::Playing(_), Some(expected)) if self.core.settings.ponder => {
                let mut game = game.clone();
                game.play(expected);
                game
            }
            _ => return,
        };
        self.search(game, request, XBoardTask::Studying(Instant::now()));
    }

    fn equip(&mut self, game: &mut AnyGame) {
        self.core.equip(game, self.allows_comments.then_some("#"), "tellusererror");
    }

    fn search(&mut self, mut game: AnyGame, request: Request, task: XBoardTask) {
        self.equip(&mut game);
        let (out, post) = (self.core.out.clone(), Arc::clone(&self.post));
        let (is_analysis, is_own_move) =
            (self.mode == EngineMode::Analysing, matches!(task, XBoardTask::Thinking(_)));
        self.core.engine.search(game, request, move |game, report| {
            if is_analysis || is_own_move && post.load(Relaxed) {
                out.line(replies::thinking(game, report));
            }
        });
        self.task = Some(task);
    }

    /// Ends the thinking and plays its move.
    pub(super) fn make_move(&mut self) {
        let (Some(XBoardTask::Thinking(started)), Some(JobResult::Search(conclusion))) =
            (self.task.take(), self.core.engine.finish())
        else {
            return;
        };
        self.scores.note(conclusion.score);
        if self.core.settings.resigns && self.scores.is_hopeless() {
            self.mode = EngineMode::Force;
            return self.core.out.line("resign");
        }
        let (Some(mv), Some(game)) = (conclusion.best_move(), self.core.game_mut()) else { return };
        self.timing.charge(started.elapsed(), conclusion.nodes, game.plies());
        let (mover, text, was_drawn) = (
            game.side_to_move(),
            game.coordinates(Dialect::XBOARD, mv),
            result_claims::is_claimable_draw(game),
        );
        game.play(mv);
        self.notes = Notes { expected: conclusion.pv.get(1).copied(), ..Notes::default() };
        let is_drawn =
            result_claims::is_claimable_draw(game) || was_drawn && game.outcome().is_none();
        let offer =
            (is_drawn && self.opponent == Opponent::Computer).then(|| "offer draw".to_owned());
        let result = result_claims::result_after_move(game, mover, self.opponent);
        self.say([offer, Some(format!("move {text}")), result].into_iter().flatten());
    }
}
