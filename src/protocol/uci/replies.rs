//! UCI's longer replies.

use super::Flavour;
use crate::engine::AnyGame;
use crate::game::Reason;
use crate::notation::Dialect;
use crate::protocol::NAME_AND_VERSION;
use crate::protocol::core::Core;
use crate::protocol::options::{
    self, EngineOption, HASH, OfferedIn, OptionKind, RANKS_FROM_ZERO, UCCI_HASH, UCI_CHESS960,
    UCI_SHOW_WDL, USE_MILLISEC, USI_NAMES,
};
use crate::protocol::settings::Settings;
use crate::search::tsume::Tsume;
use crate::search::{Bound, SearchInfo};

/// A GUI would misread an `option` line that listed a variant of such a name.
const OPTION_KEYWORDS: [&str; 6] = ["name", "type", "default", "min", "max", "var"];
/// USI has its own spelling of moves, and no field for the chances of a win.
const NOT_IN_USI: [&str; 3] = [UCI_CHESS960, RANKS_FROM_ZERO, UCI_SHOW_WDL];

/// The answer to `uci`, `ucci` or `usi`.
pub fn handshake(core: &mut Core, flavour: Flavour) -> Vec<String> {
    let mut lines =
        vec![format!("id name {NAME_AND_VERSION}"), "id author the Menagerie authors".into()];
    let is_offered = |option: &EngineOption| match option.offered_in {
        OfferedIn::All => true,
        OfferedIn::Uci => flavour != Flavour::Usi || !NOT_IN_USI.contains(&option.name),
        OfferedIn::Usi => flavour == Flavour::Usi,
        OfferedIn::XBoard => false,
    };
    for option in options::all().filter(is_offered) {
        let kind = match &option.kind {
            OptionKind::Spin { default, range, .. } => {
                format!("spin default {default} min {} max {}", range.start(), range.end())
            }
            OptionKind::Check(setting) => format!("check default {}", setting(core)),
            OptionKind::File(_) | OptionKind::Folder(_) => "string default <empty>".into(),
            OptionKind::Button(_) => "button".into(),
            OptionKind::Declaration => {
                let names = options::declaration_names();
                format!("combo default {} var {}", names[0], names.join(" var "))
            }
            OptionKind::Variant => {
                let names = core.library.variants().map(|variant| variant.name.as_str());
                let names = names.filter(|name| !OPTION_KEYWORDS.contains(name));
                let names = names.map(|name| format!(" var {name}"));
                format!("combo default {}{}", core.start_variant.name, String::from_iter(names))
            }
        };
        lines.push(match (flavour, option.name) {
            (Flavour::Uci, name) => format!("option name {name} type {kind}"),
            (Flavour::Usi, name) => {
                let name = USI_NAMES.iter().find(|usi| usi.1 == name).map_or(name, |usi| usi.0);
                format!("option name {} type {kind}", name.replace(' ', "_"))
            }
            (Flavour::Ucci, HASH) => format!("option {UCCI_HASH} type {kind}"),
            (Flavour::Ucci, name) => {
                format!("option {} type {kind}", name.to_ascii_lowercase().replace(' ', "_"))
            }
        });
    }
    match flavour {
        Flavour::Uci => lines.push("uciok".into()),
        Flavour::Usi => lines.push("usiok".into()),
        Flavour::Ucci => lines
            .extend([format!("option {USE_MILLISEC} type check default true"), "ucciok".into()]),
    }
    lines
}

/// The `info` line for one PV.
pub fn info(game: &AnyGame, settings: &Settings, flavour: Flavour, info: &SearchInfo) -> String {
    let score = match (flavour, info.score.moves_to_mate()) {
        (Flavour::Ucci, _) => info.score.0.to_string(),
        (Flavour::Uci, Some(moves)) => format!("mate {moves}"),
        // USI counts a mate in plies.
        (Flavour::Usi, Some(moves)) => format!("mate {}", 2 * moves - i32::from(moves > 0)),
        (_, None) => format!("cp {}", info.score.0),
    };
    let bound = match info.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let wdl =
        if settings.shows_wdl && flavour != Flavour::Usi { wdl(game, info) } else { String::new() };
    let tbhits = match (flavour, info.tbhits) {
        (Flavour::Uci, hits @ 1..) => format!(" tbhits {hits}"),
        _ => String::new(),
    };
    let SearchInfo { depth, seldepth, multipv, nodes, hashfull, .. } = info;
    format!(
        "info depth {depth} seldepth {seldepth} multipv {multipv} score {score}{bound}{wdl} \
         nodes {nodes} nps {} hashfull {hashfull}{tbhits} time {} pv {}",
        info.nodes_per_second(),
        info.elapsed.as_millis(),
        game.line(settings.dialect, &info.pv).join(" "),
    )
}

/// The answer to USI's `go mate`.
pub fn checkmate(game: &AnyGame, tsume: &Tsume) -> String {
    match tsume {
        Tsume::Mate(moves) => format!("checkmate {}", game.line(Dialect::USI, moves).join(" ")),
        Tsume::NoMate => "checkmate nomate".into(),
        Tsume::Unknown => "checkmate timeout".into(),
    }
}

fn wdl(game: &AnyGame, info: &SearchInfo) -> String {
    // The model knows only the score, so it would give chances to win with dead material too.
    let is_dead = game.outcome().is_some_and(|outcome| outcome.reason == Reason::DeadMaterial);
    let [win, draw, loss] = if is_dead { [0, 1000, 0] } else { info.wdl };
    format!(" wdl {win} {draw} {loss}")
}
