//! XBoard's longer replies.

use crate::board::Square;
use crate::engine::AnyGame;
use crate::notation::{Dialect, fen, xboard_setup};
use crate::protocol::ENGINE_NAME;
use crate::protocol::core::Core;
use crate::protocol::options::{OPTIONS, Offered, OptionKind};
use crate::search::SearchInfo;
use crate::variant::DEFAULT_VARIANT;

/// A score of this and N more is mate in N moves.
const MATE: i32 = 100_000;

/// The feature that lists the games.
pub fn variants(core: &Core) -> String {
    let home = xboard_setup::name(&core.home);
    // XBoard starts with the first game if its default is missing. The default must be left out
    // when `new` means another game, since XBoard selects it by sending no `variant`.
    let default = core.library.find(DEFAULT_VARIANT).ok();
    let default = default.as_deref().map(xboard_setup::name);
    let mut names: Vec<&str> = core.launch.alias.as_deref().into_iter().chain([home]).collect();
    // Its dialog has room for only so many, so the user's own come first.
    for name in core
        .library
        .added()
        .chain(core.library.variants())
        .map(|variant| xboard_setup::name(variant))
    {
        if !names.contains(&name) && Some(name) != default {
            names.push(name);
        }
    }
    format!("feature variants=\"{}\"", names.join(","))
}

/// The answer to `protover`.
pub fn features(core: &mut Core) -> Vec<String> {
    let mut lines = vec![
        format!(
            "feature myname=\"{ENGINE_NAME}\" ping=1 setboard=1 usermove=1 sigint=0 sigterm=0 colors=0"
        ),
        // cutechess-cli says `computer` only to an engine that asks for `name`.
        "feature analyze=1 exclude=1 highlight=1 playother=1 nps=1 debug=1 memory=1 smp=1 name=1"
            .into(),
        variants(core),
    ];
    for option in OPTIONS.iter().filter(|option| option.offered != Offered::Uci) {
        let kind = match &option.control {
            OptionKind::Spin { default, range, .. } => {
                format!("spin {default} {} {}", range.start(), range.end())
            }
            OptionKind::Check(setting) => format!("check {}", u8::from(*setting(core))),
            OptionKind::File(_) => "file ".into(),
            OptionKind::Button(_) => "button".into(),
            OptionKind::Variant => continue,
        };
        lines.push(format!("feature option=\"{} -{kind}\"", option.name));
    }
    // XBoard reads a game file on its command line before it sends `variant`.
    if core.launch.variant_is_chosen && core.launch.alias.is_none() {
        lines.extend(xboard_setup::lines(&core.home));
    }
    lines.push("feature done=1".into());
    lines
}

/// A line of thinking output.
pub fn thinking(game: &AnyGame, report: &SearchInfo) -> String {
    let score =
        report.score.moves_to_mate().map_or(report.score.0, |moves| moves + MATE * moves.signum());
    let line = game.line(Dialect::XBOARD, &report.pv).join(" ");
    format!("{} {score} {} {} {line}", report.depth, report.elapsed.as_millis() / 10, report.nodes)
}

/// The marks for a piece that the user has lifted: yellow to move, red to capture, magenta to promote.
pub fn highlight(game: &AnyGame, from: Square) -> String {
    let mut marks = [None; Square::LIMIT];
    for mv in game.legal_moves().into_iter().filter(|mv| mv.from() == from) {
        let mark = if game.is_capture(mv) { 'R' } else { 'Y' };
        marks[game.destination(Dialect::XBOARD, mv)] =
            Some(if mv.promotion().is_some() { 'M' } else { mark });
    }
    format!("highlight {}", fen::write_board(game.variant().geometry, |square| marks[square]))
}
