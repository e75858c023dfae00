//! Who plays whom in each game, and from which opening.
//!
//! Every game follows from its number alone, so nothing is stored and any game can be resumed.

use crate::board::PerColour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TournamentFormat {
    #[default]
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpeningPolicy {
    /// After a pair of engines has played the current one `repeat` times.
    #[default]
    Repeated,
    Encounter,
    Round,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub format: TournamentFormat,
    pub engines: usize,
    pub rounds: u64,
    /// The games of each encounter, which is one meeting of two engines in a round.
    pub games: u64,
    /// How many games are played from each opening.
    pub repeat: u64,
    pub policy: OpeningPolicy,
    pub swaps_sides: bool,
}

impl Default for Schedule {
    fn default() -> Schedule {
        Schedule {
            format: TournamentFormat::default(),
            engines: 2,
            rounds: 1,
            games: 1,
            repeat: 1,
            policy: OpeningPolicy::default(),
            swaps_sides: true,
        }
    }
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1.
    pub number: u64,
    /// From 1.
    pub round: u64,
    pub engines: PerColour<usize>,
    /// From 0. It may exceed the number of openings in the book.
    pub opening: u64,
}

impl Schedule {
    fn encounters(&self) -> impl Iterator<Item = [usize; 2]> {
        let engines = self.engines;
        let firsts = if self.format == TournamentFormat::Gauntlet { 1 } else { engines };
        (0..firsts).flat_map(move |first| (first + 1..engines).map(move |second| [first, second]))
    }

    pub fn total(&self) -> u64 {
        (self.encounters().count() as u64).saturating_mul(self.rounds).saturating_mul(self.games)
    }

    /// The game with this number, from 1.
    pub fn pairing(&self, number: u64) -> Pairing {
        let encounters = self.encounters().count() as u64;
        let (meeting, game) = ((number - 1) / self.games, (number - 1) % self.games);
        let (round, encounter) = (meeting / encounters, meeting % encounters);
        let pair = self.encounters().nth(encounter as usize);
        let [first, second] = pair.expect("the encounter is one of those counted");
        // How many games these two have played against each other before.
        let played = round * self.games + game;
        let is_swapped = self.swaps_sides && played % 2 == 1;
        let engines = if is_swapped { [second, first] } else { [first, second] };
        let opening = match self.policy {
            OpeningPolicy::Repeated => played / self.repeat * encounters + encounter,
            OpeningPolicy::Encounter => meeting,
            OpeningPolicy::Round => round,
        };
        Pairing { number, round: round + 1, engines, opening }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: Schedule) -> Vec<([usize; 2], u64)> {
        let pairings = (1..=schedule.total()).map(|number| schedule.pairing(number));
        pairings.map(|game| (game.engines, game.opening)).collect()
    }

    #[test]
    fn a_repeated_opening_is_played_from_both_sides() {
        let expected = [([0, 1], 0), ([1, 0], 0), ([0, 1], 1), ([1, 0], 1)];
        let repeated = Schedule { repeat: 2, ..Schedule::default() };
        assert_eq!(games(Schedule { rounds: 2, games: 2, ..repeated }), expected);
        assert_eq!(games(Schedule { rounds: 4, ..repeated }), expected);
    }

    #[test]
    fn a_gauntlet_leaves_out_the_games_among_the_rest() {
        let three = Schedule { engines: 3, ..Schedule::default() };
        assert_eq!(games(three), [([0, 1], 0), ([0, 2], 1), ([1, 2], 2)]);
        let format = TournamentFormat::Gauntlet;
        let gauntlet = Schedule { format, rounds: 2, policy: OpeningPolicy::Round, ..three };
        assert_eq!(games(gauntlet), [([0, 1], 0), ([0, 2], 0), ([1, 0], 1), ([2, 0], 1)]);
    }
}
