//! A piece's moves as a diagram.

use std::collections::BTreeMap;

use super::prose;
use crate::board::{Bitboard, Colour, Kind, Offset};
use crate::variant::betza::Path;
use crate::variant::{Mode, MoveRule, Variant};

/// A diagram shows no more squares than this on each side of the piece.
const WIDEST: i8 = 5;

/// What a square is to a piece. Where it is several things, the first of these is shown.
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
pub struct Diagram {
    pub caption: String,
    /// How many squares it shows on each side of the piece.
    pub radius: i8,
    marks: BTreeMap<Offset, Mark>,
}

impl Diagram {
    /// The squares, the furthest rank first. The piece's own has no offset.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = (Offset, Option<Mark>)>> {
        let span = || -self.radius..=self.radius;
        span().rev().map(move |forward| {
            span()
                .map(move |right| Offset::new(right, forward))
                .map(|at| (at, self.marks.get(&at).copied()))
        })
    }
}

/// One diagram for each gait, or two where it moves and captures differently.
pub fn diagrams(variant: &Variant, kind: Kind) -> Vec<Diagram> {
    let piece = variant.piece(kind);
    let reach = |path: &Path| path.to.right.abs().max(path.to.forward.abs());
    let furthest = piece.paths().map(reach).max();
    let radius = furthest.unwrap_or(1).clamp(2, WIDEST);
    let mut diagrams = Vec::new();
    for move_rule in &piece.move_rules {
        let [moves, captures] =
            [Mode::QUIET, Mode::CAPTURE].map(|mode| marks(&move_rule.paths, mode));
        let views = if moves == captures {
            vec![("moves and captures", moves)]
        } else {
            vec![("moves", moves), ("captures", captures)]
        };
        let shown = views.into_iter().filter(|(_, marks)| !marks.is_empty());
        let place = place(variant, move_rule);
        diagrams.extend(shown.map(|(what, marks)| Diagram {
            caption: format!("{what}{place}"),
            radius,
            marks,
        }));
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
        for (square, mark) in
            path.via.iter().map(|&square| (square, Mark::Blocker)).chain([(path.to, end)])
        {
            marks
                .entry(square)
                .and_modify(|known: &mut Mark| *known = mark.min(*known))
                .or_insert(mark);
        }
    }
    marks
}

fn place(variant: &Variant, move_rule: &MoveRule) -> String {
    let geometry = variant.geometry;
    let [white, black] = move_rule.from;
    let mirrored = geometry.region(|square| {
        white.contains(geometry.at(geometry.file(square), geometry.own_rank(Colour::Black, square)))
    });
    let [whites, blacks] = move_rule.from.map(|from| prose::region(geometry, from));
    match () {
        () if black != mirrored => format!(", from {whites} (Black: {blacks})"),
        () if white == geometry.everywhere() => String::new(),
        () => format!(", from {whites}"),
    }
}
