//! A collection of variants, looked up by name.

use std::sync::Arc;

use thiserror::Error;

use super::draft::Draft;
use super::fault::{DefinitionError, suggestion};
use super::rules::Variant;

/// The game that is played until another is chosen. GUIs take it for granted.
pub const DEFAULT_VARIANT: &str = "chess";

/// The same for the GUIs that speak UCCI.
pub const UCCI_VARIANT: &str = "xiangqi";

/// Why a name gives no variant.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NoVariant {
    /// No section has it. The second text may suggest one.
    #[error("unknown variant '{0}'{1}: `menagerie variants` lists them")]
    Unknown(String, String),
    /// Its section is faulty.
    #[error("the variant '{0}' was refused: {1}")]
    Refused(String, DefinitionError),
}

/// A section that has been read.
#[derive(Clone, Debug)]
pub(super) struct Shelved {
    pub name: String,
    /// The variant and the draft that its children start from, or the section's first fault.
    pub contents: Result<(Arc<Variant>, Arc<Draft>), DefinitionError>,
    pub is_built_in: bool,
}

/// The variants that can be played.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) shelf: Vec<Shelved>,
}

impl Library {
    /// Every variant, in the order of definition.
    pub fn variants(&self) -> impl Iterator<Item = &Arc<Variant>> {
        self.shelf.iter().filter_map(|shelved| Some(&shelved.contents.as_ref().ok()?.0))
    }

    /// Those that came from a file.
    pub fn added(&self) -> impl Iterator<Item = &Arc<Variant>> {
        let added = self.shelf.iter().filter(|shelved| !shelved.is_built_in);
        added.filter_map(|shelved| Some(&shelved.contents.as_ref().ok()?.0))
    }

    /// The variant with this name, or the one that XBoard knows by it.
    pub fn find(&self, name: &str) -> Result<Arc<Variant>, NoVariant> {
        let unknown = || NoVariant::Unknown(name.into(), suggestion(name, self.names()));
        match &self.shelved(name).ok_or_else(unknown)?.contents {
            Ok((variant, _)) => Ok(Arc::clone(variant)),
            Err(fault) => Err(NoVariant::Refused(name.into(), fault.clone())),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.shelf.iter().map(|shelved| shelved.name.as_str())
    }

    pub(super) fn shelved(&self, name: &str) -> Option<&Shelved> {
        let is_name = |known: &str| known.eq_ignore_ascii_case(name);
        let is_native_name = |shelved: &&Shelved| {
            let variant = shelved.contents.as_ref().ok().map(|contents| &contents.0);
            variant.and_then(|variant| variant.xboard.native_name.as_deref()).is_some_and(is_name)
        };
        let named = self.shelf.iter().find(|shelved| is_name(&shelved.name));
        named.or_else(|| self.shelf.iter().find(is_native_name))
    }

    pub(super) fn shelve(&mut self, shelved: Shelved) {
        match self.shelf.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&shelved.name)) {
            Some(known) => *known = shelved,
            None => self.shelf.push(shelved),
        }
    }
}
