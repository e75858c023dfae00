//! The flags that say which game to start, and from where.

use anyhow::Result;

use crate::engine::{AnyGame, Rulebook};
use crate::notation::Dialect;
use crate::variant::{DEFAULT_VARIANT, Library};

#[derive(clap::Args)]
pub struct Start {
    /// The game, as `menagerie variants` lists it
    #[arg(long, value_name = "NAME", default_value = DEFAULT_VARIANT)]
    pub variant: String,
    /// The position to start from, instead of the opening array
    #[arg(long)]
    fen: Option<String>,
}

impl Start {
    pub fn game(&self, library: &Library) -> Result<AnyGame> {
        self.game_of(&Rulebook::named(library, &self.variant)?)
    }

    /// The same, when the variant has been compiled.
    pub fn game_of(&self, rulebook: &Rulebook) -> Result<AnyGame> {
        Ok(match &self.fen {
            Some(fen) => rulebook.game_from_fen(Dialect::default(), fen)?,
            None => rulebook.new_game(),
        })
    }
}
