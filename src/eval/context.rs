//! One position, and what the terms of its evaluation find out and pass on to one another.

use super::classical::ClassicalEval;
use super::material::Material;
use super::piece_traits::TIERS;
use super::tapered::Tapered;
use super::variant_info::{KingZone, VariantInfo};
use super::weights::Weights;
use crate::board::{Bitboard, Colour, PerColour, Square};
use crate::position::Position;

/// What is known of one side.
#[derive(Default)]
pub struct SideAttacks<B> {
    pub king: Square,
    pub infantry: B,
    /// Its pieces by tier, without the king.
    pub members: [B; TIERS],
    /// The squares that those pieces attack, by tier.
    pub attacks: [B; TIERS],
    /// The squares that any of them attacks.
    pub guarded: B,
    /// The same with the king's.
    pub controlled: B,
    pub infantry_attacks: B,
    /// The squares that its pawns could come to attack.
    pub pawn_scope: B,
    /// The files on which it has a pawn.
    pub pawn_files: B,
    pub passers: B,
    /// The squares on which it can give check, by tier.
    pub checks: [B; TIERS],
    /// The danger that its attacks put the enemy king in.
    pub pressure: Tapered,
}

/// A position that is being evaluated.
pub struct EvalContext<'a, B> {
    pub classical: &'a ClassicalEval,
    pub weights: &'a Weights,
    pub info: &'a VariantInfo,
    pub position: &'a Position<B>,
    pub material: &'a Material,
    pub attacks: PerColour<SideAttacks<B>>,
}

impl<'a, B: Bitboard> EvalContext<'a, B> {
    #[inline(always)]
    pub fn new(
        classical: &'a ClassicalEval,
        position: &'a Position<B>,
        material: &'a Material,
    ) -> Self {
        let side = |colour| SideAttacks { king: position.king(colour), ..SideAttacks::default() };
        EvalContext {
            classical,
            weights: &classical.weights,
            info: &classical.info,
            position,
            material,
            attacks: [side(Colour::White), side(Colour::Black)],
        }
    }

    #[inline(always)]
    pub fn king_zone(&self, colour: Colour) -> &'a KingZone {
        &self.info.geometries[colour].king_zone[self.attacks[colour].king]
    }
}
