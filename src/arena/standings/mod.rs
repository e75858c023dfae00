//! The results so far, with each game paired to the one that has its colours reversed.

mod report;

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::rated_game::RatedGame;
use super::statistics::Pentanomial;
use crate::board::{Colour, PerColour};

/// The most openings with games that are still unpaired. Beyond it those games stay single, so that
/// memory does not grow in a match that never repeats an opening.
const MAX_UNPAIRED: usize = 20_000;

/// One engine's results.
#[derive(Clone, Copy, Default)]
struct ResultCounts {
    /// Losses, draws and wins (indexed by half points) with each colour.
    by_colour: PerColour<[u64; 3]>,
    sample: Pentanomial,
}

impl ResultCounts {
    /// `earlier` is the half points of the game that this one is paired with.
    fn add(&mut self, colour: Colour, half_points: usize, earlier: Option<usize>) {
        self.by_colour[colour][half_points] += 1;
        match earlier {
            Some(earlier) => {
                self.sample.singles[earlier] -= 1;
                self.sample.pairs[earlier + half_points] += 1;
            }
            None => self.sample.singles[half_points] += 1,
        }
    }

    fn overall(&self) -> [u64; 3] {
        let [white, black] = self.by_colour;
        std::array::from_fn(|half_points| white[half_points] + black[half_points])
    }

    fn games(&self) -> u64 {
        self.overall().iter().sum()
    }
}

#[derive(Default)]
pub struct Standings {
    names: Vec<String>,
    indices: HashMap<String, usize>,
    games: u64,
    /// The engine from whose point of view a two-engine match is reported.
    focus: usize,
    /// By engine and opponent, the losses, draws and wins.
    results: HashMap<[usize; 2], [u64; 3]>,
    /// By engine, against all.
    totals: Vec<ResultCounts>,
    /// By engine, how often its games ended in each way.
    endings: Vec<BTreeMap<String, u64>>,
    /// By White, Black and opening, White's half points in the games that have no partner yet.
    unpaired: HashMap<([usize; 2], u64), VecDeque<usize>>,
}

impl Standings {
    /// The index of the engine with this name, which is added if it is new.
    pub fn add_engine(&mut self, name: &str) -> usize {
        *self.indices.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.totals.push(ResultCounts::default());
            self.endings.push(BTreeMap::new());
            self.names.len() - 1
        })
    }

    /// Reports from this engine's point of view. Returns false if there is no such engine.
    pub fn focus_on(&mut self, name: &str) -> bool {
        self.indices.get(name).map(|&engine| self.focus = engine).is_some()
    }

    pub fn add(&mut self, game: &RatedGame) {
        let [white, black] = game.names.each_ref().map(|name| self.add_engine(name));
        let half_points = game.winner.map_or(1, |winner| [2, 0][winner]);
        self.games += 1;
        let partner = self.take_partner([white, black], game.opening, half_points);
        for (colour, engines, half_points) in [
            (Colour::White, [white, black], half_points),
            (Colour::Black, [black, white], 2 - half_points),
        ] {
            // In the earlier game, the engine that now has Black scored `partner` half points.
            let earlier = partner.map(|partner| [2 - partner, partner][colour]);
            self.totals[engines[0]].add(colour, half_points, earlier);
            self.results.entry(engines).or_default()[half_points] += 1;
            let ending = format!("{}{}", ["Loss: ", "", "Win: "][half_points], game.reason);
            *self.endings[engines[0]].entry(ending).or_default() += 1;
        }
    }

    /// White's half points in an unpaired game from this opening with the colours reversed. If
    /// there is none, this game is stored to be paired later.
    fn take_partner(
        &mut self,
        [white, black]: [usize; 2],
        opening: u64,
        half_points: usize,
    ) -> Option<usize> {
        let reversed = ([black, white], opening);
        if let Some(mut games) = self.unpaired.remove(&reversed) {
            let partner = games.pop_front();
            self.unpaired.extend((!games.is_empty()).then_some((reversed, games)));
            return partner;
        }
        if self.unpaired.len() >= MAX_UNPAIRED {
            self.unpaired.clear();
        }
        let games = self.unpaired.entry(([white, black], opening)).or_default();
        games.extend((games.len() < MAX_UNPAIRED).then_some(half_points));
        None
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The results of the engine in focus.
    pub fn sample(&self) -> Pentanomial {
        self.totals[self.focus].sample
    }
}
