//! The match that a new network must win to replace the old evaluation.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::family::Family;
use super::games;
use crate::arena::{Pentanomial, Sprt};
use crate::board::Colour;
use crate::progress::Progress;
use crate::search::Searcher;
use crate::selfplay::{SelfPlayer, points_of};
use crate::text::cannot_write;

/// Tells a loss from a gain. A round that helps at all tends to gain much more than `elo1`.
const SPRT: Sprt = Sprt { elo0: -5.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };

#[derive(Clone, Copy, Debug)]
pub struct AcceptanceConfig {
    /// If the SPRT has not ended after this many pairs of games, the score decides.
    pub pairs: u64,
    /// The soft node limit for each move.
    pub nodes: u64,
    pub seed: u64,
}

/// The pairs that have been played. The file has a line for each: the pair's number, and the new
/// network's half points.
struct PairLog {
    file: File,
    /// The pairs of earlier runs.
    played: HashSet<u64>,
    results: Pentanomial,
}

impl PairLog {
    fn open(path: &Path) -> Result<PairLog> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut text = io::read_to_string(&file)?;
        // A full disk may have left part of a line.
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        file.set_len(text.len() as u64)?;
        file.seek(SeekFrom::End(0))?;
        let (mut played, mut results) = (HashSet::new(), Pentanomial::default());
        let mut count = |line: &str| {
            let (pair, half_points) = line.split_once(' ')?;
            *results.pairs.get_mut(half_points.parse::<usize>().ok()?)? += 1;
            played.insert(pair.parse().ok()?).then_some(())
        };
        for (number, line) in (1..).zip(text.lines()) {
            count(line).with_context(|| format!("line {number} is damaged"))?;
        }
        Ok(PairLog { file, played, results })
    }

    fn add(&mut self, pair: u64, half_points: usize) -> io::Result<()> {
        self.results.pairs[half_points] += 1;
        self.file.write_all(format!("{pair} {half_points}\n").as_bytes())
    }
}

/// Plays the pairs that the log at `path` lacks, and returns the results of `new`.
pub fn run([new, old]: [&Family; 2], path: &Path, config: AcceptanceConfig) -> Result<Pentanomial> {
    let AcceptanceConfig { pairs, nodes, seed } = config;
    let log = PairLog::open(path).with_context(|| format!("cannot use {}", path.display()))?;
    let progress = Progress::new("Testing", "games", 2 * log.played.len() as u64, 2 * pairs);
    let log = Mutex::new(log);
    let lock = || log.lock().expect("no game has panicked");
    let play_pair = |[new_searcher, old_searcher]: &mut [Searcher; 2], pair| {
        let [new, old] = [new, old].map(|family| &family.member(pair).compiled);
        let opening = games::opening(old, new_searcher, games::derive_seed(seed, pair));
        let [first, second] = Colour::BOTH.map(|colour| {
            let mut players = [
                SelfPlayer { compiled: new, searcher: new_searcher },
                SelfPlayer { compiled: old, searcher: old_searcher },
            ];
            players.iter_mut().for_each(|player| player.searcher.clear());
            players.rotate_left(colour.index());
            let game = games::settings(nodes).play(opening.clone(), &mut players, |_, _, _| ());
            points_of(colour, game.winner)
        });
        progress.advance(2);
        lock().add(pair, (2.0 * (first + second)) as usize).with_context(|| cannot_write(path))
    };
    (0..pairs)
        .take_while(|_| SPRT.accepted_hypothesis(&lock().results).is_none())
        .filter(|pair| !lock().played.contains(pair))
        .par_bridge()
        .try_for_each_init(|| [Searcher::small(), Searcher::small()], play_pair)?;
    Ok(lock().results)
}
