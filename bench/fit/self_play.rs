//! Quick games of the engine against itself.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;
use menagerie::internals::{
    AnyGame, CompiledVariant, Limits, OpeningSettings, Score, ScoreAdjudication, Searcher,
    SelfPlaySettings, SelfPlayer, apply_td_lambda,
};

use crate::samples::{TuningSample, expected_points};

/// Random moves often drop a piece, which is how its value is learned.
const OPENINGS: OpeningSettings =
    OpeningSettings { at_odds: false, random_plies: 6..14, filters: Vec::new() };
const MAX_GAME_PLIES: usize = 300;
const ADJUDICATION: ScoreAdjudication = ScoreAdjudication {
    win_score: 1500,
    win_plies: 1,
    max_halfmove_clock: 30,
    draw_score: 20,
    final_win_score: 1500,
};
/// The result alone is too noisy a target for a few thousand games, and a search's score is too
/// short-sighted. So a target is this much the next position's target, and the rest its own score.
const TD_LAMBDA: f32 = 0.95;

/// Plays on every core for `time`, appends each game's quiet positions to `file`, and counts them.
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
            let samples = play(compiled, &mut searcher, nodes);
            count += samples.len();
            let lines: String = samples.iter().map(|sample| format!("{sample}\n")).collect();
            file.lock().expect("no writer panics").write_all(lines.as_bytes())?;
        }
        Ok(count)
    });
    results.into_iter().sum()
}

fn play(compiled: &CompiledVariant, searcher: &mut Searcher, nodes: u64) -> Vec<TuningSample> {
    let opening = OPENINGS.make(compiled, searcher, &mut Rng::new());
    let settings = SelfPlaySettings {
        limits: Limits::nodes(nodes),
        noise_seeds: Vec::new(),
        max_plies: MAX_GAME_PLIES,
        adjudication: Some(ADJUDICATION),
    };
    // Each position's FEN if it is to be kept, its side to move, and that side's expected points.
    let mut positions = Vec::new();
    let record = |game: &AnyGame, mv, score: Score| {
        let is_kept = !game.in_check()
            && !game.is_noisy(mv)
            && game.halfmove_clock() < ADJUDICATION.max_halfmove_clock
            && score.0.abs() < compiled.evaluator().margins.scale(ADJUDICATION.win_score);
        let target = expected_points(score.0.into()) as f32;
        positions.push((is_kept.then(|| game.fen()), game.side_to_move(), target));
    };
    let winner = settings.play(opening, &mut [SelfPlayer { compiled, searcher }], record).winner;
    let targets = positions.iter_mut().map(|(_, side, target)| (target, *side));
    apply_td_lambda(targets, winner, TD_LAMBDA);
    let sample = |(fen, _, target): (Option<_>, _, f32)| {
        Some(TuningSample { fen: fen?, target: target.into() })
    };
    positions.into_iter().filter_map(sample).collect()
}
