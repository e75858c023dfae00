//! `menagerie judge`

use std::io::Write;

use anyhow::{Context, Result};

use super::start::StartArgs;
use crate::notation::Dialect;
use crate::variant::Library;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: StartArgs,
    /// The moves, as coordinates or in SAN, with ranks counted from 1
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

/// Prints the first ending that the game reached. Later moves must still be legal.
pub fn run(arguments: &Arguments, library: &Library, out: &mut impl Write) -> Result<()> {
    let mut game = arguments.start.game(library)?;
    let mut ending = game.outcome().map(|outcome| (outcome, 0));
    for (ply, text) in (1..).zip(arguments.moves.iter().flat_map(|moves| moves.split_whitespace()))
    {
        game.play(game.read_move(Dialect::default(), text).with_context(|| format!("ply {ply}"))?);
        ending = ending.or_else(|| Some((game.outcome()?, ply)));
    }
    match ending {
        None => writeln!(
            out,
            "* {} to move{}",
            game.side_to_move(),
            if game.in_check() { ", in check" } else { "" }
        )?,
        Some((outcome, ply)) => {
            let when = if ply < game.plies() {
                format!(", after ply {ply} of {}", game.plies())
            } else {
                String::new()
            };
            writeln!(
                out,
                "{} {}{when}",
                outcome.result(),
                outcome.describe(game.variant(), Dialect::default())
            )?;
        }
    }
    Ok(())
}
