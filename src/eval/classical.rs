//! The classical evaluation's tables for one variant, and the scores that need only those.

use std::sync::Arc;

use super::material::Material;
use super::piece_tables::PieceEval;
use super::tapered::{Tapered, UNITS_PER_CP};
use super::variant_info::VariantInfo;
use super::weights::Weights;
use crate::board::{Bitboard, Colour, Geometry, Piece};
use crate::position::{Changes, PlacedPiece, Position};

/// The game phase is a fraction with this many bits: 1 in the start position, 0 with only pawns.
const PHASE_BITS: u32 = 24;

/// A tapered evaluation whose terms are derived from the rules, so that it serves any variant.
#[derive(Debug)]
pub struct ClassicalEval {
    pub(super) info: Arc<VariantInfo>,
    pub(super) weights: Weights,
    /// In the order of [`Piece::index`].
    piece_evals: Vec<PieceEval>,
    pub(super) geometry: Geometry,
    /// Whether any pawn promotes. If none does, pawn structure and passed pawns are not scored.
    pub(super) has_pawns: bool,
    /// What one unit of non-pawn material adds to the game phase.
    phase_per_material: i64,
    /// The number of pieces in a typical middlegame.
    pub(super) typical_piece_count: i32,
}

impl ClassicalEval {
    /// The evaluation of the variant whose start position is `start`.
    pub fn new<B: Bitboard>(start: &Position<B>) -> ClassicalEval {
        let info = VariantInfo::new(start);
        let weights = Weights::of(info.weight_set);
        ClassicalEval::from_parts(Arc::new(info), weights)
    }

    /// The same variant's evaluation with other weights.
    pub fn with_weights(&self, weights: Weights) -> ClassicalEval {
        ClassicalEval::from_parts(Arc::clone(&self.info), weights)
    }

    fn from_parts(info: Arc<VariantInfo>, weights: Weights) -> ClassicalEval {
        let pieces = info.variant.coloured_pieces();
        let material: i32 =
            info.start_attackers().map(|piece| info.traits(piece).rough_value()).sum();
        ClassicalEval {
            piece_evals: pieces.map(|piece| PieceEval::new(&info, &weights, piece)).collect(),
            geometry: info.variant.geometry,
            has_pawns: info.geometries.iter().any(|side| side.promotion_value > 0),
            phase_per_material: (1 << PHASE_BITS) / i64::from(material.max(1)),
            typical_piece_count: info.start_pieces.len() as i32 * 5 / 8,
            weights,
            info,
        }
    }

    #[inline(always)]
    pub(super) fn piece_eval(&self, piece: Piece) -> &PieceEval {
        &self.piece_evals[piece.index()]
    }

    /// The material of `position`, counted from scratch.
    pub fn material<B: Bitboard>(&self, position: &Position<B>) -> Material {
        let mut material = Material::default();
        position.placed().for_each(|placed| self.count(&mut material, placed, 1));
        for colour in Colour::BOTH {
            for piece in position.kinds_in_hand(colour).map(|kind| Piece::new(colour, kind)) {
                self.count_in_hand(&mut material, piece, 0, position.in_hand(piece));
            }
        }
        material
    }

    /// The material after a move, updated incrementally.
    #[inline(always)]
    pub fn update(&self, mut material: Material, changes: &Changes) -> Material {
        if changes.removed.is_none() && changes.departure.0 == changes.arrival.0 {
            let ((piece, from), (_, to)) = (changes.departure, changes.arrival);
            let psqt = &self.piece_eval(piece).psqt;
            material.0[piece.colour()].psqt += psqt[to] - psqt[from];
        } else {
            changes.visit(
                #[inline(always)]
                |placed, sign| self.count(&mut material, placed, sign),
            );
        }
        material
    }

    /// Takes a piece that has exploded out of `material`.
    #[inline(always)]
    pub fn remove(&self, material: &mut Material, placed: PlacedPiece) {
        self.count(material, placed, -1);
    }

    /// Adds a piece that has come from the hand to `material`.
    #[inline(always)]
    pub fn add(&self, material: &mut Material, placed: PlacedPiece) {
        self.count(material, placed, 1);
    }

    /// Updates `material` for a change in the number of `piece` in hand. Where captures go to the
    /// hand, only the board counts towards the game phase, or it would never change.
    #[inline(always)]
    pub fn count_in_hand(&self, material: &mut Material, piece: Piece, before: u32, after: u32) {
        let (eval, side) = (self.piece_eval(piece), &mut material.0[piece.colour()]);
        let (change, [each, first]) = (after as i32 - before as i32, eval.in_hand);
        side.psqt += each * change + first * (i32::from(after > 0) - i32::from(before > 0));
        if eval.class.is_attacker() && !self.info.variant.special.captures_to_hand() {
            side.non_pawn_material += eval.rough_value * change;
        }
    }

    #[inline(always)]
    fn count(&self, material: &mut Material, (piece, square): PlacedPiece, sign: i8) {
        let (eval, side) = (self.piece_eval(piece), &mut material.0[piece.colour()]);
        side.psqt += eval.psqt[square] * i32::from(sign);
        side.counts[eval.class] = side.counts[eval.class].wrapping_add_signed(sign);
        if eval.class.is_attacker() {
            side.density_bonus += self.weights.density_bonus[eval.class] * i32::from(sign);
            side.non_pawn_material += eval.rough_value * i32::from(sign);
        }
    }

    /// Material and PSQT alone, in centipawns for `side`. It is what the lazy evaluation uses.
    #[inline(always)]
    pub fn psqt_score(&self, material: &Material, side: Colour) -> i32 {
        self.taper(material, material[side].psqt - material[!side].psqt) / UNITS_PER_CP
    }

    /// Interpolates between the middlegame and endgame amounts, by the non-pawn material left.
    #[inline(always)]
    pub(super) fn taper(&self, material: &Material, amount: Tapered) -> i32 {
        let [middlegame, endgame] = amount.split();
        let total = material.0[0].non_pawn_material + material.0[1].non_pawn_material;
        let phase = (i64::from(total) * self.phase_per_material).min(1 << PHASE_BITS);
        endgame + ((i64::from(middlegame - endgame) * phase) >> PHASE_BITS) as i32
    }
}
