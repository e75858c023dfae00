//! `menagerie play`

mod colours;
mod prompt;
mod saved_game;
mod saver;
mod terminal_game;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::evaluation::EvaluationArgs;
use super::opponent::OpponentArgs;
use super::start::StartArgs;
use crate::engine::{CompiledVariant, GameRecord};
use crate::game::DeclarationRule;
use crate::notation::MoveNotation;
use crate::search::{Limits, Request, Searcher};
use crate::tablebase::{Tablebases, TbFolder};
use crate::variant::Library;
use prompt::Prompt;
use saved_game::SavedGame;
use saver::GameSaver;
use terminal_game::TerminalGame;

#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    start: StartArgs,
    /// Go on with the last game in this PGN file. One that `play` saved goes on being saved there
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    resume: Option<PathBuf>,
    /// Save the game after each move, as the last one in this PGN file
    #[arg(long, value_name = "FILE")]
    pgnout: Option<PathBuf>,
    /// Let the engine play both sides to the end
    #[arg(long, conflicts_with = "side")]
    watch: bool,
    #[command(flatten)]
    opponent: OpponentArgs,
    /// The engine's time for each move [default: 1000, or 100 with --watch]
    #[arg(long, value_name = "MS")]
    move_time: Option<u64>,
    /// How moves are shown. All but SAN are for the xiangqi games
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    notation: MoveNotation,
    /// Play endgames from the tables in this folder
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

pub fn run(args: &PlayArgs, library: &Library) -> Result<()> {
    let saved = args.resume.as_deref().map(SavedGame::read).transpose()?;
    let name = match &saved {
        Some(saved) => saved.variant_name(library, args.start.variant.as_deref())?,
        None => args.start.variant_name().into(),
    };
    let compiled = args.evaluation.compiled(library, &name)?;
    args.notation.ensure_suits(compiled.variant())?;
    let from = |start| GameRecord { start, moves: Vec::new() };
    let record = match (&saved, &args.start.fen) {
        (Some(saved), _) => saved.replay(&compiled)?,
        (None, Some(_)) => from(args.start.game_of(library, &compiled)?),
        (None, None) => from(compiled.random_start(&mut Rng::new())),
    };
    let (game, out) = (record.end(), &mut anstream::stdout());
    let tablebases = args.tablebases.as_deref().map(|folder| open_tables(&compiled, folder));
    let tablebases = tablebases.transpose()?.map(Arc::new);
    writeln!(out, "Evaluation: {}", compiled.evaluation_name())?;
    if let Some(tables) = &tablebases {
        writeln!(out, "Endgame tables: {}", tables.count())?;
    }
    if let Some(result) =
        saved.as_ref().and_then(SavedGame::result).filter(|_| game.outcome().is_none())
    {
        writeln!(out, "The saved game ended {result}, and goes on from its last position.")?;
    }
    let side = args.opponent.side().or(saved.as_ref().and_then(SavedGame::human));
    let human = (!args.watch).then(|| side.unwrap_or(game.side_to_move()));
    let skill =
        args.opponent.skill().or(saved.as_ref().and_then(SavedGame::skill)).unwrap_or_default();
    let saver = GameSaver::new(args.pgnout.as_deref(), saved.as_ref(), &record, human, skill)?;
    let default_millis = if args.watch { 100 } else { 1000 };
    let move_time = Duration::from_millis(args.move_time.unwrap_or(default_millis));
    let declaration = Some(DeclarationRule::default());
    let mut terminal = TerminalGame {
        game,
        record,
        saver,
        human,
        notation: args.notation,
        searcher: Searcher::default(),
        request: Request {
            skill,
            declaration,
            tablebases,
            solves_endgames: true,
            ..Limits::move_time(move_time).into()
        },
        out,
    };
    terminal.play(&mut Prompt::new()?)
}

/// The game's tables in `folder`, which must have some, and no damaged file.
fn open_tables(compiled: &CompiledVariant, folder: &Path) -> Result<Tablebases> {
    let rules = compiled.tb_rules()?;
    let (files, damaged) = TbFolder::open([folder.to_owned()])?;
    damaged.into_iter().try_for_each(Err)?;
    let (tables, foreign) = files.tables_for(&rules);
    for error in foreign {
        writeln!(io::stderr(), "Warning: {error}")?;
    }
    ensure!(tables.count() > 0, "{} has no table for {}", folder.display(), rules.variant.name);
    Ok(tables)
}
