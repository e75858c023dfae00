//! What XBetza's direction letters select.

use crate::board::Offset;

/// Eight leaps in clockwise order, so that a turn is an addition.
///
/// Orthogonal and diagonal leaps of one length share a compass, since a 45-degree turn makes
/// one of the other.
pub struct Compass {
    pub points: [Offset; 8],
    short: i8,
    long: i8,
}

impl Compass {
    pub fn new((short, long): (i8, i8)) -> Compass {
        let quadrant = if short == 0 || short == long {
            [Offset::new(0, long), Offset::new(long, long)]
        } else {
            [Offset::new(short, long), Offset::new(long, short)]
        };
        let quarter_turn = |leap: Offset, _| Offset::new(leap.forward, -leap.right);
        let points = std::array::from_fn(|i| (0..i / 2).fold(quadrant[i % 2], quarter_turn));
        Compass { points, short, long }
    }

    pub fn is_oblique(&self) -> bool {
        self.short != 0 && self.short != self.long
    }

    /// The indices in `points` that `directions` selects for a move's first leg.
    pub fn headings(&self, directions: &str) -> Vec<usize> {
        let groups = self.groups(directions);
        let chosen = |&point: &usize| {
            let leap = self.points[point];
            leap.right.abs().min(leap.forward.abs()) == self.short
                && (groups.is_empty() || groups.iter().any(|&group| self.selects(group, point)))
        };
        (0..8).filter(chosen).collect()
    }

    /// Splits direction letters into the singles and pairs that are read together.
    fn groups(&self, directions: &str) -> Vec<(char, Option<char>)> {
        let pairs = |first, second| {
            let narrows = first == second || first == 'h' || second == 'h';
            self.short != 0 && crosses(first, second) || self.is_oblique() && narrows
        };
        group(directions, pairs)
    }

    fn selects(&self, group: (char, Option<char>), point: usize) -> bool {
        let leap = self.points[point];
        match group {
            ('h', Some(hand)) => point.is_multiple_of(2) == (hand == 'r'),
            (letter, None) => is_mainly(letter, leap),
            (letter, Some('h')) => is_partly(letter, leap),
            (first, Some(second)) => is_partly(first, leap) && is_mainly(second, leap),
        }
    }
}

/// The turns, in eighths of a circle clockwise, that `directions` selects for a later leg. With no
/// directions, these are all turns onto the atom's own leaps, except straight back.
pub fn turns(directions: &str, eightfold: bool) -> Vec<usize> {
    if directions.is_empty() {
        return if eightfold { vec![0, 1, 2, 3, 5, 6, 7] } else { vec![0, 2, 6] };
    }
    let groups = group(directions, |first, second| first == second || crosses(first, second));
    let points = Compass::new((0, 1)).points;
    let selects = |(first, second): (char, Option<char>), turn: usize| match second {
        Some(second) if second != first => {
            is_partly(first, points[turn]) && is_partly(second, points[turn])
        }
        _ => turn.is_multiple_of(2) && is_partly(first, points[turn]),
    };
    (0..8).filter(|&turn| groups.iter().any(|&group| selects(group, turn))).collect()
}

fn group(directions: &str, pairs: impl Fn(char, char) -> bool) -> Vec<(char, Option<char>)> {
    let mut letters = directions.chars().peekable();
    let mut groups = Vec::new();
    while let Some(first) = letters.next() {
        groups.push((first, letters.next_if(|&second| pairs(first, second))));
    }
    groups
}

/// Whether two direction letters are at right angles, as in `fr`, and so may be read as a pair.
fn crosses(first: char, second: char) -> bool {
    "fblr".contains(first) && is_vertical(first) != is_vertical(second)
}

fn is_vertical(letter: char) -> bool {
    "fbv".contains(letter)
}

/// Whether `leap` goes some way in the direction of `letter`.
fn is_partly(letter: char, leap: Offset) -> bool {
    match letter {
        'f' => leap.forward > 0,
        'b' => leap.forward < 0,
        'v' => leap.forward != 0,
        'r' => leap.right > 0,
        'l' => leap.right < 0,
        's' => leap.right != 0,
        _ => false,
    }
}

/// Whether `leap` goes at least as far in the direction of `letter` as across it.
fn is_mainly(letter: char, leap: Offset) -> bool {
    let (along, across) =
        if is_vertical(letter) { (leap.forward, leap.right) } else { (leap.right, leap.forward) };
    is_partly(letter, leap) && along.abs() >= across.abs()
}
