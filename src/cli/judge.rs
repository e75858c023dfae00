//! `menagerie judge`

use std::io::Write;

use anyhow::{Context, Result};

use super::start::StartArgs;
use crate::engine::AnyGame;
use crate::game::Outcome;
use crate::notation::Dialect;
use crate::variant::Library;

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    start: StartArgs,
    /// The moves, as coordinates or in SAN, with ranks counted from 1
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

/// Prints the first ending that the game reached. Later moves must still be legal.
pub fn run(args: &JudgeArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let mut game = args.start.game(library)?;
    let mut ending = game.outcome().map(|outcome| (outcome, 0));
    for (ply, text) in (1..).zip(args.moves.iter().flat_map(|moves| moves.split_whitespace())) {
        game.play(game.read_move(Dialect::default(), text).with_context(|| format!("ply {ply}"))?);
        ending = ending.or_else(|| Some((game.outcome()?, ply)));
    }
    let Some((outcome, ply)) = ending else {
        return Ok(writeln!(out, "* {}", describe_turn(&game))?);
    };
    let plies = game.plies();
    let when = if ply < plies { format!(", after ply {ply} of {plies}") } else { String::new() };
    Ok(writeln!(out, "{}{when}", describe_outcome(&game, &outcome))?)
}

/// For example, `White to move, in check`.
pub fn describe_turn(game: &AnyGame) -> String {
    format!("{} to move{}", game.side_to_move(), if game.in_check() { ", in check" } else { "" })
}

/// For example, `1-0 White mates`.
pub fn describe_outcome(game: &AnyGame, outcome: &Outcome) -> String {
    format!("{} {}", outcome.result(), outcome.describe(game.variant(), Dialect::default()))
}
