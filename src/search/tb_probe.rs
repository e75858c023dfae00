//! The search's use of endgame tables. They know of the halfmove clock, so any node is probed.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::position::Move;
use crate::tablebase::{TbResult, TbValue};
use crate::variant::Wdl;

/// To follow a line through a file's blocks can take this long.
const TIME_TO_EXTEND_PV: Duration = Duration::from_millis(30);

impl<B: Bitboard> Worker<'_, B> {
    /// The node's score, if the tables give it.
    #[inline(always)]
    pub fn tb_score(&mut self) -> Option<Score> {
        let may_hit = self.tb.max_men > 0 && self.position().occupied().count() <= self.tb.max_men;
        if may_hit { self.probe_tables() } else { None }
    }

    #[cold]
    fn probe_tables(&mut self) -> Option<Score> {
        let result = self.tb.tables.as_ref()?.probe(self.position())?;
        self.shared.control.tbhits.fetch_add(1, Relaxed);
        // A probe that reads a block takes as long as hundreds of nodes.
        self.check_limits();
        let since_zeroing = self.position().halfmove_clock() as usize;
        let zeroed_at = self.ply.checked_sub(since_zeroing).filter(|&ply| ply > 0);
        if zeroed_at.is_none() && !self.avoids_repetition(result) {
            return None;
        }
        let distance = |value: TbValue| self.ply + value.plies().unwrap_or(0) as usize;
        let (value, win) = match result {
            TbResult::Mate(value) => (value, Score::win_in(distance(value))),
            // The plies from the root to a zeroing move fall with each move, so the win gets
            // nearer.
            TbResult::Conversion(value) => {
                (value, Score::known_win(zeroed_at.unwrap_or(distance(value))))
            }
            // From a drawn root the evaluation chooses among the draws. Else the engine would give
            // away pieces with which a fallible opponent might yet be beaten.
            TbResult::Draw(_) => return (!self.tb.draws_root()).then_some(Score::DRAW),
            TbResult::Undecided(_) => return None,
        };
        Some(if value.wdl() == Wdl::Win { win } else { -win })
    }

    /// Whether `result` can be had without a repetition that ends the game. Each iteration looks
    /// further for one.
    fn avoids_repetition(&mut self, result: TbResult) -> bool {
        let tables = self.tb.tables.as_ref().filter(|_| self.tb.repeated.may_affect(result));
        let Some(tables) = tables.cloned() else { return true };
        let (repeated, position) = (Arc::clone(&self.tb.repeated), self.position().clone());
        repeated.allow(&tables, (&position, result), 2 * self.root_depth, &mut || {
            self.count_node();
            self.aborted
        })
    }

    /// A root move's score as it is reported: no advantage is claimed in a drawn endgame.
    pub fn reported_score(&self, score: Score) -> Score {
        if self.tb.draws_root() && !score.is_decisive() { Score::DRAW } else { score }
    }

    /// `pv` and, if it ends in a mate that the tables know, the rest of the way there.
    pub fn extended_pv(&self, pv: &[Move]) -> Vec<Move> {
        let mut pv = pv.to_vec();
        let is_short_of_time =
            self.shared.time().is_some_and(|(used, budget)| used + TIME_TO_EXTEND_PV > budget.hard);
        if let Some(tables) = self.tb.tables.as_ref().filter(|_| !is_short_of_time) {
            let mut game = self.game.clone();
            pv.iter().for_each(|&mv| _ = game.play(mv));
            if matches!(tables.probe(game.position()), Some(TbResult::Mate(_))) {
                for mv in tables.mating_line(&game) {
                    if game.outcome().is_some() {
                        break;
                    }
                    game.play(mv);
                    pv.push(mv);
                }
            }
        }
        pv
    }
}
