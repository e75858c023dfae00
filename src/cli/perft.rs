//! `menagerie perft`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::start::{self, Start};
use crate::engine::AnyGame;
use crate::movegen::perft::DEEPEST;
use crate::notation::{Dialect, epd};
use crate::position::Move;
use crate::text;
use crate::variant::Library;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// The length of the sequences. With --suite, the deepest count to check
    #[arg(long, value_name = "N", required_unless_present = "suite", value_parser = value_parser!(u32).range(..=i64::from(DEEPEST)))]
    depth: Option<u32>,
    /// Show the count after each first move
    #[arg(long)]
    divide: bool,
    /// The threads to share the first moves among
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Check the counts in an EPD file, whose lines are `FEN ;D1 count ;D2 count ...`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "divide"])]
    suite: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, library: &Library, out: &mut (impl Write + Send)) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.into()).build()?;
    let depth = arguments.depth.unwrap_or(DEEPEST);
    pool.install(|| match &arguments.suite {
        Some(path) => check_suite(path, depth, &arguments.start.variant, library, out),
        None => count_one(&arguments.start.game(library)?, depth, arguments.divide, out),
    })
}

/// The count after each first move, and the total.
fn count(game: &AnyGame, depth: u32) -> (Vec<(Move, u64)>, u64) {
    let counts = game.divide(depth, &AtomicBool::new(false)).expect("nothing stops the count");
    let total = if depth == 0 { 1 } else { counts.iter().map(|&(_, count)| count).sum() };
    (counts, total)
}

fn count_one(game: &AnyGame, depth: u32, divide: bool, out: &mut impl Write) -> Result<()> {
    let started = Instant::now();
    let (counts, nodes) = count(game, depth);
    let elapsed = started.elapsed();
    if divide {
        let mut rows: Vec<_> = counts
            .iter()
            .map(|&(mv, count)| (game.coordinates(Dialect::default(), mv), count))
            .collect();
        rows.sort();
        rows.iter().try_for_each(|(mv, count)| writeln!(out, "{mv}: {count}"))?;
        writeln!(out)?;
    }
    summarise(nodes, elapsed, out)
}

fn check_suite(
    path: &Path,
    deepest: u32,
    variant: &str,
    library: &Library,
    out: &mut impl Write,
) -> Result<()> {
    let rulebook = start::rulebook(library, variant)?;
    let cases = epd::read_perft_suite(&text::read_file(path)?)
        .with_context(|| path.display().to_string())?;
    let (mut nodes, mut checked, mut mismatches) = (0, 0, 0);
    let started = Instant::now();
    for case in &cases {
        let game = rulebook.game_from_fen(Dialect::default(), &case.fen);
        let game = game.with_context(|| {
            format!("{}: line {}, read as {variant}", path.display(), case.line)
        })?;
        for &(depth, expected) in case.counts.iter().filter(|&&(depth, _)| depth <= deepest) {
            let (_, found) = count(&game, depth);
            (nodes, checked) = (nodes + found, checked + 1);
            if found != expected {
                mismatches += 1;
                writeln!(
                    out,
                    "line {}: depth {depth} gives {found}, not {expected}: {}",
                    case.line, case.fen
                )?;
            }
        }
    }
    ensure!(checked > 0, "{} has no count to check", path.display());
    writeln!(out, "Positions: {}\nCounts: {checked}\nMismatches: {mismatches}", cases.len())?;
    summarise(nodes, started.elapsed(), out)?;
    ensure!(mismatches == 0, "{mismatches} of {checked} counts do not match");
    Ok(())
}

fn summarise(nodes: u64, elapsed: Duration, out: &mut impl Write) -> Result<()> {
    let seconds = elapsed.as_secs_f64();
    writeln!(
        out,
        "Nodes: {nodes}\nTime: {seconds:.3} s\nRate: {:.0} nodes/s",
        nodes as f64 / seconds.max(1e-9)
    )?;
    Ok(())
}
