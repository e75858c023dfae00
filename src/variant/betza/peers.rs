//! Where XBoard 4.9.1 and Fairy-Stockfish read a term otherwise than we do.

use super::compass::{self, Compass, DirectionGroup, Symmetry, are_perpendicular, crosses, group};
use super::parse::{self, Leg, Term};
use super::trace::{self, Trace};
use super::{Mode, Path};
use crate::board::Geometry;

/// A sentence for each term of `text` that one of those programs reads, but as another move.
pub fn differences(text: &str, geometry: Geometry) -> Vec<String> {
    let mut sentences = Vec::new();
    let terms = parse::terms(text).unwrap_or_default();
    // Neither program reads these, so such a term was not written for them.
    for term in terms.iter().filter(|term| !term.text.contains(['[', '(', 'z', 'q'])) {
        let legs = &term.expansions()[0];
        let Ok(trace) = trace::expansion(term, legs, geometry) else { continue };
        let is_lame_step = term.is_step() && legs.iter().any(|leg| leg.lame);
        let in_xboard = [
            term.text
                .contains(['L', 'J'])
                .then(|| "L is the zebra and J the camel: write C or Z".into()),
            directions_in_xboard(term, &legs[0].directions),
            xboard_quirk(term, legs, &trace).map(String::from),
            is_lame_step.then(|| "'n' on a step or slide allows no move".into()),
        ];
        let in_peers = in_xboard.into_iter().map(|cause| ("XBoard", cause));
        let in_stockfish = stockfish_quirk(term, legs, &trace.paths).map(String::from);
        for (peer, cause) in in_peers.chain([("Fairy-Stockfish", in_stockfish)]) {
            let sentence = |cause| format!("{peer} reads '{}' otherwise: there {cause}", term.text);
            sentences.extend(cause.map(sentence));
        }
    }
    sentences
}

/// The headings that XBoard selects for a move's first leg.
pub fn xboard_headings(compass: &Compass, directions: &str) -> Vec<usize> {
    let all = compass.headings("");
    let select = |pairs: fn(char, char) -> bool, is_read: fn(&DirectionGroup) -> bool| {
        compass.select(&Vec::from_iter(group(directions, pairs).into_iter().filter(is_read)))
    };
    match compass.symmetry {
        Symmetry::Orthogonal => compass.headings(directions.split('h').next().unwrap_or_default()),
        Symmetry::Diagonal => select(are_perpendicular, |&(first, second)| {
            [first, second.unwrap_or(first)].iter().all(|&letter| "fblr".contains(letter))
        }),
        Symmetry::Oblique if directions.starts_with("hr") => compass.headings("hr"),
        Symmetry::Oblique if directions.starts_with('h') => compass.headings("hl"),
        Symmetry::Oblique => select(
            |first, second| first == second || second == 'h' || crosses(first, second),
            |&(first, second)| second.is_none() || "fblr".contains(first),
        ),
        Symmetry::King if directions.is_empty() => all,
        Symmetry::King => {
            xboard_turns(directions).into_iter().filter(|turn| all.contains(turn)).collect()
        }
    }
}

/// The turns that XBoard selects. It does not take a doubled letter for one.
fn xboard_turns(directions: &str) -> Vec<usize> {
    match directions.contains('h') {
        true => (0..8).collect(),
        false => compass::select_turns(&group(directions, crosses)),
    }
}

fn directions_in_xboard(term: &Term, directions: &str) -> Option<String> {
    let [theirs, ours] = [xboard_headings, Compass::headings].map(|headings| {
        let letters = |compass: Compass| {
            headings(&compass, directions).into_iter().map(move |point| compass.letters(point))
        };
        Vec::from_iter(Compass::of_atom(term.leaps).flat_map(letters)).join(",")
    });
    (theirs != ours).then(|| format!("its directions are {theirs}, but here {ours}"))
}

/// What XBoard does with these legs that we do not, apart from the first leg's directions.
pub fn xboard_quirk(term: &Term, legs: &[Leg], trace: &Trace) -> Option<&'static str> {
    let any = |test: fn(&Leg) -> bool| legs.iter().any(test);
    let earlier = &legs[..legs.len() - 1];
    let toggles = earlier.iter().any(|leg| leg.toggles_range);
    let (is_oblique, length) = (term.is_oblique(), term.leaps[0].1);
    let turns_otherwise = |Leg { directions, .. }: &Leg| {
        !directions.is_empty() && xboard_turns(directions) != compass::turns(directions, true)
    };
    let quirks = [
        (is_oblique && legs.len() > 1, "the legs after an oblique leap go straight or diagonally"),
        (
            length == 3 && any(|leg| leg.lame || leg.jumps > 0),
            "only one of the squares within the leap counts",
        ),
        (
            length == 2 && any(|leg| leg.jumps > 0) && (term.range > 1 || toggles),
            "each of the rider's leaps needs a screen",
        ),
        (length > 1 && any(|leg| leg.lame && leg.jumps > 0), "'n' and 'j' cancel out"),
        (
            length > 1 && any(|leg| leg.lame && leg.hops),
            "a square within a leap cannot be the screen",
        ),
        (earlier.iter().any(|leg| leg.hops && leg.toggles_range), "'p' does nothing beside 'y'"),
        (
            toggles && term.range > 1 && term.atom.starts_with(['W', 'F', 'K']),
            "the leg after 'y' slides",
        ),
        (legs[1..].iter().any(turns_otherwise), "a later leg turns in more directions"),
        (trace.doubles_back, "the move may end where it began, or on its screen"),
    ];
    quirks.into_iter().find_map(|(applies, quirk)| applies.then_some(quirk))
}

/// Fairy-Stockfish reads one leg, with no `j` or `e`.
fn stockfish_quirk(term: &Term, legs: &[Leg], paths: &[Path]) -> Option<&'static str> {
    let [leg @ Leg { jumps: 0, .. }] = legs else { return None };
    let pairs = |first, second| {
        first == second || first == 'h' || second == 'h' || are_perpendicular(first, second)
    };
    let is_dropped = |&(first, second): &DirectionGroup| match (first, second) {
        ('s' | 'v', Some(second)) => second != first,
        ('h', Some(second)) => !"lr".contains(second),
        _ => false,
    };
    let is_orthogonal = matches!(term.leaps, [(0, _)]);
    let is_straight_leap = |path: &Path| {
        let is_long = path.to.right.abs().max(path.to.forward.abs()) > 1;
        is_long && path.via.is_empty() && compass::heading(path.to).is_some()
    };
    let quirks = [
        (
            !is_orthogonal && group(&leg.directions, pairs).iter().any(is_dropped),
            "this pair of directions allows no move",
        ),
        (
            leg.lame && term.range == 1 && !matches!(term.leaps, [(_, 2) | (2, 3)]),
            "a lame leap other than D, A, N and Z allows no move",
        ),
        (term.text.matches(char::is_numeric).count() > 1, "only the first digit of a range counts"),
        (leg.lame && term.range > 1 && !term.is_step(), "a rider is never lame"),
        (
            term.initial && paths.iter().any(|path| path.mode.allows(Mode::CAPTURE)),
            "an initial move never captures",
        ),
        (
            term.initial && paths.iter().any(is_straight_leap),
            "it can be taken en passant, which here needs 'n'",
        ),
    ];
    quirks.into_iter().find_map(|(applies, quirk)| applies.then_some(quirk))
}
