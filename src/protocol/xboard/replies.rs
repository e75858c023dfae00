//! XBoard's longer replies.

use std::collections::HashSet;

use super::command::EGT_TYPE;
use crate::board::Square;
use crate::engine::AnyGame;
use crate::notation::{Dialect, coordinates, fen, xboard_setup};
use crate::protocol::NAME_AND_VERSION;
use crate::protocol::core::Core;
use crate::protocol::options::{self, OfferedIn, OptionKind};
use crate::variant::DEFAULT_VARIANT;

/// The `feature variants` line.
pub fn variants(core: &Core) -> String {
    let start = xboard_setup::name(&core.start_variant);
    // XBoard starts with the first variant if its default, `normal`, is missing. That must be left
    // out when `new` means another variant, since XBoard selects it by sending no `variant`.
    let default = core.library.find(DEFAULT_VARIANT).ok();
    let default = default.as_deref().map(xboard_setup::name);
    let mut names: Vec<&str> = core.launch.alias.as_deref().into_iter().chain([start]).collect();
    let mut seen: HashSet<&str> = names.iter().copied().chain(default).collect();
    // XBoard's New Variant dialog has limited room, so the user's own variants come first.
    let others = core.library.added().chain(core.library.variants());
    names
        .extend(others.map(|variant| xboard_setup::name(variant)).filter(|name| seen.insert(name)));
    format!("feature variants=\"{}\"", names.join(","))
}

/// The answer to `protover`.
pub fn features(core: &mut Core) -> Vec<String> {
    let mut lines = vec![
        format!(
            "feature myname=\"{NAME_AND_VERSION}\" ping=1 setboard=1 usermove=1 sigint=0 colors=0"
        ),
        // cutechess-cli says `computer` only to an engine that asks for `name`.
        "feature analyze=1 exclude=1 highlight=1 playother=1 nps=1 debug=1 memory=1 smp=1 name=1"
            .into(),
        format!("feature egt=\"{EGT_TYPE}\""),
        variants(core),
    ];
    for option in options::all()
        .filter(|option| [OfferedIn::All, OfferedIn::XBoard].contains(&option.offered_in))
    {
        let kind = match &option.kind {
            OptionKind::Spin { default, range, .. } => {
                format!("spin {default} {} {}", range.start(), range.end())
            }
            OptionKind::Check(setting) => format!("check {}", u8::from(*setting(core))),
            OptionKind::File(_) => "file ".into(),
            OptionKind::Folder(_) => "path ".into(),
            OptionKind::Button(_) => "button".into(),
            OptionKind::Variant | OptionKind::Declaration => continue,
        };
        lines.push(format!("feature option=\"{} -{kind}\"", option.name));
    }
    // XBoard reads a game file on its command line before it sends `variant`.
    if core.launch.variant_is_chosen && core.launch.alias.is_none() {
        lines.extend(xboard_setup::lines(&core.start_variant));
    }
    lines.push("feature done=1".into());
    lines
}

/// The answer to `lift`: the piece's moves in yellow, captures in red and promotions in magenta.
pub fn highlight(game: &AnyGame, from: Square) -> String {
    let mut marks = [None; Square::LIMIT];
    for mv in game.legal_moves().into_iter().filter(|mv| !mv.is_drop()) {
        if coordinates::gates_on_partner(mv) && mv.to() == from {
            marks[mv.from()] = Some('Y');
        }
        if mv.from() != from {
            continue;
        }
        let mark = if game.is_capture(mv) { 'R' } else { 'Y' };
        marks[game.destination(Dialect::XBOARD, mv)] =
            Some(if mv.promotion().is_some() { 'M' } else { mark });
    }
    format!("highlight {}", fen::write_board(game.variant().geometry, |square| marks[square]))
}
