//! Plays one game of a playtest, and keeps what the report needs of it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;

use super::subject::PlaytestSubject;
use crate::board::Colour;
use crate::engine::{ENGINE_NAME, GameRecord, TagRoster};
use crate::game::Outcome;
use crate::notation::{Dialect, pgn};
use crate::search::{Limits, Searcher};
use crate::selfplay::{OpeningSettings, SelfPlaySettings, SelfPlayer, points_of};

/// For this many plies, each side picks at random among the moves that are nearly its best.
const NOISY_PLIES: usize = 16;
/// A game that no rule has ended is drawn at this length.
const MAX_GAME_PLIES: usize = 1000;
const NO_END: &str = "no end in 500 moves";
/// A material balance counts only if it lasts this many plies, and so is not in mid-exchange.
const MIN_BALANCE_PLIES: usize = 4;

/// Where a game starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameStart {
    Array,
    /// From the array without a few pieces, chosen at random.
    Odds,
    /// From the imbalance of this index, with this side keeping the pieces that it names first.
    Imbalance(usize, Colour),
}

pub struct GameSummary {
    pub start: GameStart,
    pub record: GameRecord,
    /// None if the game was cut short, and so is drawn.
    pub outcome: Option<Outcome>,
    /// A hash of the first position and the moves.
    pub hash: u64,
    /// Each lasting material balance (White's count less Black's, by kind), and its plies.
    pub balances: Vec<(Vec<i32>, usize)>,
}

impl GameSummary {
    fn winner(&self) -> Option<Colour> {
        self.outcome.as_ref().and_then(|outcome| outcome.winner)
    }

    pub fn first_player(&self) -> Colour {
        self.record.start.side_to_move()
    }

    pub fn points_of(&self, side: Colour) -> f64 {
        points_of(side, self.winner()).into()
    }

    /// The first player's points.
    pub fn points(&self) -> f64 {
        self.points_of(self.first_player())
    }

    /// The kind of ending, in a few words.
    pub fn ending(&self) -> &'static str {
        self.outcome.as_ref().map_or(NO_END, |outcome| outcome.reason.name())
    }

    pub fn pgn(&self, event: &str, round: usize) -> String {
        let (names, result) = ([ENGINE_NAME; 2], pgn::result(self.winner()));
        let roster = TagRoster { event, site: "?", round: &round.to_string(), names, result };
        let describe =
            |outcome: &Outcome| outcome.describe(self.record.start.variant(), Dialect::XBOARD);
        self.record.pgn(&roster, &self.outcome.as_ref().map_or(NO_END.into(), describe))
    }
}

/// The number of games, if those with the same moves count as one.
pub fn distinct<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> usize {
    games.into_iter().map(|game| game.hash).collect::<HashSet<_>>().len()
}

pub fn play(
    PlaytestSubject { compiled, imbalances }: &PlaytestSubject,
    searcher: &mut Searcher,
    nodes: u64,
    start: GameStart,
    seed: u64,
) -> GameSummary {
    let random = &mut Rng::with_seed(seed);
    let opening = OpeningSettings { at_odds: start == GameStart::Odds, ..Default::default() };
    // This also clears the searcher, which a game from an imbalance needs too.
    let mut game = opening.make(compiled, searcher, random);
    if let GameStart::Imbalance(index, keeper) = start {
        game = imbalances[index].start(compiled, keeper, random);
    }
    let settings = SelfPlaySettings {
        limits: Limits::nodes(nodes),
        noise_seeds: (0..NOISY_PLIES).map(|_| random.u64(..)).collect(),
        max_plies: MAX_GAME_PLIES,
        adjudication: None,
    };
    let players = &mut [SelfPlayer { compiled, searcher }];
    let played = settings.play(game.clone(), players, |_, _, _| ());

    let record = GameRecord { start: game.clone(), moves: played.moves };
    let mut balances = vec![(game.material_balance(), 0)];
    for &mv in &record.moves {
        let changes_material = game.is_noisy(mv);
        game.play(mv);
        if changes_material {
            balances.push((game.material_balance(), 0));
        }
        balances.last_mut().expect("there is one from the start").1 += 1;
    }
    balances.retain(|&(_, plies)| plies >= MIN_BALANCE_PLIES);
    let mut hasher = DefaultHasher::new();
    (record.start.key(), &record.moves).hash(&mut hasher);
    GameSummary { start, record, outcome: played.outcome, hash: hasher.finish(), balances }
}
