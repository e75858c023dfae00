//! Adds to a network's score what a network cannot know.

use super::prospects::{is_hunting, lead_in_checks};
use super::scene::Scene;
use super::{Evaluator, FINENESS, Score, Tally};
use crate::board::{Bitboard, Colour};
use crate::position::Position;

/// Against a king with one piece left, this lead needs only technique.
const CLEAR_LEAD: i32 = 500;

impl Evaluator {
    /// The worth of `position` to the side to move, given a network's `opinion` of that.
    #[inline(always)]
    pub fn temper<B: Bitboard>(
        &self,
        position: &Position<B>,
        tally: &Tally,
        opinion: i32,
    ) -> Score {
        let side = position.side();
        let lead = opinion + lead_in_checks(position) / FINENESS * side.sign();
        let leader = if lead > 0 { side } else { !side };
        if !self.survey.sufficiency.can_win(position, leader) {
            Score::DRAW
        } else if let Some(discount) = self.survey.fortresses.discount(position, leader) {
            Score::estimate(lead / discount)
        } else if is_hunting(position, tally, leader) {
            self.hunt(position, tally, leader, lead)
        } else {
            Score::estimate(lead)
        }
    }

    /// To a network all won endings look alike, so it would make no progress in them.
    #[cold]
    fn hunt<B: Bitboard>(
        &self,
        position: &Position<B>,
        tally: &Tally,
        leader: Colour,
        lead: i32,
    ) -> Score {
        let classical = self.evaluate(position, tally).0;
        if position.army(!leader).count() == 1 || classical * lead.signum() >= CLEAR_LEAD {
            // Networks make about a third more of such leads, and getting here must not seem a loss.
            return Score::estimate(classical * 4 / 3);
        }
        let cornering = Scene::new(self, position, tally).cornering(leader) / FINENESS;
        Score::estimate(lead + lead.signum() * cornering.min(lead.abs()))
    }
}
