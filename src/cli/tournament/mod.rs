//! `menagerie match`

mod engines;
mod flags;
mod values;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

pub use flags::read_sprt;

use crate::arena;

pub const HELP: &str = include_str!("help.txt");

#[derive(clap::Args)]
pub struct Arguments {
    /// cutechess-cli's flags, which `menagerie match -help` lists
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "FLAG")]
    words: Vec<String>,
}

/// `variants` is the file that `--variants` named, which is as good as `-variants`.
pub fn run(arguments: &Arguments, variants: Option<&Path>, out: &mut impl Write) -> Result<()> {
    if arguments.words.is_empty()
        || arguments.words.iter().any(|word| ["-h", "-help", "--help"].contains(&word.as_str()))
    {
        return Ok(write!(out, "{HELP}")?);
    }
    let global =
        variants.into_iter().flat_map(|file| ["-variants".into(), file.display().to_string()]);
    let respelled =
        |word: &String| if word == "--variants" { "-variants".into() } else { word.clone() };
    let config =
        flags::read(&global.chain(arguments.words.iter().map(respelled)).collect::<Vec<_>>())?;
    let stop = Arc::<AtomicBool>::default();
    let on_signal = Arc::clone(&stop);
    ctrlc::set_handler(move || on_signal.store(true, Ordering::Relaxed))?;
    arena::run(&config, stop)
}
