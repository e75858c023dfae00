//! Finds and opens the tables' files in a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::endgame::Endgame;
use super::file::{self, EXTENSION, TbFile};
use super::probe::Tablebases;
use super::rules::TbRules;
use crate::storage::file_format::FileError;

/// The files of a folder that have been opened.
#[derive(Debug, Default)]
pub struct TbFolder {
    files: Vec<Arc<TbFile>>,
}

impl TbFolder {
    /// Opens every table in `folders`, of whatever game. Also returns why any file is refused.
    pub fn open(folders: impl IntoIterator<Item = PathBuf>) -> Result<(TbFolder, Vec<FileError>)> {
        let (mut opened, mut errors) = (TbFolder::default(), Vec::new());
        for folder in folders {
            for path in table_paths(&folder)? {
                errors.extend(opened.add(&path).err());
            }
        }
        Ok((opened, errors))
    }

    /// The table in `folder` for an endgame, if it is there, with those that it leads to. Fails if
    /// one of them is damaged, or the endgame's only file was made for other rules.
    pub fn open_for(
        folder: &Path,
        rules: &Arc<TbRules>,
        endgame: Option<Endgame>,
    ) -> Result<Tablebases> {
        let (paths, mut opened) = (table_paths(folder)?, TbFolder::default());
        let (mut seen, mut unexplored) = (BTreeSet::new(), Vec::from_iter(endgame));
        while let Some(next) = unexplored.pop() {
            let path = TbFolder::path_of(folder, rules, next);
            if paths.contains(&path) && seen.insert(next) {
                opened.add(&path)?;
                unexplored.extend(rules.successors(next));
            }
        }
        if let Some(endgame) = endgame.filter(|_| seen.is_empty()) {
            let name = rules.name(rules.canonical(endgame));
            let mut foreign = paths.iter().filter(|path| path.file_prefix() == Some(name.as_ref()));
            foreign.try_for_each(|path| opened.add(path))?;
            let lack = || {
                format!("{} has no table of {name} for {}", folder.display(), rules.variant.name)
            };
            return opened.all_for(rules).with_context(lack);
        }
        Ok(opened.all_for(rules)?)
    }

    pub(super) fn add(&mut self, path: &Path) -> Result<(), FileError> {
        TbFile::open(path).map(|file| self.files.push(Arc::new(file)))
    }

    /// The tables that were made for these rules. Also returns why a file is refused, if its
    /// material is one of this game's and no other file has it.
    pub fn tables_for(&self, rules: &Arc<TbRules>) -> (Tablebases, Vec<FileError>) {
        let (mut tables, mut refused) = (Tablebases::new(Arc::clone(rules)), Vec::new());
        for file in &self.files {
            if let Ok(endgame) = rules.read(&file.material)
                && let Err(error) = tables.add_file(file)
            {
                refused.push((endgame, error));
            }
        }
        refused.retain(|&(it, _)| !tables.contains(it) && rules.validate(it).is_ok());
        (tables, refused.into_iter().map(|(_, error)| error).collect())
    }

    /// The same, where a refused file is an error.
    pub(super) fn all_for(&self, rules: &Arc<TbRules>) -> Result<Tablebases, FileError> {
        let (tables, refused) = self.tables_for(rules);
        refused.into_iter().next().map_or(Ok(tables), Err)
    }

    /// Where `folder` has, or would have, the table that serves for an endgame.
    pub fn path_of(folder: &Path, rules: &TbRules, endgame: Endgame) -> PathBuf {
        let endgame = rules.canonical(endgame);
        folder.join(file::file_name(&rules.name(endgame), rules.hash(endgame)))
    }
}

/// The files of `folder` that are named as tables, in order.
fn table_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let list =
        || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>();
    let mut paths: Vec<PathBuf> =
        list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()));
    paths.sort();
    Ok(paths)
}
