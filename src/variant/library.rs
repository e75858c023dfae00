//! A collection of variants, looked up by name.

use std::sync::Arc;

use thiserror::Error;

use super::error::{DefinitionError, suggestion};
use super::raw::RawVariant;
use super::rules::Variant;

/// The game that is played until another is chosen. GUIs assume it.
pub const DEFAULT_VARIANT: &str = "chess";

/// The default game under UCCI.
pub const UCCI_VARIANT: &str = "xiangqi";

/// The default game under USI.
pub const USI_VARIANT: &str = "shogi";

/// Why a name gives no variant.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NoVariant {
    /// No section has the name. The second field may suggest another.
    #[error("unknown variant '{0}'{1}: `menagerie variants` lists them")]
    Unknown(String, String),
    /// The section of that name has an error.
    #[error("the variant '{0}' was refused: {1}")]
    Refused(String, DefinitionError),
}

/// A section that has been read.
#[derive(Clone, Debug)]
pub(super) struct LibraryEntry {
    pub name: String,
    /// The variant and the keys that its children inherit, or the section's first error.
    pub contents: Result<(Arc<Variant>, Arc<RawVariant>), DefinitionError>,
    pub is_built_in: bool,
}

impl LibraryEntry {
    fn variant(&self) -> Option<&Arc<Variant>> {
        self.contents.as_ref().ok().map(|(variant, _)| variant)
    }
}

/// The variants that can be played.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) entries: Vec<LibraryEntry>,
}

impl Library {
    /// Every variant, in the order of definition.
    pub fn variants(&self) -> impl Iterator<Item = &Arc<Variant>> {
        self.entries.iter().filter_map(LibraryEntry::variant)
    }

    /// The variants that came from a file.
    pub fn added(&self) -> impl Iterator<Item = &Arc<Variant>> {
        self.entries.iter().filter(|entry| !entry.is_built_in).filter_map(LibraryEntry::variant)
    }

    /// The variant with this name, or the one that XBoard knows by it.
    pub fn find(&self, name: &str) -> Result<Arc<Variant>, NoVariant> {
        let unknown = || NoVariant::Unknown(name.into(), suggestion(name, self.names()));
        match &self.entry(name).ok_or_else(unknown)?.contents {
            Ok((variant, _)) => Ok(Arc::clone(variant)),
            Err(error) => Err(NoVariant::Refused(name.into(), error.clone())),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(super) fn entry(&self, name: &str) -> Option<&LibraryEntry> {
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        let is_native_name = |entry: &&LibraryEntry| {
            entry.variant().and_then(|v| v.xboard.native_name.as_deref()).is_some_and(is_name)
        };
        let named = self.entries.iter().find(|entry| is_name(&entry.name));
        named.or_else(|| self.entries.iter().find(is_native_name))
    }

    pub(super) fn insert(&mut self, entry: LibraryEntry) {
        match self.entries.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&entry.name)) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
    }
}
