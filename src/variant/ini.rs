//! The syntax of a variants file: sections of `key = value` lines.

use thiserror::Error;

/// A fault in a variants file.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct DefinitionError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// `[name]` or `[name:parent]`, with the lines below it.
#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    pub entries: Vec<Entry>,
}

/// One `key = value` line.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub value: String,
    pub line: usize,
}

impl Entry {
    /// An error about this line.
    pub fn fault(&self, cause: impl std::fmt::Display) -> DefinitionError {
        DefinitionError { line: self.line, cause: format!("{}: {cause}", self.key) }
    }
}

/// Splits `text` into its sections.
pub fn parse(text: &str) -> Result<Vec<Section>, DefinitionError> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, content) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let content = content.split(['#', ';']).next().unwrap_or_default().trim();
        let fault = |cause: &str| DefinitionError { line, cause: format!("'{content}' {cause}") };
        if content.is_empty() {
            continue;
        }
        if let Some(header) = content.strip_prefix('[') {
            let header = header.strip_suffix(']').ok_or_else(|| fault("lacks its ']'"))?;
            let (name, parent) = match header.split_once(':') {
                Some((name, parent)) => (name.trim(), Some(parent.trim().to_owned())),
                None => (header.trim(), None),
            };
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || ",\"".contains(c)) {
                return Err(fault("needs a name with no space, comma or quote in it"));
            }
            sections.push(Section { name: name.to_owned(), parent, line, entries: Vec::new() });
        } else {
            let (key, value) =
                content.split_once('=').ok_or_else(|| fault("is not 'key = value'"))?;
            let section = sections.last_mut().ok_or_else(|| fault("comes before any [section]"))?;
            section.entries.push(Entry {
                key: key.trim().into(),
                value: value.trim().into(),
                line,
            });
        }
    }
    Ok(sections)
}
