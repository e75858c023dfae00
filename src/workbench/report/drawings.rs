//! The web page's pictures, in SVG. Their colours come from its style sheet.

use crate::board::{Colour, Geometry, Offset};
use crate::position::Setup;
use crate::variant::Variant;
use crate::workbench::playtest::Estimate;
use crate::workbench::reach::{Diagram, Mark};

/// `text` with nothing in it that a browser could take for markup.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.to_owned(), |text, (special, entity)| text.replace(*special, entity))
}

fn svg(title: &str, [width, height]: [usize; 2], body: &str) -> String {
    let title = escape(title);
    format!(
        r#"<svg role="img" aria-label="{title}" width="{width}" viewBox="0 0 {width} {height}">{body}</svg>"#
    )
}

fn label(class: &str, [x, y]: [f64; 2], text: &str) -> String {
    format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(text))
}

fn rectangle(class: &str, [x, y, width, height]: [f64; 4]) -> String {
    format!(
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#
    )
}

fn circle(class: &str, [x, y]: [f64; 2], radius: f64) -> String {
    format!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#)
}

fn tile(is_dark: bool, [x, y]: [f64; 2], size: f64) -> String {
    rectangle(if is_dark { "dark" } else { "light" }, [x - size / 2.0, y - size / 2.0, size, size])
}

fn counter(colour: Colour, letter: char, centre: [f64; 2], size: f64) -> String {
    let class = ["white", "black"][colour];
    circle(class, centre, 0.43 * size)
        + &label(&format!("letter on-{class}"), centre, &letter.to_string())
}

pub fn board(variant: &Variant, array: &Setup) -> String {
    const SIZE: usize = 32;
    let (geometry, size) = (variant.geometry, SIZE as f64);
    let at =
        |file: f64, rank: f64| [(file + 1.2) * size, (geometry.ranks() as f64 - 0.5 - rank) * size];
    let centre = |square| at(geometry.file(square) as f64, geometry.rank(square) as f64);
    let is_dark = |square| (geometry.file(square) + geometry.rank(square)).is_multiple_of(2);
    let mut body: String =
        geometry.squares().map(|square| tile(is_dark(square), centre(square), size)).collect();
    for &(piece, square) in &array.pieces {
        body += &counter(piece.colour(), variant.piece(piece.kind()).letter, centre(square), size);
    }
    body.extend((0..geometry.files()).map(|file| {
        label("axis", at(file as f64, -0.85), &Geometry::file_letter(file).to_string())
    }));
    body.extend(
        (0..geometry.ranks())
            .map(|rank| label("axis", at(-0.85, rank as f64), &(rank + 1).to_string())),
    );
    svg("The opening array", [(geometry.files() + 1) * SIZE, (geometry.ranks() + 1) * SIZE], &body)
}

fn mark(mark: Mark, [x, y]: [f64; 2]) -> String {
    match mark {
        Mark::Leap => circle("leap", [x, y], 5.5),
        Mark::Clear => circle("clear", [x, y], 4.5),
        Mark::Hop => format!(r#"<path class="hop" d="M{x:.1} {y:.1}m-6 5l6 -11l6 11z"/>"#),
        Mark::Blocker => {
            format!(r#"<path class="blocker" d="M{x:.1} {y:.1}m-4 -4l8 8m0 -8l-8 8"/>"#)
        }
    }
}

pub fn key(kind: Mark) -> String {
    svg(kind.meaning(), [18; 2], &(tile(false, [9.0; 2], 18.0) + &mark(kind, [9.0; 2])))
}

pub fn moves(diagram: &Diagram, letter: char) -> String {
    const SIZE: usize = 18;
    let mut body = String::new();
    for (at, found) in diagram.rows().flatten() {
        let centre = [at.right, -at.forward]
            .map(|steps| (f64::from(steps + diagram.radius) + 0.5) * SIZE as f64);
        body += &tile((at.right + at.forward) % 2 == 0, centre, SIZE as f64);
        body.extend(found.map(|found| mark(found, centre)));
        body.extend(
            (at == Offset::default()).then(|| counter(Colour::White, letter, centre, SIZE as f64)),
        );
    }
    svg(&diagram.caption, [(2 * diagram.radius as usize + 1) * SIZE; 2], &body)
}

/// Bars with their intervals, each with a name and a figure, on a scale from 0 to `most`.
pub fn bars(title: &str, rows: &[(String, Estimate, String)], most: f64) -> String {
    let x = |value: f64| 130.0 + 190.0 * (value / most).clamp(0.0, 1.0);
    let mut body = String::new();
    for (row, (name, estimate, figure)) in rows.iter().enumerate() {
        let y = 24.0 * row as f64 + 12.0;
        body += &label("name", [x(0.0) - 8.0, y], &name.chars().take(19).collect::<String>());
        body += &rectangle("track", [x(0.0), y - 8.0, x(most) - x(0.0), 16.0]);
        body += &rectangle("bar", [x(0.0), y - 8.0, x(estimate.value) - x(0.0), 16.0]);
        body += &rectangle(
            "whisker",
            [x(estimate.low), y - 1.0, x(estimate.high) - x(estimate.low), 2.0],
        );
        body += &label("figure", [x(most) + 8.0, y], figure);
    }
    svg(title, [470, 24 * rows.len()], &body)
}

/// How many games had each length. `lengths` is sorted, and not empty.
pub fn histogram(lengths: &[usize]) -> String {
    const BINS: usize = 20;
    let step = (lengths[lengths.len() - 1] / BINS + 1).next_multiple_of(5);
    let mut counts = [0; BINS];
    lengths.iter().for_each(|length| counts[length / step] += 1);
    let tallest = counts.into_iter().fold(1, i32::max);
    let mut body = rectangle("whisker", [20.0, 124.0, 420.0, 1.0]);
    for (bin, count) in counts.into_iter().enumerate() {
        let (x, height) = (20.0 + 21.0 * bin as f64, 104.0 * f64::from(count) / f64::from(tallest));
        body += &rectangle("bar", [x + 1.0, 124.0 - height, 19.0, height]);
        body.extend(
            (count > 0).then(|| label("axis", [x + 10.5, 115.0 - height], &count.to_string())),
        );
        body.extend((bin % 4 == 0).then(|| label("axis", [x, 136.0], &(bin * step).to_string())));
    }
    svg("The lengths of the games", [470, 146], &body)
}
