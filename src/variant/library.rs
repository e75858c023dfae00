//! A collection of variants, looked up by name.

use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

use super::assemble;
use super::draft::Draft;
use super::ini::{self, DefinitionError};
use super::rules::Variant;
use crate::text;

/// The game that is played until another is chosen. GUIs take it for granted.
pub const DEFAULT_VARIANT: &str = "chess";

/// The same for the GUIs that speak UCCI.
pub const UCCI_VARIANT: &str = "xiangqi";

/// A name that no variant has.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("unknown variant '{0}' (`menagerie variants` lists them)")]
pub struct UnknownVariant(String);

/// The variants that can be played.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Each variant with the draft that its children start from.
    entries: Vec<(Arc<Variant>, Draft)>,
}

impl Library {
    /// The variants that are part of the program.
    pub fn built_in() -> Library {
        let mut library = Library::default();
        library.load(include_str!("variants.ini")).expect("the built-in variants are valid");
        library
    }

    /// The built-in variants, and those of a user's file.
    pub fn with_file(path: &Path) -> Result<Library, String> {
        let mut library = Library::built_in();
        let text = text::read_file(path).map_err(|error| error.to_string())?;
        library.load(&text).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(library)
    }

    /// Adds the sections of a variants file. One that has a known name replaces that variant.
    pub fn load(&mut self, text: &str) -> Result<(), DefinitionError> {
        for section in ini::parse(text)? {
            let mut draft = match &section.parent {
                None => Draft::default(),
                Some(parent) => {
                    let index = self.index_of(parent).ok_or_else(|| DefinitionError {
                        line: section.line,
                        cause: format!("the parent '{parent}' is not defined above"),
                    })?;
                    self.entries[index].1.clone()
                }
            };
            draft.apply(&section)?;
            let entry = (Arc::new(assemble::variant(&draft, &section)?), draft);
            match self.entries.iter().position(|(variant, _)| variant.name == section.name) {
                Some(index) => self.entries[index] = entry,
                None => self.entries.push(entry),
            }
        }
        Ok(())
    }

    /// Every variant, in the order of definition.
    pub fn variants(&self) -> impl Iterator<Item = &Arc<Variant>> {
        self.entries.iter().map(|(variant, _)| variant)
    }

    /// The variant with this name, or the one that XBoard knows by it.
    pub fn find(&self, name: &str) -> Result<Arc<Variant>, UnknownVariant> {
        let index = self.index_of(name).ok_or_else(|| UnknownVariant(name.to_owned()))?;
        Ok(Arc::clone(&self.entries[index].0))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        self.variants().position(|variant| is_name(&variant.name)).or_else(|| {
            self.variants()
                .position(|variant| variant.xboard.native_name.as_deref().is_some_and(is_name))
        })
    }
}
