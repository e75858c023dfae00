//! The sums over the pieces, which are kept up to date as moves are made.

use std::ops::Index;

use super::Evaluator;
use super::phased::Phased;
use super::profile::{CLASSES, Class};
use crate::board::{Bitboard, Colour, PerColour};
use crate::position::{Changes, Placed, Position};

/// The sums for both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(super) PerColour<Muster>);

impl Index<Colour> for Tally {
    type Output = Muster;

    #[inline(always)]
    fn index(&self, colour: Colour) -> &Muster {
        &self.0[colour]
    }
}

impl Tally {
    /// Whether a side has a piece that can attack, besides its infantry.
    #[inline(always)]
    pub fn has_officer(&self, colour: Colour) -> bool {
        self.0[colour].force > 0
    }
}

/// The sums for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Muster {
    pub placement: Phased,
    /// What each piece on the board adds to the worth of these.
    pub crowd: Phased,
    /// The bulk of the pieces that can attack, infantry aside.
    pub force: i32,
    pub counts: [u8; CLASSES],
}

impl Muster {
    #[inline(always)]
    pub fn count(&self, class: Class) -> u32 {
        self.counts[class].into()
    }
}

impl Evaluator {
    /// The sums for `position`, from scratch.
    pub fn tally<B: Bitboard>(&self, position: &Position<B>) -> Tally {
        let mut tally = Tally::default();
        position.placed().for_each(|placed| self.count(&mut tally, placed, 1));
        tally
    }

    /// The sums after a move.
    #[inline(always)]
    pub fn update(&self, mut tally: Tally, changes: &Changes) -> Tally {
        if changes.lifted.is_none() && changes.departure.0 == changes.arrival.0 {
            let ((piece, from), (_, to)) = (changes.departure, changes.arrival);
            let placement = &self.appraisal(piece).placement;
            tally.0[piece.colour()].placement += placement[to] - placement[from];
        } else {
            changes.visit(
                #[inline(always)]
                |placed, sign| self.count(&mut tally, placed, sign),
            );
        }
        tally
    }

    #[inline(always)]
    fn count(&self, tally: &mut Tally, (piece, square): Placed, sign: i8) {
        let (appraisal, muster) = (self.appraisal(piece), &mut tally.0[piece.colour()]);
        muster.placement += appraisal.placement[square] * i32::from(sign);
        muster.counts[appraisal.class] = muster.counts[appraisal.class].wrapping_add_signed(sign);
        if appraisal.class.is_officer() {
            muster.crowd += self.weights.crowd[appraisal.class] * i32::from(sign);
            muster.force += appraisal.bulk * i32::from(sign);
        }
    }
}
