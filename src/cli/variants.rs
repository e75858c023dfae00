//! `menagerie variants`

use std::io::Write;

use anyhow::Result;

use crate::engine::CompiledVariant;
use crate::variant::{Library, Variant};
use crate::workbench;

#[derive(clap::Args)]
pub struct VariantsArgs {
    /// The game to show, instead of listing them all
    #[arg(value_name = "NAME")]
    name: Option<String>,
}

pub fn run(args: &VariantsArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let Some(name) = &args.name else { return list(library, out) };
    Ok(write!(out, "{}", workbench::describe(&CompiledVariant::named(library, name)?))?)
}

/// One line for each game, with the games of a family together.
fn list(library: &Library, out: &mut impl Write) -> Result<()> {
    let mut variants = Vec::from_iter(library.variants());
    variants.sort_by_cached_key(|variant| {
        library.variants().position(|first| first.family == variant.family)
    });
    let width_of = |text: fn(&Variant) -> &str| {
        variants.iter().map(|variant| text(variant).chars().count()).max().unwrap_or_default()
    };
    let (names, families) =
        (width_of(|variant| &variant.name), width_of(|variant| &variant.family));
    for variant in &variants {
        let Variant { name, family, description, geometry, .. } = &***variant;
        let size = format!("{}x{}", geometry.files(), geometry.ranks());
        let line = format!("{name:names$}  {size:5}  {family:families$}  {description}");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
