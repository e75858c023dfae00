//! The flags that `datagen` and `train` share.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;

use super::evaluation::EvaluationArgs;
use crate::training::Family;
use crate::variant::Library;

/// The flags that `train` has too.
#[derive(clap::Args)]
pub struct SelfPlayArgs {
    /// The games, which take turns. They must have the same board
    #[arg(long = "variant", value_name = "V[,V...]", value_delimiter = ',', required = true)]
    names: Vec<String>,
    /// The positions to keep [default: 2000000], or in `train` those for each round [default: a
    /// million, doubling with each round]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub positions: Option<u64>,
    /// The nodes after which a move's search begins no new depth
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub nodes: u64,
    /// Different seeds give different games
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

impl SelfPlayArgs {
    pub fn family(&self, library: &Library) -> Result<Family> {
        let compiled_variants =
            self.names.iter().map(|name| self.evaluation.compiled(library, name));
        Family::new(compiled_variants.collect::<Result<_>>()?)
    }
}

pub fn parse_hours(text: &str) -> Result<Duration, &'static str> {
    let hours = text.parse().ok().filter(|hours: &f64| *hours > 0.0 && *hours <= 100_000.0);
    hours
        .map(|hours| Duration::from_secs_f64(3600.0 * hours))
        .ok_or("it must be a number above 0, and at most 100000")
}
