//! The syntax of XBetza: text to terms, and back.

use std::ops::Range;

use super::atom::{self, UNLIMITED};
use super::{Mode, SyntaxError, bracket};

/// An atom with its modifiers, such as `cpR` or `afsW`.
pub struct Term {
    /// The index of the term's first character.
    pub position: usize,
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
    /// `n`: the squares within each leap must be empty.
    pub lame: bool,
    /// `j`: one square within the leap must be occupied.
    pub jumps: bool,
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
            terms.extend(inner.into_iter().map(|term| Term { position: start, ..term }));
            start = end + 1;
            continue;
        }
        let mut term = modifiers(&text, start..at)?;
        (term.leaps, term.range) = atom::named(text[at])
            .ok_or_else(|| SyntaxError(at, format!("'{}' is not an atom", text[at])))?;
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
        // XBoard reads `N0` as a nightrider, but `NN` as two knights.
        let is_doubled = start == at + 2 && digits.is_empty();
        term.atom = format!("{}{}", text[at], if is_doubled { "0" } else { &digits });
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
            'p' => leg.hops = true,
            'n' => leg.lame = true,
            'j' => leg.jumps = true,
            'y' => leg.toggles_range = true,
            'i' => initial = true,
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
            'g' => return Err(SyntaxError(at, "grasshoppers are not supported".into())),
            other => return Err(SyntaxError(at, format!("'{other}' is not a supported modifier"))),
        }
    }
    if let Some((at, _)) = opened {
        return Err(SyntaxError(at, "'(' is never closed".into()));
    }
    legs.push(leg);
    Ok(Term { position, atom: String::new(), leaps: &[], range: 1, initial, legs, repeated })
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
            match legs.iter().filter(|leg| leg.directions.contains(['z', 'q'])).count() {
                0 => expansions.push(legs),
                1 => expansions.push(resolve_turns(legs, 's')),
                _ => expansions.extend(['r', 'l'].map(|first| resolve_turns(legs.clone(), first))),
            }
        }
        expansions
    }
}

/// Replaces each `z` (turn the other way) and `q` (turn the same way) with the side it means.
fn resolve_turns(mut legs: Vec<Leg>, first: char) -> Vec<Leg> {
    let mut previous = None;
    for leg in legs.iter_mut().filter(|leg| leg.directions.contains(['z', 'q'])) {
        let side = match (previous, leg.directions.contains('z')) {
            (None, _) => first,
            (Some('l'), true) => 'r',
            (Some(_), true) => 'l',
            (Some(same), false) => same,
        };
        leg.directions = leg.directions.replace(['z', 'q'], &side.to_string());
        previous = Some(side);
    }
    legs
}

/// One expansion of `term` as text, with the modifiers in the order that XBoard requires.
pub fn write(term: &Term, legs: &[Leg]) -> String {
    let write_leg = |leg: &Leg| {
        let flags = [
            (leg.mode.allows(Mode::QUIET), 'm'),
            (leg.mode.allows(Mode::CAPTURE), 'c'),
            (leg.mode.allows(Mode::EN_PASSANT), 'e'),
            (leg.hops, 'p'),
            (leg.toggles_range, 'y'),
            (leg.lame, 'n'),
            (leg.jumps, 'j'),
        ];
        let letters = flags.into_iter().filter_map(|(set, letter)| set.then_some(letter));
        leg.directions.chars().chain(letters).collect::<String>()
    };
    let modifiers = legs.iter().map(write_leg).collect::<Vec<_>>().join("a");
    let spell = |atom: &str| format!("{}{modifiers}{atom}", if term.initial { "i" } else { "" });
    // XBoard reads directions on K and Q as eight-way. We read them on each half, W and F or R and
    // B, so the halves are written separately.
    let halves = match term.atom.split_at(1) {
        _ if legs.len() > 1 || legs[0].directions.is_empty() => None,
        ("K", range) => Some([format!("W{range}"), format!("F{range}")]),
        ("Q", range) => Some([format!("R{range}"), format!("B{range}")]),
        _ => None,
    };
    halves.map_or_else(|| spell(&term.atom), |halves| halves.map(|atom| spell(&atom)).concat())
}
