//! `menagerie match`

mod engines;
mod flags;
mod values;

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

pub use flags::read_sprt;

use crate::arena;

#[derive(clap::Args)]
pub struct Arguments {
    /// cutechess-cli's flags, which `menagerie match -help` lists
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "FLAG")]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    if arguments.words.is_empty()
        || arguments.words.iter().any(|word| ["-h", "-help", "--help"].contains(&word.as_str()))
    {
        return Ok(write!(out, "{}", include_str!("help.txt"))?);
    }
    let config = flags::read(&arguments.words)?;
    let stop = Arc::<AtomicBool>::default();
    let on_signal = Arc::clone(&stop);
    ctrlc::set_handler(move || on_signal.store(true, Ordering::Relaxed))?;
    arena::run(&config, stop)
}
