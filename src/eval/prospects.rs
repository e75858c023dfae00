//! Turns a lead into a score, by how well it can be made to win under the variant's endings.

use super::phased::{FINENESS, Phased};
use super::profile::Class;
use super::scene::Scene;
use super::tally::Tally;
use crate::board::{Bitboard, Colour, Square};
use crate::position::Position;
use crate::variant::{Extinction, Verdict};

/// The worth of needing only one more check.
const LAST_CHECK: i32 = 700 * FINENESS;
/// The worth of being one piece from extinction.
const LAST_PIECE: i32 = 1200 * FINENESS;
/// The thousandths of a lead that count, however hard it is to use.
const LEAST_GRIP: i32 = 100;
/// The worth of each step by which a lone king is driven from the centre, or approached.
const CORNERING: i32 = 16 * FINENESS;

impl<B: Bitboard> Scene<'_, B> {
    /// White's score, given its lead in all the terms. It is 0 if the leader cannot win.
    #[inline(always)]
    pub fn prospects(&self, lead: Phased) -> i32 {
        let [white, black] = Colour::BOTH;
        let (position, tempo) = (self.position, self.weights.tempo);
        let mut lead = self.evaluator.blend(
            self.tally,
            lead + self.scarcity(white) - self.scarcity(black) + tempo * position.side().sign(),
        );
        lead += lead_in_checks(position);
        let leader = if lead > 0 { white } else { black };
        if !self.survey.sufficiency.can_win(position, leader) {
            return 0;
        }
        if let Some(discount) = self.survey.fortresses.discount(position, leader) {
            return lead / discount;
        }
        let counted = (i64::from(lead) * i64::from(self.grip(leader)) / 1000) as i32;
        counted + lead.signum() * self.cornering(leader).min(counted.abs())
    }

    /// Where a bare king loses, the last few pieces are worth more than they can do.
    #[inline(always)]
    fn scarcity(&self, us: Colour) -> Phased {
        let endings = &self.position.variant().endings;
        if endings.baring.is_none() {
            return endings.extinction.map_or(Phased::ZERO, |rule| self.endangerment(us, &rule));
        }
        let spare = (self.position.army(us).count() as usize).saturating_sub(2);
        self.weights.scarcity.get(spare).copied().unwrap_or_default()
    }

    /// The same under any other rule of extinction, which may be a win.
    #[cold]
    fn endangerment(&self, us: Colour, rule: &Extinction) -> Phased {
        let counts = self.position.endangered(rule).map(|(_, counts)| counts[us]);
        let nearness: i32 =
            counts.map(|count| LAST_PIECE / count.saturating_sub(rule.count).max(1) as i32).sum();
        Phased::new([nearness; 2])
            * match rule.verdict {
                Verdict::Win => 1_i32,
                Verdict::Draw => 0,
                Verdict::Loss => -1,
            }
    }

    /// The thousandths of its lead that the leader has the means to use.
    #[inline(always)]
    fn grip(&self, leader: Colour) -> i32 {
        let (weights, ours, theirs) = (self.weights, &self.tally[leader], &self.tally[!leader]);
        let bares = self.position.variant().endings.baring.is_some();
        let grip = weights.grip[usize::from(bares)]
            + weights.grip_infantry * ours.count(Class::Infantry).min(4)
            + weights.grip_force[0] * (ours.force / 100)
            + weights.grip_force[1] * (theirs.force.min(ours.force) / 100)
            + weights.grip_guard * (theirs.count(Class::Attendant) + theirs.count(Class::Guard));
        self.evaluator.blend(self.tally, grip).clamp(LEAST_GRIP, 1000)
    }

    /// A king that is nearly alone is mated at the edge, with the other king's help. Where baring
    /// wins, its last piece is hunted down in the same way, by all. A rook is too quick for that, but
    /// has to give itself up to stop the mate.
    #[inline(always)]
    pub fn cornering(&self, leader: Colour) -> i32 {
        let (position, king) = (self.position, self.camps[!leader].king);
        if !is_hunting(position, self.tally, leader) {
            return 0;
        }
        let last_piece = position.army(!leader) ^ B::of(king);
        if position.variant().endings.baring.is_some()
            && last_piece.any()
            && self.tally[!leader].count(Class::Major) == 0
        {
            return self.confinement(last_piece.first(), position.army(leader));
        }
        self.confinement(king, B::of(self.camps[leader].king))
    }

    /// The worth of `quarry` being far from the centre, and near its hunters.
    fn confinement(&self, quarry: Square, hunters: B) -> i32 {
        let geometry = self.evaluator.geometry;
        let off_centre = (2 * geometry.file(quarry) + 1).abs_diff(geometry.files())
            + (2 * geometry.rank(quarry) + 1).abs_diff(geometry.ranks());
        let farthest = geometry.files().max(geometry.ranks()) as u32;
        let nearness: u32 =
            hunters.squares().map(|at| farthest - self.survey.distance(quarry, at)).sum();
        CORNERING * (off_centre as i32 / 2 + (nearness / hunters.count().div_ceil(2)) as i32)
    }
}

/// White's lead in a game that counts checks.
#[inline(always)]
pub fn lead_in_checks<B: Bitboard>(position: &Position<B>) -> i32 {
    if !position.variant().endings.counts_checks {
        return 0;
    }
    let nearness = |colour| LAST_CHECK / i32::from(position.checks_left(colour)).max(1);
    nearness(Colour::White) - nearness(Colour::Black)
}

/// Whether `leader` has the greater force against a king with one piece or none.
#[inline(always)]
pub fn is_hunting<B: Bitboard>(position: &Position<B>, tally: &Tally, leader: Colour) -> bool {
    position.army(!leader).count() <= 2 && tally[leader].force > tally[!leader].force
}
