//! Fills a data file with self-play games, on every core.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::data_file::DataWriter;
use super::family::{Family, FamilyMember};
use super::games;
use super::record::{GameHeader, Occupant, ScoredPosition};
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::eval::Score;
use crate::progress::Progress;
use crate::search::Searcher;
use crate::selfplay::SelfPlayer;

/// After this many games in a row without a position to keep, the variant is taken to have none.
const MAX_EMPTY_GAMES: u64 = 1000;

#[derive(Clone, Copy, Debug)]
pub struct DatagenConfig {
    /// The positions that the file is to hold.
    pub positions: u64,
    /// The soft node limit for each move.
    pub nodes: u64,
    pub seed: u64,
    /// No game is begun after this.
    pub deadline: Option<Instant>,
}

/// Adds the games that the file lacks, and returns a line that says what it then holds.
pub fn run(family: &Family, path: &Path, config: DatagenConfig) -> Result<String> {
    let writer = Mutex::new(DataWriter::open(path, family)?);
    let lock = || writer.lock().expect("no game has panicked");
    let progress = Progress::new("Playing", "positions", lock().positions, config.positions);
    let empty_games = Vec::from_iter(family.feature_set.variants.iter().map(|_| AtomicU64::new(0)));
    let has_time = || config.deadline.is_none_or(|deadline| Instant::now() < deadline);
    let missing = (0..)
        .take_while(|_| lock().positions < config.positions && has_time())
        .map(|number| (family.member(number), games::derive_seed(config.seed, number)))
        .filter(|(_, seed)| !lock().seeds.contains(seed));
    let add_game = |searcher: &mut Searcher, (member, seed): (&FamilyMember, u64)| {
        let (header, positions) = play(member, searcher, config.nodes, seed);
        lock().add(&header, &positions)?;
        progress.advance(header.positions.into());
        let (empty, name) = (&empty_games[member.variant], &member.compiled.variant().name);
        empty.store(if positions.is_empty() { empty.load(Relaxed) + 1 } else { 0 }, Relaxed);
        ensure!(
            empty.load(Relaxed) < MAX_EMPTY_GAMES,
            "every game of {name} is decided at once, so there is nothing to learn"
        );
        Ok(())
    };
    let played = missing.par_bridge().try_for_each_init(Searcher::small, add_game);
    let mut writer = lock();
    played.and(writer.checkpoint())?;
    Ok(format!("{}: {} games, {} positions", path.display(), writer.seeds.len(), writer.positions))
}

fn play(
    member: &FamilyMember,
    searcher: &mut Searcher,
    nodes: u64,
    seed: u64,
) -> (GameHeader, Vec<ScoredPosition>) {
    let (compiled, mut kept) = (&member.compiled, Vec::new());
    let has_only_captures = compiled.variant().has_only_captures();
    let keep_if_quiet = |game: &AnyGame, mv, score: Score| {
        // The search, not the network, has to see what a check, a capture or a mate brings.
        if !game.in_check() && (has_only_captures || !game.is_noisy(mv)) && !score.is_decisive() {
            let mut position = ScoredPosition::empty();
            (position.side, position.score) = (game.side_to_move(), score.0 as i16);
            for (piece, square) in game.setup().pieces {
                let number = member.pieces[piece.kind().index()];
                position.set(square, Occupant::new(number, piece.colour()));
            }
            for &(counter, number) in &member.counters {
                let count =
                    |colour| (Occupant::new(number, colour), game.count(counter, colour) as u8);
                position.counts.extend(Colour::BOTH.map(count).into_iter().filter(|it| it.1 > 0));
            }
            kept.push(position);
        }
    };
    let opening = games::opening(compiled, searcher, seed);
    let players = &mut [SelfPlayer { compiled, searcher }];
    let winner = games::settings(nodes).play(opening, players, keep_if_quiet).winner;
    (GameHeader { seed, variant: member.variant, winner, positions: kept.len() as u16 }, kept)
}
