//! The commands that search or move: thinking, pondering, analysis and hints.

use std::time::Instant;

use super::result_claims::{self, Opponent, is_claimable_draw};
use super::{EngineMode, PositionState, XBoard, XBoardTask};
use crate::engine::{AnyGame, JobResult};
use crate::notation::Dialect;
use crate::notation::coordinates::XBOARD_PASS;
use crate::position::Move;
use crate::protocol::core::{CommandResult, play_null_move};
use crate::protocol::excerpt;
use crate::search::{Limits, Request};

/// After `random`, the moves at the start of a game that are varied.
const VARIED_MOVES: u32 = 8;
/// The search for a hint holds up the next command, so it is short.
const HINT_NODES: u64 = 30_000;

impl XBoard {
    /// Stops any search, and discards its result.
    pub(super) fn stop_search(&mut self) {
        self.core.engine.finish();
        self.task = None;
    }

    /// For a change in the limits, which a search that goes on after a ponder hit would miss.
    pub(super) fn stop_pondering(&mut self) {
        if self.mode != EngineMode::Analysing {
            self.stop_search();
        }
    }

    pub(super) fn go(&mut self) {
        match self.core.game() {
            Ok(game) => {
                self.set_mode(EngineMode::Playing(game.side_to_move()));
                self.think();
            }
            Err(cause) => self.report_error(&cause, "go"),
        }
    }

    pub(super) fn play_other(&mut self) {
        match self.core.game() {
            Ok(game) => self.set_mode(EngineMode::Playing(!game.side_to_move())),
            Err(cause) => self.report_error(&cause, "playother"),
        }
    }

    pub(super) fn answer_draw_offer(&self) {
        let is_playing = matches!(self.mode, EngineMode::Playing(_));
        if is_playing && self.core.game().is_ok_and(|game| self.scores.accepts_draw(game)) {
            self.core.out.line("offer draw");
        }
    }

    pub(super) fn hint(&mut self) {
        let mut game = match self.core.game() {
            Ok(game) => game.clone(),
            Err(cause) => return self.report_error(&cause, "hint"),
        };
        let hint = self.position.ponder_move.or_else(|| {
            self.stop_search();
            self.apply_evaluation(&mut game);
            game.think(&mut self.core.engine.searcher(), Limits::nodes(HINT_NODES)).best_move()
        });
        self.core
            .out
            .lines(hint.map(|mv| format!("Hint: {}", game.coordinates(Dialect::XBOARD, mv))));
    }

    /// Takes a move, or `all`, out of the analysis or puts it back.
    pub(super) fn exclude(&mut self, text: &str, is_excluded: bool) {
        let command = if is_excluded { "exclude" } else { "include" };
        let moves = match text {
            "all" => self.core.game().map(AnyGame::legal_moves),
            _ => self.read_move(text).map(|mv| vec![mv]),
        };
        match moves {
            Ok(moves) => {
                self.stop_search();
                self.position.excluded.retain(|mv| !moves.contains(mv));
                self.position.excluded.extend(moves.into_iter().filter(|_| is_excluded));
            }
            Err(cause) => self.report_error(&cause, &format!("{command} {text}")),
        }
    }

    pub(super) fn analyse(&mut self) {
        self.set_mode(EngineMode::Analysing);
        if let Err(cause) = self.core.game() {
            self.report_error(&cause, "analyze");
        }
    }

    /// The legal move that `text` names, or why it is illegal.
    pub(super) fn read_move(&self, text: &str) -> Result<Move, String> {
        let game = self.core.game()?;
        if self.gui_is_xboard
            && let Some(relayed) = game.read_xboard_move(text)
        {
            return Ok(relayed);
        }
        game.read_refereed_move(Dialect::XBOARD, text).map_err(|error| error.cause)
    }

    pub(super) fn user_move(&mut self, text: &str) {
        let played = match self.read_move(text) {
            Err(_) if text == XBOARD_PASS => self.null_move(),
            read => read.map(|mv| self.play_user_move(mv)),
        };
        if let Err(cause) = played {
            self.core.out.line(format_args!("Illegal move ({cause}): {}", excerpt(text)));
        }
    }

    fn null_move(&mut self) -> CommandResult {
        if let EngineMode::Playing(_) = self.mode {
            return Err("a null move is only for analysis".into());
        }
        let mut game = self.core.game()?.clone();
        play_null_move(&mut game)?;
        self.leave_position();
        self.core.set_game(|_| Ok(game))
    }

