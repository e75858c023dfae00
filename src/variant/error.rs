//! What is wrong with a variants file, and where.

use thiserror::Error;

/// An error in a variants file.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct DefinitionError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// `text` in quotes, cut short and without anything that could break a line.
pub fn quoted(text: &str) -> String {
    let shown = text.chars().take(60).map(|c| if c.is_control() { '?' } else { c });
    format!("'{}'", shown.collect::<String>())
}

/// " (did you mean X?)" for the known name nearest to `wrong`, or "" if none is near.
pub fn suggestion<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    let wrong: String = wrong.to_lowercase().chars().take(60).collect();
    let length = wrong.chars().count();
    let is_near = |distance: usize| 4 * distance <= length + 2;
    // The distance is at least the difference in length, which is far cheaper to find.
    let may_be_near = |name: &S| is_near(name.as_ref().chars().count().abs_diff(length));
    let distance = |name: &S| strsim::osa_distance(&wrong, &name.as_ref().to_lowercase());
    let distances = known.into_iter().filter(may_be_near).map(|name| (distance(&name), name));
    let nearest = distances.min_by_key(|pair| pair.0).filter(|pair| is_near(pair.0));
    nearest.map_or_else(String::new, |(_, name)| format!(" (did you mean {}?)", name.as_ref()))
}
