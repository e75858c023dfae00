//! UCI's longer replies.

use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::protocol::ENGINE_NAME;
use crate::protocol::core::Core;
use crate::protocol::options::{Control, OPTIONS};
use crate::search::{Bound, Report};

/// The answer to `uci`.
pub fn introduction(core: &Core) -> Vec<String> {
    let mut lines =
        vec![format!("id name {ENGINE_NAME}"), "id author the Menagerie authors".into()];
    for option in OPTIONS {
        let kind = match &option.control {
            Control::Spin { default, range, .. } => {
                format!("spin default {default} min {} max {}", range.start(), range.end())
            }
            Control::Check(_) => "check default false".into(),
            Control::File(_) => "string default <empty>".into(),
            Control::Button(_) => "button".into(),
            Control::Variant => {
                let names: String = core
                    .library
                    .variants()
                    .map(|variant| format!(" var {}", variant.name))
                    .collect();
                format!("combo default {}{names}", core.home.name)
            }
        };
        lines.push(format!("option name {} type {kind}", option.name));
    }
    lines.push("uciok".into());
    lines
}

/// The `info` line for one report.
pub fn info(game: &AnyGame, dialect: Dialect, report: &Report) -> String {
    let score = report
        .score
        .moves_to_mate()
        .map_or_else(|| format!("cp {}", report.score.0), |moves| format!("mate {moves}"));
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let Report { depth, selective_depth, rank, nodes, hash_full, .. } = report;
    format!(
        "info depth {depth} seldepth {selective_depth} multipv {rank} score {score}{bound} nodes {nodes} nps {} \
         hashfull {hash_full} time {} pv {}",
        report.nodes_per_second(),
        report.elapsed.as_millis(),
        game.line(dialect, &report.line).join(" "),
    )
}
