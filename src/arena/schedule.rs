//! Who plays whom in each game, and from which opening, in cutechess-cli's order.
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
    /// After `repeat` games, and for each new pair of engines.
    #[default]
    Repeated,
    /// For each new pair of engines, so never if there are only two.
    Encounter,
    Round,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub format: TournamentFormat,
    pub engines: usize,
    /// How often every encounter is played.
    pub cycles: u64,
    /// The games of each encounter, which is one meeting of two engines in a cycle.
    pub games: u64,
    /// How many games are played from each opening.
    pub repeat: u64,
    pub policy: OpeningPolicy,
    pub swaps_sides: bool,
    /// Whether the games come in the order of release 0.1.0, whose tournaments can be resumed.
    pub has_legacy_order: bool,
}

impl Default for Schedule {
    fn default() -> Schedule {
        Schedule {
            format: TournamentFormat::default(),
            engines: 2,
            cycles: 1,
            games: 1,
            repeat: 1,
            policy: OpeningPolicy::default(),
            swaps_sides: true,
            has_legacy_order: false,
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
    /// The encounters of one cycle, each with its round of the cycle and with White first.
    fn encounters(&self) -> Vec<(u64, [usize; 2])> {
        let engines = self.engines;
        let against_later = |first| (first + 1..engines).map(move |second| (0, [first, second]));
        match self.format {
            TournamentFormat::Gauntlet => against_later(0).collect(),
            _ if self.has_legacy_order => (0..engines).flat_map(against_later).collect(),
            TournamentFormat::RoundRobin => circle_method(engines).collect(),
        }
    }

    pub fn total(&self) -> u64 {
        (self.encounters().len() as u64).saturating_mul(self.cycles).saturating_mul(self.games)
    }

    /// The game with this number, from 1.
    pub fn pairing(&self, number: u64) -> Pairing {
        let encounters = self.encounters();
        let (count, rounds) = (encounters.len() as u64, encounters[encounters.len() - 1].0 + 1);
        let (meeting, game) = ((number - 1) / self.games, (number - 1) % self.games);
        let (cycle, encounter) = (meeting / count, meeting % count);
        let (round, [first, second]) = encounters[encounter as usize];
        let round = cycle * rounds + round;
        // How many games these two have played against each other before.
        let played = cycle * self.games + game;
        let is_swapped = self.swaps_sides && played % 2 == 1;
        let engines = if is_swapped { [second, first] } else { [first, second] };
        let opening = match self.policy {
            OpeningPolicy::Repeated if count == 1 || self.has_legacy_order => {
                played / self.repeat * count + encounter
            }
            OpeningPolicy::Repeated => {
                meeting * self.games.div_ceil(self.repeat) + game / self.repeat
            }
            OpeningPolicy::Encounter if count == 1 && !self.has_legacy_order => 0,
            OpeningPolicy::Encounter => meeting,
            OpeningPolicy::Round => round,
        };
        Pairing { number, round: round + 1, engines, opening }
    }
}

/// The first engine keeps its seat, and the others move round by one after each round. With an odd
/// number, the one opposite the empty seat has a bye.
fn circle_method(engines: usize) -> impl Iterator<Item = (u64, [usize; 2])> {
    let last = engines.next_multiple_of(2) - 1;
    let pairs = (0..last).flat_map(move |round| {
        let engine = move |seat| if seat == 0 { 0 } else { 1 + (seat - 1 + last - round) % last };
        (0..=last / 2).map(move |seat| (round as u64, [seat, last - seat].map(engine)))
    });
    pairs.filter(move |(_, pair)| !pair.contains(&engines))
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
        assert_eq!(games(Schedule { cycles: 2, games: 2, ..repeated }), expected);
        assert_eq!(games(Schedule { cycles: 4, ..repeated }), expected);
    }

    /// The order is that of cutechess-cli 1.5.1.
    #[test]
    fn a_round_robin_shares_out_the_colours() {
        let three = Schedule { engines: 3, ..Schedule::default() };
        assert_eq!(games(three), [([1, 2], 0), ([0, 2], 1), ([0, 1], 2)]);
        let four = Schedule { engines: 4, policy: OpeningPolicy::Round, ..three };
        let rounds = [([0, 3], 0), ([1, 2], 0), ([0, 2], 1), ([3, 1], 1), ([0, 1], 2), ([2, 3], 2)];
        assert_eq!(games(four), rounds);
    }

    #[test]
    fn a_gauntlet_leaves_out_the_games_among_the_rest() {
        let (format, policy) = (TournamentFormat::Gauntlet, OpeningPolicy::Round);
        let gauntlet = Schedule { format, engines: 3, cycles: 2, policy, ..Schedule::default() };
        assert_eq!(games(gauntlet), [([0, 1], 0), ([0, 2], 0), ([1, 0], 1), ([2, 0], 1)]);
    }

    #[test]
    fn only_a_new_pair_of_engines_is_a_new_encounter() {
        let openings = |schedule| Vec::from_iter(games(schedule).into_iter().map(|game| game.1));
        let two = Schedule { cycles: 3, policy: OpeningPolicy::Encounter, ..Schedule::default() };
        assert_eq!(openings(two), [0, 0, 0]);
        let three = Schedule { engines: 3, games: 3, repeat: 2, ..Schedule::default() };
        assert_eq!(openings(three), [0, 0, 1, 2, 2, 3, 4, 4, 5]);
    }
}
