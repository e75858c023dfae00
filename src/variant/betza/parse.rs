//! The syntax of XBetza: text to terms.

use std::ops::Range;

use super::atom::{self, UNLIMITED};
use super::compass::{Compass, Symmetry};
use super::{Mode, SyntaxError, bracket};

/// The most legs with `s` in a term that has `z` or `q`, since each doubles its expansions.
const MAX_FORKS: usize = 4;

/// An atom with its modifiers, such as `cpR` or `afsW`.
pub struct Term {
    /// The index of the term's first character.
    pub position: usize,
    /// The term as it was written.
    pub text: String,
    /// The atom and its range, as XBoard spells them.
    pub atom: String,
    /// The short and long sides of each leap that the atom stands for.
    pub leaps: &'static [(i8, i8)],
    /// How many times a leap may be repeated in a line.
    pub range: u8,
    pub initial: bool,
    legs: Vec<Leg>,
    /// The legs in parentheses, which may be taken any number of times.
    repeated: Range<usize>,
}

/// The modifiers of one leg of a move. Legs are separated by `a`.
#[derive(Clone, Default, PartialEq)]
pub struct Leg {
    pub directions: String,
    pub mode: Mode,
    /// `p`: passes over a piece.
    pub hops: bool,
    /// `g`: lands just beyond the piece that it passes over. `hops` is then set too.
    pub is_grasshopper: bool,
    /// `n`: the squares within each leap must be empty.
    pub lame: bool,
    /// `nn`: the move can be taken en passant.
    pub is_passable: bool,
    /// How many times `j` is given: a slider skips that many squares, and a longer leap needs a
    /// screen.
    pub jumps: u8,
    /// `y`: after this leg a leaper slides, and a slider leaps.
    pub toggles_range: bool,
}

/// Splits `text` into its terms.
pub fn terms(text: &str) -> Result<Vec<Term>, SyntaxError> {
    let text: Vec<char> = text.chars().collect();
    let mut terms = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let ends_modifiers = |&at: &usize| text[at].is_ascii_uppercase() || text[at] == '[';
        let Some(at) = (start..text.len()).find(ends_modifiers) else {
            modifiers(&text, start..text.len())?;
            return Err(SyntaxError(start, "no atom follows these modifiers".into()));
        };
        if text[at] == '[' {
            let end = (at..text.len()).find(|&end| text[end] == ']');
            let end = end.ok_or_else(|| SyntaxError(at, "'[' is never closed".into()))?;
            let rewritten = bracket::rewrite(&text[start..at], &text[at + 1..end], at + 1)?;
            let inner = self::terms(&rewritten)?;
            let written = || String::from_iter(&text[start..=end]);
            let place = |term| Term { position: start, text: written(), ..term };
            terms.extend(inner.into_iter().map(place));
            start = end + 1;
            continue;
        }
        let mut term = modifiers(&text, start..at)?;
        (term.leaps, term.range) =
            atom::named(text[at]).ok_or_else(|| SyntaxError(at, refusal(text[at])))?;
        start = at + 1;
        let digits: String = text[start..].iter().take_while(|c| c.is_ascii_digit()).collect();
        if !digits.is_empty() {
            let range = digits.parse().ok().filter(|range| (1..UNLIMITED).contains(range));
            term.range = range.unwrap_or(UNLIMITED);
            start += digits.len();
        } else if text.get(start) == Some(&text[at]) {
            term.range = UNLIMITED;
            start += 1;
        }
        // XBoard swaps L and J. It reads `N0` as a nightrider, but `NN` as two knights.
        let letter = text[at].to_string().replace('L', "C").replace('J', "Z");
        term.atom = match start - at {
            1 => letter,
            _ => format!("{letter}{}", term.range % UNLIMITED),
        };
        term.text = String::from_iter(&text[term.position..start]);
        terms.push(term);
    }
    Ok(terms)
}

