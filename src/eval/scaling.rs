//! Turns a lead into a score, by how well it can be made to win under the variant's endings.

use super::classical::ClassicalEval;
use super::context::EvalContext;
use super::material::Material;
use super::piece_traits::Class;
use super::tapered::{Tapered, UNITS_PER_CP};
use crate::board::{Bitboard, Colour, Square};
use crate::position::Position;
use crate::variant::{Extinction, Wdl};

/// The worth of needing only one more check.
const LAST_CHECK: i32 = 700 * UNITS_PER_CP;
/// The worth of being one piece from extinction.
const LAST_PIECE: i32 = 1200 * UNITS_PER_CP;
/// The thousandths of a lead that count, however hard it is to use.
const MIN_GRIP: i32 = 100;
/// The worth of each step by which a lone king is driven from the centre, or approached.
const MOP_UP_STEP: i32 = 16 * UNITS_PER_CP;

impl ClassicalEval {
    /// Draw scaling: what is left of `lead` if `leader` lacks mating material, or faces a fortress.
    #[inline(always)]
    pub(super) fn scale_known_draw<B: Bitboard>(
        &self,
        position: &Position<B>,
        leader: Colour,
        lead: i32,
    ) -> Option<i32> {
        if !self.info.mating_material.can_win(position, leader) {
            return Some(0);
        }
        Some(lead / self.info.fortresses.divisor(position, leader)?)
    }
}

impl<B: Bitboard> EvalContext<'_, B> {
    /// White's score, given its lead in all the terms. It is 0 if the leader cannot win.
    #[inline(always)]
    pub fn scale(&self, lead: Tapered) -> i32 {
        let [white, black] = Colour::BOTH;
        let (position, tempo) = (self.position, self.weights.tempo);
        let mut lead = self.classical.taper(
            self.material,
            lead + self.scarcity(white) - self.scarcity(black)
                + tempo * position.side_to_move().sign(),
        );
        lead += check_count_score(position);
        let leader = if lead > 0 { white } else { black };
        if let Some(scaled) = self.classical.scale_known_draw(position, leader, lead) {
            return scaled;
        }
        let counted = (i64::from(lead) * i64::from(self.grip(leader)) / 1000) as i32;
        counted + lead.signum() * self.mop_up_bonus(leader).min(counted.abs())
    }

    /// Where a bare king loses, the last few pieces are worth more than they can do.
    #[inline(always)]
    fn scarcity(&self, us: Colour) -> Tapered {
        let endings = &self.position.variant().endings;
        if endings.baring.is_none() {
            return endings.extinction.map_or(Tapered::ZERO, |rule| self.endangerment(us, &rule));
        }
        let spare = (self.position.by_colour(us).count() as usize).saturating_sub(2);
        self.weights.scarcity.get(spare).copied().unwrap_or_default()
    }

    /// The same under any other rule of extinction, which may be a win.
    #[cold]
    fn endangerment(&self, us: Colour, rule: &Extinction) -> Tapered {
        let counts = self.position.extinction_counts(rule).map(|(_, counts)| counts[us]);
        let nearness: i32 =
            counts.map(|count| LAST_PIECE / count.saturating_sub(rule.count).max(1) as i32).sum();
        Tapered::new([nearness; 2])
            * match rule.result {
                Wdl::Win => 1_i32,
                Wdl::Draw => 0,
                Wdl::Loss => -1,
            }
    }

    /// The thousandths of its lead that the leader has the means to use.
    #[inline(always)]
    fn grip(&self, leader: Colour) -> i32 {
        let (weights, ours, theirs) =
            (self.weights, &self.material[leader], &self.material[!leader]);
        let bares = self.position.variant().endings.baring.is_some();
        let grip = weights.grip[usize::from(bares)]
            + weights.grip_infantry * ours.count(Class::Pawn).min(4)
            + weights.grip_force[0] * (ours.non_pawn_material / 100)
            + weights.grip_force[1] * (theirs.non_pawn_material.min(ours.non_pawn_material) / 100)
            + weights.grip_guard * (theirs.count(Class::PalaceGuard) + theirs.count(Class::Guard));
        self.classical.taper(self.material, grip).clamp(MIN_GRIP, 1000)
    }

    /// A king that is nearly alone is mated at the edge, with the other king's help. Where baring
    /// wins, its last piece is hunted down in the same way, by all. A rook is too quick for that, but
    /// has to give itself up to stop the mate.
    #[inline(always)]
    pub fn mop_up_bonus(&self, leader: Colour) -> i32 {
        let (position, king) = (self.position, self.attacks[!leader].king);
        if !is_mop_up(position, self.material, leader) {
            return 0;
        }
        let last_piece = position.by_colour(!leader) ^ B::of(king);
        if position.variant().endings.baring.is_some()
            && last_piece.any()
            && self.material[!leader].count(Class::Major) == 0
        {
            return self.confinement(last_piece.lsb(), position.by_colour(leader));
        }
        self.confinement(king, B::of(self.attacks[leader].king))
    }

    /// The worth of `quarry` being far from the centre, and near its hunters.
    fn confinement(&self, quarry: Square, hunters: B) -> i32 {
        let geometry = self.classical.geometry;
        let off_centre = (2 * geometry.file(quarry) + 1).abs_diff(geometry.files())
            + (2 * geometry.rank(quarry) + 1).abs_diff(geometry.ranks());
        let farthest = geometry.files().max(geometry.ranks()) as u32;
        let nearness: u32 =
            hunters.squares().map(|at| farthest - self.info.distance(quarry, at)).sum();
        MOP_UP_STEP * (off_centre as i32 / 2 + (nearness / hunters.count().div_ceil(2)) as i32)
    }
}

/// White's lead in a game that counts checks.
#[inline(always)]
pub fn check_count_score<B: Bitboard>(position: &Position<B>) -> i32 {
    if !position.variant().endings.counts_checks {
        return 0;
    }
    let nearness = |colour| LAST_CHECK / i32::from(position.checks_left(colour)).max(1);
    nearness(Colour::White) - nearness(Colour::Black)
}

/// Whether `leader` has the greater force against a king with one piece or none.
#[inline(always)]
pub fn is_mop_up<B: Bitboard>(position: &Position<B>, material: &Material, leader: Colour) -> bool {
    position.by_colour(!leader).count() <= 2
        && material[leader].non_pawn_material > material[!leader].non_pawn_material
}
