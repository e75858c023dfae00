//! `menagerie judge`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::judge_by_tables::TableJudge;
use super::start::StartArgs;
use super::typed_move::{DECLARATION, declare, describe_turn, read_typed_move};
use crate::engine::{AnyGame, CompiledVariant};
use crate::game::Outcome;
use crate::notation::Dialect;
use crate::variant::Library;

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    start: StartArgs,
    /// Also print the moves in SAN, on a second line
    #[arg(long)]
    san: bool,
    /// Give the result with best play, from the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
    /// The moves, as coordinates or in SAN, with ranks from 1; for xiangqi also WXF, Chinese or
    /// ICCS. In shogi, `win` declares a win
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

/// Prints the first ending that the game reached. Later moves must still be legal.
pub fn run(args: &JudgeArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = CompiledVariant::named(library, args.start.variant_name())?;
    let mut game = args.start.game_of(library, &compiled)?;
    let mut ending = game.outcome().map(|outcome| (outcome, 0));
    let mut sans = Vec::new();
    for (ply, text) in (1..).zip(args.moves.iter().flat_map(|moves| moves.split_whitespace())) {
        if text == DECLARATION {
            ending = ending.or(Some((declare(&game).with_context(|| format!("ply {ply}"))?, ply)));
            continue;
        }
        let mv = read_typed_move(&game, text).with_context(|| format!("ply {ply}"))?;
        sans.extend(args.san.then(|| game.san(Dialect::default(), mv)));
        game.play(mv);
        ending = ending.or_else(|| Some((game.outcome()?, ply)));
    }
    let plies = game.plies();
    let judge = args.tablebases.as_deref().map(|folder| TableJudge::new(&compiled, &game, folder));
    let judge = judge.transpose()?.filter(|_| ending.is_none());
    let (verdict, best_play) = judge.map(|judge| judge.judge(&game)).unzip();
    match ending {
        None => match verdict {
            None => writeln!(out, "* {}", describe_turn(&game))?,
            Some(Err(cause)) => writeln!(out, "* {}; {cause}", describe_turn(&game))?,
            Some(Ok(result)) => writeln!(out, "{result}")?,
        },
        Some((outcome, ply)) if ply < plies => {
            writeln!(out, "{}, after ply {ply} of {plies}", describe_outcome(&game, &outcome))?;
        }
        Some((outcome, _)) => writeln!(out, "{}", describe_outcome(&game, &outcome))?,
    }
    if args.san {
        writeln!(out, "{}", sans.join(" "))?;
    }
    if let Some(line) = best_play.flatten() {
        writeln!(out, "Best play: {line}")?;
    }
    Ok(())
}

/// For example, `1-0 White mates`.
fn describe_outcome(game: &AnyGame, outcome: &Outcome) -> String {
    format!("{} {}", outcome.result(), outcome.describe(game.variant(), Dialect::default()))
}
