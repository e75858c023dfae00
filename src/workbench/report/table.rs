//! The findings as a table, with a column for each variant.

use crate::eval::Score;
use crate::workbench::playtest::{Estimate, Findings, FirstMove, PlaytestConfig};

/// A line's label, and its cell for each variant. A heading has no cells.
pub type Line = (String, Vec<String>);

pub fn method(PlaytestConfig { games, nodes, seed }: PlaytestConfig) -> String {
    format!(
        "{games} games from the array, and {games} more at odds for the piece values, at {nodes} nodes a move \
         with seed {seed}.\nBrackets hold 95% intervals. The figures are those of this engine at that strength."
    )
}

pub fn percent(Estimate { value, low, high }: Estimate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", 100.0 * value, 100.0 * low, 100.0 * high)
}

pub fn figure(Estimate { value, low, high }: Estimate) -> String {
    if low == high { format!("{value:.1}") } else { format!("{value:.1} ({low:.1} to {high:.1})") }
}

fn first_move(FirstMove { text, score, games, result }: &FirstMove) -> String {
    let opinion = match Score::moves_to_mate(*score) {
        Some(moves) => format!("{} in {}", if moves > 0 { "wins" } else { "loses" }, moves.abs()),
        None => format!("{:+.2}", f64::from(score.0) / 100.0),
    };
    let result =
        result.map_or_else(String::new, |result| format!(", {} in {games}", percent(result)));
    format!("{text} {opinion}{result}")
}

/// The distinct labels, in the order in which they first come.
fn distinct(labels: impl Iterator<Item = String>) -> Vec<String> {
    labels.fold(Vec::new(), |mut seen, label| {
        seen.extend((!seen.contains(&label)).then_some(label));
        seen
    })
}

pub fn lines(all: &[Findings]) -> Vec<Line> {
    let line = |label: &str, cell: &dyn Fn(&Findings) -> Option<String>| {
        (
            label.to_owned(),
            all.iter().map(|findings| cell(findings).unwrap_or("-".into())).collect(),
        )
    };
    let heading = |text: &str| (text.to_owned(), Vec::new());
    let mut lines = vec![
        line("", &|f| Some(f.compiled.variant().name.clone())),
        line("first player's score", &|f| Some(percent(f.first_score))),
        line("draws", &|f| Some(percent(f.draw_rate))),
        line("won, drawn, lost", &|f| Some(f.results.map(|count| count.to_string()).join(", "))),
        line("distinct games", &|f| Some(f.distinct_games.to_string())),
        line("evaluation", &|f| Some(f.compiled.evaluation())),
        line("mean length, in moves", &|f| Some(figure(f.length))),
        line("shortest, median, longest", &|f| {
            Some(
                [0, 1, 2]
                    .map(|half| f.lengths[(f.lengths.len() - 1) * half / 2].to_string())
                    .join(", "),
            )
        }),
        heading("How the games end"),
    ];
    for ending in
        distinct(all.iter().flat_map(|f| &f.endings).map(|(ending, _)| ending.to_string()))
    {
        lines.push(line(&ending, &|f| {
            f.endings.iter().find(|known| known.0 == ending).map(|known| percent(known.1))
        }));
    }
    lines.push(heading(
        "The best first moves: the search's score, then that of the games that began so",
    ));
    for rank in 0..all.iter().map(|f| f.first_moves.len()).max().unwrap_or(0) {
        lines.push(line(&format!("{}", rank + 1), &|f| f.first_moves.get(rank).map(first_move)));
    }
    lines.push(line("forced win", &|f| {
        let found = f
            .forced_win
            .as_ref()
            .map(|win| format!("{} wins in {}: {}", win.winner, win.moves, win.line));
        found.or(Some("none found".into()))
    }));
    lines.push(line("sharpest trap", &|f| {
        let trap = f.trap.as_ref()?;
        Some(format!(
            "{}: {} of {} replies lose within {}",
            trap.text, trap.losing, trap.replies, trap.within
        ))
    }));
    lines.push(heading("Piece values, fitted to the results"));
    let name = |f: &Findings, kind| f.compiled.variant().piece(kind).name.clone();
    lines.push(line("counted in", &|f| {
        Some(f.unit.map_or("too few games to tell".into(), |unit| name(f, unit)))
    }));
    for piece in
        distinct(all.iter().flat_map(|f| f.values.iter().map(move |&(kind, _)| name(f, kind))))
    {
        lines.push(line(&piece, &|f| {
            f.values.iter().find(|known| name(f, known.0) == piece).map(|known| figure(known.1))
        }));
    }
    lines
}

pub fn text(plan: PlaytestConfig, all: &[Findings]) -> String {
    let lines = lines(all);
    let rows = || lines.iter().filter(|(_, cells)| !cells.is_empty());
    let width = |of: &dyn Fn(&Line) -> &String| {
        rows().map(|line| of(line).chars().count()).max().unwrap_or(0)
    };
    let label_width = width(&|line| &line.0);
    let mut text = method(plan) + "\n\n";
    for (label, cells) in &lines {
        let mut row =
            if cells.is_empty() { format!("\n{label}") } else { format!("  {label:label_width$}") };
        for (column, cell) in cells.iter().enumerate() {
            row += &format!("   {cell:0$}", width(&|line| &line.1[column]));
        }
        text += row.trim_end();
        text.push('\n');
    }
    text
}
