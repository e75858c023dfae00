//! Deeper searches of the start position: the best first moves, a forced win, and traps.

use rayon::prelude::*;

use super::estimate::Estimate;
use super::games::GameSummary;
use crate::board::Colour;
use crate::engine::{AnyGame, CompiledVariant};
use crate::eval::Score;
use crate::notation::Dialect;
use crate::position::Move;
use crate::search::{Bound, Limits, Request, SearchControl, SearchInfo, Searcher};

const SHOWN_MOVES: usize = 5;
/// Each first move is searched for this many times the nodes of a game's move, up to `MAX_NODES`.
const NODES_MULTIPLE: u64 = 60;
const MAX_NODES: u64 = 5_000_000;
/// A reply falls into a trap if it loses within this many moves.
pub const TRAP_MOVES: u32 = 3;
/// The nodes for which each reply is searched.
const TRAP_NODES: u64 = 4000;
/// Only this many first moves are tried as traps.
const MAX_TRAPS: usize = 200;

pub struct FirstMove {
    pub san: String,
    /// The search's score, for the first player.
    pub score: Score,
    /// How many of the games began with this move.
    pub games: usize,
    /// The first player's score in those games.
    pub result: Option<Estimate>,
}

pub struct ForcedWin {
    pub winner: Colour,
    pub moves: u32,
    pub pv: String,
}

/// A first move, and how many of the replies to it lose within [`TRAP_MOVES`].
pub struct Trap {
    pub san: String,
    pub losing: usize,
    pub replies: usize,
}

/// The best first moves, and the forced win if the best of them has a mate score.
pub fn best(
    compiled: &CompiledVariant,
    nodes: u64,
    games: &[GameSummary],
) -> (Vec<FirstMove>, Option<ForcedWin>) {
    let start = compiled.new_game();
    let moves = start.legal_moves();
    let search = |searcher: &mut Searcher, &mv: &Move| {
        let excluded = moves.iter().copied().filter(|&other| other != mv).collect();
        let limits = Limits::nodes(nodes.saturating_mul(NODES_MULTIPLE).min(MAX_NODES));
        searcher.clear();
        // The iteration that is cut off may leave only a bound, so the last exact score is kept.
        let mut last_exact = (Score::DRAW, vec![mv]);
        let mut on_info = |info: &SearchInfo| {
            if info.bound == Bound::Exact {
                last_exact = (info.score, info.pv.clone());
            }
        };
        let request = Request { excluded, ..limits.into() };
        compiled.new_game().search(searcher, &request, &SearchControl::default(), &mut on_info);
        last_exact
    };
    let mut lines: Vec<_> = moves.par_iter().map_init(Searcher::small, search).collect();
    lines.sort_by_key(|(score, _)| -*score);

    let describe = |&(score, ref pv): &(Score, Vec<Move>)| {
        let begins_so =
            |game: &&GameSummary| game.start_key == start.key() && game.first_move == Some(pv[0]);
        let points = games.iter().filter(begins_so).map(|game| game.points);
        let games = points.clone().count();
        let result = (games > 0).then(|| Estimate::score(points));
        FirstMove { san: start.san(Dialect::default(), pv[0]), score, games, result }
    };
    let forced_win = lines.first().and_then(|(score, pv)| forced_win(start.clone(), *score, pv));
    (lines.iter().take(SHOWN_MOVES).map(describe).collect(), forced_win)
}

fn forced_win(mut game: AnyGame, score: Score, pv: &[Move]) -> Option<ForcedWin> {
    let moves = score.moves_to_mate()?;
    let winner = if moves > 0 { game.side_to_move() } else { !game.side_to_move() };
    let mut sans = Vec::new();
    for &mv in pv {
        sans.push(game.san(Dialect::default(), mv));
        game.play(mv);
    }
    Some(ForcedWin { winner, moves: moves.unsigned_abs(), pv: sans.join(" ") })
}

/// The first move to which the most replies lose quickly. Of equals, the earliest is chosen.
pub fn sharpest_trap(compiled: &CompiledVariant) -> Option<Trap> {
    let trap = |searcher: &mut Searcher, first: Move| {
        let mut game = compiled.new_game();
        let san = game.san(Dialect::default(), first);
        game.play(first);
        searcher.clear();
        let replies = game.legal_moves();
        let loses = |&&reply: &&Move| {
            game.play(reply);
            let limits = Limits { mate: Some(TRAP_MOVES), ..Limits::nodes(TRAP_NODES) };
            let mate = game.think(searcher, limits).score.and_then(Score::moves_to_mate);
            game.undo();
            mate.is_some_and(|moves| (1..=TRAP_MOVES as i32).contains(&moves))
        };
        Trap { san, losing: replies.iter().filter(loses).count(), replies: replies.len() }
    };
    let first_moves = compiled.new_game().legal_moves().into_par_iter().take(MAX_TRAPS);
    let traps: Vec<Trap> = first_moves.map_init(Searcher::small, trap).collect();
    traps.into_iter().rev().max_by_key(|trap| trap.losing).filter(|trap| trap.losing > 0)
}
