//! `menagerie datagen`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::self_play::{SelfPlayArgs, parse_hours};
use crate::training::datagen::{self, DatagenConfig};
use crate::variant::Library;

#[derive(clap::Args)]
pub struct DatagenArgs {
    #[command(flatten)]
    self_play: SelfPlayArgs,
    /// The data file. If it exists, the games that it lacks are added
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Stop after this long, even with fewer positions
    #[arg(long, value_name = "H", value_parser = parse_hours)]
    hours: Option<Duration>,
}

pub fn run(arguments: &DatagenArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let DatagenArgs { self_play, output, hours } = arguments;
    let deadline = hours.map(|hours| Instant::now() + hours);
    let SelfPlayArgs { positions, nodes, seed, .. } = *self_play;
    let config = DatagenConfig { positions: positions.unwrap_or(2_000_000), nodes, seed, deadline };
    Ok(writeln!(out, "{}", datagen::run(&self_play.family(library)?, output, config)?)?)
}
