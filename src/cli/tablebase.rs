//! `menagerie tablebase`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::engine::CompiledVariant;
use crate::tablebase::TbFolder;
use crate::variant::{DEFAULT_VARIANT, Library};
use crate::workbench::endgames::EndgameReport;

#[derive(clap::Args)]
pub struct TablebaseArgs {
    /// The game, as `menagerie variants` lists it
    #[arg(long, value_name = "NAME", default_value = DEFAULT_VARIANT)]
    variant: String,
    /// White's letters, a small v and Black's, as in KQvKR
    material: String,
    /// The folder for the tables. Those that are already there are not made again
    #[arg(long, value_name = "DIR", default_value = "tablebases")]
    dir: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &TablebaseArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = CompiledVariant::named(library, &args.variant)?;
    let rules = compiled.tb_rules()?;
    let endgame = rules.read(&args.material)?;
    rules.validate(endgame)?;
    let tables = compiled.make_tables(&args.dir, &rules, endgame)?;
    let report = EndgameReport::new(&compiled, &tables, endgame)?;
    let file = TbFolder::path_of(&args.dir, &rules, endgame);
    let text = if args.json { format!("{:#}", report.json(&file)) } else { report.text(&file) };
    Ok(writeln!(out, "{text}")?)
}
