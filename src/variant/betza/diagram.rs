//! The XBetza of Interactive Diagrams, translated to ours and back.

use super::compass::{self, Compass, TURNS};
use super::parse::{self, Term};
use super::{Mode, Path, compile, spell_paths, trace, unroll};
use crate::board::Geometry;

/// The letters that we do not have, and what each lets a piece do.
const FOREIGN_LETTERS: [(char, &str); 10] = [
    ('d', "captures or swaps with pieces of its own side"),
    ('u', "moves the piece that it captures"),
    ('x', "lends or borrows moves"),
    ('o', "moves across the board's edge"),
    ('U', "leaps to any square"),
    ('I', "imitates the last piece that moved"),
    ('X', "has a leap of more than three squares"),
    ('Y', "has a leap of more than three squares"),
    ('*', "has a range that depends on its rank"),
    ('@', "has drops of its own"),
];
/// The crooked and circular riders, which we write with a repeated leg.
const CURVED_RIDERS: [(&str, &str); 3] = [("zB", "(az)F"), ("zR", "(az)W"), ("qN", "(afq)N")];

/// Our XBetza for a Diagram's moves, or else what the piece does that ours cannot.
pub fn from_diagram(text: &str, geometry: Geometry) -> Result<String, String> {
    if let Some((letter, rule)) = FOREIGN_LETTERS.iter().find(|entry| text.contains(entry.0)) {
        return Err(format!("{rule} ('{letter}' in {text})"));
    }
    let unsupported = |error| format!("has a move that is not supported: {error}");
    let ours = String::from_iter(split_terms(text).map(|term| {
        let curved = CURVED_RIDERS.iter().find(|(theirs, _)| *theirs == term);
        curved.map_or(term, |&(_, ours)| ours).replace('L', "C").replace('J', "Z")
    }));
    let terms = written_terms(&ours).map_err(unsupported)?;
    if let Some(term) = terms.iter().find(|term| captures_on_the_way(term)) {
        return Err(format!("has lion moves, which capture and then go on ({})", term.text));
    }
    compile(&ours, geometry).map_err(unsupported)?;
    terms.iter().map(|term| translate(term, geometry)).collect()
}

/// A Diagram's XBetza for our moves, with or without the initial ones, if it has a way to say them.
pub fn to_diagram(text: &str, geometry: Geometry, has_initial: bool) -> Option<String> {
    let (mut ours, mut theirs) = (String::new(), String::new());
    for term in written_terms(text).ok()?.iter().filter(|term| has_initial || !term.initial) {
        // Versions of the Diagram differ on the square that blocks an oblique leap.
        theirs += &if term.is_oblique() && term.text.contains('n') {
            spell_paths(&compile(&term.text, geometry).ok()?)
        } else if term.text.contains('[') || diagram_headings(term).is_some() {
            unroll(&term.text, geometry).ok()??
        } else {
            term.text.clone()
        };
        ours += &term.text;
    }
    let read_back = from_diagram(&theirs, geometry).ok()?;
    let paths = |text: &str| -> Option<Vec<Path>> { compile(text, geometry).ok() };
    (paths(&read_back)? == paths(&ours)?).then_some(theirs)
}

/// `text` cut after each atom and its range, even where we cannot parse it.
pub fn split_terms(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let atom = rest.find(|letter: char| letter.is_ascii_uppercase());
        let after = atom.map_or("", |at| {
            rest[at + 1..]
                .trim_start_matches(|it: char| it.is_ascii_digit() || rest[at..].starts_with(it))
        });
        let term = &rest[..rest.len() - after.len()];
        rest = after;
        Some(term).filter(|term| !term.is_empty())
    })
}

/// One term for each that is written, although brackets stand for several.
fn written_terms(text: &str) -> Result<Vec<Term>, super::BetzaError> {
    let mut terms = parse::terms(text).map_err(|error| error.within(text))?;
    terms.dedup_by_key(|term| term.position);
    Ok(terms)
}

fn captures_on_the_way(term: &Term) -> bool {
    let legs = &term.expansions()[0];
    legs[..legs.len() - 1].iter().any(|leg| leg.mode.allows(Mode::CHECK))
}

fn translate(term: &Term, geometry: Geometry) -> Result<String, String> {
    let (text, legs) = (&term.text, &term.expansions()[0]);
    if trace::expansion(term, legs, geometry).is_ok_and(|trace| trace.doubles_back) {
        return Err(format!("can end its move where it began, and so pass ({text})"));
    }
    if term.is_step() && !term.initial && legs.iter().any(|leg| leg.lame && !leg.is_passable) {
        return Err(format!("has 'n' on a step or slide, whose meaning is not certain ({text})"));
    }
    let Some(headings) = diagram_headings(term) else { return Ok(text.clone()) };
    if legs.len() > 1 || text.contains('h') {
        return Err(format!("has directions whose meaning is not certain ({text})"));
    }
    let modifiers = text.chars().take_while(char::is_ascii_lowercase);
    let modifiers = String::from_iter(modifiers.filter(|&letter| !"fblrsv".contains(letter)));
    let (atom, range) = term.atom.split_at(1);
    let halves = if atom == "K" { ['W', 'F'] } else { ['R', 'B'] };
    let spell =
        |heading: usize| format!("{}{modifiers}{}{range}", TURNS[heading], halves[heading % 2]);
    Ok(headings.into_iter().map(spell).collect())
}

/// The headings that a Diagram selects, if they are not ours: on `K` or `Q`, its `f` is only
/// straight ahead, as on a later leg.
fn diagram_headings(term: &Term) -> Option<Vec<usize>> {
    let directions = &term.expansions()[0][0].directions;
    if term.leaps.len() == 1 || directions.is_empty() {
        return None;
    }
    let halves = Compass::of_atom(term.leaps);
    let mut ours = Vec::from_iter(halves.flat_map(|half| half.headings(directions)));
    ours.sort_unstable();
    Some(compass::turns(directions, true)).filter(|theirs| *theirs != ours)
}
