//! The state that both protocols share: the variant, the game, the settings and the engine.

use std::sync::Arc;

use super::evaluation::{ChosenEvaluation, EvalFile};
use super::output::Output;
use super::settings::Settings;
use super::tablebases::ChosenTables;
use super::{Launch, excerpt};
use crate::engine::{AnyGame, CompiledVariant, Engine};
use crate::search::{Limits, Request};
use crate::tablebase::TbFolder;
use crate::variant::{Library, NoVariant, Variant};

/// XBoard returns to its first variant between games, so a few are kept compiled.
const MAX_CACHED_VARIANTS: usize = 3;

/// The error is the message for the user.
pub type CommandResult = Result<(), String>;

pub struct Core {
    pub out: Output,
    pub library: Library,
    /// The variants that the program started with, to which `VariantPath` adds.
    pub start_library: Library,
    /// The errors and warnings from a variants file that have yet to be reported.
    pub notices: Vec<String>,
    pub engine: Engine,
    pub settings: Settings,
    eval_file: Option<EvalFile>,
    /// The current variant's evaluation, once a search has needed it.
    evaluation: Option<ChosenEvaluation>,
    table_files: Option<TbFolder>,
    /// The current variant's tables, among those files.
    tables: ChosenTables,
    /// The variant that the program started with.
    pub start_variant: Arc<Variant>,
    pub launch: Launch,
    /// The most recently selected variants. The first is the current one.
    cache: Vec<CompiledVariant>,
    variant_is_refused: bool,
    /// `None` after a refused position or variant, so that the engine cannot move from a position
    /// that it was not given.
    game: Option<AnyGame>,
}

impl Core {
    pub fn new(
        out: Output,
        library: Library,
        cache: Vec<CompiledVariant>,
        launch: Launch,
        engine: Engine,
    ) -> Core {
        Core {
            out,
            start_library: library.clone(),
            notices: Vec::new(),
            library,
            launch,
            engine,
            settings: Settings::default(),
            eval_file: None,
            evaluation: None,
            table_files: None,
            tables: ChosenTables::default(),
            start_variant: Arc::clone(cache[0].variant()),
            game: Some(cache[0].new_game()),
            cache,
            variant_is_refused: false,
        }
    }

    pub fn compiled(&self) -> Result<&CompiledVariant, String> {
        let current = (!self.variant_is_refused).then(|| &self.cache[0]);
        current.ok_or_else(|| "the last variant was refused".into())
    }

    pub fn game(&self) -> Result<&AnyGame, String> {
        self.compiled()?;
        self.game.as_ref().ok_or_else(|| "the last position was refused".into())
    }

    pub fn game_mut(&mut self) -> Option<&mut AnyGame> {
        self.game.as_mut()
    }

    /// Replaces the game with the one that `make` builds, or with none if it fails.
    pub fn set_game(
        &mut self,
        make: impl FnOnce(&Core) -> Result<AnyGame, String>,
    ) -> CommandResult {
        self.game = None;
        // A refused variant is the cause to report, even if the position is at fault as well.
        self.compiled()?;
        self.game = Some(make(self)?);
        Ok(())
    }

    fn cache_index(&self, variant: &Arc<Variant>) -> Option<usize> {
        self.cache.iter().position(|cached| Arc::ptr_eq(cached.variant(), variant))
    }

    /// A new game of the named variant, which is not selected.
    pub fn new_game_of(&self, name: &str) -> Option<AnyGame> {
        let variant = self.library.find(name).ok()?;
        Some(match self.cache_index(&variant) {
            Some(index) => self.cache[index].new_game(),
            None => CompiledVariant::compile(variant).ok()?.new_game(),
        })
    }

