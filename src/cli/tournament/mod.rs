//! `menagerie match`

mod engines;
mod engines_json;
mod flags;
mod values;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

pub use flags::read_sprt;

use super::interrupt;
use crate::arena;

pub const HELP: &str = include_str!("help.txt");

#[derive(clap::Args)]
pub struct MatchArgs {
    /// cutechess-cli's flags, which `menagerie match -help` lists
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "FLAG")]
    words: Vec<String>,
}

/// `variants` is the file that `--variants` named, which is treated as `-variants`.
pub fn run(args: &MatchArgs, variants: Option<&Path>, out: &mut impl Write) -> Result<()> {
    let MatchArgs { words } = args;
    if words.is_empty() || words.iter().any(|word| ["-h", "-help", "--help"].contains(&&**word)) {
        return Ok(write!(out, "{HELP}")?);
    }
    let global =
        variants.into_iter().flat_map(|file| ["-variants".into(), file.display().to_string()]);
    let respelled =
        |word: &String| if word == "--variants" { "-variants".into() } else { word.clone() };
    let config = flags::read(&Vec::from_iter(global.chain(words.iter().map(respelled))))?;
    arena::run(&config, interrupt::flag()?)
}
