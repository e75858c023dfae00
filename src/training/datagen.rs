//! Fills a data file with self-play games, on every core.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::data_file::DataWriter;
use super::family::{Family, Member};
use super::games;
use super::record::{self, Heading, Occupant, Scored};
use crate::engine::AnyGame;
use crate::eval::Score;
use crate::progress::Progress;
use crate::search::Searcher;
use crate::selfplay::SelfPlayer;

/// After this many games in a row without a position to keep, the variant is taken to have none.
const MAX_BARREN_GAMES: u64 = 1000;

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// How many the file is to hold.
    pub positions: u64,
    /// For each move.
    pub nodes: u64,
    pub seed: u64,
    /// No game is begun after this.
    pub deadline: Option<Instant>,
}

/// Adds the games that the file lacks, and says what it then holds.
pub fn run(family: &Family, path: &Path, order: Order) -> Result<String> {
    let writer = DataWriter::open(path, &family.feature_set)?;
    let progress = Progress::new("Playing", "positions", writer.positions, order.positions);
    let writer = Mutex::new(writer);
    let lock = || writer.lock().expect("no game has panicked");
    let (next, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
    let barren = Vec::from_iter(family.feature_set.games.iter().map(|_| AtomicU64::new(0)));
    let work = || -> Result<()> {
        let mut searcher = Searcher::small();
        while lock().positions < order.positions
            && order.deadline.is_none_or(|deadline| Instant::now() < deadline)
            && !has_failed.load(Relaxed)
        {
            let number = next.fetch_add(1, Relaxed);
            let (member, seed) = (family.member(number), games::derive_seed(order.seed, number));
            if lock().seeds.contains(&seed) {
                continue;
            }
            let (heading, positions) = play(member, &mut searcher, order.nodes, seed);
            let record = record::write(&heading, &positions);
            lock().add(&heading, &record)?;
            progress.advance(heading.positions.into());
            let barren = &barren[member.game];
            barren.store(if positions.is_empty() { barren.load(Relaxed) + 1 } else { 0 }, Relaxed);
            ensure!(
                barren.load(Relaxed) < MAX_BARREN_GAMES,
                "every game of {} is decided at once, so there is nothing to learn",
                member.compiled.variant().name
            );
        }
        Ok(())
    };
    let results = rayon::broadcast(|_| work().inspect_err(|_| has_failed.store(true, Relaxed)));
    let mut writer = lock();
    let sealed = writer.seal();
    results.into_iter().chain([sealed]).collect::<Result<()>>()?;
    Ok(format!("{}: {} games, {} positions", path.display(), writer.seeds.len(), writer.positions))
}

fn play(member: &Member, searcher: &mut Searcher, nodes: u64, seed: u64) -> (Heading, Vec<Scored>) {
    let compiled = &member.compiled;
    let game = games::opening(compiled, searcher, seed);
    let mut positions = Vec::new();
    let players = &mut [SelfPlayer { compiled, searcher }];
    let played = games::settings(nodes).play(game, players, |game, mv, score| {
        // The search, not the network, has to see what a check, a capture or a mate brings.
        if !game.in_check() && !game.is_noisy(mv) && !score.is_decisive() {
            positions.push(scored(member, game, score));
        }
    });
    let winner = played.winner;
    (Heading { seed, game: member.game, winner, positions: positions.len() as u16 }, positions)
}

fn scored(member: &Member, game: &AnyGame, score: Score) -> Scored {
    let mut scored = Scored { side: game.side_to_move(), score: score.0 as i16, ..Scored::empty() };
    for (piece, square) in game.setup().pieces {
        scored.set(square, Occupant::new(member.pieces[piece.kind().index()], piece.colour()));
    }
    scored
}
