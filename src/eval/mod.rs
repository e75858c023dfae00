//! The static evaluation, and the piece values and margins that the search derives from it.
//!
//! No term names a piece. `VariantInfo` holds what the rules imply, fitted `Weights` turn that into
//! a `PieceEval` (value and PSQT) for each piece, and an `EvalContext` adds the terms that depend
//! on several pieces at once.

mod classical;
mod context;
mod draw_odds;
mod ending_terms;
mod evaluate;
mod fortress;
mod goal_routes;
mod king_safety;
mod margin_scale;
mod material;
mod mating_material;
mod mobility;
mod mop_up;
mod nnue_adjust;
mod pawns;
mod piece_tables;
mod piece_traits;
mod piece_values;
mod pieces;
mod scaling;
mod score;
mod special;
mod tapered;
mod variant_info;
mod wdl_model;
mod weight_set;
mod weights;

use std::sync::Arc;

pub use classical::ClassicalEval;
pub use margin_scale::MarginScale;
pub use material::Material;
pub use nnue_adjust::adjust_nnue;
pub use piece_values::PieceValues;
pub use score::{MAX_PLY, Score};
pub use tapered::UNITS_PER_CP;
pub use weight_set::WeightSet;
pub use weights::Weights;

use crate::nnue::Nnue;

/// All that the search takes from this layer, for one variant. Clones share the tables.
#[derive(Clone, Debug)]
pub struct Evaluator {
    /// Scores positions when there is no network, and counts material either way.
    pub classical: Arc<ClassicalEval>,
    /// Scores positions in its place, if the variant has a network.
    pub nnue: Option<Arc<Nnue>>,
    /// For SEE and move ordering.
    pub piece_values: Arc<PieceValues>,
    /// For the pruning margins.
    pub margins: MarginScale,
}

impl Evaluator {
    /// Derives the piece values and the margins from `classical`, whether or not `nnue` is given.
    pub fn new(classical: ClassicalEval, nnue: Option<Nnue>) -> Evaluator {
        let piece_values = Arc::new(PieceValues::new(&classical));
        let captures_to_hand = classical.info.variant.special.captures_to_hand();
        let gain = |kind| {
            piece_values.of(kind) + if captures_to_hand { piece_values.in_hand(kind) } else { 0 }
        };
        let attackers = classical.info.start_attackers().map(|piece| gain(piece.kind()));
        let margins = MarginScale::new(&Vec::from_iter(attackers));
        Evaluator {
            classical: Arc::new(classical),
            nnue: nnue.map(Arc::new),
            piece_values,
            margins,
        }
    }
}
