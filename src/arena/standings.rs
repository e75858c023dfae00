//! The results so far, and the report of them in cutechess-cli's form.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::record::Summary;
use super::statistics::{Sample, Sprt};
use crate::board::{Colour, PerColour};

/// The most openings whose games wait for a partner. Past it they stay single, so that a match
/// which never repeats an opening does not grow.
const MOST_WAITING: usize = 20_000;

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Default)]
struct Results {
    /// Losses, draws and wins with each colour.
    by_colour: PerColour<[u64; 3]>,
    sample: Sample,
}

impl Results {
    fn overall(&self) -> [u64; 3] {
        std::array::from_fn(|halves| self.by_colour[0][halves] + self.by_colour[1][halves])
    }

    fn games(&self) -> u64 {
        self.overall().iter().sum()
    }

    fn draw_percent(&self) -> f64 {
        100.0 * self.overall()[1] as f64 / self.games() as f64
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

    /// The engine in focus and its opponent, if there are just two.
    fn rivals(&self) -> Option<[&str; 2]> {
        (self.names.len() == 2)
            .then(|| [self.names[self.focus].as_str(), &self.names[1 - self.focus]])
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
        if self.waiting.len() >= MOST_WAITING {
            self.waiting.clear();
        }
        let games = self.waiting.entry(([white, black], opening)).or_default();
        games.extend((games.len() < MOST_WAITING).then_some(halves));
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
    pub fn sample(&self) -> Sample {
        self.against_all(self.focus).sample
    }

    /// The running score, if there are just two engines.
    pub fn score_line(&self) -> Option<String> {
        let [first, second] = self.rivals()?;
        Some(format!(
            "Score of {first} vs {second}: {}",
            tally(self.against_all(self.focus).overall())
        ))
    }

    pub fn ratings(&self, sprt: Option<&Sprt>) -> Vec<String> {
        let mut lines =
            self.rivals().map_or_else(|| self.tables(), |rivals| self.head_to_head(rivals));
        if let Some(sprt) = sprt {
            let (sample, [lower, upper]) = (self.sample(), sprt.bounds());
            let ratio = sprt.ratio(&sample);
            let verdict = sprt
                .verdict(&sample)
                .map(|hypothesis| format!(" - {hypothesis} was accepted"))
                .unwrap_or_default();
            lines.push(format!(
                "SPRT: llr {ratio:.2} ({:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}",
                100.0 * ratio / upper
            ));
        }
        lines
    }

    fn head_to_head(&self, [first, second]: [&str; 2]) -> Vec<String> {
        let results = self.against_all(self.focus);
        let ([white, black], sample) = (results.by_colour, results.sample);
        let played = Colour::BOTH.into_iter().filter(|&colour| results.by_colour[colour] != [0; 3]);
        let mut lines: Vec<String> = played
            .map(|colour| {
                format!("...      {first} playing {colour}: {}", tally(results.by_colour[colour]))
            })
            .collect();
        let (elo, margin) = (figure(sample.elo(), 1), figure(sample.elo_margin(), 1));
        lines.extend([
            format!(
                "...      White vs Black: {}",
                tally(std::array::from_fn(|halves| white[halves] + black[2 - halves]))
            ),
            format!(
                "Elo difference: {elo} +/- {margin}, LOS: {:.1} %, DrawRatio: {:.1} %",
                100.0 * sample.superiority(),
                results.draw_percent()
            ),
            format!("The Elo is {first}'s lead over {second}, with its 95% interval."),
            format!(
                "Ptnml(0-2): {:?}, unpaired games: {}",
                sample.pairs,
                sample.singles.iter().sum::<u64>()
            ),
        ]);
        lines
    }

    /// The ranking, and the cross-table.
    fn tables(&self) -> Vec<String> {
        let mut ranked: Vec<(usize, Results)> =
            (0..self.names.len()).map(|engine| (engine, self.against_all(engine))).collect();
        ranked.retain(|(_, results)| results.games() > 0);
        ranked.sort_by(|a, b| b.1.sample.score().total_cmp(&a.1.sample.score()));

        let mut lines = vec![format!(
            "Rank {:25} {:>7} {:>7} {:>7} {:>7} {:>7}",
            "Name", "Elo", "+/-", "Games", "Score", "Draw"
        )];
        for (rank, (engine, results)) in (1..).zip(&ranked) {
            let (name, sample, games) = (&self.names[*engine], results.sample, results.games());
            let (elo, margin, score) =
                (figure(sample.elo(), 0), figure(sample.elo_margin(), 0), 100.0 * sample.score());
            lines.push(format!(
                "{rank:4} {name:25} {elo:>7} {margin:>7} {games:7} {score:6.1}% {:6.1}%",
                results.draw_percent()
            ));
        }
        lines.push(
            "Each Elo is that engine's lead over its opponents as a whole, with its 95% interval."
                .into(),
        );

        lines.push(format!(
            "\n{:30}{}",
            "Cross-table (wins-losses-draws)",
            (1..=ranked.len()).map(|rank| format!("{rank:>13}")).collect::<String>()
        ));
        for (rank, (engine, _)) in (1..).zip(&ranked) {
            let cell = |(opponent, _): &(usize, Results)| match self
                .results
                .get(&[*engine, *opponent])
                .map(Results::overall)
            {
                Some([losses, draws, wins]) => {
                    format!(" {:>12}", format!("{wins}-{losses}-{draws}"))
                }
                None => format!("{:>13}", "."),
            };
            lines.push(format!(
                "{rank:4} {:26}{}",
                self.names[*engine],
                ranked.iter().map(cell).collect::<String>()
            ));
        }
        lines
    }

    /// How each engine's games ended.
    pub fn endings(&self) -> Vec<String> {
        let mut lines = vec![String::new()];
        // The order in which the engines were entered depends on which game ended first.
        let mut players: Vec<_> = self.names.iter().zip(&self.endings).collect();
        players.sort_by_key(|&(name, _)| (*name != self.names[self.focus], name));
        for (name, endings) in players {
            lines.push(format!("Player: {name}"));
            lines.extend(endings.iter().map(|(ending, count)| format!("   \"{ending}\": {count}")));
        }
        lines
    }
}

/// `wins - losses - draws  [score] games`
fn tally([losses, draws, wins]: [u64; 3]) -> String {
    let games = wins + losses + draws;
    format!(
        "{wins} - {losses} - {draws}  [{:.3}] {games}",
        (wins as f64 + draws as f64 / 2.0) / games as f64
    )
}

/// A number as C prints it, which is what scripts expect of `inf` and `nan`.
fn figure(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").to_ascii_lowercase()
}
