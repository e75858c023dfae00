//! A position being evaluated, with the attack maps that its terms share.

use super::classical::ClassicalEval;
use super::material::Material;
use super::piece_traits::TIERS;
use super::tapered::Tapered;
use super::variant_info::{KingZone, VariantInfo};
use super::weights::Weights;
use crate::board::{Bitboard, Colour, PerColour, Square};
use crate::position::Position;

/// One side's pieces and attack maps.
#[derive(Default)]
pub struct SideAttacks<B> {
    pub pawns: B,
    /// Its pieces by tier, without the king.
    pub by_tier: [B; TIERS],
    /// The squares that those pieces attack, by tier.
    pub attacks: [B; TIERS],
    /// The squares that its pieces attack, the king aside.
    pub non_king_attacks: B,
    /// The squares that any of its pieces attacks, the king included.
    pub all_attacks: B,
    pub pawn_attacks: B,
    /// The squares that its pawns could attack as they advance.
    pub pawn_attack_span: B,
    /// The files on which it has a pawn.
    pub pawn_files: B,
    pub passed: B,
    /// The squares on which it can give check, by tier.
    pub checks: [B; TIERS],
    /// What its attacks add to the danger of the enemy king.
    pub king_danger: Tapered,
}

/// A position that is being evaluated.
pub struct EvalContext<'a, B: Bitboard> {
    pub classical: &'a ClassicalEval,
    pub weights: &'a Weights,
    pub info: &'a VariantInfo,
    pub position: &'a Position<B>,
    pub material: &'a Material,
    pub sides: PerColour<SideAttacks<B>>,
}

impl<'a, B: Bitboard> EvalContext<'a, B> {
    #[inline(always)]
    pub fn new(
        classical: &'a ClassicalEval,
        position: &'a Position<B>,
        material: &'a Material,
    ) -> Self {
        EvalContext {
            classical,
            weights: &classical.weights,
            info: &classical.info,
            position,
            material,
            sides: Default::default(),
        }
    }

    /// The index into the weights that depend on the move: 1 if `colour` has it, and else 0.
    #[inline(always)]
    pub fn turn(&self, colour: Colour) -> usize {
        usize::from(self.position.side_to_move() == colour)
    }

    /// The square of `colour`'s king, or of the piece that stands in for it.
    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Option<Square> {
        self.position.main_royal(colour).map(|(_, square)| square)
    }

    #[inline(always)]
    pub fn king_zone(&self, colour: Colour) -> &'a KingZone {
        let zones = &self.info.geometries[colour].king_zone;
        self.king(colour).map_or(&KingZone { ring: 0, front: [0; 2] }, |king| &zones[king])
    }

    /// The king's steps from `square` to `colour`'s king. If it has none, that is `otherwise`.
    #[inline(always)]
    pub fn king_distance(&self, colour: Colour, square: Square, otherwise: u32) -> u32 {
        self.king(colour).map_or(otherwise, |king| self.info.distance(king, square))
    }
}
