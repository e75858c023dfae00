//! `menagerie perft`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::{Map, Value, json};

use super::start::{StartArgs, game_from_fen};
use crate::engine::{AnyGame, CompiledVariant};
use crate::movegen::perft::{LeafCounting, MAX_PERFT_DEPTH, Perft, PerftTable, SPLIT_DEPTH};
use crate::notation::Dialect;
use crate::notation::epd::{self, PerftCase};
use crate::progress::Progress;
use crate::text;
use crate::variant::{Library, Variant};

#[derive(clap::Args)]
pub struct PerftArgs {
    #[command(flatten)]
    start: StartArgs,
    /// The length of the sequences, at most 64. With --suite, the deepest count to check
    #[arg(long, value_name = "N", required_unless_present = "suite", value_parser = value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: Option<u32>,
    /// Show the count after each first move
    #[arg(long)]
    divide: bool,
    /// The threads to count on
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Remember counts in a table of this size. They are still exact
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// List the last ply's moves, as most programs do, instead of counting them as sets
    #[arg(long)]
    write_out: bool,
    /// Reuse a count of replies across the moves that cannot change it. The counts are still exact
    #[arg(long, conflicts_with = "write_out")]
    reuse: bool,
    /// Check the counts in an EPD file, whose lines are `FEN ;D1 count ;D2 count ...`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "divide"])]
    suite: Option<PathBuf>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
}

/// A run's results, as text and as JSON.
struct PerftReport {
    text: String,
    json: Value,
    nodes: u64,
    /// How many counts were checked, and how many of those were wrong.
    checked: usize,
    mismatches: usize,
}

pub fn run(args: &PerftArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.into()).build()?;
    let (report, elapsed) = pool.install(|| measure(args, library))?;
    let PerftReport { checked, mismatches, .. } = report;
    write_report(report, elapsed, args.json, out)?;
    ensure!(mismatches == 0, "{mismatches} of {checked} counts do not match");
    Ok(())
}

/// Runs the count or the suite. The time leaves out the building of the move and hash tables.
fn measure(args: &PerftArgs, library: &Library) -> Result<(PerftReport, Duration)> {
    let depth = args.depth.unwrap_or(MAX_PERFT_DEPTH);
    let counting = match args {
        PerftArgs { reuse: true, .. } => LeafCounting::Reuse,
        PerftArgs { write_out: true, .. } => LeafCounting::WriteOut,
        _ => LeafCounting::Bulk,
    };
    let timed = |variant: &Variant, work: &dyn Fn(Perft) -> Result<PerftReport>| {
        let table = (args.hash > 0).then(|| PerftTable::new(args.hash, variant));
        let table = (table.transpose().ok())
            .with_context(|| format!("cannot allocate a hash table of {} MB", args.hash))?;
        let options = Perft { table: table.as_ref(), counting, ..Perft::default() };
        let started = Instant::now();
        work(options).map(|report| (report, started.elapsed()))
    };
    if let Some(path) = &args.suite {
        let compiled = CompiledVariant::named(library, args.start.variant_name())?;
        timed(compiled.variant(), &|options| check_suite(path, library, &compiled, depth, options))
    } else {
        let game = args.start.game(library)?;
        timed(game.variant(), &|options| count(&game, depth, args.divide, options))
    }
}

/// How many times a perft to `depth` calls `on_progress`.
fn branches(game: &AnyGame, depth: u32) -> u64 {
    match depth {
        0 => 0,
        SPLIT_DEPTH.. => game.perft(2, Perft::default()).map_or(0, |replies| replies.total),
        _ => 1,
    }
}

fn count(game: &AnyGame, depth: u32, divides: bool, options: Perft) -> Result<PerftReport> {
    let progress = Progress::new("Counting", "branches", 0, branches(game, depth));
    let counts =
        game.perft(depth, Perft { on_progress: Some(&|| progress.advance(1)), ..options })?;
    let mut report = PerftReport {
        text: String::new(),
        json: json!({ "variant": game.variant().name, "fen": game.fen(), "depth": depth }),
        nodes: counts.total,
        checked: 0,
        mismatches: 0,
    };
    if divides {
        let name = |(mv, count)| (game.coordinates(Dialect::default(), mv), count);
        let mut rows: Vec<(String, u64)> = counts.by_move.into_iter().map(name).collect();
        rows.sort();
        report.text.extend(rows.iter().map(|(mv, count)| format!("{mv}: {count}\n")));
        report.text.push('\n');
        report.json["divide"] =
            Map::from_iter(rows.into_iter().map(|(mv, count)| (mv, count.into()))).into();
    }
    Ok(report)
}

