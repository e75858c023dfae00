//! Quick games of the engine against itself.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use menagerie::internals::{AnyGame, Colour, CompiledVariant, Limits, Searcher};

use crate::samples::{Sample, expectation};

/// Random moves open each game. They often drop a piece, which is how its value is learned.
const RANDOM_PLIES: std::ops::Range<usize> = 6..14;
/// A game is drawn at this length.
const LONGEST_GAME: usize = 300;
/// And when the score has stayed level for this many plies without progress.
const DULL_PLIES: u32 = 30;
/// It is won at this score.
const DECISIVE: i32 = 1500;

/// A result alone is too noisy a target for a few thousand games, and a search's score is too
/// short-sighted. So the target is a mean of the later scores and, last, the result, in which each
/// ply counts this much of the one before.
const FORESIGHT: f64 = 0.95;

/// Plays on every core for `time`, appends each game's calm positions to `file`, and counts them.
pub fn append(
    compiled: &CompiledVariant,
    nodes: u64,
    time: Duration,
    file: &Path,
) -> Result<usize> {
    let file = Mutex::new(OpenOptions::new().create(true).append(true).open(file)?);
    let started = Instant::now();
    let results = rayon::broadcast(|_| {
        let (mut searcher, mut count) = (Searcher::small(), 0);
        while started.elapsed() < time {
            let samples = play(compiled.new_game(), &mut searcher, nodes);
            count += samples.len();
            let lines: String = samples.iter().map(|sample| format!("{sample}\n")).collect();
            file.lock().expect("no writer panics").write_all(lines.as_bytes())?;
        }
        Ok(count)
    });
    results.into_iter().sum()
}

fn play(mut game: AnyGame, searcher: &mut Searcher, nodes: u64) -> Vec<Sample> {
    for _ in 0..fastrand::usize(RANDOM_PLIES) {
        let Some(mv) = fastrand::choice(game.legal_moves()) else { return Vec::new() };
        game.play(mv);
    }
    // Each position's FEN if it is calm, its side to move, and White's expectation.
    let mut trail: Vec<(Option<String>, Colour, f64)> = Vec::new();
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let found = game.think(searcher, Limits::nodes(nodes));
        let (Some(mv), Some(score)) = (found.best_move(), found.score) else { return Vec::new() };
        if score.0.abs() >= DECISIVE {
            break Some(if score.0 > 0 { game.side_to_move() } else { !game.side_to_move() });
        }
        if game.plies() >= LONGEST_GAME || game.halfmove_clock() >= DULL_PLIES && score.0.abs() < 20
        {
            break None;
        }
        let is_calm = !game.in_check() && !game.is_noisy(mv) && game.halfmove_clock() < DULL_PLIES;
        let for_white = expectation([score, -score][game.side_to_move()].0.into());
        trail.push((is_calm.then(|| game.fen()), game.side_to_move(), for_white));
        game.play(mv);
    };
    let mut future = winner.map_or(0.5, |winner| f64::from(winner == Colour::White));
    let sample = |(fen, side, now): (Option<String>, Colour, f64)| {
        future = FORESIGHT * future + (1.0 - FORESIGHT) * now;
        Some(Sample { fen: fen?, target: [future, 1.0 - future][side] })
    };
    trail.into_iter().rev().filter_map(sample).collect()
}
