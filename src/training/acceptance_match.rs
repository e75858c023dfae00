//! The match that a new network must win to replace the old evaluation.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

use super::family::Family;
use super::games;
use crate::arena::{Pentanomial, Sprt};
use crate::board::Colour;
use crate::engine::CompiledVariant;
use crate::progress::Progress;
use crate::search::Searcher;
use crate::selfplay::{SelfPlayer, points_of};
use crate::text::cannot_write;

/// Tells a loss from a gain. A round that helps at all tends to gain much more than this.
const TEST: Sprt = Sprt { elo0: -5.0, elo1: 20.0, alpha: 0.05, beta: 0.05 };

/// How the match is played.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// If the test has not ended after this many pairs of games, the score decides.
    pub pairs: u64,
    /// For each move.
    pub nodes: u64,
    pub seed: u64,
}

/// The pairs that have been played. Their file has a line for each: its number, and the new
/// network's half points.
struct Scorecard {
    file: File,
    played: HashSet<u64>,
    sample: Pentanomial,
}

impl Scorecard {
    fn open(path: &Path) -> Result<Scorecard> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut card = Scorecard { file, played: HashSet::new(), sample: Pentanomial::default() };
        let mut text = String::new();
        card.file.read_to_string(&mut text)?;
        // A full disk may have left part of a line.
        text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
        card.file.set_len(text.len() as u64)?;
        card.file.seek(SeekFrom::End(0))?;
        for (number, line) in (1..).zip(text.lines()) {
            let read = line
                .split_once(' ')
                .and_then(|(pair, halves)| Some((pair.parse().ok()?, halves.parse().ok()?)));
            let is_sound = |&(pair, halves): &(u64, usize)| halves <= 4 && card.played.insert(pair);
            let (_, halves) =
                read.filter(is_sound).with_context(|| format!("line {number} is damaged"))?;
            card.sample.pairs[halves] += 1;
        }
        Ok(card)
    }

    fn add(&mut self, pair: u64, halves: usize) -> Result<()> {
        self.file.write_all(format!("{pair} {halves}\n").as_bytes())?;
        self.played.insert(pair);
        self.sample.pairs[halves] += 1;
        Ok(())
    }
}

/// Plays what the scorecard at `path` lacks, and returns the results of `new`.
pub fn run(new: &Family, old: &Family, path: &Path, terms: Terms) -> Result<Pentanomial> {
    let card = Scorecard::open(path).with_context(|| format!("cannot use {}", path.display()))?;
    let progress = Progress::new("Testing", "games", 2 * card.played.len() as u64, 2 * terms.pairs);
    let (card, next) = (Mutex::new(card), AtomicU64::new(0));
    let lock = || card.lock().expect("no game has panicked");
    let results = rayon::broadcast(|_| {
        let mut searchers = [Searcher::small(), Searcher::small()];
        loop {
            let pair = next.fetch_add(1, Relaxed);
            if pair >= terms.pairs || TEST.verdict(&lock().sample).is_some() {
                return Ok(());
            }
            if !lock().played.contains(&pair) {
                let compiled_variants = [new, old].map(|family| &family.member(pair).compiled);
                let seed = games::derive_seed(terms.seed, pair);
                let halves = play_pair(compiled_variants, &mut searchers, terms.nodes, seed);
                lock().add(pair, halves)?;
                progress.advance(2);
            }
        }
    });
    results.into_iter().collect::<Result<()>>().with_context(|| cannot_write(path))?;
    Ok(lock().sample)
}

/// The first rulebook's half points from one opening, played with each colour.
fn play_pair(
    [new, old]: [&CompiledVariant; 2],
    searchers: &mut [Searcher; 2],
    nodes: u64,
    seed: u64,
) -> usize {
    let opening = games::opening(old, &mut searchers[0], seed);
    let play_as = |colour: Colour| {
        searchers.iter_mut().for_each(Searcher::clear);
        let [first, second] = searchers;
        let mut players = [(new, first), (old, second)]
            .map(|(compiled, searcher)| SelfPlayer { compiled, searcher });
        players.rotate_left(colour.index());
        let game = games::settings(nodes).play(opening.clone(), &mut players, |_, _, _| ());
        2.0 * points_of(colour, game.winner)
    };
    Colour::BOTH.map(play_as).iter().sum::<f32>() as usize
}
