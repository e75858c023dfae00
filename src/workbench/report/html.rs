//! The findings as a web page that needs no other file, and has no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{svg, table};
use crate::workbench::move_diagram::{self, Mark};
use crate::workbench::playtest::{Estimate, Findings, PlaytestConfig};
use crate::workbench::{description, prose};

pub fn html(config: PlaytestConfig, all: &[Findings]) -> String {
    let names = Vec::from_iter(all.iter().map(|findings| &*findings.compiled.variant().name));
    let title = format!("Playtest of {}", names.join(", "));
    let comparison = |title, estimate: fn(&Findings) -> Estimate| {
        let rows = Vec::from_iter(names.iter().copied().zip(all.iter().map(estimate)));
        figure(title, svg::bars(title, &rows, 1.0, Estimate::as_percent))
    };
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            "\n" meta charset="utf-8";
            "\n" meta name="viewport" content="width=device-width, initial-scale=1";
            "\n" title { (title) }
            "\n" style { "\n" (PreEscaped(include_str!("style.css"))) }
            "\n" h1 { (title) }
            "\n" p { (table::method(config)) }
            "\n" .row {
                (comparison("The first player's score", |findings| findings.first_player_score))
                (comparison("Draws", |findings| findings.draw_rate))
            }
            "\n" .wide { (summary(all)) }
            "\n" @for findings in all { (variant(findings)) (pieces(findings)) }
        }
    };
    page.into_string() + "\n"
}

fn figure(caption: &str, picture: Markup) -> Markup {
    html! { figure { figcaption { (caption) } (picture) } "\n" }
}

fn summary(all: &[Findings]) -> Markup {
    html! {
        table {
            "\n"
            @for (index, (label, cells)) in table::rows(all).iter().enumerate() {
                tr {
                    @if cells.is_empty() { th.heading colspan=(all.len() + 1) { (label) } }
                    @else { td { (label) } }
                    @for cell in cells { @if index == 0 { th { (cell) } } @else { td { (cell) } } }
                } "\n"
            }
        }
    }
}

fn variant(findings: &Findings) -> Markup {
    let (variant, start) = (findings.compiled.variant(), findings.compiled.new_game().setup());
    let named = |&(kind, value)| (findings.piece_name(kind), value);
    let values = Vec::from_iter(findings.values.iter().map(named));
    let max_value = values.iter().map(|(_, value)| value.high).fold(1.0, f64::max);
    let endings = svg::bars("Endings", &findings.endings, 1.0, Estimate::as_percent);
    html! {
        h2 { (variant.name) } "\n"
        p { (variant.description) } "\n"
        .row {
            (svg::board(variant, &start))
            ul { @for rule in prose::rules(variant, &start) { li { (rule) } } }
        } "\n"
        .row {
            (figure("How the games end", endings))
            (figure("Games by their length in moves", svg::histogram(&findings.lengths)))
            @if let Some(unit) = findings.value_unit() {
                @let bars = svg::bars("Piece values", &values, max_value, Estimate::as_decimal);
                (figure(&format!("Fitted piece values, with the {unit} as 1"), bars))
            }
        } "\n"
    }
}

fn pieces(Findings { compiled, .. }: &Findings) -> Markup {
    let variant = compiled.variant();
    let diagrams = |kind| {
        html! {
            @for diagram in move_diagram::diagrams(variant, kind) {
                (figure(&diagram.caption, svg::moves(&diagram, variant.piece(kind).letter)))
            }
        }
    };
    html! {
        h3 { "The pieces, with the values that the engine played by" } "\n"
        p.key { @for mark in Mark::ALL { span { (svg::legend(mark)) " " (mark.meaning()) } } } "\n"
        .row {
            @for kind in variant.kinds() {
                section {
                    h4 { (description::caption(compiled, kind)) }
                    .row { (diagrams(kind)) }
                } "\n"
            }
        } "\n"
    }
}
