//! `menagerie bench`

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::engine::CompiledVariant;
use crate::notation::Dialect;
use crate::search::{Limits, Searcher};
use crate::variant::Library;

/// One position a line: the variant, then the FEN.
const POSITIONS: &str = include_str!("bench_positions.txt");

#[derive(clap::Args)]
pub struct BenchArgs {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u32).range(1..100))]
    depth: u32,
}

pub fn run(args: &BenchArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let mut searcher = Searcher::default();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for line in POSITIONS.lines() {
        let (variant, fen) = line.split_once(' ').context("a bench position has no FEN")?;
        let game =
            CompiledVariant::named(library, variant)?.game_from_fen(Dialect::default(), fen)?;
        searcher.clear();
        let started = Instant::now();
        let result = game.think(&mut searcher, Limits::depth(args.depth));
        elapsed += started.elapsed();
        nodes += result.nodes;
        writeln!(out, "{:>9}  {line}", result.nodes)?;
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64())?;
    Ok(())
}
