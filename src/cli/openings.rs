//! `menagerie openings`

use std::io::Write;

use anyhow::Result;
use clap::value_parser;

use crate::arena::balanced::{self, Filter};
use crate::engine::CompiledVariant;
use crate::variant::{DEFAULT_VARIANT, Library};

#[derive(clap::Args)]
pub struct Arguments {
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

pub fn run(arguments: &Arguments, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = CompiledVariant::named(library, &arguments.variant)?;
    let filter = Filter {
        plies: arguments.plies.into(),
        depth: arguments.depth,
        margin: arguments.margin.into(),
    };
    balanced::generate(&compiled, &filter, arguments.count, arguments.seed, |game| {
        Ok(writeln!(out, "{}", game.fen())?)
    })
}
