//! The flags that say which game to start, and from where.

use anyhow::{Context, Result};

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
        self.game_of(&rulebook(library, &self.variant)?)
    }

    /// The same, when the variant has been compiled.
    pub fn game_of(&self, rulebook: &Rulebook) -> Result<AnyGame> {
        Ok(match &self.fen {
            Some(fen) => rulebook.game_from_fen(Dialect::default(), fen)?,
            None => rulebook.new_game(),
        })
    }
}

/// The named variant, compiled.
pub fn rulebook(library: &Library, name: &str) -> Result<Rulebook> {
    let started = std::time::Instant::now();
    let rulebook =
        Rulebook::compile(library.find(name)?).with_context(|| format!("variant {name}"))?;
    log::info!("compiled {name} in {:.1?}", started.elapsed());
    Ok(rulebook)
}
