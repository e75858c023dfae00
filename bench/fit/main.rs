//! Fits the evaluation's weights to self-play games: `cargo bench --bench fit -- --help`.
//!
//! Each round plays games with the current weights, and then moves the weights towards predicting
//! how those games went. The games are kept in a folder, so a run can be stopped and resumed.

mod regression;
mod samples;
mod self_play;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use menagerie::internals::{CompiledVariant, Library, WeightSet, Weights};

use regression::Fit;
use samples::VariantSamples;

/// The games that a set of weights is fitted to, with their shares of the playing time. The first
/// two sets' have every class of piece, and the games that the engine is best known for count most.
fn games_of(weight_set: WeightSet) -> &'static [(&'static str, u32)] {
    match weight_set {
        WeightSet::Roaming => &[
            ("mir32", 6),
            ("mir36korean", 6),
            ("beast", 3),
            ("chess", 2),
            ("mir36queen", 1),
            ("capablanca", 1),
            ("shatranj", 1),
        ],
        WeightSet::Confined => &[
            ("dragonxiangqi", 6),
            ("modernxiangqi", 6),
            ("maoriderxiangqi", 4),
            ("xiangqi", 2),
            ("diplomatxiangqi", 1),
            ("sparrowxiangqi", 1),
        ],
        WeightSet::Passing => &[("janggi", 1)],
        WeightSet::Checking => &[("3check", 1), ("5check", 1)],
        WeightSet::Reaching => &[("kingofthehill", 1)],
        WeightSet::Losing => &[("antichess", 1)],
        WeightSet::Exploding => &[("atomic", 1)],
        WeightSet::Racing => &[("racingkings", 1)],
        WeightSet::Kingless => &[("horde", 1)],
        WeightSet::Counting => &[("makruk", 1)],
        WeightSet::Dropping => &[("crazyhouse", 1)],
        WeightSet::Flipping => &[("shogi", 1)],
        WeightSet::Cramped => &[("minishogi", 1)],
    }
}

/// The weights that are not fitted. One game with drops has too few sorts of piece to settle how
/// value follows from moves: a fit can make a piece worth less than one with fewer moves.
fn fixed_in(weight_set: WeightSet) -> &'static [&'static str] {
    match weight_set {
        WeightSet::Dropping | WeightSet::Flipping | WeightSet::Cramped => {
            &["value_terms", "class", "promotion_gain"]
        }
        _ => &[],
    }
}

fn weight_set(name: &str) -> Result<WeightSet, String> {
    let names = Vec::from_iter(WeightSet::ALL.iter().map(|set| set.name()));
    let index = names.iter().position(|&known| known == name);
    index.map(|index| WeightSet::ALL[index]).ok_or(format!("the sets are {}", names.join(", ")))
}

#[derive(Parser)]
struct FitArgs {
    /// The sets of weights to fit, by the names of their files
    #[arg(default_values = ["roaming", "confined"], value_parser = weight_set)]
    sets: Vec<WeightSet>,
    /// The rounds of play and fitting
    #[arg(long, default_value_t = 1)]
    rounds: u32,
    /// The seconds of self-play for each weight set in a round
    #[arg(long, default_value_t = 120)]
    seconds: u64,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 2500)]
    nodes: u64,
    /// The most positions of a weight set that the first round takes from earlier runs
    #[arg(long, default_value_t = 200_000)]
    earlier: usize,
    /// Where the games' positions are kept
    #[arg(long, default_value = ".runs/fit")]
    folder: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = FitArgs::parse();
    fs::create_dir_all(&arguments.folder)?;
    let start = |&weight_set: &WeightSet| {
        (weight_set, Fit::new(Weights::of(weight_set), fixed_in(weight_set)))
    };
    let mut fits = Vec::from_iter(arguments.sets.iter().map(start));
    for round in 1..=arguments.rounds {
        for (weight_set, fit) in &mut fits {
            let (name, games) = (weight_set.name(), games_of(*weight_set));
            println!("round {round}, {name}");
            let earlier = if round == 1 { arguments.earlier } else { 0 };
            fit.step(&play_round(&arguments, games, &fit.weights, earlier)?)?;
            let path = format!("{}/src/eval/weights/{name}.txt", env!("CARGO_MANIFEST_DIR"));
            fs::write(&path, fit.weights.to_string())
                .with_context(|| format!("cannot write {path}"))?;
        }
    }
    Ok(())
}

/// Plays a round of games, and returns their positions with up to `earlier` from earlier runs.
fn play_round(
    arguments: &FitArgs,
    games: &[(&str, u32)],
    weights: &Weights,
    earlier: usize,
) -> Result<Vec<VariantSamples>> {
    let (library, shares) = (Library::built_in(), games.iter().map(|game| game.1).sum::<u32>());
    let mut sets = Vec::new();
    for &(name, share) in games {
        let compiled = CompiledVariant::named(&library, name)?;
        let compiled = compiled.with_weights(weights.clone());
        let file = arguments.folder.join(format!("{name}.txt"));
        let time = Duration::from_secs(arguments.seconds) * share / shares;
        let fresh = self_play::append(&compiled, arguments.nodes, time, &file)?;
        let max_samples = fresh + earlier * share as usize / shares as usize;
        sets.push(VariantSamples::read(compiled, &file, max_samples)?);
    }
    Ok(sets)
}
