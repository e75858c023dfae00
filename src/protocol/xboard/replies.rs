//! XBoard's longer replies.

use crate::board::Square;
use crate::engine::AnyGame;
use crate::notation::{Dialect, fen, xboard_setup};
use crate::protocol::ENGINE_NAME;
use crate::protocol::core::Core;
use crate::protocol::options::{Control, OPTIONS};
use crate::search::Report;

/// A score of this and N more is mate in N moves.
const MATE: i32 = 100_000;

/// The `feature` lines, but for `done=1`.
pub fn features(core: &Core) -> Vec<String> {
    let names: Vec<&str> =
        core.library.variants().map(|variant| xboard_setup::name(variant)).collect();
    let mut lines = vec![
        format!(
            "feature myname=\"{ENGINE_NAME}\" ping=1 setboard=1 usermove=1 sigint=0 sigterm=0 colors=0"
        ),
        "feature analyze=1 highlight=1 debug=1 memory=1 smp=1 name=1".into(),
        format!("feature variants=\"{}\"", names.join(",")),
    ];
    for option in OPTIONS {
        let kind = match &option.control {
            Control::Spin { default, range, .. } => {
                format!("spin {default} {} {}", range.start(), range.end())
            }
            Control::Check(_) => "check 0".into(),
            Control::File(_) => "file ".into(),
            Control::Button(_) => "button".into(),
            // The GUI must choose the variant itself, to draw the right board.
            Control::Variant => continue,
        };
        lines.push(format!("feature option=\"{} -{kind}\"", option.name));
    }
    lines
}

/// A line of thinking output.
pub fn thinking(game: &AnyGame, report: &Report) -> String {
    let score =
        report.score.moves_to_mate().map_or(report.score.0, |moves| moves + MATE * moves.signum());
    let line = game.line(Dialect::XBOARD, &report.line).join(" ");
    format!("{} {score} {} {} {line}", report.depth, report.elapsed.as_millis() / 10, report.nodes)
}

/// The marks for a piece that the user has lifted: yellow to move, red to capture, magenta to promote.
pub fn highlight(game: &AnyGame, from: Square) -> String {
    let mut marks = [None; Square::LIMIT];
    for mv in game.legal_moves().into_iter().filter(|mv| mv.from() == from) {
        let mark = if game.is_capture(mv) { 'R' } else { 'Y' };
        marks[game.destination(mv)] = Some(if mv.promotion().is_some() { 'M' } else { mark });
    }
    format!("highlight {}", fen::write_board(game.variant().geometry, |square| marks[square]))
}
