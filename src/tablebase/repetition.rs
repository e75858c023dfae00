//! Whether a table's win still holds, given the positions that the game has already had.
//!
//! The distance falls with each ply of a table's win, so the win never repeats a position of its
//! own. But it may lead to one that the game has had so often that once more would end it.

use std::collections::HashMap;

use super::probe::{Tablebases, TbResult};
use super::value::{TbEntry, TbValue};
use crate::board::Bitboard;
use crate::game::Game;
use crate::position::{Move, Position};
use crate::variant::Wdl;

/// The positions in the tables that must not come again, each by its key and with its entry.
#[derive(Default)]
pub struct RepeatedPositions(Vec<(u64, TbEntry)>);

/// Picks the DTM or the DTZ.
type DistanceOf = fn(TbEntry) -> TbValue;

impl RepeatedPositions {
    /// The positions of `game` that one more repetition would make final.
    pub fn of<B: Bitboard>(game: &Game<B>, tables: &Tablebases) -> RepeatedPositions {
        let with_entry = |position: &Position<B>| Some((position.key(), tables.entry(position)?));
        RepeatedPositions(game.final_if_repeated().iter().filter_map(with_entry).collect())
    }

    pub(super) fn contains(&self, key: u64) -> bool {
        self.0.iter().any(|it| it.0 == key)
    }

    /// Whether the way to `result` may lead to one of them.
    pub fn may_affect(&self, result: TbResult) -> bool {
        self.nearest_to_goal(result, u32::MAX).is_some()
    }

    /// Whether `result` holds for `position`, as far as its next `horizon` plies show. It gives up,
    /// with false, once `must_stop` is true, which it asks at each position that it looks at.
    pub fn allow<B: Bitboard>(
        &self,
        tables: &Tablebases,
        (position, result): (&Position<B>, TbResult),
        horizon: u32,
        must_stop: &mut dyn FnMut() -> bool,
    ) -> bool {
        let Some((distance_of, floor)) = self.nearest_to_goal(result, horizon) else { return true };
        let known = HashMap::new();
        WinProof { repeated: self, tables, distance_of, floor, known, must_stop }
            .holds(&mut position.clone())
    }

    /// The metric of `result`, and the least distance by it of a repeated position that may come
    /// within `horizon` plies.
    fn nearest_to_goal(&self, result: TbResult, horizon: u32) -> Option<(DistanceOf, u32)> {
        let (distance_of, value): (DistanceOf, _) = match result {
            TbResult::Mate(dtm) => (|entry| entry.dtm, dtm),
            TbResult::Conversion(dtz) => (|entry| entry.dtz, dtz),
            TbResult::Draw(_) | TbResult::Undecided(_) => return None,
        };
        let ahead = value.plies()?.saturating_sub(horizon)..value.plies()?;
        let distances = self.0.iter().filter_map(|it| distance_of(it.1).plies());
        Some((distance_of, distances.filter(|plies| ahead.contains(plies)).min()?))
    }
}

/// A search of the shortest wins against every defence, for one that avoids the repeated positions.
struct WinProof<'a> {
    repeated: &'a RepeatedPositions,
    tables: &'a Tablebases,
    distance_of: DistanceOf,
    /// From this distance on, no repeated position can come.
    floor: u32,
    known: HashMap<u64, bool>,
    must_stop: &'a mut dyn FnMut() -> bool,
}

impl WinProof<'_> {
    fn holds<B: Bitboard>(&mut self, position: &mut Position<B>) -> bool {
        let Some(value) = self.tables.entry(position).map(self.distance_of) else { return false };
        if value.plies().is_some_and(|plies| plies <= self.floor) {
            return true;
        }
        if let Some(&holds) = self.known.get(&position.key()) {
            return holds;
        }
        if (self.must_stop)() {
            return false;
        }
        let (tables, distance_of) = (self.tables, self.distance_of);
        let mut moves = position.legal_moves();
        let is_win = value.wdl() == Wdl::Win;
        moves.retain(|&mv| {
            !is_win || tables.entry_of_move(position, mv).map(distance_of) == Some(value)
        });
        let holds_after = |mv| {
            let undo = position.make(mv);
            let holds = position.halfmove_clock() == 0
                || !self.repeated.contains(position.key()) && self.holds(position);
            position.unmake(&undo);
            holds
        };
        let mut results = moves.into_iter().map(holds_after);
        let holds = if is_win { results.any(|holds| holds) } else { results.all(|holds| holds) };
        self.known.insert(position.key(), holds);
        holds
    }
}

impl Tablebases {
    /// The shortest win against the longest defence, with no limit on the number of moves. It stops
    /// early where a table is missing, or where it could only go on to a final repetition.
    pub fn mating_line<B: Bitboard>(&self, game: &Game<B>) -> Vec<Move> {
        let (repeated, mut position) = (RepeatedPositions::of(game, self), game.position().clone());
        let mut line = Vec::new();
        while let Some(TbEntry { dtm, .. }) = self.entry(&position)
            && dtm.plies().is_some_and(|plies| plies > 0)
            && let Some(mv) = position.legal_moves().into_iter().find(|&mv| {
                self.entry_of_move(&mut position, mv).is_some_and(|it| it.dtm == dtm)
                    && !repeated.contains(position.key_after(mv))
            })
        {
            position.make(mv);
            line.push(mv);
        }
        line
    }
}
