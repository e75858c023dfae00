//! The web page's pictures, in SVG. Their colours come from its style sheet.

use maud::{Markup, Render, html};

use crate::board::{Bitboard, Colour, Geometry, Offset};
use crate::position::Setup;
use crate::variant::Variant;
use crate::workbench::move_diagram::{Mark, MoveDiagram};
use crate::workbench::playtest::Estimate;

fn svg(title: &str, [width, height]: [usize; 2], body: Markup) -> Markup {
    let view_box = format!("0 0 {width} {height}");
    html! { svg role="img" aria-label=(title) width=(width) viewBox=(view_box) { (body) } }
}

fn rounded<const N: usize>(numbers: [f64; N]) -> [String; N] {
    numbers.map(|number| format!("{number:.1}"))
}

fn label(class: &str, position: [f64; 2], text: impl Render) -> Markup {
    let [x, y] = rounded(position);
    html! { text class=(class) x=(x) y=(y) { (text) } }
}

fn rectangle(class: &str, bounds: [f64; 4]) -> Markup {
    let [x, y, width, height] = rounded(bounds);
    html! { rect class=(class) x=(x) y=(y) width=(width) height=(height) {} }
}

fn circle(class: &str, [x, y]: [f64; 2], radius: f64) -> Markup {
    let [x, y, radius] = rounded([x, y, radius]);
    html! { circle class=(class) cx=(x) cy=(y) r=(radius) {} }
}

fn tile(is_dark: bool, [x, y]: [f64; 2], size: f64) -> Markup {
    rectangle(if is_dark { "dark" } else { "light" }, [x - size / 2.0, y - size / 2.0, size, size])
}

fn piece_disc(colour: Colour, letter: char, centre: [f64; 2], size: f64) -> Markup {
    let [disc, text] = [["white", "letter on-white"], ["black", "letter on-black"]][colour];
    html! { (circle(disc, centre, 0.43 * size)) (label(text, centre, letter)) }
}

pub fn board(variant: &Variant, start: &Setup) -> Markup {
    const SIZE: usize = 32;
    let (geometry, size) = (variant.geometry, SIZE as f64);
    let (files, ranks) = (geometry.files(), geometry.ranks());
    let at = |file: f64, rank: f64| [(file + 1.2) * size, (ranks as f64 - 0.5 - rank) * size];
    let centre = |square| at(geometry.file(square) as f64, geometry.rank(square) as f64);
    let body = html! {
        @for square in geometry.squares().filter(|&it| !variant.holes.contains(it)) {
            (tile(geometry.is_dark(square), centre(square), size))
        }
        @for &(piece, square) in &start.pieces {
            (piece_disc(piece.colour(), variant.piece(piece.kind()).letter, centre(square), size))
        }
        @for file in 0..files {
            (label("axis", at(file as f64, -0.85), Geometry::file_letter(file)))
        }
        @for rank in 0..ranks { (label("axis", at(-0.85, rank as f64), rank + 1)) }
    };
    svg("The opening array", [(files + 1) * SIZE, (ranks + 1) * SIZE], body)
}

fn symbol(mark: Mark, [x, y]: [f64; 2]) -> Markup {
    let path = |class, shape| html! { path class=(class) d=(format!("M{x:.1} {y:.1}{shape}")) {} };
    match mark {
        Mark::Leap => circle("leap", [x, y], 5.5),
        Mark::Clear => circle("clear", [x, y], 4.5),
        Mark::Hop => path("hop", "m-6 5l6 -11l6 11z"),
        Mark::Blocker => path("blocker", "m-4 -4l8 8m0 -8l-8 8"),
    }
}

pub fn legend(mark: Mark) -> Markup {
    svg(mark.meaning(), [18; 2], html! { (tile(false, [9.0; 2], 18.0)) (symbol(mark, [9.0; 2])) })
}

pub fn moves(diagram: &MoveDiagram, letter: char) -> Markup {
    const SIZE: usize = 18;
    let middle = |steps: i8| (f64::from(steps + diagram.radius) + 0.5) * SIZE as f64;
    let body = html! {
        @for (at, mark) in diagram.rows().flatten() {
            @let centre = [at.right, -at.forward].map(middle);
            (tile((at.right + at.forward) % 2 == 0, centre, SIZE as f64))
            @if let Some(mark) = mark { (symbol(mark, centre)) }
            @if at == Offset::default() { (piece_disc(Colour::White, letter, centre, SIZE as f64)) }
        }
    };
    svg(&diagram.caption, [(2 * diagram.radius as usize + 1) * SIZE; 2], body)
}

/// A bar for each named estimate, with its interval, on a scale from 0 to `max`.
pub fn bars(
    title: &str,
    rows: &[(&str, Estimate)],
    max: f64,
    format: impl Fn(Estimate) -> String,
) -> Markup {
    let x = |value: f64| 130.0 + 130.0 * (value / max).clamp(0.0, 1.0);
    let body = html! {
        @for (row, &(name, estimate @ Estimate { value, low, high, .. })) in rows.iter().enumerate() {
            @let y = 24.0 * row as f64 + 12.0;
            (label("name", [x(0.0) - 8.0, y], String::from_iter(name.chars().take(19))))
            (rectangle("track", [x(0.0), y - 8.0, x(max) - x(0.0), 16.0]))
            @if estimate.is_supported() {
                (rectangle("bar", [x(0.0), y - 8.0, x(value) - x(0.0), 16.0]))
                (rectangle("whisker", [x(low), y - 1.0, x(high) - x(low), 2.0]))
            }
            (label("figure", [x(max) + 8.0, y], format(estimate)))
        }
    };
    svg(title, [410, 24 * rows.len()], body)
}

/// How many games had each length. `lengths` is sorted, and not empty.
pub fn histogram(lengths: &[usize]) -> Markup {
    const BINS: usize = 20;
    let step = (lengths[lengths.len() - 1] / BINS + 1).next_multiple_of(5);
    let mut counts = [0; BINS];
    lengths.iter().for_each(|length| counts[length / step] += 1);
    let tallest = counts.into_iter().fold(1, i32::max);
    let body = html! {
        (rectangle("whisker", [20.0, 124.0, 420.0, 1.0]))
        @for (bin, count) in counts.into_iter().enumerate() {
            @let x = 20.0 + 21.0 * bin as f64;
            @let height = 104.0 * f64::from(count) / f64::from(tallest);
            (rectangle("bar", [x + 1.0, 124.0 - height, 19.0, height]))
            @if count > 0 { (label("axis", [x + 10.5, 115.0 - height], count)) }
            @if bin % 4 == 0 { (label("axis", [x, 136.0], bin * step)) }
        }
    };
    svg("The lengths of the games", [470, 146], body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Library;

    #[test]
    fn a_hole_is_not_drawn() {
        let library = Library::built_in();
        let empty = Setup::new(Vec::new(), Colour::White);
        let picture = board(&library.find("gustav3").unwrap(), &empty).into_string();
        assert_eq!(picture.matches("<rect").count(), 68);
    }
}
