//! One position, and what the terms of its evaluation find out and pass on to one another.

use super::Evaluator;
use super::phased::Phased;
use super::profile::TIERS;
use super::survey::{Surroundings, Survey};
use super::tally::Tally;
use super::weights::Weights;
use crate::board::{Bitboard, Colour, PerColour, Square};
use crate::position::Position;

/// What is known of one side.
#[derive(Default)]
pub struct Camp<B> {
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
    pub pressure: Phased,
}

/// A position that is being evaluated.
pub struct Scene<'a, B> {
    pub evaluator: &'a Evaluator,
    pub weights: &'a Weights,
    pub survey: &'a Survey,
    pub position: &'a Position<B>,
    pub tally: &'a Tally,
    pub camps: PerColour<Camp<B>>,
}

impl<'a, B: Bitboard> Scene<'a, B> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, position: &'a Position<B>, tally: &'a Tally) -> Self {
        let camp = |colour| Camp { king: position.king(colour), ..Camp::default() };
        Scene {
            evaluator,
            weights: &evaluator.weights,
            survey: &evaluator.survey,
            position,
            tally,
            camps: [camp(Colour::White), camp(Colour::Black)],
        }
    }

    /// White's lead in all the terms. Each stage needs what those before it found for both sides.
    #[inline(always)]
    pub fn lead(&mut self) -> Phased {
        let [white, black] = Colour::BOTH;
        let mut lead = self.tally[white].placement - self.tally[black].placement;
        let crowd = self.position.occupied().count() as i32 - self.evaluator.usual_crowd;
        lead += (self.tally[white].crowd - self.tally[black].crowd) * crowd;
        lead += self.infantry(white) - self.infantry(black);
        if self.evaluator.has_pawns {
            lead += self.pawn_structure();
        }
        lead += self.officers(white) - self.officers(black);
        lead += self.threats(white) - self.threats(black);
        lead += self.passers(white) - self.passers(black);
        lead + self.king_safety(white) - self.king_safety(black)
    }

    #[inline(always)]
    pub fn surroundings(&self, colour: Colour) -> &'a Surroundings {
        &self.survey.outlooks[colour].surroundings[self.camps[colour].king]
    }
}
