//! A folder of tables' files: finding them, and making those that are missing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use sysinfo::System;

use super::endgame::Endgame;
use super::error::TbError;
use super::file::{self, EXTENSION, TbFile};
use super::index::TbIndex;
use super::plan::{TbPlan, TbStep};
use super::probe::Tablebases;
use super::rules::TbRules;
use super::solver::{self, SolveControl};
use crate::board::Bitboard;
use crate::progress::Progress;
use crate::storage::{self, file_format::FileError};
use crate::tables::Tables;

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

    fn add(&mut self, path: &Path) -> Result<(), FileError> {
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
    fn all_for(&self, rules: &Arc<TbRules>) -> Result<Tablebases, FileError> {
        let (tables, refused) = self.tables_for(rules);
        refused.into_iter().next().map_or(Ok(tables), Err)
    }

    /// Where `folder` has, or would have, the table that serves for an endgame.
    pub fn path_of(folder: &Path, rules: &TbRules, endgame: Endgame) -> PathBuf {
        let endgame = rules.canonical(endgame);
        folder.join(file::file_name(&rules.name(endgame), rules.hash(endgame)))
    }

    /// Makes each table that `endgame` needs and `folder` lacks, and returns them all.
    pub fn make<B: Bitboard>(
        folder: &Path,
        tables: &Arc<Tables<B>>,
        rules: &Arc<TbRules>,
        endgame: Endgame,
    ) -> Result<Tablebases> {
        let path_of = |endgame| TbFolder::path_of(folder, rules, endgame);
        if !path_of(endgame).exists() {
            ensure_memory(rules, endgame)?;
        }
        let (mut opened, mut missing) = (TbFolder::default(), TbPlan::default());
        for step @ TbStep { endgame, .. } in TbPlan::new(tables, rules, endgame).steps {
            if path_of(endgame).exists() {
                let advice =
                    |error| anyhow::anyhow!("{error}. Delete it, and it will be made again");
                opened.add(&path_of(endgame)).map_err(advice)?;
            } else {
                ensure_memory(rules, endgame)?;
                missing.steps.push(step);
            }
        }

        let announce_wait = || {
            log::warn!("waiting for another run in {}", folder.display());
            Ok(())
        };
        let _lock = missing
            .steps
            .first()
            .map(|_| storage::lock_folder(folder, announce_wait))
            .transpose()?;
        let total = missing.size() as u64 * SolveControl::STEPS_PER_ENTRY;
        let progress = Progress::new("Solving", "steps", 0, total);
        for TbStep { endgame, entries } in missing.steps {
            // Another run may have made it while this one waited.
            if path_of(endgame).exists() {
                opened.add(&path_of(endgame))?;
                continue;
            }
            storage::check_writable(&path_of(endgame))?;
            // A table's steps are known only at its end, so it is given a fixed share of the bar.
            let share = AtomicU64::new(entries as u64 * SolveControl::STEPS_PER_ENTRY);
            let advance = |steps| {
                let left =
                    share.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(steps)));
                progress.advance(left.unwrap_or_default().min(steps));
                true
            };
            let control = SolveControl { is_parallel: true, advance: &advance };
            // The smaller tables start afresh, so that only the blocks that this one needs are
            // held.
            let (smaller, index) = (opened.all_for(rules)?, TbIndex::new(rules, endgame));
            let entries = solver::solve(tables, &smaller, (endgame, &index), &control);
            let entries =
                entries.with_context(|| format!("cannot solve {}", rules.name(endgame)))?;
            storage::replace(&path_of(endgame), &file::write(rules, endgame, &entries))?;
            opened.add(&path_of(endgame))?;
            advance(u64::MAX);
        }
        Ok(opened.all_for(rules)?)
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

fn ensure_memory(rules: &TbRules, endgame: Endgame) -> Result<(), TbError> {
    let mut system = System::new();
    system.refresh_memory();
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    match TbPlan::memory_for(rules, endgame) {
        needed if needed > free.into() => Err(TbError::TooLarge(rules.name(endgame), needed, free)),
        _ => Ok(()),
    }
}
