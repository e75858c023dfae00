//! `menagerie check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::engine::{Validation, VariantsFile};
use crate::variant::{Effect, Library};

#[derive(clap::Args)]
pub struct Arguments {
    /// The variants.ini
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments, library: &Library, out: &mut impl Write) -> Result<()> {
    let file = VariantsFile::load(library, &arguments.file, Validation::Full)?;
    file.faults().try_for_each(|fault| writeln!(out, "{fault}"))?;
    let names: Vec<&str> = file.library.added().map(|variant| variant.name.as_str()).collect();
    match names.len() {
        0 => writeln!(out, "No variant loads.")?,
        1 => writeln!(out, "1 variant loads: {}", names[0])?,
        count => writeln!(out, "{count} variants load: {}", names.join(", "))?,
    }
    let faults = file.notices.iter().filter(|notice| notice.effect != Effect::Warning).count();
    let plural = if faults == 1 { "" } else { "s" };
    ensure!(faults == 0, "{} has {faults} fault{plural}", arguments.file.display());
    Ok(())
}
