//! The findings as a table, with a column for each variant.

use std::collections::HashSet;

use crate::workbench::playtest::{
    Findings, FirstMove, ForcedWin, PlaytestConfig, TRAP_MOVES, Trap,
};

/// A label, and a cell for each variant. A heading has no cells.
pub type TableRow = (String, Vec<String>);

const FIRST_MOVES_HEADING: &str =
    "The best first moves: the search's score, then that of the games that began so";

pub fn method(PlaytestConfig { games, nodes, seed }: PlaytestConfig) -> String {
    format!(
        "{games} games from the array, and {games} more at odds for the piece values, at {nodes} nodes a move \
         with seed {seed}.\nBrackets hold 95% intervals. The figures are those of this engine at that strength."
    )
}

fn first_move(FirstMove { san, score, games, result }: &FirstMove) -> String {
    let score = match score.moves_to_mate() {
        Some(moves) => format!("{} in {}", if moves > 0 { "wins" } else { "loses" }, moves.abs()),
        None => format!("{:+.2}", f64::from(score.0) / 100.0),
    };
    let result = result.map(|result| format!(", {} in {games}", result.as_percent()));
    format!("{san} {score}{}", result.unwrap_or_default())
}

fn forced_win(ForcedWin { winner, moves, pv }: &ForcedWin) -> String {
    format!("{winner} wins in {moves}: {pv}")
}

fn trap(Trap { san, losing, replies }: &Trap) -> String {
    format!("{san}: {losing} of {replies} replies lose within {TRAP_MOVES}")
}

/// A row for each label that any variant's `cells` have, in the order of first appearance.
fn rows_by_label(all: &[Findings], cells: fn(&Findings) -> Vec<(String, String)>) -> Vec<TableRow> {
    let (columns, mut seen) = (Vec::from_iter(all.iter().map(cells)), HashSet::new());
    let row = |(label, _): &(String, String)| {
        let found = columns.iter().map(|column| column.iter().find(|cell| cell.0 == *label));
        (label.clone(), found.map(|cell| cell.map_or("-", |cell| &cell.1).into()).collect())
    };
    columns.iter().flatten().filter(|(label, _)| seen.insert(label)).map(row).collect()
}

pub fn rows(all: &[Findings]) -> Vec<TableRow> {
    let row =
        |label: &str, cell: fn(&Findings) -> String| (label.into(), all.iter().map(cell).collect());
    let heading = |text: &str| (text.into(), Vec::new());
    let mut rows = vec![
        row("", |f| f.compiled.variant().name.clone()),
        row("first player's score", |f| f.first_player_score.as_percent()),
        row("draws", |f| f.draw_rate.as_percent()),
        row("won, drawn, lost", |f| f.results.map(|count| count.to_string()).join(", ")),
        row("distinct games", |f| f.distinct_games.to_string()),
        row("evaluation", |f| f.compiled.evaluation_name()),
        row("mean length, in moves", |f| f.mean_length.as_decimal()),
        row("shortest, median, longest", |f| {
            let last = f.lengths.len() - 1;
            [0, last / 2, last].map(|index| f.lengths[index].to_string()).join(", ")
        }),
        heading("How the games end"),
    ];
    rows.extend(rows_by_label(all, |f| {
        f.endings.iter().map(|&(ending, share)| (ending.into(), share.as_percent())).collect()
    }));
    rows.push(heading(FIRST_MOVES_HEADING));
    rows.extend(rows_by_label(all, |f| {
        (1..).zip(&f.first_moves).map(|(rank, mv)| (rank.to_string(), first_move(mv))).collect()
    }));
    rows.extend([
        row("forced win", |f| f.forced_win.as_ref().map_or("none found".into(), forced_win)),
        row("sharpest trap", |f| f.trap.as_ref().map_or("-".into(), trap)),
        heading("Piece values, fitted to the results"),
        row("counted in", |f| f.value_unit().unwrap_or("too few games to tell").into()),
    ]);
    rows.extend(rows_by_label(all, |f| {
        f.values
            .iter()
            .map(|&(kind, value)| (f.piece_name(kind).into(), value.as_decimal()))
            .collect()
    }));
    rows
}

pub fn text(config: PlaytestConfig, all: &[Findings]) -> String {
    let rows = rows(all);
    let width = |cell: &dyn Fn(&TableRow) -> &String| {
        let without_headings = rows.iter().filter(|(_, cells)| !cells.is_empty());
        without_headings.map(|row| cell(row).chars().count()).max().unwrap_or(0)
    };
    let label_width = width(&|row| &row.0);
    let mut text = method(config) + "\n\n";
    for (label, cells) in &rows {
        let mut line =
            if cells.is_empty() { format!("\n{label}") } else { format!("  {label:label_width$}") };
        for (column, cell) in cells.iter().enumerate() {
            line += &format!("   {cell:0$}", width(&|row| &row.1[column]));
        }
        text = text + line.trim_end() + "\n";
    }
    text
}
