//! Who wins an endgame, how often, and how long it takes.

use rayon::prelude::*;

use super::endgame::Endgame;
use super::error::TbError;
use super::index::MenSquares;
use super::probe::Tablebases;
use super::symmetry::BoardSymmetry;
use super::table::Tablebase;
use super::value::{TbEntry, TbValue};
use crate::board::{Colour, Piece};
use crate::position::Setup;
use crate::variant::Wdl;

/// The positions of an endgame that have one side to move. Each arrangement of the men on the whole
/// board counts once.
#[derive(Clone, Debug, Default)]
pub struct TbStatistics {
    /// The positions that the side to move wins, with no n-move rule.
    pub won: u64,
    /// Those that are drawn.
    pub drawn: u64,
    /// Those that it loses.
    pub lost: u64,
    /// The wins that the n-move rule turns into draws, even from a clock of 0.
    pub cursed_wins: u64,
    /// The losses that it turns into draws.
    pub blessed_losses: u64,
    /// The plies of the longest win, and its entry.
    longest: Option<(u32, usize)>,
}

impl TbStatistics {
    /// The number of legal positions.
    pub fn positions(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    /// The winner's moves in the longest win, or 0 if there is none.
    pub fn longest_win(&self) -> u32 {
        self.longest.map_or(0, |(plies, _)| TbValue::win_in(plies).moves())
    }

    fn add(&mut self, number: usize, TbEntry { dtm, dtz }: TbEntry, weight: u64) {
        let cursed = if dtz == TbValue::DRAW { weight } else { 0 };
        match dtm.wdl() {
            Wdl::Win => {
                (self.won, self.cursed_wins) = (self.won + weight, self.cursed_wins + cursed);
                self.longest = self.longest.max(dtm.plies().map(|plies| (plies, number)));
            }
            Wdl::Loss => {
                (self.lost, self.blessed_losses) =
                    (self.lost + weight, self.blessed_losses + cursed);
            }
            Wdl::Draw => self.drawn += if dtm == TbValue::DRAW { weight } else { 0 },
        }
    }

    fn merged(self, other: TbStatistics) -> TbStatistics {
        TbStatistics {
            won: self.won + other.won,
            drawn: self.drawn + other.drawn,
            lost: self.lost + other.lost,
            cursed_wins: self.cursed_wins + other.cursed_wins,
            blessed_losses: self.blessed_losses + other.blessed_losses,
            longest: self.longest.max(other.longest),
        }
    }
}

impl Tablebases {
    /// The statistics of an endgame that has a table, with `side` to move.
    pub fn statistics(&self, endgame: Endgame, side: Colour) -> Result<TbStatistics, TbError> {
        let (table, swap) = self.table(endgame).ok_or(TbError::Unreadable)?;
        let side = if swap.is_some() { !side } else { side };
        let of_run = |(arrangements, weight): (std::ops::Range<usize>, u64)| {
            let mut statistics = TbStatistics::default();
            for number in arrangements.map(|arrangement| table.index.entry(side, arrangement)) {
                statistics.add(number, table.entry(number).ok_or(TbError::Unreadable)?, weight);
            }
            Ok(statistics)
        };
        let runs = Vec::from_iter(table.index.weighted_runs()).into_par_iter();
        runs.map(of_run).try_reduce(TbStatistics::default, |all, one| Ok(all.merged(one)))
    }

    /// The position of the longest win in an endgame's statistics.
    pub fn longest_win(&self, endgame: Endgame, statistics: &TbStatistics) -> Option<Setup> {
        let (table, swap) = self.table(endgame)?;
        Some(setup_of(table, statistics.longest?.1, swap))
    }
}

fn setup_of(table: &Tablebase, entry: usize, swap: Option<&BoardSymmetry>) -> Setup {
    let (side, arrangement) = table.index.split(entry);
    let mut squares = MenSquares::default();
    table.index.place_men(arrangement, &mut squares);
    let placed = table.index.men.iter().copied().zip(squares);
    let Some(symmetry) = swap else { return Setup::new(placed.collect(), side) };
    let swapped = |(man, square): (Piece, _)| {
        (Piece::new(!man.colour(), man.kind()), symmetry.preimage(square))
    };
    Setup::new(placed.map(swapped).collect(), !side)
}
