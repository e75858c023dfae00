//! The games of many data files. Only where each game lies is kept in memory, and they are read a
//! helping at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fastrand::Rng;
use rayon::prelude::*;

use super::data_file;
use super::family::Family;
use super::record::{Heading, Scored};
use super::samples::{Sample, Samples};
use crate::board::Bitboard;
use crate::nnue::feature_set::FeatureSet;
use crate::nnue::file_format::{FileError, FormatError, read_frame};
use crate::nnue::network::output_bucket;
use crate::selfplay::{apply_td_lambda, points_of, sigmoid};

/// The share of a target that is the next position's. The rest is the search's score.
const HINDSIGHT: f32 = 0.82;
/// One game in this many is held out. Whole games are, since their positions are much alike.
const HELD_OUT: u64 = 40;
const MAX_HELD_OUT_POSITIONS: u64 = 400_000;
/// The games that one task reads.
const GAMES_PER_TASK: usize = 256;

/// Where a game lies.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    source: u32,
    offset: u64,
    pub positions: u16,
    game: u8,
    seed: u64,
}

/// One file, and how its numbers translate to the family's.
struct Source {
    path: PathBuf,
    feature_set: FeatureSet,
    games: Vec<usize>,
    pieces: Vec<usize>,
    /// The score that multiplies the odds of winning by e, which differs between evaluations.
    scale: f32,
}

pub struct Corpus<'a> {
    family: &'a Family,
    sources: Vec<Source>,
    pub training: Vec<Place>,
    pub held_out: Vec<Place>,
}

pub fn positions(places: &[Place]) -> u64 {
    places.iter().map(|place| u64::from(place.positions)).sum()
}