/// Reads the modifiers in `span` into a term that has no atom yet.
fn modifiers(text: &[char], span: Range<usize>) -> Result<Term, SyntaxError> {
    let position = span.start;
    let mut legs = Vec::new();
    let mut leg = Leg::default();
    let mut initial = false;
    let mut repeated = 0..0;
    let mut opened = None;
    for at in span {
        let next = text.get(at + 1).copied().unwrap_or_default();
        match text[at] {
            'a' => legs.push(std::mem::take(&mut leg)),
            'm' => leg.mode = leg.mode | Mode::QUIET,
            'c' => leg.mode = leg.mode | Mode::CAPTURE,
            'e' => leg.mode = leg.mode | Mode::EN_PASSANT,
            'p' if !leg.hops => leg.hops = true,
            'g' if !leg.hops => (leg.hops, leg.is_grasshopper) = (true, true),
            'k' => leg.mode = leg.mode | Mode::FACING,
            'n' => (leg.is_passable, leg.lame) = (leg.lame, true),
            'j' => leg.jumps = leg.jumps.saturating_add(1),
            'y' => leg.toggles_range = true,
            'i' if !initial && legs.is_empty() => initial = true,
            letter @ ('f' | 'b' | 'l' | 'r' | 's' | 'v' | 'h') => leg.directions.push(letter),
            letter @ ('z' | 'q') if !legs.is_empty() => leg.directions.push(letter),
            '(' if next == 'a' && opened.is_none() && repeated.is_empty() => {
                opened = Some((at, legs.len() + 1));
            }
            ')' if next == 'a' || next.is_ascii_uppercase() => {
                let (_, first) =
                    opened.take().ok_or_else(|| SyntaxError(at, "')' has no '('".into()))?;
                repeated = first..legs.len() + 1;
            }
            '(' | ')' => {
                let cause = "a move may repeat one group of whole legs, as in '(af)'";
                return Err(SyntaxError(at, cause.into()));
            }
            other => return Err(SyntaxError(at, refusal(other))),
        }
    }
    if let Some((at, _)) = opened {
        return Err(SyntaxError(at, "'(' is never closed".into()));
    }
    legs.push(leg);
    let forks = |legs: &[Leg]| legs.iter().filter(|leg| leg.directions.contains('s')).count();
    if legs.iter().any(Leg::turns_relatively)
        && (forks(&legs) > MAX_FORKS || forks(&legs[repeated.clone()]) > 0)
    {
        let cause = "with 'z' or 'q', four legs may have 's', and none that repeats";
        return Err(SyntaxError(position, cause.into()));
    }
    let (text, atom) = Default::default();
    Ok(Term { position, text, atom, leaps: &[], range: 1, initial, legs, repeated })
}

/// Why `letter` cannot be read where it stands, and what to write in its place.
fn refusal(letter: char) -> String {
    let cause = match letter {
        'z' => {
            "'z' turns a later leg: write the crooked bishop as (az)F, and the crooked rook as (az)W"
        }
        'q' => "'q' turns a later leg: write the rose as (afq)N",
        'p' | 'g' => "a hopper has one 'p' or 'g', and hops one piece",
        'i' => "'i' is supported only once, before the first 'a'",
        'A'..='Z' => return format!("'{letter}' is not an atom"),
        _ => return format!("'{letter}' is not a supported modifier"),
    };
    cause.into()
}

impl Leg {
    fn turns_relatively(&self) -> bool {
        self.directions.contains(['z', 'q'])
    }

    /// This leg, turning to `side` wherever it has `s`, `z` or `q`.
    fn turned(&self, side: char) -> Leg {
        let mut directions = self.directions.replace(['s', 'z', 'q'], &side.to_string());
        // `sf` is two directions, but `rf` is one unless the `r` is doubled.
        if self.directions.starts_with(['s', 'z', 'q']) && directions.len() > 1 {
            directions.insert(0, side);
        }
        Leg { directions, ..self.clone() }
    }
}

impl Term {
    /// The plain sequences of legs that the term stands for, with no group and no `z` or `q`.
    pub fn expansions(&self) -> Vec<Vec<Leg>> {
        let Range { start, end } = self.repeated;
        let max_repeats = if start == end { 0 } else { usize::from(UNLIMITED) };
        let mut expansions = Vec::new();
        for repeats in 0..=max_repeats {
            let group = self.legs[start..end].iter().cycle().take(repeats * (end - start));
            let legs: Vec<Leg> =
                self.legs[..start].iter().chain(group).chain(&self.legs[end..]).cloned().collect();
            let (first, later) = legs.split_at(1);
            resolve_turns(first.to_vec(), later, None, &mut expansions);
        }
        expansions
    }

    /// Whether the atom's leaps are neither orthogonal nor diagonal, as a knight's.
    pub fn is_oblique(&self) -> bool {
        Compass::new(self.leaps[0]).symmetry == Symmetry::Oblique
    }

    /// Whether the atom's leaps are to neighbouring squares.
    pub fn is_step(&self) -> bool {
        self.leaps[0].1 == 1
    }
}

/// Adds `done` and `rest` to `out`, with each `z` (turn the other way) and `q` (turn the same way)
/// replaced by the side that it means. `side` is that of the last turn in `done`.
fn resolve_turns(
    mut done: Vec<Leg>,
    rest: &[Leg],
    mut side: Option<char>,
    out: &mut Vec<Vec<Leg>>,
) {
    for (index, leg) in rest.iter().enumerate() {
        let (has, later) = (|letter| leg.directions.contains(letter), &rest[index + 1..]);
        let turn = match side {
            Some(last) if has('q') => last,
            Some('l') if has('z') => 'r',
            Some(_) if has('z') => 'l',
            _ if has('s') || leg.turns_relatively() => 's',
            _ => {
                side = leg.directions.chars().rfind(|&letter| "lr".contains(letter)).or(side);
                done.push(leg.clone());
                continue;
            }
        };
        if turn == 's' && later.iter().any(Leg::turns_relatively) {
            for side in ['r', 'l'] {
                resolve_turns([&done[..], &[leg.turned(side)]].concat(), later, Some(side), out);
            }
            return;
        }
        done.push(if leg.turns_relatively() { leg.turned(turn) } else { leg.clone() });
        side = Some(turn);
    }
    out.push(done);
}
