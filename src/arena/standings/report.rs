//! The standings as text, in cutechess-cli's form.

use super::{Results, Standings};
use crate::arena::statistics::Sprt;
use crate::board::Colour;

impl Results {
    fn draw_percent(&self) -> f64 {
        100.0 * self.overall()[1] as f64 / self.games() as f64
    }
}

impl Standings {
    /// The engine in focus and its opponent, if there are just two.
    fn rivals(&self) -> Option<[&str; 2]> {
        (self.names.len() == 2)
            .then(|| [self.names[self.focus].as_str(), &self.names[1 - self.focus]])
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
