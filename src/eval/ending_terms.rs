//! The terms for being near an ending by baring, extinction, a goal, points or a count of checks.

use super::context::EvalContext;
use super::tapered::{Tapered, UNITS_PER_CP};
use crate::board::{Bitboard, Colour};
use crate::game::lead_on_points;
use crate::position::Position;
use crate::variant::{Extinction, Wdl};

/// The bonus for needing only one more check.
const LAST_CHECK: i32 = 700 * UNITS_PER_CP;
/// The penalty for being one piece from extinction.
const LAST_PIECE: i32 = 1200 * UNITS_PER_CP;
/// A greater lead than this many half points is no surer to last.
const MAX_POINTS_LEAD: i32 = 16;

impl<B: Bitboard> EvalContext<'_, B> {
    /// White's lead in these terms. They need both sides' attack maps.
    #[inline(always)]
    pub(super) fn ending_terms(&self) -> Tapered {
        let (endings, [white, black]) = (&self.position.variant().endings, Colour::BOTH);
        let mut lead = self.last_pieces(white) - self.last_pieces(black);
        if endings.goal.is_some() {
            lead += self.goal_route(white) - self.goal_route(black);
        }
        if endings.extinction.is_some_and(|rule| rule.of_all_pieces) {
            lead += self.few_pieces(white) - self.few_pieces(black);
        }
        if let Some(points) = lead_on_points(self.position) {
            let [ahead, each] = self.weights.points_lead;
            lead +=
                ahead * points.signum() + each * points.clamp(-MAX_POINTS_LEAD, MAX_POINTS_LEAD);
        }
        lead
    }

    #[inline(always)]
    fn few_pieces(&self, us: Colour) -> Tapered {
        let others = (self.position.by_colour(us).count() as usize).saturating_sub(1);
        self.weights.few_pieces.get(others).copied().unwrap_or_default()
    }

    /// Where a bare king loses, the last few pieces are worth more than their moves suggest.
    #[inline(always)]
    fn last_pieces(&self, us: Colour) -> Tapered {
        if !self.position.win_conditions().by_baring {
            let extinction = &self.position.variant().endings.extinction;
            return extinction.map_or(Tapered::ZERO, |rule| self.extinction_score(us, &rule));
        }
        let spare = (self.position.by_colour(us).count() as usize).saturating_sub(2);
        self.weights.last_pieces.get(spare).copied().unwrap_or_default()
    }

    /// The score for being near extinction, which is a bonus where extinction wins.
    #[cold]
    fn extinction_score(&self, us: Colour, rule: &Extinction) -> Tapered {
        let counts = self.position.extinction_counts(rule).map(|(_, counts)| counts[us]);
        let closeness: i32 =
            counts.map(|count| LAST_PIECE / count.saturating_sub(rule.count).max(1) as i32).sum();
        let sign: i32 = match rule.result {
            Wdl::Win => 1,
            Wdl::Draw => 0,
            Wdl::Loss => -1,
        };
        Tapered::new([closeness * sign; 2])
    }
}

/// White's lead in a game that counts checks.
#[inline(always)]
pub fn check_count_score<B: Bitboard>(position: &Position<B>) -> i32 {
    if !position.variant().endings.counts_checks {
        return 0;
    }
    let closeness = |colour| LAST_CHECK / i32::from(position.checks_left(colour)).max(1);
    closeness(Colour::White) - closeness(Colour::Black)
}
