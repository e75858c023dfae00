//! The games of many data files. Only an index is kept in memory, and games are read on demand.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use super::data_file;
use super::family::Family;
use super::record::{GameHeader, ScoredPosition};
use super::samples::Samples;
use crate::board::{Bitboard, Colour};
use crate::nnue::feature_set::FeatureSet;
use crate::selfplay::{apply_td_lambda, points_of, sigmoid};
use crate::storage::file_format::{FileError, FormatError, read_frame};

/// The share of a target that is the next position's target. The rest is the search's score.
const TD_LAMBDA: f32 = 0.82;
/// One game in this many is for validation: a whole game, since its positions are much alike.
const VALIDATION_INTERVAL: u64 = 40;
const MAX_VALIDATION_POSITIONS: u64 = 400_000;
const GAMES_PER_TASK: usize = 256;

/// Where a game is stored, and what tells it from other games.
#[derive(Clone, Copy, Debug)]
pub struct IndexEntry {
    source: u32,
    offset: u64,
    positions: u16,
    variant: u8,
    seed: u64,
}

pub struct DatasetSplit {
    pub training: Vec<IndexEntry>,
    pub validation: Vec<IndexEntry>,
}

/// One file, with the numbers that its games and its pieces have in the family's feature set.
struct DataSource {
    path: PathBuf,
    feature_set: FeatureSet,
    has_counts: bool,
    variants: Vec<usize>,
    pieces: Vec<usize>,
    /// The sigmoid's scale, in centipawns. It differs between evaluations, so each file has one.
    scale: f32,
}

pub struct Dataset<'a> {
    family: &'a Family,
    sources: Vec<DataSource>,
}

pub fn count_positions(entries: &[IndexEntry]) -> u64 {
    entries.iter().map(|entry| u64::from(entry.positions)).sum()
}

impl<'a> Dataset<'a> {
    /// Checks and indexes every game of every file.
    pub fn open(family: &'a Family, paths: &[PathBuf]) -> Result<(Dataset<'a>, DatasetSplit)> {
        let index = |(number, path): (usize, &PathBuf)| {
            index_file(family, path, number as u32).map_err(|error| error.of(path))
        };
        let indexed: Result<Vec<_>, _> = paths.par_iter().enumerate().map(index).collect();
        let (sources, entries): (_, Vec<Vec<IndexEntry>>) = indexed?.into_iter().unzip();
        let split = split(without_duplicates(entries.concat()));
        for (index, variant) in family.feature_set.variants.iter().enumerate() {
            let has_data = split.training.iter().any(|entry| usize::from(entry.variant) == index);
            ensure!(has_data, "the data has too few games of {} to train on", variant.name);
        }
        Ok((Dataset { family, sources }, split))
    }

    /// The positions of some games. Where the rules allow it, `seed` picks half to be mirrored.
    pub fn read(&self, entries: &mut [IndexEntry], seed: u64) -> Result<Samples, FileError> {
        entries.sort_unstable_by_key(|entry| (entry.source, entry.offset));
        let by_file = entries.chunk_by(|a, b| a.source == b.source);
        let tasks = Vec::from_iter(by_file.flat_map(|entries| entries.chunks(GAMES_PER_TASK)));
        let read = |(number, entries): (usize, &&[IndexEntry])| {
            let path = &self.sources[entries[0].source as usize].path;
            self.read_task(entries, seed.wrapping_add(number as u64))
                .map_err(|error| error.of(path))
        };
        let parts: Result<Vec<Samples>, _> = tasks.par_iter().enumerate().map(read).collect();
        Ok(parts?.into_iter().fold(Samples::default(), Samples::append))
    }

    /// Reads games that are all in one file.
    fn read_task(&self, entries: &[IndexEntry], seed: u64) -> Result<Samples, FormatError> {
        let (source, mut random) =
            (&self.sources[entries[0].source as usize], Rng::with_seed(seed));
        let (mut file, mut samples) = (File::open(&source.path)?, Samples::default());
        let (feature_set, geometry) = (&self.family.feature_set, self.family.feature_set.geometry);
        let plain = Colour::BOTH
            .map(|side| Vec::from_iter(geometry.squares().map(|at| self.family.seen_by(side, at))));
        let mirrored =
            plain.each_ref().map(|seen| seen.iter().map(|&at| geometry.mirrored(at)).collect());
        for entry in entries {
            file.seek(SeekFrom::Start(entry.offset))?;
            let record = read_frame(&mut file)?;
            let (header, body) = GameHeader::read(&record, &source.feature_set)?;
            let member = self.family.member_with_rules(source.variants[header.variant]);
            let is_symmetric = member.compiled.signature().is_symmetric;
            let (first, mut sides) = (samples.list.len(), Vec::new());
            header.replay(body, &source.feature_set, source.has_counts, |position| {
                let squares = if is_symmetric && random.bool() { &mirrored } else { &plain };
                let features = position.occupied.squares().map(|square| {
                    let (occupant, side) = (position.board[square], position.side);
                    let piece = source.pieces[occupant.piece()];
                    let seen = squares[side][square.index()];
                    feature_set.feature(piece, occupant.colour() != side, seen) as u16
                });
                let units = position.counts.iter().flat_map(|&(counter, count)| {
                    let (number, is_enemy) =
                        (source.pieces[counter.piece()], counter.colour() != position.side);
                    let owner = Colour::BOTH[usize::from(is_enemy)];
                    let feature = move |unit| {
                        feature_set.feature(number, is_enemy, self.family.seen_by(owner, unit))
                    };
                    geometry.squares().take(count.into()).map(move |unit| feature(unit) as u16)
                });
                let target = sigmoid(f32::from(position.score) / source.scale);
                samples.push(member, features, units, target);
                sides.push(position.side);
            })?;
            let targets = samples.list[first..].iter_mut().map(|sample| &mut sample.target);
            apply_td_lambda(targets.zip(sides), header.winner, TD_LAMBDA);
        }
        Ok(samples)
    }
}

