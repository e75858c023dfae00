//! Material and PSQT sums, which are updated incrementally as moves are made.

use std::ops::Index;

use super::piece_traits::{CLASSES, Class};
use super::tapered::Tapered;
use crate::board::{Colour, PerColour};

/// The material of both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material(pub(super) PerColour<SideMaterial>);

impl Index<Colour> for Material {
    type Output = SideMaterial;

    #[inline(always)]
    fn index(&self, colour: Colour) -> &SideMaterial {
        &self.0[colour]
    }
}

impl Material {
    /// Whether a side has an attacking piece other than its pawns.
    #[inline(always)]
    pub fn has_non_pawn_material(&self, colour: Colour) -> bool {
        self.0[colour].non_pawn_material > 0
    }
}

/// The material of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideMaterial {
    pub psqt: Tapered,
    /// What these pieces gain for each piece on the board.
    pub density_bonus: Tapered,
    /// The rough value of the attacking pieces, pawns aside.
    pub non_pawn_material: i32,
    pub counts: [u8; CLASSES],
}

impl SideMaterial {
    #[inline(always)]
    pub fn count(&self, class: Class) -> u32 {
        self.counts[class].into()
    }
}
