//! Reads the text of a piece table.

use std::ops::RangeInclusive;

/// How many entries each half of a table may have.
pub const TABLE_SIZES: RangeInclusive<usize> = 6..=66;

/// One entry of a table: a letter, and after `=` a nickname, which XBoard looks up first.
pub type TableEntry = (char, Option<char>);

/// White's half of a table, if the table is well formed and Black's half mirrors it.
pub fn entries(table: &str) -> Option<Vec<TableEntry>> {
    let (white, black) = table.split_at_checked(table.len() / 2)?;
    let (mut entries, mut characters) = (Vec::new(), white.chars().peekable());
    while let Some(letter) = characters.next() {
        entries.push((letter, characters.next_if_eq(&'=').and_then(|_| characters.next())));
    }
    let is_valid = |&(letter, nickname): &TableEntry| {
        matches!(letter, 'A'..='Z' | '.' | '+' | '~')
            && nickname.is_none_or(|c| c.is_ascii_uppercase())
    };
    let is_whole = TABLE_SIZES.contains(&entries.len()) && !white.ends_with('=');
    (is_whole && black == white.to_ascii_lowercase() && entries.iter().all(is_valid))
        .then_some(entries)
}

pub fn index_in(entries: &[TableEntry], letter: char) -> Option<usize> {
    let nicknamed = entries.iter().position(|entry| entry.1 == Some(letter));
    nicknamed.or_else(|| entries.iter().position(|entry| entry.0 == letter))
}
