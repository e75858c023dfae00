//! The command line: one file for each subcommand.

mod bench;
mod check;
mod datagen;
mod evaluation;
mod gui;
mod install_files;
mod judge;
mod openings;
mod perft;
mod play;
mod playtest;
mod rate;
mod start;
mod tournament;
mod train;
mod variants;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::{CompiledVariant, Validation, VariantsFile};
use crate::protocol::{self, Launch};
use crate::variant::{DEFAULT_VARIANT, Library};

/// A fairy-chess engine. With no subcommand it speaks XBoard's protocol or UCI on standard input.
#[derive(Parser)]
#[command(name = "menagerie", version)]
struct Arguments {
    /// The game that the engine starts with, and returns to on XBoard's `new`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// A name of XBoard's own that is to stand for that game, so that XBoard can read position files
    #[arg(long, value_name = "NAME", requires = "variant")]
    alias: Option<String>,
    /// A variants.ini, whose games are added to the built-in ones
    #[arg(long, value_name = "FILE", global = true)]
    variants: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal, or watch the engine play itself
    Play(play::Arguments),
    /// Start XBoard with this engine
    Gui(gui::Arguments),
    /// Count the legal move sequences of a given length
    Perft(perft::Arguments),
    /// Play out a list of moves, and say whether the game is over and why
    Judge(judge::Arguments),
    /// Run a tournament between any engines, with cutechess-cli's flags
    #[command(disable_help_flag = true)]
    Match(tournament::Arguments),
    /// Pool PGN files into a tournament's report
    Rate(rate::Arguments),
    /// Write distinct, balanced starting positions
    Openings(openings::Arguments),
    /// List the games, or show one's array, rules and pieces
    Variants(variants::Arguments),
    /// Report every fault in a variants.ini
    Check(check::Arguments),
    /// Play a game against itself many times, and report how it plays
    Playtest(playtest::Arguments),
    /// Train a network for some games, by self-play or on data files
    Train(train::Arguments),
    /// Write self-play games to a data file, for `train`
    Datagen(datagen::Arguments),
    /// Search fixed positions to a fixed depth, and report the nodes and the speed
    Bench(bench::Arguments),
    /// Write the man page
    Man,
    /// Write a shell's completions
    Completions(install_files::Completions),
    /// Write the plugin file by which XBoard finds the engine
    Plugin,
}

/// Runs the program on this process's arguments and standard streams.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let mut words: Vec<_> = std::env::args_os().collect();
    // XBoard adds an empty word to an engine's command line that ends with a quote.
    if matches!(&words[..], [.., flag, _, last] if flag == "--variants" && last.is_empty()) {
        words.pop();
    }
    match dispatch(Arguments::parse_from(words)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen all that it wants.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments) -> Result<()> {
    ensure!(
        arguments.command.is_none() || arguments.variant.is_none(),
        "--variant goes after the subcommand"
    );
    let file = arguments.variants.as_deref();
    let library = file.map_or_else(|| Ok(Library::built_in()), load_variants)?;
    let out = &mut io::stdout();
    match arguments.command {
        Some(Command::Play(arguments)) => play::run(&arguments, &library, out),
        Some(Command::Gui(arguments)) => gui::run(&arguments, &library, file),
        Some(Command::Perft(arguments)) => perft::run(&arguments, &library, out),
        Some(Command::Judge(arguments)) => judge::run(&arguments, &library, out),
        Some(Command::Match(arguments)) => tournament::run(&arguments, file, out),
        Some(Command::Rate(arguments)) => rate::run(&arguments, out),
        Some(Command::Openings(arguments)) => openings::run(&arguments, &library, out),
        Some(Command::Variants(arguments)) => variants::run(&arguments, &library, out),
        Some(Command::Check(arguments)) => check::run(&arguments, &library, out),
        Some(Command::Playtest(arguments)) => playtest::run(&arguments, &library, out),
        Some(Command::Train(arguments)) => train::run(&arguments, &library, out),
        Some(Command::Datagen(arguments)) => datagen::run(&arguments, &library, out),
        Some(Command::Bench(arguments)) => bench::run(&arguments, &library, out),
        Some(Command::Man) => install_files::man(Arguments::command(), out),
        Some(Command::Completions(arguments)) => {
            install_files::completions(&arguments, Arguments::command(), out)
        }
        Some(Command::Plugin) => install_files::plugin(&Arguments::command(), out),
        None => {
            let compiled = CompiledVariant::named(
                &library,
                arguments.variant.as_deref().unwrap_or(DEFAULT_VARIANT),
            )?;
            protocol::serve(
                io::stdin(),
                library,
                compiled,
                Launch { variant_is_chosen: arguments.variant.is_some(), alias: arguments.alias },
            );
            Ok(())
        }
    }
}

/// A faulty section stops only the command that asks for it.
fn load_variants(path: &Path) -> Result<Library> {
    let file = VariantsFile::load(&Library::built_in(), path, Validation::Quick)?;
    for line in file.summary(5) {
        writeln!(io::stderr(), "Warning: {line}")?;
    }
    Ok(file.library)
}
