//! The syntax of a variants file: sections of `key = value` lines.

use std::fmt::Display;

use super::error::{DefinitionError, quoted};

/// Each section copies its parent's values, so this limit bounds a file's use of memory.
const MAX_LINE_BYTES: usize = 2000;
const MAX_NAME_BYTES: usize = 60;

/// `[name]` or `[name:parent]`, with the lines below it.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    pub entries: Vec<Entry>,
    /// The syntax errors in its lines.
    pub errors: Vec<DefinitionError>,
}

impl Section {
    /// An error about the section as a whole.
    pub fn error(&self, cause: impl Display) -> DefinitionError {
        DefinitionError { line: self.line, cause: cause.to_string() }
    }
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
    pub fn error(&self, cause: impl Display) -> DefinitionError {
        DefinitionError { line: self.line, cause: format!("{}: {cause}", self.key) }
    }
}

/// Splits `text` into its sections. Also returns the errors in the lines before the first.
pub fn parse(text: &str) -> (Vec<Section>, Vec<DefinitionError>) {
    let (mut sections, mut stray_errors) = (Vec::<Section>::new(), Vec::new());
    for (line, content) in (1..).zip(text.lines()) {
        let content = without_comment(content.trim());
        let error = |cause| DefinitionError { line, cause: format!("{} {cause}", quoted(content)) };
        if content.is_empty() {
            continue;
        }
        if let Some(header) = content.strip_prefix('[') {
            let (mut section, header_error) = read_header(header, line);
            section.errors.extend(header_error.map(error));
            sections.push(section);
            continue;
        }
        match (sections.last_mut(), read_entry(content, line)) {
            (None, _) => stray_errors.push(error("comes before any [section]")),
            (Some(section), Err(cause)) => section.errors.push(error(cause)),
            (Some(section), Ok(entry)) => section.entries.push(entry),
        }
    }
    (sections, stray_errors)
}

/// A description is prose, in which `#` and `;` begin a comment only after a space.
fn without_comment(line: &str) -> &str {
    let is_prose = line.get(..11).is_some_and(|key| key.eq_ignore_ascii_case("description"));
    let mut marks = line.match_indices(['#', ';']).map(|(at, _)| at);
    let end = marks.find(|&at| !is_prose || line[..at].ends_with(char::is_whitespace));
    line[..end.unwrap_or(line.len())].trim_end()
}

/// A malformed header still begins a section, so that its keys do not join the previous section.
fn read_header(header: &str, line: usize) -> (Section, Option<&'static str>) {
    let inside = header.strip_suffix(']');
    let mut names = inside.unwrap_or(header).splitn(2, ':').map(str::trim);
    let (name, parent) = (names.next().unwrap_or_default(), names.next().map(String::from));
    let is_forbidden = |c: char| c.is_whitespace() || c.is_control() || ",\"".contains(c);
    let header_error = match () {
        () if inside.is_none() => Some("does not end with ']'"),
        () if name.is_empty() || name.contains(is_forbidden) => {
            Some("needs a name with no space, comma or quote in it")
        }
        () if name.len() > MAX_NAME_BYTES => Some("has a name of more than 60 characters"),
        () => None,
    };
    let name = name.chars().filter(|c| !c.is_control()).take(MAX_NAME_BYTES).collect();
    (Section { name, parent, line, ..Section::default() }, header_error)
}

fn read_entry(content: &str, line: usize) -> Result<Entry, &'static str> {
    if content.len() > MAX_LINE_BYTES {
        return Err("is longer than 2,000 characters");
    }
    let (key, value) = content.split_once('=').ok_or("is not 'key = value'")?;
    let (key, value) = (key.trim(), value.split_whitespace().collect::<Vec<_>>().join(" "));
    if key.is_empty() || key.len() > MAX_NAME_BYTES || content.contains(is_control_character) {
        return Err("is not 'key = value' in plain text");
    }
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Ok(Entry { key: key.into(), value: unquoted.unwrap_or(&value).into(), line })
}

fn is_control_character(c: char) -> bool {
    c.is_control() && !c.is_whitespace()
}
