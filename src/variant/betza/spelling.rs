//! Writes moves in the XBetza that XBoard 4.9.1 reads as we do.

use std::collections::{BTreeMap, BTreeSet};

use super::compass::{Compass, Symmetry, TURNS};
use super::parse::{self, Leg, Term};
use super::peers::{xboard_headings, xboard_quirk};
use super::{BetzaError, Mode, Path, atom, trace};
use crate::board::{Geometry, Offset};

/// The most characters for one piece, which keeps a line well within XBoard's buffers.
const MAX_LENGTH: usize = 2000;
/// XBoard copies a term's later legs to a buffer of 80 characters.
const MAX_MODIFIERS: usize = 75;

/// `text` with its brackets, repeated groups and relative turns written out, and with each term
/// that XBoard would misread spelled in another way. It is `None` if that is too long for XBoard.
pub fn unroll(text: &str, geometry: Geometry) -> Result<Option<String>, BetzaError> {
    let mut unrolled = String::new();
    for term in parse::terms(text).map_err(|error| error.within(text))? {
        for legs in term.expansions() {
            let trace = trace::expansion(&term, &legs, geometry);
            let trace = trace.map_err(|error| error.within(text))?;
            unrolled += &match xboard_quirk(&term, &legs, &trace) {
                // XBoard has no move that takes only a king.
                _ if trace.paths.iter().all(|path| path.mode == Mode::FACING) => continue,
                Some(_) => spell_paths(&trace.paths),
                None => spell_legs(&term, &legs),
            };
            if unrolled.len() > MAX_LENGTH {
                return Ok(None);
            }
        }
    }
    Ok(Some(unrolled).filter(|text| fits_xboard(text)))
}

/// Whether XBoard has room for `text` as a piece's moves.
pub fn fits_xboard(text: &str) -> bool {
    text.len() <= MAX_LENGTH
        && text.split(char::is_uppercase).all(|modifiers| modifiers.len() <= MAX_MODIFIERS)
}

/// One expansion of `term`, with a term for each heading if XBoard would select others.
fn spell_legs(term: &Term, legs: &[Leg]) -> String {
    let directions = &legs[0].directions;
    if directions.is_empty() {
        return write(term, legs, "", &term.atom);
    }
    let spell = |(half, compass): (usize, Compass)| {
        // Directions on K and Q are more often read alike on each half: W and F, or R and B.
        let (atom, as_written) = match (term.atom.split_at(1), legs.len()) {
            (("K", range), 1) => {
                (format!("{}{range}", ["W", "F"][half]), &Compass::new(term.leaps[half]))
            }
            (("Q", range), 1) => {
                (format!("{}{range}", ["R", "B"][half]), &Compass::new(term.leaps[half]))
            }
            _ => (term.atom.clone(), &compass),
        };
        let headings = compass.headings(directions);
        let is_safe = match as_written.symmetry {
            Symmetry::King => false,
            Symmetry::Oblique => directions.len() == 2 || !directions.contains('h'),
            Symmetry::Orthogonal => !directions.contains('h'),
            Symmetry::Diagonal => true,
        };
        if is_safe && xboard_headings(as_written, directions) == headings {
            return write(term, legs, directions, &atom);
        }
        headings.into_iter().map(|point| write(term, legs, compass.letters(point), &atom)).collect()
    };
    Compass::of_atom(term.leaps).enumerate().map(spell).collect()
}

/// A term whose first leg has `directions`, with the modifiers in the order that XBoard requires.
fn write(term: &Term, legs: &[Leg], directions: &str, atom: &str) -> String {
    let mut text = format!("{}{directions}", if term.initial { "i" } else { "" });
    for (index, leg) in legs.iter().enumerate() {
        if index > 0 {
            text += &format!("a{}", leg.directions);
        }
        let hop = if leg.is_grasshopper { 'g' } else { 'p' };
        let flags = [(leg.hops, hop), (leg.toggles_range, 'y'), (leg.lame && !term.is_step(), 'n')];
        text += &mode_letters(leg.mode);
        text.extend(flags.into_iter().filter_map(|(set, letter)| set.then_some(letter)));
        text += &"j".repeat(leg.jumps.into());
    }
    text + atom
}

fn mode_letters(mode: Mode) -> String {
    let letters = [(Mode::QUIET, 'm'), (Mode::CAPTURE, 'c'), (Mode::EN_PASSANT, 'e')];
    letters.into_iter().filter_map(|(one, letter)| mode.allows(one).then_some(letter)).collect()
}

/// Any paths, each as a walk of king's steps. That is long, but needs only what XBoard reads well.
pub fn spell_paths(paths: &[Path]) -> String {
    // Walks that differ only in their first heading are collected, since all four need one term.
    let mut walks: BTreeMap<(bool, String), BTreeSet<usize>> = BTreeMap::new();
    for path in paths {
        let screens =
            path.via.iter().filter(|&&via| path.screen.is_none_or(|screen| screen == via));
        let screens = screens.map(Some).filter(|_| path.screens > 0);
        for screen in screens.chain((path.screens == 0).then_some(None)) {
            let (heading, walk) = walk(path, screen);
            walks.entry((path.initial, walk)).or_default().insert(heading);
        }
    }
    let mut text = String::new();
    for ((initial, walk), headings) in walks {
        let directions = match headings.len() {
            4 => vec![""],
            _ => headings.into_iter().map(|heading| TURNS[heading]).collect(),
        };
        let initial = if initial { "i" } else { "" };
        text.extend(directions.into_iter().map(|direction| format!("{initial}{direction}{walk}")));
    }
    text
}

/// The first heading of a walk over all the squares that matter to `path`, and the rest of its
/// term.
fn walk(path: &Path, screen: Option<&Offset>) -> (usize, String) {
    let mut stops = [&path.via[..], &path.over].concat();
    stops.sort_by_key(|stop| stop.right.abs() + stop.forward.abs());
    stops.push(path.to);
    // Each step's heading, and what it may land on. `mp` is any square.
    let (mut steps, mut here) = (Vec::new(), Offset::default());
    for stop in stops {
        let landing = match () {
            () if Some(&stop) == screen => "p",
            () if path.via.contains(&stop) => "",
            () => "mp",
        };
        let leap = Offset::new(stop.right - here.right, stop.forward - here.forward);
        steps.extend(
            atom::steps(leap).map(|(to, is_last)| (to, if is_last { landing } else { "mp" })),
        );
        here = stop;
    }
    let leg = |pair: &[(usize, &str)]| {
        format!("{}a{}", pair[0].1, TURNS[(8 + pair[1].0 - pair[0].0) % 8])
    };
    let legs: String = steps.windows(2).map(leg).collect();
    let is_default = path.mode == Mode::QUIET | Mode::CAPTURE;
    let mode = if is_default { String::new() } else { mode_letters(path.mode) };
    (steps[0].0, format!("{legs}{mode}{}", ["W", "F"][steps[0].0 % 2]))
}
