//! `menagerie check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::engine::{Validation, VariantsFile};
use crate::variant::{Effect, Library};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The variants.ini
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

pub fn run(args: &CheckArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let file = VariantsFile::load(library, &args.file, Validation::Full)?;
    file.messages().try_for_each(|line| writeln!(out, "{line}"))?;
    let names: Vec<&str> = file.library.added().map(|variant| variant.name.as_str()).collect();
    match names.len() {
        0 => writeln!(out, "No variant loads.")?,
        1 => writeln!(out, "1 variant loads: {}", names[0])?,
        count => writeln!(out, "{count} variants load: {}", names.join(", "))?,
    }
    let errors = file.notices.iter().filter(|notice| notice.effect != Effect::Warning).count();
    let plural = if errors == 1 { "" } else { "s" };
    ensure!(errors == 0, "{} has {errors} fault{plural}", args.file.display());
    Ok(())
}
