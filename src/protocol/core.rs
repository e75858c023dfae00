//! What both protocols keep: the variant, the game, the settings and the engine.

use std::sync::Arc;

use super::evaluation::{Evaluation, UsersNetwork};
use super::output::Output;
use super::settings::Settings;
use super::{Launch, excerpt};
use crate::engine::{AnyGame, Engine, Rulebook};
use crate::search::{Limits, Request};
use crate::variant::{Library, NoVariant, Variant};

/// XBoard returns to its first variant between games, so a few are kept compiled.
const KEPT_RULEBOOKS: usize = 3;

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
    evaluation: Option<Evaluation>,
    /// The variant that the program started with.
    pub home: Arc<Variant>,
    pub launch: Launch,
    /// The variants that were last selected, the latest first.
    rulebooks: Vec<Rulebook>,
    variant_is_refused: bool,
    /// There is none after a refusal, so that the engine cannot move from a position that it
    /// was not given.
    game: Option<AnyGame>,
}

impl Core {
    pub fn new(
        out: Output,
        library: Library,
        start: Rulebook,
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
            rulebooks: vec![start],
            variant_is_refused: false,
        }
    }

    pub fn rulebook(&self) -> Result<&Rulebook, String> {
        if self.variant_is_refused {
            Err("the last variant was refused".into())
        } else {
            Ok(&self.rulebooks[0])
        }
    }

    pub fn game(&self) -> Result<&AnyGame, String> {
        self.rulebook()?;
        self.game.as_ref().ok_or_else(|| "the last position was refused".into())
    }

    pub fn game_mut(&mut self) -> Option<&mut AnyGame> {
        self.game.as_mut()
    }

    /// Replaces the game with the one that `make` builds, or with none if it fails.
    pub fn set_game(&mut self, make: impl FnOnce(&Rulebook) -> Result<AnyGame, String>) -> Applied {
        self.game = None;
        self.game = Some(make(self.rulebook()?)?);
        Ok(())
    }

    /// Starts a game of the named variant, or leaves none selected if it cannot.
    pub fn select_variant(&mut self, name: &str) -> Applied {
        (self.game, self.variant_is_refused) = (None, true);
        let variant = self.library.find(&excerpt(name)).map_err(|error| error.to_string())?;
        let known =
            self.rulebooks.iter().position(|rulebook| Arc::ptr_eq(rulebook.variant(), &variant));
        if known != Some(0) {
            let rulebook = match known {
                Some(index) => self.rulebooks.remove(index),
                None => Rulebook::compile(variant)
                    .map_err(|error| format!("variant {name}: {error}"))?,
            };
            self.rulebooks.insert(0, rulebook);
            self.rulebooks.truncate(KEPT_RULEBOOKS);
            self.forget_evaluation();
        }
        self.variant_is_refused = false;
        self.set_game(|rulebook| Ok(rulebook.new_game()))
    }

    /// Replaces the variants. If the current one's rules change, a game that was under way is void.
    pub fn set_library(&mut self, library: Library) -> Applied {
        self.library = library;
        let Ok(current) = self.rulebook().map(|rulebook| Arc::clone(rulebook.variant())) else {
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
                .is_some_and(|game| game.fen() == self.rulebooks[0].new_game().fen());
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
            let new =
                Evaluation::choose(&self.rulebooks[0], allows_networks, self.network.as_ref());
            if let Some(cause) = &new.refusal {
                self.out.line(format_args!("{complaint} {cause}"));
            }
            if let Some(remark) = remark {
                self.out.line(format_args!("{remark} evaluation: {}", new.rulebook.evaluation()));
            }
            new
        });
        game.evaluate_as(&evaluation.rulebook);
    }

    /// A request with these limits, under the current settings.
    pub fn request(&self, limits: Limits) -> Request {
        Request {
            limits,
            lines: self.settings.lines,
            skill: self.settings.skill,
            overhead: self.settings.overhead,
            ..Request::default()
        }
    }
}
