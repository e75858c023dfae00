//! What both protocols keep: the variant, the game, the settings and the engine.

use std::sync::Arc;

use super::evaluation::{ChosenEvaluation, UsersNetwork};
use super::output::Output;
use super::settings::Settings;
use super::{Launch, excerpt};
use crate::engine::{AnyGame, CompiledVariant, Engine};
use crate::search::{Limits, Request};
use crate::variant::{Library, NoVariant, Variant};

/// XBoard returns to its first variant between games, so a few are kept compiled.
const KEPT_VARIANTS: usize = 3;

/// Done, or why not.
pub type Applied = Result<(), String>;

pub struct Core {
    pub out: Output,
    pub library: Library,
    /// The variants that the program started with, to which `VariantPath` adds.
    pub first_library: Library,
    /// The faults in a variants file that the user has yet to be told of.
    pub notices: Vec<String>,
    pub engine: Engine,
    pub settings: Settings,
    network: Option<UsersNetwork>,
    /// The current variant's evaluation, once a search has needed it.
    evaluation: Option<ChosenEvaluation>,
    /// The variant that the program started with.
    pub home: Arc<Variant>,
    pub launch: Launch,
    /// The variants that were last selected, the latest first.
    compiled_variants: Vec<CompiledVariant>,
    variant_is_refused: bool,
    /// There is none after a refusal, so that the engine cannot move from a position that it
    /// was not given.
    game: Option<AnyGame>,
}

impl Core {
    pub fn new(
        out: Output,
        library: Library,
        start: CompiledVariant,
        launch: Launch,
        engine: Engine,
    ) -> Core {
        Core {
            out,
            first_library: library.clone(),
            notices: Vec::new(),
            library,
            launch,
            engine,
            settings: Settings::default(),
            network: None,
            evaluation: None,
            home: Arc::clone(start.variant()),
            game: Some(start.new_game()),
            compiled_variants: vec![start],
            variant_is_refused: false,
        }
    }

    pub fn compiled(&self) -> Result<&CompiledVariant, String> {
        if self.variant_is_refused {
            Err("the last variant was refused".into())
        } else {
            Ok(&self.compiled_variants[0])
        }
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
        make: impl FnOnce(&CompiledVariant) -> Result<AnyGame, String>,
    ) -> Applied {
        self.game = None;
        self.game = Some(make(self.compiled()?)?);
        Ok(())
    }

    /// Starts a game of the named variant, or leaves none selected if it cannot.
    pub fn select_variant(&mut self, name: &str) -> Applied {
        (self.game, self.variant_is_refused) = (None, true);
        let variant = self.library.find(&excerpt(name)).map_err(|error| error.to_string())?;
        let known = self
            .compiled_variants
            .iter()
            .position(|compiled| Arc::ptr_eq(compiled.variant(), &variant));
        if known != Some(0) {
            let compiled = match known {
                Some(index) => self.compiled_variants.remove(index),
                None => CompiledVariant::compile(variant)
                    .map_err(|error| format!("variant {name}: {error}"))?,
            };
            self.compiled_variants.insert(0, compiled);
            self.compiled_variants.truncate(KEPT_VARIANTS);
            self.forget_evaluation();
        }
        self.variant_is_refused = false;
        self.set_game(|compiled| Ok(compiled.new_game()))
    }

    /// Replaces the variants. If the current one's rules change, a game that was under way is void.
    pub fn set_library(&mut self, library: Library) -> Applied {
        self.library = library;
        let Ok(current) = self.compiled().map(|compiled| Arc::clone(compiled.variant())) else {
            return Ok(());
        };
        let is_changed = match self.library.find(&current.name) {
            Ok(variant) => variant != current,
            Err(reason) => matches!(reason, NoVariant::Refused(..)),
        };
        if is_changed {
            let was_fresh = self
                .game
                .as_ref()
                .is_some_and(|game| game.fen() == self.compiled_variants[0].new_game().fen());
            self.select_variant(&current.name)?;
            self.game = self.game.take().filter(|_| was_fresh);
        }
        Ok(())
    }

    pub fn set_network(&mut self, network: Option<UsersNetwork>) {
        self.network = network;
        self.forget_evaluation();
    }

    /// The hash table holds scores, which another evaluation must not find.
    fn forget_evaluation(&mut self) {
        self.evaluation = None;
        self.engine.searcher().clear();
    }

    /// Readies `game` for a search. Whenever the evaluation is a new one, that is announced in a
    /// line that starts with `remark`, after any refusal in one that starts with `complaint`.
    pub fn equip(&mut self, game: &mut AnyGame, remark: Option<&str>, complaint: &str) {
        let allows_networks = self.settings.allows_networks;
        if self.evaluation.as_ref().is_some_and(|old| old.allows_networks != allows_networks) {
            self.forget_evaluation();
        }
        let evaluation = self.evaluation.get_or_insert_with(|| {
            let new = ChosenEvaluation::choose(
                &self.compiled_variants[0],
                allows_networks,
                self.network.as_ref(),
            );
            if let Some(cause) = &new.refusal {
                self.out.line(format_args!("{complaint} {cause}"));
            }
            if let Some(remark) = remark {
                self.out.line(format_args!("{remark} evaluation: {}", new.compiled.evaluation()));
            }
            new
        });
        game.use_evaluation_of(&evaluation.compiled);
    }

    /// A request with these limits, under the current settings.
    pub fn request(&self, limits: Limits) -> Request {
        Request {
            limits,
            multipv: self.settings.lines,
            skill: self.settings.skill,
            overhead: self.settings.overhead,
            ..Request::default()
        }
    }
}
