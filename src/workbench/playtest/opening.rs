//! What a deeper search makes of the opening array.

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
/// Each first move is searched this many times as long as a move of a game, within bounds.
const EFFORT: u64 = 60;
const MAX_NODES: u64 = 5_000_000;
/// A reply is searched this long for a quick loss.
const TRAP_NODES: u64 = 4000;
/// Traps are not looked for where there are more first moves than this.
const MAX_TRAPS: usize = 200;
/// A loss within this many moves is a quick one.
const TRAP_MOVES: u32 = 3;

pub struct FirstMove {
    pub text: String,
    /// What the search makes of it, for the first player.
    pub score: Score,
    /// How many of the games began with it, and the first player's score in them.
    pub games: usize,
    pub result: Option<Estimate>,
}

pub struct ForcedWin {
    pub winner: Colour,
    pub moves: u32,
    pub line: String,
}

/// The first move to which the most replies lose quickly.
pub struct Trap {
    pub text: String,
    pub losing: usize,
    pub replies: usize,
    /// The moves within which they lose.
    pub within: u32,
}

pub struct Survey {
    pub first_moves: Vec<FirstMove>,
    pub forced_win: Option<ForcedWin>,
    pub trap: Option<Trap>,
}

pub fn survey(compiled: &CompiledVariant, nodes: u64, games: &[GameSummary]) -> Survey {
    let array = compiled.new_game();
    let (moves, dialect) = (array.legal_moves(), Dialect::default());
    let search = |searcher: &mut Searcher, &mv: &Move| {
        let excluded = moves.iter().copied().filter(|&other| other != mv).collect();
        let limits = Limits::nodes(nodes.saturating_mul(EFFORT).min(MAX_NODES));
        searcher.clear();
        // The iteration that is cut off may leave only a bound, so the last exact score is kept.
        let mut found = (Score::DRAW, vec![mv]);
        let mut keep = |report: &SearchInfo| {
            if report.bound == Bound::Exact {
                found = (report.score, report.pv.clone());
            }
        };
        let request = Request { excluded, ..limits.into() };
        compiled.new_game().search(searcher, &request, &SearchControl::default(), &mut keep);
        found
    };
    let mut lines: Vec<(Score, Vec<Move>)> =
        moves.par_iter().map_init(Searcher::small, search).collect();
    lines.sort_by_key(|(score, _)| -*score);

    let describe = |(score, line): &(Score, Vec<Move>)| {
        let begun = games
            .iter()
            .filter(|game| game.start_key == array.key() && game.first_move == Some(line[0]));
        let count = begun.clone().count();
        let result = (count > 0).then(|| Estimate::score(begun.map(|game| game.points)));
        FirstMove { text: array.san(dialect, line[0]), score: *score, games: count, result }
    };
    let traps = moves
        .par_iter()
        .take(MAX_TRAPS)
        .map_init(Searcher::small, |searcher, &mv| trap(&compiled.new_game(), mv, searcher));
    Survey {
        first_moves: lines.iter().take(SHOWN_MOVES).map(describe).collect(),
        forced_win: lines.first().and_then(|(score, line)| forced_win(&array, *score, line)),
        trap: traps
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .max_by_key(|trap| trap.losing)
            .filter(|trap| trap.losing > 0),
    }
}

fn forced_win(array: &AnyGame, score: Score, line: &[Move]) -> Option<ForcedWin> {
    let (moves, mut game) = (score.moves_to_mate()?, array.clone());
    let written = line.iter().map(|&mv| {
        let text = game.san(Dialect::default(), mv);
        game.play(mv);
        text
    });
    let line = written.collect::<Vec<_>>().join(" ");
    Some(ForcedWin {
        winner: if moves > 0 { array.side_to_move() } else { !array.side_to_move() },
        moves: moves.unsigned_abs(),
        line,
    })
}

fn trap(array: &AnyGame, first: Move, searcher: &mut Searcher) -> Trap {
    let mut game = array.clone();
    game.play(first);
    searcher.clear();
    let replies = game.legal_moves();
    let mut loses = |&&reply: &&Move| {
        game.play(reply);
        let score = game
            .think(searcher, Limits { mate: Some(TRAP_MOVES), ..Limits::nodes(TRAP_NODES) })
            .score;
        game.undo();
        score
            .and_then(Score::moves_to_mate)
            .is_some_and(|moves| (1..=TRAP_MOVES as i32).contains(&moves))
    };
    let losing = replies.iter().filter(&mut loses).count();
    Trap {
        text: array.san(Dialect::default(), first),
        losing,
        replies: replies.len(),
        within: TRAP_MOVES,
    }
}
