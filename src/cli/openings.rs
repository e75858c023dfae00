//! `menagerie openings`

use std::io::Write;

use anyhow::Result;
use clap::value_parser;

use crate::engine::CompiledVariant;
use crate::selfplay::{BalanceFilter, OpeningSettings, make_book};
use crate::variant::{DEFAULT_VARIANT, Library};

#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// The game, as `menagerie variants` lists it
    #[arg(long, value_name = "NAME", default_value = DEFAULT_VARIANT)]
    variant: String,
    /// How many positions to write
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The same seed gives the same positions
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The random plies that lead to each position
    #[arg(long, value_name = "N", default_value_t = 6)]
    plies: u8,
    /// The depth of the search that judges each position
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..100))]
    depth: u32,
    /// The largest lead that either side may have, in hundredths of a pawn
    #[arg(long, value_name = "CP", default_value_t = 60)]
    margin: u16,
}

pub fn run(arguments: &OpeningsArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = CompiledVariant::named(library, &arguments.variant)?;
    let (plies, margin) = (usize::from(arguments.plies), i32::from(arguments.margin));
    let filters = vec![
        // A shallow search cheaply rejects the positions in which a piece simply hangs.
        BalanceFilter { depth: 3, max_score: 2 * margin + 50 },
        BalanceFilter { depth: arguments.depth, max_score: margin },
    ];
    let settings = OpeningSettings { at_odds: false, random_plies: plies..plies + 1, filters };
    make_book(&compiled, &settings, arguments.count, arguments.seed, |game| {
        Ok(writeln!(out, "{}", game.fen())?)
    })
}
