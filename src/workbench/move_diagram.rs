//! A piece's moves as a diagram.

use std::collections::BTreeMap;

use super::prose;
use crate::board::{Bitboard, Colour, Kind, Offset};
use crate::variant::betza::Path;
use crate::variant::{Mode, MoveRule, Variant};

/// A diagram shows no more squares than this on each side of the piece.
const MAX_RADIUS: i8 = 5;

/// How a piece reaches or crosses a square. Where several marks apply, the first is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Leap,
    Clear,
    Hop,
    Blocker,
}

impl Mark {
    pub const ALL: [Mark; 4] = [Mark::Leap, Mark::Clear, Mark::Hop, Mark::Blocker];

    pub fn symbol(self) -> char {
        ['*', 'o', '^', '+'][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        [
            "reached whatever stands between",
            "reached if the way is clear",
            "reached over exactly one piece",
            "not reached, but on the way: it can block, or be hopped",
        ][self as usize]
    }
}

/// Some of a piece's moves, as White makes them.
pub struct MoveDiagram {
    pub caption: String,
    /// How many squares it shows on each side of the piece.
    pub radius: i8,
    marks: BTreeMap<Offset, Mark>,
}

impl MoveDiagram {
    /// The squares, the furthest rank first. The piece itself is at offset zero.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (Offset, Option<Mark>)>> {
        let span = || -self.radius..=self.radius;
        let cell = |at| (at, self.marks.get(&at).copied());
        span().rev().map(move |forward| span().map(move |right| cell(Offset::new(right, forward))))
    }
}

/// One diagram for each move rule, or two where its quiet moves and its captures differ.
pub fn diagrams(variant: &Variant, kind: Kind) -> Vec<MoveDiagram> {
    let piece = variant.piece(kind);
    let reach = |path: &Path| path.to.right.abs().max(path.to.forward.abs());
    let usual = piece.move_rules.iter().map(|rule| (rule, origin_clause(variant, rule)));
    let first = piece.first_moves.iter().map(|rule| (rule, ", on its first move".into()));
    let rules = Vec::from_iter(usual.chain(first));
    let paths = rules.iter().flat_map(|(rule, _)| rule.paths.iter());
    let radius = paths.map(reach).max().unwrap_or(1).clamp(2, MAX_RADIUS);
    let mut diagrams = Vec::new();
    for (move_rule, clause) in rules {
        let [moves, captures] =
            [Mode::QUIET, Mode::CAPTURE].map(|mode| marks(&move_rule.paths, mode));
        let views = if moves == captures {
            vec![("moves and captures", moves)]
        } else {
            vec![("moves", moves), ("captures", captures)]
        };
        let lands_behind = move_rule.paths.iter().any(|path| path.screen.is_some());
        let clause = clause + if lands_behind { ", to just behind the piece hopped" } else { "" };
        for (what, marks) in views.into_iter().filter(|(_, marks)| !marks.is_empty()) {
            diagrams.push(MoveDiagram { caption: format!("{what}{clause}"), radius, marks });
        }
    }
    diagrams
}

fn marks(paths: &[Path], mode: Mode) -> BTreeMap<Offset, Mark> {
    let mut marks = BTreeMap::new();
    for path in paths.iter().filter(|path| path.mode.allows(mode)) {
        let end = match (path.screens, path.via.is_empty()) {
            (0, true) => Mark::Leap,
            (0, false) => Mark::Clear,
            _ => Mark::Hop,
        };
        let blockers = path.via.iter().map(|&square| (square, Mark::Blocker));
        for (square, mark) in blockers.chain([(path.to, end)]) {
            let shown = marks.entry(square).or_insert(mark);
            *shown = mark.min(*shown);
        }
    }
    marks
}

/// The part of a caption that says from which squares a move rule applies.
fn origin_clause(variant: &Variant, move_rule: &MoveRule) -> String {
    let geometry = variant.geometry;
    let [white, black] = move_rule.from;
    let mirrored = geometry.region(|square| {
        white.contains(geometry.at(geometry.file(square), geometry.own_rank(Colour::Black, square)))
    });
    let [whites, blacks] = move_rule.from.map(|from| prose::region(geometry, from));
    match () {
        () if move_rule.to.is_some() => ", along the lines".into(),
        () if black != mirrored => format!(", from {whites} (Black: {blacks})"),
        () if white == geometry.everywhere() => String::new(),
        () => format!(", from {whites}"),
    }
}
