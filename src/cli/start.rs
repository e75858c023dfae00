//! The flags that say which game to start, and from where.

use std::io::{self, Write};

use anyhow::{Result, anyhow};

use crate::engine::{AnyGame, CompiledVariant, VARIANT_FLAG};
use crate::notation::{Dialect, sfen};
use crate::variant::{DEFAULT_VARIANT, Library};

#[derive(clap::Args)]
pub struct StartArgs {
    /// The game, as `menagerie variants` lists it [default: chess]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// The position to start from, instead of the opening array
    #[arg(long)]
    pub fen: Option<String>,
}

impl StartArgs {
    pub fn variant_name(&self) -> &str {
        self.variant.as_deref().unwrap_or(DEFAULT_VARIANT)
    }

    pub fn game(&self, library: &Library) -> Result<AnyGame> {
        self.game_of(library, &CompiledVariant::named(library, self.variant_name())?)
    }

    /// Like [`Self::game`], for a variant that is already compiled.
    pub fn game_of(&self, library: &Library, compiled: &CompiledVariant) -> Result<AnyGame> {
        let Some(fen) = &self.fen else { return Ok(compiled.new_game()) };
        let game = game_from_fen(library, compiled, fen)?;
        if let Some(warning) = game.castling_warning(fen) {
            writeln!(io::stderr(), "Warning: {warning}")?;
        }
        Ok(game)
    }
}

/// The game that starts from a user's FEN or SFEN.
pub fn game_from_fen(library: &Library, compiled: &CompiledVariant, fen: &str) -> Result<AnyGame> {
    let game = match sfen::is_meant(compiled.variant(), fen) {
        true => compiled.game_from_sfen(fen),
        false => compiled.game_from_fen(Dialect::default(), fen),
    };
    game.map_err(|error| anyhow!(error.with_hint(library, fen, VARIANT_FLAG)))
}