fn split(entries: Vec<IndexEntry>) -> DatasetSplit {
    // In a large dataset, only one candidate in `step` is used for validation.
    let step = count_positions(&entries).div_ceil(VALIDATION_INTERVAL * MAX_VALIDATION_POSITIONS);
    let mut candidates = 0_u64;
    let (mut validation, mut training): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| {
        let is_candidate = entry.seed.is_multiple_of(VALIDATION_INTERVAL);
        candidates += u64::from(is_candidate);
        is_candidate && candidates.is_multiple_of(step)
    });
    if validation.is_empty() {
        validation.extend(training.pop());
    }
    DatasetSplit { training, validation }
}

/// Jobs that were given one seed have played the same games, which teach nothing the second time.
fn without_duplicates(mut entries: Vec<IndexEntry>) -> Vec<IndexEntry> {
    let (count, mut seen) = (entries.len(), HashSet::new());
    entries.retain(|entry| seen.insert((entry.seed, entry.variant, entry.positions)));
    if let repeats @ 1.. = count - entries.len() {
        log::warn!("{repeats} games are left out as repeats: give each job its own --seed");
    }
    entries
}

/// Checks, without reading their games, that the files were made for the family's rules.
pub fn check_rules(family: &Family, paths: &[PathBuf]) -> Result<(), FileError> {
    let check =
        |path| data_file::reader(&File::open(path)?)?.feature_set.numbers_in(&family.feature_set);
    paths.iter().try_for_each(|path| check(path).map(drop).map_err(|error| error.of(path)))
}

type IndexedFile = (DataSource, Vec<IndexEntry>);

fn index_file(family: &Family, path: &Path, source: u32) -> Result<IndexedFile, FormatError> {
    let file = File::open(path)?;
    let mut reader = data_file::reader(&file)?;
    let [variants, pieces] = reader.feature_set.numbers_in(&family.feature_set)?;
    let (mut entries, mut scores, mut offset) = (vec![], ScoreHistogram::default(), reader.offset);
    while let Some(header) = reader.next_game(|header, position| scores.add(header, position))? {
        let GameHeader { seed, variant, positions, .. } = header;
        if positions > 0 {
            entries.push(IndexEntry {
                source,
                offset,
                positions,
                variant: variants[variant] as u8,
                seed,
            });
        }
        offset = reader.offset;
    }
    let (feature_set, has_counts, scale) =
        (reader.feature_set, reader.has_counts, scores.fit_scale());
    Ok((
        DataSource { path: path.into(), feature_set, has_counts, variants, pieces, scale },
        entries,
    ))
}

/// For each bin of absolute scores, the number of positions and the leading side's total points.
#[derive(Default)]
struct ScoreHistogram(Vec<[f64; 2]>);

impl ScoreHistogram {
    const BIN_WIDTH: u16 = 8;

    fn add(&mut self, header: &GameHeader, position: &ScoredPosition) {
        let bin = usize::from(position.score.unsigned_abs() / Self::BIN_WIDTH);
        self.0.resize(self.0.len().max(bin + 1), [0.0; 2]);
        let leader = if position.score < 0 { !position.side } else { position.side };
        self.0[bin][0] += 1.0;
        self.0[bin][1] += f64::from(points_of(leader, header.winner));
    }

    /// The sigmoid's scale at which the scores predict the results with the least squared error.
    fn fit_scale(&self) -> f32 {
        let error = |scale: f32| -> f64 {
            let of_bin = |(bin, [count, points]): (usize, &[f64; 2])| {
                let score = (bin as f32 + 0.5) * f32::from(Self::BIN_WIDTH);
                let expected = f64::from(sigmoid(score / scale));
                expected * (expected * count - 2.0 * points)
            };
            self.0.iter().enumerate().map(of_bin).sum()
        };
        let scales = (80..=800_u16).step_by(5).map(f32::from);
        scales.min_by(|&a, &b| error(a).total_cmp(&error(b))).expect("there are scales to try")
    }
}

#[test]
fn the_result_fades_backwards_through_a_game_in_each_movers_view() {
    let (mut targets, sides) = ([0.5; 3], [Colour::White, Colour::Black, Colour::Black]);
    apply_td_lambda(targets.iter_mut().zip(sides), Some(Colour::White), TD_LAMBDA);
    assert_eq!(targets.map(|target| (1000.0 * target).round()), [776.0, 164.0, 90.0]);
}
