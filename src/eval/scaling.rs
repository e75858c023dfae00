//! Endgame scaling: turns a lead into a score, by how likely it is to win.

use super::classical::ClassicalEval;
use super::context::EvalContext;
use super::material::Material;
use super::piece_traits::Class;
use super::tapered::{Tapered, UNITS_PER_CP};
use crate::board::{Bitboard, Colour, Square};
use crate::position::Position;
use crate::variant::{Extinction, Wdl};

/// The bonus for needing only one more check.
const LAST_CHECK: i32 = 700 * UNITS_PER_CP;
/// The penalty for being one piece from extinction.
const LAST_PIECE: i32 = 1200 * UNITS_PER_CP;
/// The least scale factor, in thousandths.
const MIN_SCALE_FACTOR: i32 = 100;
/// The mop-up bonus for each step of the lone king from the centre, or of ours towards it.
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
        if position.has_reserves() {
            return None;
        }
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
        let lead = lead + self.last_pieces(white) - self.last_pieces(black);
        let mut lead =
            self.classical.taper(self.material, lead + tempo * position.side_to_move().sign());
        lead += check_count_score(position);
        let leader = if lead > 0 { white } else { black };
        if let Some(scaled) = self.classical.scale_known_draw(position, leader, lead) {
            return scaled;
        }
        let scaled = (i64::from(lead) * i64::from(self.scale_factor(leader)) / 1000) as i32;
        scaled + lead.signum() * self.mop_up_bonus(leader).min(scaled.abs())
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

    /// The scale factor: the thousandths of its lead that the leader's material can use.
    #[inline(always)]
    fn scale_factor(&self, leader: Colour) -> i32 {
        let (weights, ours, theirs) =
            (self.weights, &self.material[leader], &self.material[!leader]);
        let bares = self.position.win_conditions().by_baring;
        let is_shielded = B::IS_GENERAL && self.are_kings_shielded();
        let scale_factor = weights.scale_factor[usize::from(bares)]
            + weights.scale_shielded * u32::from(is_shielded)
            + weights.scale_pawns * ours.count(Class::Pawn).min(4)
            + weights.scale_material[0] * (ours.non_pawn_material / 100)
            + weights.scale_material[1]
                * (theirs.non_pawn_material.min(ours.non_pawn_material) / 100)
            + weights.scale_guard * (theirs.count(Class::PalaceGuard) + theirs.count(Class::Guard));
        self.classical.taper(self.material, scale_factor).clamp(MIN_SCALE_FACTOR, 1000)
    }

    /// Mop-up: a nearly bare king is mated at the edge, with the other king's help. Where baring
    /// wins, its last piece is cornered instead, by all our pieces. A rook is too fast for that,
    /// but mate threats force it to give itself up.
    #[inline(always)]
    pub fn mop_up_bonus(&self, leader: Colour) -> i32 {
        let position = self.position;
        let Some(king) = self.king(!leader).filter(|_| is_mop_up(position, self.material, leader))
        else {
            return 0;
        };
        let last_piece = position.by_colour(!leader) ^ B::of(king);
        if position.win_conditions().by_baring
            && last_piece.any()
            && self.material[!leader].count(Class::RookLike) == 0
        {
            return self.cornering_score(last_piece.lsb(), position.by_colour(leader));
        }
        self.cornering_score(king, self.king(leader).map_or(position.by_colour(leader), B::of))
    }

    /// The bonus for `target` being far from the centre, and near `attackers`.
    fn cornering_score(&self, target: Square, attackers: B) -> i32 {
        let geometry = self.classical.geometry;
        let off_centre = (2 * geometry.file(target) + 1).abs_diff(geometry.files())
            + (2 * geometry.rank(target) + 1).abs_diff(geometry.ranks());
        let farthest = geometry.files().max(geometry.ranks()) as u32;
        let closeness: u32 =
            attackers.squares().map(|at| farthest - self.info.distance(target, at)).sum();
        MOP_UP_STEP * (off_centre as i32 / 2 + (closeness / attackers.count().div_ceil(2)) as i32)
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

/// Whether `leader` has more non-pawn material, against a king with at most one piece.
#[inline(always)]
pub fn is_mop_up<B: Bitboard>(position: &Position<B>, material: &Material, leader: Colour) -> bool {
    position.by_colour(!leader).count() <= 2
        && !position.has_reserves()
        && material[leader].non_pawn_material > material[!leader].non_pawn_material
}
