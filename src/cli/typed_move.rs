//! What `judge` and `play` share: reading a person's move, and saying whose turn it is.

use anyhow::Result;

use crate::engine::AnyGame;
use crate::game::{DeclarationRule, Outcome};
use crate::notation::{Dialect, MoveError, MoveNotation, plain_coordinates};
use crate::position::Move;

/// What a person types to declare a win.
pub const DECLARATION: &str = "win";

/// The win that the side to move declares, under the 27-point rule.
pub fn declare(game: &AnyGame) -> Result<Outcome, MoveError> {
    let cause = match game.variant().special.declaration {
        Some(_) => {
            "a win needs the king and ten more pieces in the enemy's camp, enough points, and no check"
        }
        None => "no win can be declared in this game",
    };
    game.declaration(DeclarationRule::default()).ok_or_else(|| MoveError::new(DECLARATION, cause))
}

/// The move that a person has typed. If it would be legal with ranks from 0, the error says so.
pub fn read_typed_move(game: &AnyGame, text: &str) -> Result<Move, MoveError> {
    // A typed `a6-b6` is more likely ICCS than a soldier's long algebraic, and capitals say so.
    let iccs = plain_coordinates(text).map(|plain| plain.to_ascii_uppercase());
    if let Some(Ok(mv)) = iccs.map(|iccs| game.read_move(Dialect::default(), &iccs)) {
        return Ok(mv);
    }
    game.read_move(Dialect::default(), text).map_err(|mut error| {
        if let Ok(mv) = game.read_move(Dialect::XBOARD, text) {
            let meant = game.coordinates(Dialect::default(), mv);
            error.cause += &format!(". Ranks count from 1 here, so write {meant}");
            if MoveNotation::Iccs.ensure_suits(game.variant()).is_ok() {
                let iccs = game.write_move(MoveNotation::Iccs, Dialect::default(), mv);
                error.cause += &format!(", or {iccs} in ICCS");
            }
        }
        error
    })
}

/// For example, `White to move, in check`.
pub fn describe_turn(game: &AnyGame) -> String {
    format!("{} to move{}", game.side_to_move(), if game.in_check() { ", in check" } else { "" })
}
