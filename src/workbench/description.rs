//! The text that `menagerie variants NAME` prints.

use super::move_diagram::{self, Mark, MoveDiagram};
use super::prose;
use crate::board::{Colour, Kind, Offset};
use crate::engine::CompiledVariant;
use crate::notation::diagram;

/// The width within which diagrams are put side by side.
const MAX_COLUMNS: usize = 100;

/// The start position, the rules, and each piece's value and moves.
pub fn describe(compiled: &CompiledVariant) -> String {
    let (variant, game) = (compiled.variant(), compiled.new_game());
    let heading = [variant.name.as_str(), &variant.description].join(": ");
    let mut lines = vec![
        heading.trim_end_matches(": ").to_owned(),
        format!("\n{}\n", diagram::draw(variant, &game.setup(), Colour::White)),
        format!("{}\n", game.fen()),
    ];
    lines.extend(prose::rules(variant, &game.setup()).iter().map(|rule| format!("- {rule}")));
    lines.push("\nWhite's moves are shown, and Black's are turned round. A line goes on past a diagram's edge.".into());
    lines.extend(Mark::ALL.map(|mark| format!("  {} {}", mark.symbol(), mark.meaning())));
    for kind in variant.kinds() {
        lines.push(format!("\n{}", caption(compiled, kind)));
        let diagrams = move_diagram::diagrams(variant, kind);
        let letter = variant.piece(kind).letter;
        lines.extend(side_by_side(diagrams.iter().map(|diagram| draw(diagram, letter))));
    }
    lines.join("\n") + "\n"
}

/// A piece's letter, name, moves in XBetza, and the value that the engine gives it.
pub fn caption(compiled: &CompiledVariant, kind: Kind) -> String {
    let piece = compiled.variant().piece(kind);
    let value = match kind {
        Kind::KING => "royal".into(),
        _ => format!("value {:.2}", f64::from(compiled.evaluator().piece_values.of(kind)) / 100.0),
    };
    let moves = if piece.betza.is_empty() { "no moves" } else { &piece.betza };
    format!("{} {} ({moves}), {value}", piece.letter, piece.name)
}

fn draw(diagram: &MoveDiagram, letter: char) -> Vec<String> {
    let symbol = |(at, mark): (Offset, Option<Mark>)| {
        [if at == Offset::default() { letter } else { mark.map_or('.', Mark::symbol) }, ' ']
    };
    let rows = diagram.rows().map(|row| row.flat_map(symbol).collect());
    std::iter::once(diagram.caption.clone()).chain(rows).collect()
}

/// Lays out blocks of lines, all of one height, from left to right, and wraps at `MAX_COLUMNS`.
fn side_by_side(blocks: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let (mut done, mut band): (Vec<String>, Vec<String>) = Default::default();
    for block in blocks {
        let width = block.iter().map(String::len).max().unwrap_or(0) + 2;
        if band.first().is_some_and(|line| line.len() + width > MAX_COLUMNS) {
            done.append(&mut band);
        }
        band.resize(block.len(), String::new());
        band.iter_mut().zip(block).for_each(|(line, part)| *line += &format!("  {part:width$}"));
    }
    done.into_iter().chain(band).map(|line| line.trim_end().to_owned()).collect()
}
