//! The findings for a program to read.

use serde_json::{Value, json};

use crate::workbench::playtest::{Estimate, Findings, FirstMove, PlaytestConfig, TRAP_MOVES};

pub fn json(PlaytestConfig { games, nodes, seed }: PlaytestConfig, all: &[Findings]) -> String {
    let variants: Vec<Value> = all.iter().map(variant).collect();
    format!("{:#}", json!({"games": games, "nodes": nodes, "seed": seed, "variants": variants}))
}

fn estimate(Estimate { value, low, high }: Estimate) -> Value {
    json!({"value": value, "low": low, "high": high})
}

fn first_move(first: &FirstMove) -> Value {
    let mate = first.score.moves_to_mate();
    json!({
        "move": first.san,
        "centipawns": mate.is_none().then_some(first.score.0),
        "mate": mate,
        "games": first.games,
        "score": first.result.map(estimate),
    })
}

fn variant(findings: &Findings) -> Value {
    let variant = findings.compiled.variant();
    let ending = |&(ending, share)| json!({"ending": ending, "share": estimate(share)});
    let value = |&(kind, value)| {
        let piece = variant.piece(kind);
        json!({"piece": piece.name, "letter": piece.letter, "value": estimate(value)})
    };
    let [wins, draws, losses] = findings.results;
    json!({
        "name": variant.name,
        "evaluation": findings.compiled.evaluation_name(),
        "distinct_games": findings.distinct_games,
        "first_player": {"wins": wins, "draws": draws, "losses": losses},
        "first_player_score": estimate(findings.first_player_score),
        "draw_rate": estimate(findings.draw_rate),
        "length": estimate(findings.mean_length),
        "endings": Vec::from_iter(findings.endings.iter().map(ending)),
        "first_moves": Vec::from_iter(findings.first_moves.iter().map(first_move)),
        "forced_win": findings.forced_win.as_ref().map(|win| {
            json!({"winner": win.winner.to_string(), "moves": win.moves, "line": win.pv})
        }),
        "trap": findings.trap.as_ref().map(|trap| {
            json!({"move": trap.san, "losing": trap.losing, "replies": trap.replies, "within": TRAP_MOVES})
        }),
        "value_unit": findings.value_unit(),
        "piece_values": Vec::from_iter(findings.values.iter().map(value)),
    })
}
