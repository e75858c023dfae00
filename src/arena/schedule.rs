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
pub enum Policy {
    /// When a pair of engines has played it as often as it is to be repeated.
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
    /// The games of each encounter.
    pub games: u64,
    /// How many games are played from each opening.
    pub repeat: u64,
    pub policy: Policy,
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
            policy: Policy::default(),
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
    /// From 0, and not limited to the number of openings that there are.
    pub opening: u64,
}

impl Schedule {
    fn encounters(&self) -> impl Iterator<Item = [usize; 2]> {
        let (engines, hosts) = (
            self.engines,
            if self.format == TournamentFormat::Gauntlet { 1 } else { self.engines },
        );
        (0..hosts).flat_map(move |host| (host + 1..engines).map(move |guest| [host, guest]))
    }

    pub fn total(&self) -> u64 {
        (self.encounters().count() as u64).saturating_mul(self.rounds).saturating_mul(self.games)
    }

    /// The game with this number, from 1.
    pub fn pairing(&self, number: u64) -> Pairing {
        let encounters = self.encounters().count() as u64;
        let (meeting, game) = ((number - 1) / self.games, (number - 1) % self.games);
        let (round, encounter) = (meeting / encounters, meeting % encounters);
        let [host, guest] = self
            .encounters()
            .nth(encounter as usize)
            .expect("the encounter is one of those counted");
        // How many games these two have played against each other before.
        let played = round * self.games + game;
        Pairing {
            number,
            round: round + 1,
            engines: if self.swaps_sides && played % 2 == 1 {
                [guest, host]
            } else {
                [host, guest]
            },
            opening: match self.policy {
                Policy::Repeated => played / self.repeat * encounters + encounter,
                Policy::Encounter => meeting,
                Policy::Round => round,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: Schedule) -> Vec<([usize; 2], u64)> {
        (1..=schedule.total())
            .map(|number| schedule.pairing(number))
            .map(|game| (game.engines, game.opening))
            .collect()
    }

    #[test]
    fn a_repeated_opening_is_played_from_both_sides() {
        let expected = [([0, 1], 0), ([1, 0], 0), ([0, 1], 1), ([1, 0], 1)];
        assert_eq!(
            games(Schedule { rounds: 2, games: 2, repeat: 2, ..Schedule::default() }),
            expected
        );
        assert_eq!(games(Schedule { rounds: 4, repeat: 2, ..Schedule::default() }), expected);
    }

    #[test]
    fn a_gauntlet_leaves_out_the_games_among_the_rest() {
        let three = Schedule { engines: 3, ..Schedule::default() };
        assert_eq!(games(three), [([0, 1], 0), ([0, 2], 1), ([1, 2], 2)]);
        let gauntlet = Schedule {
            format: TournamentFormat::Gauntlet,
            rounds: 2,
            policy: Policy::Round,
            ..three
        };
        assert_eq!(games(gauntlet), [([0, 1], 0), ([0, 2], 0), ([1, 0], 1), ([2, 0], 1)]);
    }
}