impl<'a> Corpus<'a> {
    /// Checks every game of every file.
    pub fn open(family: &'a Family, paths: &[PathBuf]) -> Result<Corpus<'a>> {
        let index = |(number, path): (usize, &PathBuf)| {
            index(&family.feature_set, path, number as u32).map_err(|error| error.of(path))
        };
        let indexed: Result<Vec<_>, _> = paths.par_iter().enumerate().map(index).collect();
        let (sources, places): (Vec<Source>, Vec<Vec<Place>>) = indexed?.into_iter().unzip();
        let mut corpus = Corpus { family, sources, training: Vec::new(), held_out: Vec::new() };
        let places = without_twins(places.concat());
        let thinning = positions(&places).div_ceil(HELD_OUT * MAX_HELD_OUT_POSITIONS);
        let mut candidates = 0_u64;
        for place in places {
            let is_candidate = place.seed.is_multiple_of(HELD_OUT);
            candidates += u64::from(is_candidate);
            if is_candidate && candidates.is_multiple_of(thinning) {
                corpus.held_out.push(place);
            } else {
                corpus.training.push(place);
            }
        }
        if corpus.held_out.is_empty() {
            corpus.held_out.extend(corpus.training.pop());
        }
        for (game, covered) in family.feature_set.games.iter().enumerate() {
            if !corpus.training.iter().any(|place| usize::from(place.game) == game) {
                bail!("the data has too few games of {} to train on", covered.name);
            }
        }
        Ok(corpus)
    }

    /// The positions of some games. Half are mirrored, where the rules allow, as `seed` decides.
    pub fn read(&self, places: &mut [Place], seed: u64) -> Result<Samples, FileError> {
        places.sort_unstable_by_key(|place| (place.source, place.offset));
        let of_one_file = places.chunk_by(|a, b| a.source == b.source);
        let tasks: Vec<&[Place]> = of_one_file.flat_map(|run| run.chunks(GAMES_PER_TASK)).collect();
        let read = |(number, places): (usize, &&[Place])| {
            let source = &self.sources[places[0].source as usize];
            let mut random = Rng::with_seed(seed.wrapping_add(number as u64));
            self.read_from(source, places, &mut random).map_err(|error| error.of(&source.path))
        };
        let parts: Result<Vec<Samples>, _> = tasks.par_iter().enumerate().map(read).collect();
        let mut samples = Samples::default();
        parts?.into_iter().for_each(|part| samples.append(&part));
        Ok(samples)
    }

    fn read_from(
        &self,
        source: &Source,
        places: &[Place],
        random: &mut Rng,
    ) -> Result<Samples, FormatError> {
        let (mut file, mut samples) = (File::open(&source.path)?, Samples::default());
        let (feature_set, geometry) = (&self.family.feature_set, self.family.feature_set.geometry);
        let plain = Vec::from_iter(geometry.squares());
        let mirrored = Vec::from_iter(geometry.squares().map(|square| geometry.mirrored(square)));
        for place in places {
            file.seek(SeekFrom::Start(place.offset))?;
            let record = read_frame(&mut file)?;
            let mut bytes = &record[..];
            let heading = Heading::read(&mut bytes, &source.feature_set)?;
            let game = source.games[heading.game];
            let hashed_rules = self.family.with_rules_of(game).compiled.hashed_rules();
            let (first, mut movers) = (samples.list.len(), Vec::new());
            heading.replay(bytes, &source.feature_set, |scored| {
                movers.push(scored.side);
                let view =
                    if hashed_rules.is_symmetric && random.bool() { &mirrored } else { &plain };
                let (start, pieces) = (samples.features.len(), scored.occupied.count() as usize);
                samples.features.extend(scored.occupied.squares().map(|square| {
                    let occupant = scored.board[square];
                    let seen = view[geometry.seen_by(scored.side, square).index()];
                    feature_set.feature(
                        source.pieces[occupant.piece()],
                        occupant.colour() != scored.side,
                        seen,
                    ) as u16
                }));
                samples.list.push(Sample {
                    start: start as u32,
                    pieces: pieces as u8,
                    game: game as u8,
                    output_bucket: output_bucket(pieces, hashed_rules.start_piece_count.into())
                        as u8,
                    target: sigmoid(f32::from(scored.score) / source.scale),
                });
            })?;
            let targets = samples.list[first..].iter_mut().map(|sample| &mut sample.target);
            apply_td_lambda(targets.zip(movers), heading.winner, HINDSIGHT);
        }
        Ok(samples)
    }
}

/// Jobs that were given one seed have played the same games, which teach nothing the second time.
fn without_twins(mut places: Vec<Place>) -> Vec<Place> {
    let (count, mut seen) = (places.len(), HashSet::new());
    places.retain(|place| seen.insert((place.seed, place.game, place.positions)));
    if places.len() < count {
        log::warn!(
            "{} games are left out as repeats: give each job its own --seed",
            count - places.len()
        );
    }
    places
}

/// Finds out quickly whether the files are for these games.
pub fn check_rules(family: &Family, paths: &[PathBuf]) -> Result<(), FileError> {
    let check =
        |path| data_file::reader(&File::open(path)?)?.feature_set.numbers_in(&family.feature_set);
    paths.iter().try_for_each(|path| check(path).map(drop).map_err(|error| error.of(path)))
}

fn index(
    wanted: &FeatureSet,
    path: &Path,
    source: u32,
) -> Result<(Source, Vec<Place>), FormatError> {
    let file = File::open(path)?;
    let mut reader = data_file::reader(&file)?;
    let feature_set = reader.feature_set.clone();
    let [games, pieces] = feature_set.numbers_in(wanted)?;
    let (mut places, mut results, mut offset) = (Vec::new(), Results::default(), reader.offset);
    while let Some(heading) = reader.next_game(|heading, scored| results.note(heading, scored))? {
        let Heading { seed, game, positions, .. } = heading;
        if positions > 0 {
            places.push(Place { source, offset, positions, game: games[game] as u8, seed });
        }
        offset = reader.offset;
    }
    Ok((Source { path: path.into(), feature_set, games, pieces, scale: results.scale() }, places))
}

/// The positions and the points that came of them, for each band of scores.
#[derive(Default)]
struct Results(Vec<[f64; 2]>);

impl Results {
    const BAND: u16 = 8;

    fn note(&mut self, heading: &Heading, scored: &Scored) {
        let band = usize::from(scored.score.unsigned_abs() / Results::BAND);
        if band >= self.0.len() {
            self.0.resize(band + 1, [0.0; 2]);
        }
        let leader = if scored.score < 0 { !scored.side } else { scored.side };
        self.0[band][0] += 1.0;
        self.0[band][1] += f64::from(points_of(leader, heading.winner));
    }

    /// The scale under which the scores best foretell the results.
    fn scale(&self) -> f32 {
        let error = |scale: f32| -> f64 {
            let of_band = |(band, [count, points]): (usize, &[f64; 2])| {
                let expected =
                    f64::from(sigmoid((band as f32 + 0.5) * f32::from(Results::BAND) / scale));
                expected * (expected * count - 2.0 * points)
            };
            self.0.iter().enumerate().map(of_band).sum()
        };
        let scales = (80..=800_u16).step_by(5).map(f32::from);
        scales.min_by(|&a, &b| error(a).total_cmp(&error(b))).expect("there are scales to try")
    }
}
