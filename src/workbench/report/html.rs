//! The findings as a web page that needs no other file, and has no script.

use super::drawings::{self, escape};
use super::table::{self, figure, percent};
use crate::workbench::playtest::{Estimate, Findings, PlaytestConfig};
use crate::workbench::reach::{self, Mark};
use crate::workbench::{description, prose};

pub fn html(plan: PlaytestConfig, all: &[Findings]) -> String {
    let names: Vec<&str> =
        all.iter().map(|findings| findings.compiled.variant().name.as_str()).collect();
    let title = escape(&format!("Playtest of {}", names.join(", ")));
    let compared = |title, estimate: fn(&Findings) -> Estimate| {
        let rows = names
            .iter()
            .zip(all)
            .map(|(name, f)| (name.to_string(), estimate(f), percent(estimate(f))));
        chart(title, &drawings::bars(title, &Vec::from_iter(rows), 1.0))
    };
    let charts = compared("The first player's score", |f| f.first_score)
        + &compared("Draws", |f| f.draw_rate);
    let (style, method) = (include_str!("style.css"), escape(&table::method(plan)));
    let (summary, variants) = (summary(all), all.iter().map(variant).collect::<String>());
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n<p>{method}</p>\n\
         <div class=\"row\">{charts}</div>\n{summary}\n{variants}</html>\n"
    )
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(text))
}

fn chart(caption: &str, drawing: &str) -> String {
    format!("<figure>{}{drawing}</figure>\n", element("figcaption", caption))
}

fn summary(all: &[Findings]) -> String {
    let row = |(index, (label, cells)): (usize, &table::Line)| {
        if cells.is_empty() {
            return format!(
                "<tr><th class=\"heading\" colspan=\"{}\">{}</th></tr>\n",
                all.len() + 1,
                escape(label)
            );
        }
        let cells: String =
            cells.iter().map(|cell| element(if index == 0 { "th" } else { "td" }, cell)).collect();
        format!("<tr>{}{cells}</tr>\n", element("td", label))
    };
    let rows: String = table::lines(all).iter().enumerate().map(row).collect();
    format!("<div class=\"wide\"><table>\n{rows}</table></div>")
}

fn variant(findings: &Findings) -> String {
    let (variant, array) = (findings.compiled.variant(), findings.compiled.new_game().setup());
    let rules: String =
        prose::rules(variant, &array).iter().map(|rule| element("li", rule)).collect();
    format!(
        "{}\n{}\n<div class=\"row\">{}<ul>{rules}</ul></div>\n<div class=\"row\">{}</div>\n{}",
        element("h2", &variant.name),
        element("p", &variant.description),
        drawings::board(variant, &array),
        charts(findings),
        pieces(findings),
    )
}

fn charts(findings: &Findings) -> String {
    let variant = findings.compiled.variant();
    let endings =
        findings.endings.iter().map(|&(ending, share)| (ending.to_owned(), share, percent(share)));
    let mut charts =
        chart("How the games end", &drawings::bars("Endings", &Vec::from_iter(endings), 1.0))
            + &chart("Games by their length in moves", &drawings::histogram(&findings.lengths));
    if let Some(unit) = findings.unit {
        let row = |&(kind, value)| (variant.piece(kind).name.clone(), value, figure(value));
        let most = findings.values.iter().map(|(_, value)| value.high).fold(1.0, f64::max);
        let bars =
            drawings::bars("Piece values", &Vec::from_iter(findings.values.iter().map(row)), most);
        charts += &chart(
            &format!("Fitted piece values, with the {} as 1", variant.piece(unit).name),
            &bars,
        );
    }
    charts
}

fn pieces(findings: &Findings) -> String {
    let variant = findings.compiled.variant();
    let key: String = Mark::ALL
        .map(|mark| format!("<span>{} {}</span>", drawings::key(mark), mark.meaning()))
        .concat();
    let card = |kind| {
        let draw = |diagram: &reach::Diagram| {
            chart(&diagram.caption, &drawings::moves(diagram, variant.piece(kind).letter))
        };
        let diagrams: String = reach::diagrams(variant, kind).iter().map(draw).collect();
        let heading = element("h4", &description::caption(&findings.compiled, kind));
        format!("<section>{heading}<div class=\"row\">{diagrams}</div></section>\n")
    };
    let cards: String = variant.kinds().map(card).collect();
    format!(
        "<h3>The pieces, with the values that the engine played by</h3>\n<p class=\"key\">{key}</p>\n<div class=\"row\">{cards}</div>\n"
    )
}
