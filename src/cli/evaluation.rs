//! The flags that say which evaluation plays.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::engine::CompiledVariant;
use crate::nnue::Network;
use crate::variant::Library;

#[derive(clap::Args)]
pub struct EvaluationArgs {
    /// Play with the network in this file
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Play with the classical evaluation, even where there is a built-in network
    #[arg(long, conflicts_with = "eval_file")]
    classical: bool,
}

impl EvaluationArgs {
    /// The named variant, compiled, with the evaluation that was asked for.
    pub fn compiled(&self, library: &Library, name: &str) -> Result<CompiledVariant> {
        let compiled = CompiledVariant::named(library, name)?;
        Ok(match &self.eval_file {
            Some(path) => compiled.with_network(&Arc::new(Network::load(path)?), path)?,
            None if self.classical => compiled.classical(),
            None => compiled,
        })
    }
}
