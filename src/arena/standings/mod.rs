//! The results so far, with each game paired to the one that has its colours reversed.

mod report;

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::record::Summary;
use super::statistics::Pentanomial;
use crate::board::{Colour, PerColour};

/// The most openings whose games wait for a partner. Past it they stay single, so that a match
/// which never repeats an opening does not grow.
const MAX_WAITING: usize = 20_000;

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
struct Results {
    /// Losses, draws and wins with each colour.
    by_colour: PerColour<[u64; 3]>,
    sample: Pentanomial,
}

impl Results {
    fn overall(&self) -> [u64; 3] {
        std::array::from_fn(|halves| self.by_colour[0][halves] + self.by_colour[1][halves])
    }

    fn games(&self) -> u64 {
        self.overall().iter().sum()
    }
}

#[derive(Default)]
pub struct Standings {
    names: Vec<String>,
    /// The engine from whose side a match of two is reported.
    focus: usize,
    /// By engine and opponent.
    results: HashMap<[usize; 2], Results>,
    /// By engine, how often its games ended in each way.
    endings: Vec<BTreeMap<String, u64>>,
    /// By White, Black and opening, White's half points in the games that have no partner yet.
    waiting: HashMap<([usize; 2], u64), VecDeque<usize>>,
}

impl Standings {
    /// The number of the engine with this name, which is entered if it is new.
    pub fn enter(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.into());
            self.endings.push(BTreeMap::new());
            self.names.len() - 1
        })
    }

    /// Reports from this engine's side, if it is known.
    pub fn focus_on(&mut self, name: &str) -> bool {
        self.names
            .iter()
            .position(|known| known == name)
            .map(|engine| self.focus = engine)
            .is_some()
    }

    pub fn add(&mut self, game: &Summary) {
        let [white, black] = game.names.each_ref().map(|name| self.enter(name));
        let halves = game.winner.map_or(1, |winner| [2, 0][winner]);
        let partner = self.take_partner([white, black], game.opening, halves);
        for (colour, engines, halves) in
            [(Colour::White, [white, black], halves), (Colour::Black, [black, white], 2 - halves)]
        {
            let results = self.results.entry(engines).or_default();
            results.by_colour[colour][halves] += 1;
            // The partner's points are those of the engine that now has Black.
            match partner.map(|partner| [2 - partner, partner][colour]) {
                Some(earlier) => {
                    results.sample.singles[earlier] -= 1;
                    results.sample.pairs[earlier + halves] += 1;
                }
                None => results.sample.singles[halves] += 1,
            }
            *self.endings[engines[0]]
                .entry(format!("{}{}", ["Loss: ", "", "Win: "][halves], game.reason))
                .or_default() += 1;
        }
    }

    /// White's half points in the earlier game with the colours reversed, if one is waiting.
    fn take_partner(
        &mut self,
        [white, black]: [usize; 2],
        opening: u64,
        halves: usize,
    ) -> Option<usize> {
        let reversed = ([black, white], opening);
        if let Some(mut games) = self.waiting.remove(&reversed) {
            let partner = games.pop_front();
            self.waiting.extend((!games.is_empty()).then_some((reversed, games)));
            return partner;
        }
        if self.waiting.len() >= MAX_WAITING {
            self.waiting.clear();
        }
        let games = self.waiting.entry(([white, black], opening)).or_default();
        games.extend((games.len() < MAX_WAITING).then_some(halves));
        None
    }

    fn against_all(&self, engine: usize) -> Results {
        let mut total = Results::default();
        for (_, results) in self.results.iter().filter(|(engines, _)| engines[0] == engine) {
            total.sample += results.sample;
            total
                .by_colour
                .as_flattened_mut()
                .iter_mut()
                .zip(results.by_colour.as_flattened())
                .for_each(|(sum, more)| *sum += more);
        }
        total
    }

    pub fn games(&self) -> u64 {
        self.results.values().map(Results::games).sum::<u64>() / 2
    }

    /// The results of the engine in focus.
    pub fn sample(&self) -> Pentanomial {
        self.against_all(self.focus).sample
    }
}
