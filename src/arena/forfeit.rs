//! The result of a game that an engine does not play to its end.

use super::ending::Ending;
use super::players::EngineError;
use crate::board::{Colour, Kind, Piece};
use crate::engine::AnyGame;
use crate::tables::WinConditions;

/// The side that forfeits, and why.
pub type Forfeit = (Colour, EngineError);

/// The ending of a game that `loser` has forfeited, in cutechess-cli's words where it has some.
/// As there, it is a draw if the opponent cannot win, unless the engine exited or claimed falsely.
pub fn ending((loser, error): &Forfeit, game: &AnyGame) -> Ending {
    use EngineError::*;
    let termination = match error {
        Resigned => "normal",
        OutOfTime => "time forfeit",
        IllegalMove(_) => "illegal move",
        Refused(_) | FalseClaim(..) => "rules infraction",
        Stalled | Flooded => "stalled connection",
        Launch(_) | LacksVariant(_) | Disconnected | Stopped => "abandoned",
    };
    let always_loses = matches!(error, FalseClaim(..) | Launch(_) | LacksVariant(_) | Disconnected);
    let winner = Some(!*loser).filter(|&winner| always_loses || may_win(game, winner));
    let reason = match (winner, error) {
        (Some(_), Stalled) => format!("{loser}'s connection stalls"),
        (Some(_), _) => format!("{loser} {error}"),
        (None, OutOfTime) => "Draw by timeout".into(),
        (None, Stalled) => "Draw by stalled connection".into(),
        (None, _) => format!("Draw by forfeit: {loser} {error}"),
    };
    Ending::new(winner, &reason, termination)
}

/// False if `side` has only a king that cannot win alone, and pieces that can never reach the enemy
/// king, such as xiangqi's advisors and elephants.
fn may_win(game: &AnyGame, side: Colour) -> bool {
    let variant = game.variant();
    let wins = WinConditions::of(variant);
    let is_of_use = |piece: Piece| match piece.kind() {
        Kind::KING => wins.by_stalemate && variant.meets_enemy_king(piece),
        kind => {
            wins.with_any_piece
                || variant.promotion[side].pawns.contains(kind)
                || variant.meets_enemy_king(piece)
        }
    };
    wins.with_bare_king
        || !variant.has_ordinary_check()
        || wins.by_repetition
        || !wins.by_checkmate
        || game.setup().hands.iter().any(|piece| piece.colour() == side)
        || game.setup().pieces.iter().any(|&(piece, _)| piece.colour() == side && is_of_use(piece))
}
