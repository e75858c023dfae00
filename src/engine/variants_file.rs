//! Loading a user's variants file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CompiledVariant, StartError};
use crate::notation::{Dialect, fen};
use crate::tables::TableError;
use crate::text;
use crate::variant::{Library, Notice, Variant};

const MAX_BYTES: u64 = 1 << 20;

/// How closely each section is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validation {
    /// All that takes no time. The rest is found when the variant is selected.
    Quick,
    /// Its tables are built too, so what passes will play.
    Full,
}

/// The games of a file on top of some others, and what was wrong with it.
pub struct VariantsFile {
    /// The file.
    pub path: PathBuf,
    /// All the games.
    pub library: Library,
    /// The file's faults, in the order of its lines.
    pub notices: Vec<Notice>,
}

impl VariantsFile {
    /// Fails only if the file cannot be read, or has nothing in it.
    pub fn load(base: &Library, path: &Path, validation: Validation) -> io::Result<VariantsFile> {
        let mut library = base.clone();
        let text = text::read_short_file(path, MAX_BYTES)?;
        let notices = library.load(&text, &|variant| examine(variant, validation));
        if !text.lines().any(|line| line.trim_start().starts_with('[')) {
            return Err(io::Error::other(format!("{} has no [section]", path.display())));
        }
        Ok(VariantsFile { path: path.into(), library, notices })
    }

    /// Each fault, with the file's name.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.notices.iter().map(|notice| format!("{}: {notice}", self.path.display()))
    }

    /// The first `most` of them, and how to see the rest.
    pub fn summary(&self, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = self.faults().take(most).collect();
        if self.notices.len() > most {
            let (more, path) = (self.notices.len() - most, self.path.display());
            lines.push(format!("`menagerie check {path}` lists {more} more"));
        }
        lines
    }
}

fn examine(
    variant: &Arc<Variant>,
    validation: Validation,
) -> Result<Option<(String, String)>, (String, String)> {
    let dialect = Dialect::default();
    let setup =
        fen::read(variant, dialect, &variant.start_fen).map_err(StartError::Fen).map_err(blame)?;
    setup.check_placement(variant).map_err(StartError::Position).map_err(blame)?;
    if validation == Validation::Full
        && let Some(outcome) =
            CompiledVariant::compile(Arc::clone(variant)).map_err(blame)?.new_game().outcome()
    {
        let reason = outcome.describe(variant, dialect);
        return Err(("startFen".into(), format!("the game is over before it begins: {reason}")));
    }
    let rights =
        variant.start_fen.split(' ').nth(2).unwrap_or_default().matches(char::is_alphabetic);
    let is_void =
        variant.castling.is_some() && rights.count() as u32 > setup.castling_partners.count_ones();
    let warning = "a castling right has no king and partner on the castling rank, and is dropped";
    Ok(is_void.then(|| ("startFen".into(), warning.into())))
}

/// The key that is to blame, and the cause.
fn blame(fault: StartError) -> (String, String) {
    let key = match fault {
        StartError::Tables(TableError::Routes(_, letter)) => letter.to_string(),
        StartError::Tables(TableError::Promotions) => "promotionPieceTypes".into(),
        StartError::Fen(_) | StartError::Position(_) => "startFen".into(),
    };
    (key, fault.to_string())
}
