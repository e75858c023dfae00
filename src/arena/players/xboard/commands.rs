//! The commands that set a game up.

use std::time::Duration;

use crate::arena::config::EngineSpec;
use crate::board::{Bitboard, Colour, Piece};
use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::protocol::time_control::TimeControl;

/// The time that stands for no limit.
pub const DAY: Duration = Duration::from_secs(86_400);

/// Sets the time control and any other limits. `has_nps` is the engine's feature of that name.
pub fn limits(spec: &EngineSpec, has_nps: bool) -> String {
    let nodes = spec.nodes.filter(|_| has_nps || spec.time_control == TimeControl::Unlimited);
    let mut lines = match (spec.time_control, nodes) {
        (_, Some(nodes)) => format!("st 1\nnps {nodes}"),
        (TimeControl::Unlimited, _) => format!("st {}", DAY.as_secs()),
        // `st` takes only whole seconds, and 0 may pass for no limit. So a shorter time is a
        // clock that is refilled after each move, and `time` tells what is on it.
        (TimeControl::PerMove(time), _) if time.as_secs() == 0 => "level 1 0:01 0".into(),
        (TimeControl::PerMove(time), _) => format!("st {}", time.as_secs()),
        (TimeControl::Clock { moves, base, increment }, _) => {
            // Some engines take a base of zero for no limit, so it is rounded up.
            let seconds = base.as_secs().max(1);
            let (minutes, seconds) = (seconds / 60, seconds % 60);
            format!("level {moves} {minutes}:{seconds:02} {}", increment.as_secs_f64())
        }
    };
    lines.extend(spec.depth.map(|depth| format!("\nsd {depth}")));
    lines
}

/// Whether [`edit`] would misstate the rights in `game`. The engine assumes no en passant, and
/// castling wherever the king and its partner stand as in `start`.
pub fn edit_misleads(start: &AnyGame, game: &AnyGame) -> bool {
    let (start, setup) = (start.setup(), game.setup());
    let at_home = || setup.pieces.iter().filter(|placed| start.pieces.contains(placed));
    let lost_rights = start.castling_partners & !setup.castling_partners;
    setup.en_passant != 0
        || setup.count.is_some()
        || !setup.hands.is_empty()
        || !setup.origins.is_empty()
        || at_home().any(|placed| (start.unmoved & !setup.unmoved).contains(placed.1))
        || at_home().any(|&(piece, square)| {
            let king = Piece::new(piece.colour(), game.variant().castling_king(piece.colour()));
            lost_rights.contains(square) && at_home().any(|placed| placed.0 == king)
        })
}

/// Places the pieces of `game`, for an engine that has no `setboard`. The side to move stays.
pub fn edit(game: &AnyGame) -> String {
    let (variant, pieces) = (game.variant(), game.setup().pieces);
    let [white, black] = Colour::BOTH.map(|colour| {
        let own = pieces.iter().filter(|(piece, _)| piece.colour() == colour);
        String::from_iter(own.map(|&(piece, square)| {
            let letter = Dialect::XBOARD.letter(variant, piece.kind());
            format!("{letter}{}\n", Dialect::XBOARD.square_name(variant.geometry, square))
        }))
    });
    format!("edit\n#\n{white}c\n{black}.")
}
