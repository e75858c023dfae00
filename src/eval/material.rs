//! The sums over the pieces, which are kept up to date as moves are made.

use std::ops::Index;

use super::piece_traits::{CLASSES, Class};
use super::tapered::Tapered;
use crate::board::{Colour, PerColour};

/// The sums for both sides.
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
    /// Whether a side has a piece that can attack, besides its infantry.
    #[inline(always)]
    pub fn has_non_pawn_material(&self, colour: Colour) -> bool {
        self.0[colour].non_pawn_material > 0
    }
}

/// The sums for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideMaterial {
    pub psqt: Tapered,
    /// What each piece on the board adds to the worth of these.
    pub crowd: Tapered,
    /// The bulk of the pieces that can attack, infantry aside.
    pub non_pawn_material: i32,
    pub counts: [u8; CLASSES],
}

impl SideMaterial {
    #[inline(always)]
    pub fn count(&self, class: Class) -> u32 {
        self.counts[class].into()
    }
}
