//! Goes round: play, train, test, and keep the winner. A folder holds all the state, and each step
//! is skipped or taken up again according to the files that are there.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::acceptance_match::{self, Terms};
use super::corpus;
use super::datagen::{self, Order};
use super::family::Family;
use super::files;
use super::games::derive_seed;
use super::trainer::{self, Recipe};
use crate::arena::Pentanomial;
use crate::text::cannot_write;

/// The share of the time left that a round may spend playing. Training and testing need the rest.
const PLAYING_SHARE: f64 = 0.8;
/// The test's searches are this many times longer than the data's, to be more like real play.
const TEST_EFFORT: u64 = 3;
const BEST: &str = "best.net";

/// What to do.
#[derive(Clone, Copy, Debug)]
pub struct RoundsConfig {
    /// How long this run is to take.
    pub time: Duration,
    /// The last round, counting those of earlier runs.
    pub rounds: u64,
    /// Each round's data. Its deadline is set from `time`.
    pub order: Order,
    pub recipe: Recipe,
    /// The most pairs of games in each test.
    pub pairs: u64,
}

/// One round's files.
struct Round<'a> {
    folder: &'a Path,
    number: u64,
}

impl Round<'_> {
    fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("round-{}.{extension}", self.number))
    }
}

/// What came of a round. Its file holds the line that is shown.
struct RoundResult {
    is_kept: bool,
    line: String,
}

impl RoundResult {
    const WORDS: [&str; 2] = ["dropped, ", "kept, "];

    fn of(sample: &Pentanomial) -> RoundResult {
        let (is_kept, score) = (sample.score() > 0.5, 100.0 * sample.score());
        let word = RoundResult::WORDS[usize::from(is_kept)];
        RoundResult {
            is_kept,
            line: format!("{word}having scored {score:.1}% in {} games\n", sample.games()),
        }
    }

    /// There is none until the round is over.
    fn read(path: &Path) -> Result<Option<RoundResult>> {
        let line = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let [is_dropped, is_kept] = RoundResult::WORDS.map(|word| line.starts_with(word));
        ensure!(
            is_dropped || is_kept,
            "{} is damaged. Remove it, and it is made again",
            path.display()
        );
        Ok(Some(RoundResult { is_kept, line }))
    }
}

/// `family` is played by the evaluation that the first network has to beat.
pub fn run(family: &Family, folder: &Path, plan: RoundsConfig, out: &mut impl Write) -> Result<()> {
    let started = Instant::now();
    let _lock = lock(folder)?;
    let (best, mut round) = (folder.join(BEST), Round { folder, number: 1 });
    ensure!(
        !best.exists() || round.file("test").exists() || round.file("verdict").exists(),
        "{} was not made in this folder. To go on from it, move it and give it to --eval-file",
        best.display()
    );
    corpus::check_rules(family, &data_files(folder)?)?;

    let mut last_kept = None;
    while let Some(verdict) = RoundResult::read(&round.file("verdict"))? {
        write!(out, "Round {}: {}", round.number, verdict.line)?;
        last_kept = verdict.is_kept.then(|| round.file("net")).or(last_kept);
        round.number += 1;
    }
    let mut champion = family.clone();
    if let Some(network) = last_kept {
        champion = crown(family, &network, &best)?;
    }
    while round.number <= plan.rounds {
        writeln!(
            out,
            "Round {}, against the evaluation: {}",
            round.number,
            champion.evaluations()
        )?;
        let verdict =
            hold(&round, &champion, plan, plan.time.saturating_sub(started.elapsed()), out)?;
        write!(out, "Round {}: {}", round.number, verdict.line)?;
        if verdict.is_kept {
            champion = crown(family, &round.file("net"), &best)?;
        }
        round.number += 1;
        // A last round with little time would add little data, and cost a whole training.
        if plan.time.saturating_sub(started.elapsed()) < plan.time / 8 {
            break;
        }
    }
    if best.exists() {
        writeln!(out, "The best network is {}", best.display())?;
    } else {
        writeln!(
            out,
            "No network has won yet. The same command goes on from here, with more data"
        )?;
    }
    Ok(())
}

/// Copies a `network` to `best`, and returns the family as that plays it.
fn crown(family: &Family, network: &Path, best: &Path) -> Result<Family> {
    let champion = family.with_network(network)?;
    files::replace(best, &fs::read(network)?)?;
    Ok(champion)
}

/// Does what is left of a round, and returns its verdict.
fn hold(
    round: &Round,
    champion: &Family,
    plan: RoundsConfig,
    left: Duration,
    out: &mut impl Write,
) -> Result<RoundResult> {
    let seed = |step| derive_seed(plan.order.seed, 2 * round.number + step);
    let network = round.file("net");
    if !network.exists() {
        let deadline = Some(Instant::now() + left.mul_f64(PLAYING_SHARE));
        let order = Order { seed: seed(0), deadline, ..plan.order };
        writeln!(out, "{}", datagen::run(champion, &round.file("data"), order)?)?;
        let trained = trainer::run(champion, &data_files(round.folder)?, plan.recipe, out)?;
        files::replace(&network, &trained.to_bytes())?;
    }
    let terms = Terms { pairs: plan.pairs, nodes: TEST_EFFORT * plan.order.nodes, seed: seed(1) };
    let sample = acceptance_match::run(
        &champion.with_network(&network)?,
        champion,
        &round.file("test"),
        terms,
    )?;
    let verdict = RoundResult::of(&sample);
    files::replace(&round.file("verdict"), verdict.line.as_bytes())?;
    Ok(verdict)
}

/// The rounds' own, and any that were made elsewhere and put there.
fn data_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "data"));
    paths.sort();
    Ok(paths)
}

/// Makes the folder, and keeps other runs out of it for as long as the file is open.
fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.with_context(|| cannot_write(folder))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is training in {}", folder.display());
    }
    Ok(file)
}
