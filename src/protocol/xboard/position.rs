//! The commands that replace the position.

use std::sync::Arc;

use super::command::XBoardCommand;
use super::editor::Editor;
use super::result_claims::ScoreHistory;
use super::{EngineMode, PositionState, XBoard};
use crate::board::Colour;
use crate::engine::{AnyGame, VARIANT_FLAG};
use crate::notation::{Dialect, coordinates, fen, xboard_setup};
use crate::position::Setup;

impl XBoard {
    /// Stops the search and resets the state of a position that is about to be replaced.
    pub(super) fn leave_position(&mut self) {
        self.stop_search();
        self.position = PositionState::default();
    }

    pub(super) fn new_game(&mut self) {
        if self.mode != EngineMode::Analysing {
            self.mode = EngineMode::Playing(Colour::Black);
        }
        self.leave_position();
        self.time.new_game();
        self.side_to_edit = Colour::White;
        (self.opponent, self.varies_openings) = (self.default_opponent, false);
        self.scores = ScoreHistory::default();
        self.core.engine.searcher().clear();
        let start_variant = Arc::clone(&self.core.start_variant);
        let selected = self.core.select_variant(&start_variant.name);
        self.tell_user_error(selected);
    }

    pub(super) fn select_variant(&mut self, name: &str) {
        self.leave_position();
        let start_variant = Arc::clone(&self.core.start_variant);
        let is_alias = self.core.launch.alias.as_deref() == Some(name);
        let selected = self.core.select_variant(if is_alias { &start_variant.name } else { name });
        self.tell_user_error(selected);
        // Under an alias, XBoard has been told about the game on its own command line.
        if let (Ok(compiled), false) = (self.core.compiled(), is_alias) {
            if !self.gui_is_minimal() {
                self.core.out.lines(xboard_setup::lines(compiled.variant()));
            }
            if self.gui_is_xboard && !self.core.launch.legality_is_off {
                let advice = xboard_setup::referee::advice(compiled.variant());
                self.core.out.lines(advice.map(|advice| format!("telluser {advice}")));
            }
            // XBoard's own start position for the variant may differ from ours.
            let native_fen = compiled.variant().xboard.native_fen.clone();
            if let Some(fen) = native_fen.filter(|_| self.gui_is_xboard) {
                self.set_board(Ok(fen));
            }
        }
    }

    /// Whether `fen` is the position after a pass, which XBoard sends in place of that move.
    fn is_after_pass(&self, fen: &str) -> bool {
        let Ok(game) = self.core.game() else { return false };
        let is_in_play = game.plies() > 0 || matches!(self.mode, EngineMode::Playing(_));
        let is_same_board =
            |setup: Setup| setup.side != game.side_to_move() && setup.pieces == game.setup().pieces;
        self.gui_is_xboard
            && is_in_play
            && self.read_move(coordinates::XBOARD_PASS).is_ok()
            && fen::read(game.variant(), Dialect::XBOARD, fen).is_ok_and(is_same_board)
    }

    pub(super) fn set_board(&mut self, fen: Result<String, String>) {
        if fen.as_ref().is_ok_and(|fen| self.is_after_pass(fen)) {
            return self.user_move(coordinates::XBOARD_PASS);
        }
        self.leave_position();
        self.scores = ScoreHistory::default();
        self.time.first_ply = 0;
        let result = self.core.set_game(|core| {
            let compiled = core.compiled()?;
            let restore = |fen| xboard_setup::restore_start(compiled.variant(), fen);
            let fen = if self.gui_is_xboard { restore(fen?) } else { fen? };
            let game = compiled.game_from_fen(Dialect::XBOARD, &fen);
            game.map_err(|error| error.with_hint(&core.library, &fen, VARIANT_FLAG))
        });
        self.tell_user_error(result.map_err(|cause| {
            format!("Illegal position: {}", cause.trim_start_matches("illegal position: "))
        }));
    }

    pub(super) fn set_side_to_move(&mut self, side: Colour) {
        self.side_to_edit = side;
        if let Some(game) = self.core.game().ok().filter(|game| game.side_to_move() != side) {
            let setup = Setup { side, en_passant: 0, ..game.setup() };
            self.set_board(Ok(fen::write(game.variant(), Dialect::XBOARD, &setup)));
        }
        if let EngineMode::Playing(_) = self.mode {
            self.set_mode(EngineMode::Playing(!side));
        }
    }

    pub(super) fn start_edit(&mut self) {
        self.leave_position();
        let empty = |_| Setup::new(Vec::new(), self.side_to_edit);
        self.editor = Some(Editor::new(self.core.game().map_or_else(empty, AnyGame::setup)));
    }

    /// Executes a command that has a special meaning in edit mode, and returns any other.
    pub(super) fn edit(&mut self, command: XBoardCommand) -> Option<XBoardCommand> {
        use XBoardCommand::*;
        let Some(editor) = &mut self.editor else { return Some(command) };
        let variant = self.core.compiled().map(|compiled| Arc::clone(compiled.variant()));
        match command {
            Other(line) => variant.iter().for_each(|variant| editor.execute(variant, &line)),
            Refused { line, .. } => editor.reject_line(&line),
            Status => {
                let editor = self.editor.take()?;
                self.set_board(variant.and_then(|variant| editor.finish(&variant)));
            }
            Go | UserMove(_) | Analyze => {
                self.report_error("the edit has not been ended with '.'", "edit")
            }
            New | Variant(_) | SetBoard(_) => {
                self.editor = None;
                return Some(command);
            }
            _ => return Some(command),
        }
        None
    }

    pub(super) fn undo(&mut self, plies: usize) {
        if !self.core.game().is_ok_and(|game| game.plies() >= plies) {
            let command = if plies == 1 { "undo" } else { "remove" };
            return self.report_error("no move to take back", command);
        }
        self.leave_position();
        self.scores = ScoreHistory::default();
        self.core.game_mut().into_iter().for_each(|game| (0..plies).for_each(|_| _ = game.undo()));
    }
}
