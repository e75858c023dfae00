//! `menagerie train`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::self_play::{SelfPlayArgs, parse_hours};
use crate::nnue::Network;
use crate::nnue::network::{LANES, MAX_BLOCKS};
use crate::storage;
use crate::training::rounds::{self, RoundsConfig};
use crate::training::trainer::{self, TrainingConfig};
use crate::variant::Library;

/// The flags that mean nothing when no games are played.
const FOR_ROUNDS: [&str; 8] =
    ["dir", "hours", "rounds", "pairs", "positions", "nodes", "eval_file", "classical"];

#[derive(clap::Args)]
pub struct TrainArgs {
    #[command(flatten)]
    self_play: SelfPlayArgs,
    /// The folder for the data and the networks. A run goes on from what is there
    #[arg(long, value_name = "FOLDER", required_unless_present_any = ["data", "output"])]
    dir: Option<PathBuf>,
    /// About how long to run
    #[arg(long, value_name = "H", default_value = "1", value_parser = parse_hours)]
    hours: Duration,
    /// Stop after this round, counting those of earlier runs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// The most pairs of games in which a new network meets the old
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pairs: u64,
    /// Play no games, and train once on these data files
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "output", conflicts_with_all = FOR_ROUNDS)]
    data: Vec<PathBuf>,
    /// The file for the network that is trained on --data
    #[arg(long, value_name = "FILE", requires = "data", conflicts_with = "dir")]
    output: Option<PathBuf>,
    /// How often each position is trained on [default: 12, falling to 5 as the data grows]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: Option<u32>,
    /// The neurons in the hidden layer: a multiple of 64, up to 512. A wider one is slower
    /// [default: 128, or 256 from ten million positions]
    #[arg(long = "width", value_name = "N", value_parser = parse_width)]
    blocks: Option<usize>,
}

/// The number of blocks in a hidden layer of this width.
fn parse_width(width: &str) -> Result<usize, String> {
    let blocks = (1..=MAX_BLOCKS).find(|blocks| width.parse() == Ok(blocks * LANES));
    blocks.ok_or_else(|| format!("it must be a multiple of {LANES}, up to {}", MAX_BLOCKS * LANES))
}

pub fn run(arguments: &TrainArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let TrainArgs { ref self_play, hours, rounds, pairs, epochs, blocks, .. } = *arguments;
    let family = self_play.family(library)?;
    let training = TrainingConfig { blocks, epochs, seed: self_play.seed };
    if let Some(folder) = &arguments.dir {
        let SelfPlayArgs { positions, nodes, seed, .. } = *self_play;
        let rounds = rounds.unwrap_or(u64::MAX);
        let config = RoundsConfig { time: hours, rounds, positions, nodes, seed, training, pairs };
        return rounds::run(&family, folder, config, out);
    }
    let path = arguments.output.as_ref().expect("--data requires it");
    // Overwrite only a network: a wildcard after --output may have named a data file.
    if path.is_file() {
        Network::load(path).with_context(|| format!("{} is not overwritten", path.display()))?;
    }
    storage::check_writable(path)?;
    storage::replace(path, &trainer::run(&family, &arguments.data, training, out)?.to_bytes())?;
    Ok(writeln!(out, "The network is {}", path.display())?)
}