    /// Starts a game of the named variant, or leaves none selected if it cannot.
    pub fn select_variant(&mut self, name: &str) -> CommandResult {
        (self.game, self.variant_is_refused) = (None, true);
        let variant = self.library.find(&excerpt(name)).map_err(|error| error.to_string())?;
        let cached = self.cache_index(&variant);
        if cached != Some(0) {
            let compiled = match cached {
                Some(index) => self.cache.remove(index),
                None => {
                    self.cache.truncate(MAX_CACHED_VARIANTS - 1);
                    let compiled = CompiledVariant::compile(variant);
                    compiled.map_err(|error| format!("variant {name}: {error}"))?
                }
            };
            self.cache.insert(0, compiled);
            self.reset_evaluation();
            self.tables = ChosenTables::choose(&self.cache[0], self.table_files.as_ref());
        }
        self.variant_is_refused = false;
        self.set_game(|core| Ok(core.compiled()?.new_game()))
    }

    /// Replaces the variants. If the current one's rules change, a game in progress is dropped.
    pub fn set_library(&mut self, library: Library) -> CommandResult {
        self.library = library;
        let Ok(current) = self.compiled().map(|compiled| Arc::clone(compiled.variant())) else {
            return Ok(());
        };
        let is_changed = match self.library.find(&current.name) {
            Ok(variant) => variant != current,
            Err(reason) => matches!(reason, NoVariant::Refused(..)),
        };
        if is_changed {
            let start_fen = self.cache[0].new_game().fen();
            let was_at_start = self.game.as_ref().is_some_and(|game| game.fen() == start_fen);
            self.select_variant(&current.name)?;
            self.game = self.game.take().filter(|_| was_at_start);
        }
        Ok(())
    }

    pub fn set_eval_file(&mut self, eval_file: Option<EvalFile>) {
        self.eval_file = eval_file;
        self.reset_evaluation();
    }

    /// Also clears the hash table, which may hold the old tables' scores.
    pub fn set_table_files(&mut self, files: Option<TbFolder>) {
        self.engine.searcher().clear();
        self.tables = ChosenTables::choose(&self.cache[0], files.as_ref());
        self.table_files = files;
    }

    /// Also clears the hash table, whose scores would be wrong for another evaluation.
    fn reset_evaluation(&mut self) {
        self.evaluation = None;
        self.engine.searcher().clear();
    }

    /// Gives `game` the evaluation that the options ask for. A newly chosen one is announced after
    /// `info_prefix`, if there is one, and so are new endgame tables. Any error from `EvalFile`
    /// comes first, after `error_prefix`.
    pub fn apply_evaluation(
        &mut self,
        game: &mut AnyGame,
        info_prefix: Option<&str>,
        error_prefix: &str,
    ) {
        let use_nnue = self.settings.use_nnue;
        if self.evaluation.as_ref().is_some_and(|old| old.use_nnue != use_nnue) {
            self.reset_evaluation();
        }
        let evaluation = self.evaluation.get_or_insert_with(|| {
            let new = ChosenEvaluation::choose(&self.cache[0], use_nnue, self.eval_file.as_ref());
            if let Some(error) = &new.error {
                self.out.line(format_args!("{error_prefix} {error}"));
            }
            if let Some(prefix) = info_prefix {
                self.out
                    .line(format_args!("{prefix} evaluation: {}", new.compiled.evaluation_name()));
            }
            new
        });
        game.use_evaluation_of(&evaluation.compiled);
        let notes = std::mem::take(&mut self.tables.notes).into_iter();
        self.out.lines(notes.filter_map(|note| Some(format!("{} {note}", info_prefix?))));
    }

    /// A request with these limits, under the current settings.
    pub fn request(&self, limits: Limits) -> Request {
        let Settings { multipv, overhead, solves_endgames, .. } = self.settings;
        let skill = self.settings.skill_in_force();
        let tablebases = self.tables.tables.clone();
        Request {
            limits,
            multipv,
            skill,
            overhead,
            tablebases,
            solves_endgames,
            ..Request::default()
        }
    }
}

/// Gives the move to the other side, as a user may in analysis.
pub fn play_null_move(game: &mut AnyGame) -> CommandResult {
    if game.in_check() {
        return Err("it leaves the king in check".into());
    }
    game.play_null_move();
    Ok(())
}