/// Calls `visit` with each case of a suite, less its counts that are too deep, and its position.
fn for_each_case(
    path: &Path,
    library: &Library,
    compiled: &CompiledVariant,
    max_depth: u32,
    mut visit: impl FnMut(&PerftCase, &AnyGame) -> Result<()>,
) -> Result<()> {
    let (file, variant) = (path.display(), &compiled.variant().name);
    for (line, text) in (1..).zip(text::read_lines(path)?) {
        let case = epd::read_perft_case(line, &text?).transpose();
        let Some(mut case) = case.with_context(|| file.to_string())? else { continue };
        case.counts.retain(|&(depth, _)| depth <= max_depth);
        game_from_fen(library, compiled, &case.fen)
            .and_then(|game| visit(&case, &game))
            .with_context(|| format!("{file}: line {line}, read as {variant}"))?;
    }
    Ok(())
}

fn check_suite(
    path: &Path,
    library: &Library,
    compiled: &CompiledVariant,
    max_depth: u32,
    options: Perft,
) -> Result<PerftReport> {
    // A first reading finds a bad position before hours of counting. A pipe can be read only once.
    let mut total = 0;
    if path.is_file() {
        for_each_case(path, library, compiled, max_depth, |case, game| {
            total += case.counts.iter().map(|&(depth, _)| branches(game, depth)).sum::<u64>();
            Ok(())
        })?;
    }
    let progress = Progress::new("Checking", "branches", 0, total);
    let options = Perft { on_progress: Some(&|| progress.advance(1)), ..options };
    let (mut text, mut mismatches, mut has_warned) = (String::new(), Vec::new(), false);
    let (mut positions, mut checked, mut nodes) = (0_usize, 0, 0_u64);
    for_each_case(path, library, compiled, max_depth, |PerftCase { line, fen, counts }, game| {
        if let Some(warning) = game.castling_warning(fen).filter(|_| !has_warned) {
            progress.write_line(&mut io::stderr(), &format!("Warning: line {line}: {warning}"))?;
            has_warned = true;
        }
        positions += 1;
        checked += counts.len();
        for &(depth, expected) in counts {
            let found = game.perft(depth, options)?.total;
            nodes = nodes
                .checked_add(found)
                .context("the sum of the counts does not fit in 64 bits")?;
            if found != expected {
                text +=
                    &format!("line {line}: depth {depth} gives {found}, not {expected}: {fen}\n");
                mismatches.push(json!({ "line": line, "fen": fen, "depth": depth, "found": found, "expected": expected }));
            }
        }
        Ok(())
    })?;
    ensure!(checked > 0, "{} has no count to check at depth {max_depth} or less", path.display());
    let (variant, wrong) = (&compiled.variant().name, mismatches.len());
    text += &format!("Positions: {positions}\nCounts: {checked}\nMismatches: {wrong}\n");
    let json = json!({ "variant": variant, "positions": positions, "counts": checked, "mismatches": mismatches });
    Ok(PerftReport { text, json, nodes, checked, mismatches: wrong })
}

fn write_report(
    report: PerftReport,
    elapsed: Duration,
    as_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let (PerftReport { text, mut json, nodes, .. }, seconds) = (report, elapsed.as_secs_f64());
    let rate = (nodes as f64 / seconds.max(1e-9)).round();
    if as_json {
        (json["nodes"], json["seconds"], json["rate"]) =
            (nodes.into(), seconds.into(), rate.into());
        writeln!(out, "{json:#}")?;
    } else {
        writeln!(out, "{text}Nodes: {nodes}\nTime: {seconds:.3} s\nRate: {rate:.0} nodes/s")?;
    }
    Ok(())
}
