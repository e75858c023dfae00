//! A section that has been read without error, as the checks for warnings see it.

use super::error::DefinitionError;
use super::ini::Section;
use super::raw::RawVariant;
use super::rules::Variant;

/// `section`, which turned `parent` into `raw`, from which `variant` was built.
#[derive(Clone, Copy)]
pub struct BuiltSection<'a> {
    pub section: &'a Section,
    pub parent: &'a RawVariant,
    pub raw: &'a RawVariant,
    pub variant: &'a Variant,
}

impl BuiltSection<'_> {
    /// Whether the section has a key that begins with `prefix`.
    pub fn sets(&self, prefix: &str) -> bool {
        self.section.key_with_prefix(prefix).is_some()
    }

    /// A warning at the line that sets `key`, or else at the section's header.
    pub fn warning_at(&self, key: &str, text: impl AsRef<str>) -> DefinitionError {
        self.raw.error_at(self.section, key, text)
    }
}
