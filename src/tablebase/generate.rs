//! Makes the tables that a folder lacks.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use sysinfo::System;

use super::endgame::Endgame;
use super::error::TbError;
use super::file;
use super::folder::TbFolder;
use super::index::TbIndex;
use super::plan::{TbPlan, TbStep};
use super::probe::Tablebases;
use super::rules::TbRules;
use super::solver::{self, SolveControl};
use crate::board::Bitboard;
use crate::progress::Progress;
use crate::storage;
use crate::tables::Tables;

impl TbFolder {
    /// Makes each table that `endgame` needs and `folder` lacks, and returns them all.
    pub fn make<B: Bitboard>(
        folder: &Path,
        move_tables: &Arc<Tables<B>>,
        rules: &Arc<TbRules>,
        endgame: Endgame,
    ) -> Result<Tablebases> {
        let path_of = |endgame| TbFolder::path_of(folder, rules, endgame);
        if !path_of(endgame).exists() {
            ensure_memory(rules, endgame)?;
        }
        let (mut opened, mut missing) = (TbFolder::default(), TbPlan::default());
        for step @ TbStep { endgame, .. } in TbPlan::new(move_tables, rules, endgame).steps {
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
        let total = missing.entries() as u64 * SolveControl::STEPS_PER_ENTRY;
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
            let entries = solver::solve(move_tables, &smaller, (endgame, &index), &control);
            let entries =
                entries.with_context(|| format!("cannot solve {}", rules.name(endgame)))?;
            storage::replace(&path_of(endgame), &file::write(rules, endgame, &entries))?;
            opened.add(&path_of(endgame))?;
            advance(u64::MAX);
        }
        Ok(opened.all_for(rules)?)
    }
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
