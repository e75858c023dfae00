//! The command line: one file or folder for each subcommand.

mod bench;
mod check;
mod datagen;
mod evaluation;
mod gui;
mod import;
mod install_files;
mod interrupt;
mod judge;
mod judge_by_tables;
mod openings;
mod opponent;
mod perft;
mod play;
mod playtest;
mod rate;
mod self_play;
mod start;
mod tablebase;
mod tournament;
mod train;
mod typed_move;
mod variants;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::{CompiledVariant, Validation, VariantsFile};
use crate::protocol::{self, Launch};
use crate::search::Searcher;
use crate::variant::{DEFAULT_VARIANT, Library, name_error};

/// A fairy-chess engine. With no subcommand it speaks XBoard's protocol or UCI on standard input.
#[derive(Parser)]
#[command(name = "menagerie", version)]
struct Cli {
    /// The game that the engine starts with, and returns to on XBoard's `new`
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// A name of XBoard's own that is to stand for that game, so that XBoard can read position files
    #[arg(long, value_name = "NAME", requires = "variant", value_parser = read_alias)]
    alias: Option<String>,
    /// XBoard's legality testing is off, so the engine need not ask for that
    #[arg(long)]
    legality_off: bool,
    /// A variants.ini, whose games are added to the built-in ones
    #[arg(long, value_name = "FILE", global = true)]
    variants: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

fn read_alias(name: &str) -> Result<String, String> {
    name_error(name).map_or_else(|| Ok(name.into()), |cause| Err(format!("the game {cause}")))
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal, or watch the engine play itself
    Play(play::PlayArgs),
    /// Start XBoard with this engine
    Gui(gui::GuiArgs),
    /// Count the legal move sequences of a given length
    Perft(perft::PerftArgs),
    /// Play out a list of moves, and say whether the game is over and why
    Judge(judge::JudgeArgs),
    /// Run a tournament between any engines, with cutechess-cli's flags
    #[command(disable_help_flag = true)]
    Match(tournament::MatchArgs),
    /// Pool PGN files into a tournament's report
    Rate(rate::RateArgs),
    /// Write distinct, balanced starting positions
    Openings(openings::OpeningsArgs),
    /// List the games, or show one's array, rules and pieces
    Variants(variants::VariantsArgs),
    /// Turn an Interactive Diagram from chessvariants.com into a variants.ini
    Import(import::ImportArgs),
    /// Report every fault in a variants.ini
    Check(check::CheckArgs),
    /// Play a game against itself many times, and report how it plays
    Playtest(playtest::PlaytestArgs),
    /// Solve an endgame, write its table, and report who wins
    Tablebase(tablebase::TablebaseArgs),
    /// Train a network for some games, by self-play or on data files
    Train(train::TrainArgs),
    /// Write self-play games to a data file, for `train`
    Datagen(datagen::DatagenArgs),
    /// Search fixed positions to a fixed depth, and report the nodes and the speed
    Bench(bench::BenchArgs),
    /// Write the man page
    Man,
    /// Write a shell's completions
    Completions(install_files::CompletionsArgs),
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
    match dispatch(Cli::parse_from(words)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen all that it wants.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(cli: Cli) -> Result<()> {
    ensure!(cli.command.is_none() || cli.variant.is_none(), "--variant goes after the subcommand");
    let file = cli.variants.as_deref();
    let library = file.map_or_else(|| Ok(Library::built_in()), load_variants)?;
    let out = &mut io::stdout();
    match cli.command {
        Some(Command::Play(args)) => play::run(&args, &library),
        Some(Command::Gui(args)) => gui::run(&args, &library, file),
        Some(Command::Perft(args)) => perft::run(&args, &library, out),
        Some(Command::Judge(args)) => judge::run(&args, &library, out),
        Some(Command::Match(args)) => tournament::run(&args, file, out),
        Some(Command::Rate(args)) => rate::run(&args, out),
        Some(Command::Openings(args)) => openings::run(&args, &library, out),
        Some(Command::Variants(args)) => variants::run(&args, &library, out),
        Some(Command::Import(args)) => import::run(&args, &library, out),
        Some(Command::Check(args)) => check::run(&args, &library, out),
        Some(Command::Playtest(args)) => playtest::run(&args, &library, out),
        Some(Command::Tablebase(args)) => tablebase::run(&args, &library, out),
        Some(Command::Train(args)) => train::run(&args, &library, out),
        Some(Command::Datagen(args)) => datagen::run(&args, &library, out),
        Some(Command::Bench(args)) => bench::run(&args, &library, out),
        Some(Command::Man) => install_files::man(Cli::command(), out),
        Some(Command::Completions(args)) => {
            install_files::completions(&args, Cli::command(), &library, out)
        }
        Some(Command::Plugin) => install_files::plugin(&Cli::command(), out),
        None => {
            let name = cli.variant.as_deref().unwrap_or(DEFAULT_VARIANT);
            let compiled = CompiledVariant::named(&library, name)?;
            let launch = Launch {
                variant_is_chosen: cli.variant.is_some(),
                alias: cli.alias,
                legality_is_off: cli.legality_off,
            };
            protocol::serve(io::stdin(), library, vec![compiled], Searcher::default(), launch);
            Ok(())
        }
    }
}

/// An error in one variant's section is only a warning, until a command asks for that variant.
fn load_variants(path: &Path) -> Result<Library> {
    let file = VariantsFile::load(&Library::built_in(), path, Validation::Quick)?;
    for line in file.summary(5) {
        writeln!(io::stderr(), "Warning: {line}")?;
    }
    Ok(file.library)
}
