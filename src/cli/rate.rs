//! `menagerie rate`

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::tournament::read_sprt;
use crate::arena::{RatedGame, Standings};
use crate::notation::pgn::PgnReader;
use crate::text;

#[derive(clap::Args)]
pub struct RateArgs {
    /// The PGN files to pool
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The engine whose Elo to report [default: White in the first game of the schedule]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Apply a sequential test: elo0=E elo1=E alpha=P beta=P
    #[arg(long, num_args = 4, value_name = "KEY=VALUE")]
    sprt: Option<Vec<String>>,
}

pub fn run(args: &RateArgs, out: &mut impl Write) -> Result<()> {
    let sprt = args.sprt.as_deref().map(read_sprt).transpose().context("--sprt")?;
    let mut standings = Standings::default();
    let mut focus = args.player.clone();
    let (mut files, mut variants) = (HashSet::new(), BTreeSet::new());
    for path in &args.files {
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        ensure!(files.insert(file), "{} is named twice", path.display());
        for game in PgnReader::new(text::read_lines(path)?) {
            let game = game?;
            match RatedGame::from_file(&game, path) {
                Ok(summary) => {
                    // Concurrent games finish out of order, so game 1 may not be first in the file.
                    focus =
                        focus.or_else(|| summary.is_first_game.then(|| summary.names[0].clone()));
                    variants.insert(game.tag("Variant").unwrap_or("chess").to_owned());
                    standings.add(&summary);
                }
                Err(warning) => writeln!(io::stderr(), "Warning: {warning}")?,
            }
        }
    }
    ensure!(standings.games() > 0, "there is no finished game to rate");
    if variants.len() > 1 {
        let names = Vec::from_iter(variants).join(", ");
        writeln!(io::stderr(), "Warning: games of different variants are pooled: {names}")?;
    }
    if let Some(name) = focus {
        ensure!(standings.focus_on(&name), "no game was played by '{name}'");
    }
    let mut lines = Vec::from_iter(standings.score_line());
    lines.extend(standings.ratings(sprt.as_ref()));
    lines.extend(standings.endings());
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
