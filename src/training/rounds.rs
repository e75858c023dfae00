//! Repeats rounds of data generation, training and testing, and keeps the best network. A folder
//! holds all the state, and each step is skipped or resumed according to the files that are there.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::acceptance_match::{self, AcceptanceConfig};
use super::datagen::{self, DatagenConfig};
use super::dataset;
use super::family::Family;
use super::games::derive_seed;
use super::trainer::{self, TrainingConfig};
use crate::storage;

/// The positions of round 1. They are few, since the evaluation that plays them is the weakest.
const FIRST_POSITIONS: u64 = 1_000_000;
/// The share of the time left that a round may spend playing. Training and testing need the rest.
const PLAYING_SHARE: f64 = 0.8;
/// The acceptance match searches this many times the nodes of the data, to be more like real play.
const TEST_NODES_MULTIPLE: u64 = 3;

#[derive(Clone, Copy, Debug)]
pub struct RoundsConfig {
    /// How long this run is to take.
    pub time: Duration,
    /// The last round, counting those of earlier runs.
    pub rounds: u64,
    /// The positions that each round adds. By default each adds twice as many as the last.
    pub positions: Option<u64>,
    /// The soft node limit for each move of the data's games.
    pub nodes: u64,
    pub seed: u64,
    pub training: TrainingConfig,
    /// The most pairs of games in each acceptance match.
    pub pairs: u64,
}

/// One round's files.
struct Round<'a> {
    folder: &'a Path,
    number: u64,
}

/// A verdict is one line, which starts with one of these.
const KEPT: &str = "kept, ";
const DROPPED: &str = "dropped, ";

impl Round<'_> {
    fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("round-{}.{extension}", self.number))
    }

    /// There is no verdict until the round is over.
    fn read_verdict(&self) -> Result<Option<String>> {
        let path = self.file("verdict");
        let line = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let is_valid = line.starts_with(KEPT) || line.starts_with(DROPPED);
        ensure!(is_valid, "{} is damaged. Remove it, and it is made again", path.display());
        Ok(Some(line))
    }

    /// Shows the verdict, and moves on to the next round. Returns the network's file if it won.
    fn finish(&mut self, verdict: &str, out: &mut impl Write) -> Result<Option<PathBuf>> {
        write!(out, "Round {}: {verdict}", self.number)?;
        let winner = verdict.starts_with(KEPT).then(|| self.file("net"));
        self.number += 1;
        Ok(winner)
    }

    /// Does what is left of the round, with `config.time` to spend, and returns its verdict.
    fn play(&self, best: &Family, config: RoundsConfig, out: &mut impl Write) -> Result<String> {
        writeln!(out, "Round {}, against the evaluation: {}", self.number, best.evaluations())?;
        let seed = |step| derive_seed(config.seed, 2 * self.number + step);
        let network = self.file("net");
        if !network.exists() {
            let deadline = Some(Instant::now() + config.time.mul_f64(PLAYING_SHARE));
            // With doubling, all the earlier trainings together cost no more than the last.
            let positions =
                config.positions.unwrap_or(FIRST_POSITIONS << (self.number - 1).min(20));
            let datagen = DatagenConfig { positions, nodes: config.nodes, seed: seed(0), deadline };
            writeln!(out, "{}", datagen::run(best, &self.file("data"), datagen)?)?;
            let trained = trainer::run(best, &data_files(self.folder)?, config.training, out)?;
            storage::replace(&network, &trained.to_bytes())?;
        }
        let (new, nodes) = (best.with_network(&network)?, TEST_NODES_MULTIPLE * config.nodes);
        let test = AcceptanceConfig { pairs: config.pairs, nodes, seed: seed(1) };
        let results = acceptance_match::run([&new, best], &self.file("test"), test)?;
        let start = if results.score() > 0.5 { KEPT } else { DROPPED };
        let percent = 100.0 * results.score();
        let verdict = format!("{start}having scored {percent:.1}% in {} games\n", results.games());
        storage::replace(&self.file("verdict"), verdict.as_bytes())?;
        Ok(verdict)
    }
}

/// `family` comes with the evaluation that the first network has to beat.
pub fn run(
    family: &Family,
    folder: &Path,
    config: RoundsConfig,
    out: &mut impl Write,
) -> Result<()> {
    let started = Instant::now();
    let time_left = || config.time.saturating_sub(started.elapsed());
    let _lock =
        storage::lock_folder(folder, || bail!("another run is training in {}", folder.display()))?;
    let (best_file, mut round) = (folder.join("best.net"), Round { folder, number: 1 });
    ensure!(
        !best_file.exists() || round.file("test").exists() || round.file("verdict").exists(),
        "{} was not made in this folder. To go on from it, move it and give it to --eval-file",
        best_file.display()
    );
    dataset::check_rules(family, &data_files(folder)?)?;
    let save_as_best = |network: PathBuf| -> Result<Family> {
        let best = family.with_network(&network)?;
        storage::replace(&best_file, &fs::read(network)?)?;
        Ok(best)
    };

    let mut last_winner = None;
    while let Some(verdict) = round.read_verdict()? {
        last_winner = round.finish(&verdict, out)?.or(last_winner);
    }
    let mut best = last_winner.map_or_else(|| Ok(family.clone()), save_as_best)?;
    while round.number <= config.rounds {
        let verdict = round.play(&best, RoundsConfig { time: time_left(), ..config }, out)?;
        best = round.finish(&verdict, out)?.map_or(Ok(best), save_as_best)?;
        // A last round with little time would add little data, and cost a whole training.
        if time_left() < config.time / 8 {
            break;
        }
    }
    if best_file.exists() {
        return Ok(writeln!(out, "The best network is {}", best_file.display())?);
    }
    write!(out, "No network has won yet. The same command goes on from here, with more data")?;
    if round.number > config.rounds {
        write!(out, ", once --rounds is {} or more", round.number)?;
    }
    Ok(writeln!(out)?)
}

/// The rounds' data files, and any that were made elsewhere and put there.
fn data_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
    let mut paths: Vec<PathBuf> =
        list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "data"));
    paths.sort();
    Ok(paths)
}