    fn play_user_move(&mut self, mv: Move) {
        let is_expected = std::mem::take(&mut self.position).ponder_move == Some(mv);
        let Some(game) = self.core.game_mut() else { return };
        game.play(mv);
        let is_our_move = self.mode == EngineMode::Playing(game.side_to_move());
        if !(is_expected && is_our_move) {
            self.stop_search();
        }
        if is_our_move {
            self.think();
        }
    }

    /// The search for the engine's move in `game`.
    fn request(&self, game: &AnyGame) -> Request {
        let is_varied = self.varies_openings && game.setup().fullmove_number <= VARIED_MOVES;
        let noise_seed = is_varied.then(|| fastrand::u64(..));
        let excluded = game.disputed_moves();
        Request { noise_seed, excluded, ..self.core.request(self.time.limits(game.plies())) }
    }

    /// Starts the clock. A search that is running has pondered on this position, and goes on.
    fn think(&mut self) {
        let task = XBoardTask::Thinking(Instant::now());
        let Ok(game) = self.core.game().cloned() else { return };
        if let Some(result) = result_claims::result_on_move(&game, self.opponent) {
            self.stop_search();
            return self.core.out.line(result);
        }
        let request = self.request(&game);
        let Some(control) = self.core.engine.control() else {
            return self.search(game, request, task);
        };
        self.thinking.on_ponder_hit();
        control.start_clock(&request);
        self.task = Some(task);
        if self.core.engine.is_done() {
            self.make_move();
        }
    }

    /// Starts analysing or pondering, if the engine is idle and its mode calls for that.
    pub(super) fn ponder_or_analyse(&mut self) {
        let (None, None, Ok(game)) = (self.task, &self.editor, self.core.game()) else { return };
        let (game, request) = match (self.mode, self.position.ponder_move) {
            (EngineMode::Analysing, _) => {
                let excluded = self.position.excluded.clone();
                (game.clone(), Request { excluded, ..self.core.request(Limits::default()) })
            }
            (EngineMode::Playing(_), Some(ponder_move)) if self.core.settings.ponder => {
                let mut game = game.clone();
                game.play(ponder_move);
                let request = Request { ponders: true, ..self.request(&game) };
                (game, request)
            }
            _ => return,
        };
        self.search(game, request, XBoardTask::Background(Instant::now()));
    }

    fn apply_evaluation(&mut self, game: &mut AnyGame) {
        self.core.apply_evaluation(game, self.allows_comments.then_some("#"), "tellusererror");
    }

    fn search(&mut self, mut game: AnyGame, request: Request, task: XBoardTask) {
        self.apply_evaluation(&mut game);
        let reporter = self.thinking.reporter(self.mode == EngineMode::Analysing, request.ponders);
        self.core.engine.search(game, request, reporter);
        self.task = Some(task);
    }

    /// Ends the thinking and plays its move.
    pub(super) fn make_move(&mut self) {
        let (task, job) = (self.task.take(), self.core.engine.finish());
        let Some(XBoardTask::Thinking(started)) = task else { return };
        let Some(JobResult::Search(result)) = job else { return };
        self.scores.record(result.score);
        if self.core.settings.resigns && self.scores.should_resign() {
            self.mode = EngineMode::Force;
            return self.core.out.line("resign");
        }
        let (Some(mv), Some(game)) = (result.best_move(), self.core.game_mut()) else { return };
        self.time.charge(started.elapsed(), result.nodes, game.plies());
        let mover = game.side_to_move();
        let text = if self.gui_is_xboard {
            game.xboard_move(mv)
        } else {
            game.coordinates(Dialect::XBOARD, mv)
        };
        let was_drawn = is_claimable_draw(game);
        game.play(mv);
        self.position =
            PositionState { ponder_move: result.pv.get(1).copied(), ..PositionState::default() };
        let is_drawn = is_claimable_draw(game) || was_drawn && game.outcome().is_none();
        let offer =
            (is_drawn && self.opponent == Opponent::Computer).then(|| "offer draw".to_owned());
        let claim = result_claims::result_after_move(game, mover, self.opponent);
        self.core.out.lines([offer, Some(format!("move {text}")), claim].into_iter().flatten());
    }
}
