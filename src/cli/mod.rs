//! The command line: one file for each subcommand.

mod bench;
mod gui;
mod judge;
mod openings;
mod perft;
mod play;
mod rate;
mod start;
mod tournament;
mod variants;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::protocol::{self, Launch};
use crate::variant::{DEFAULT_VARIANT, Library};

/// A fairy-chess engine. With no subcommand it speaks XBoard's protocol or UCI on standard input.
#[derive(Parser)]
#[command(name = "menagerie", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The game that the engine starts with, and returns to on XBoard's `new`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// A name of XBoard's own that is to stand for that game, so that XBoard can read position files
    #[arg(long, value_name = "NAME", requires = "variant")]
    alias: Option<String>,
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
    /// List the games
    Variants,
    /// Search fixed positions to a fixed depth, and report the nodes and the speed
    Bench(bench::Arguments),
}

/// Runs the program on this process's arguments and standard streams.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    match dispatch(Arguments::parse()) {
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
    let library = Library::built_in();
    let out = &mut io::stdout();
    match arguments.command {
        Some(Command::Play(arguments)) => play::run(&arguments, &library, out),
        Some(Command::Gui(arguments)) => gui::run(&arguments, &library),
        Some(Command::Perft(arguments)) => perft::run(&arguments, &library, out),
        Some(Command::Judge(arguments)) => judge::run(&arguments, &library, out),
        Some(Command::Match(arguments)) => tournament::run(&arguments, out),
        Some(Command::Rate(arguments)) => rate::run(&arguments, out),
        Some(Command::Openings(arguments)) => openings::run(&arguments, library, out),
        Some(Command::Variants) => variants::run(&library, out),
        Some(Command::Bench(arguments)) => bench::run(&arguments, &library, out),
        None => {
            let rulebook =
                start::rulebook(&library, arguments.variant.as_deref().unwrap_or(DEFAULT_VARIANT))?;
            protocol::serve(
                library,
                rulebook,
                Launch { variant_is_chosen: arguments.variant.is_some(), alias: arguments.alias },
            );
            Ok(())
        }
    }
}
