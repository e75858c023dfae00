//! The outcomes that a position decides, whatever moves led to it.

use std::cmp::Ordering;

use super::material_counting;
use super::outcome::{Outcome, Reason};
use crate::board::{Bitboard, Colour};
use crate::position::{Position, VariantEnd};
use crate::variant::Wdl;

impl<B: Bitboard> Position<B> {
    /// The outcome, if any game that reaches this position is over. Dead material is not looked
    /// for. `has_moves` says whether there is a legal move.
    #[inline(always)]
    pub fn outcome(&self, has_moves: bool) -> Option<Outcome> {
        if !has_moves {
            return Some(match self.variant_end() {
                Some(end) => self.outcome_of_variant_end(end),
                None => self.outcome_without_moves(self.in_check()),
            });
        }
        let side = self.side_to_move();
        if self.win_conditions().by_baring && self.is_bared_without_reply() {
            return Some(self.outcome_of_variant_end(VariantEnd::Bared(side)));
        }
        (B::IS_GENERAL && self.can_only_promote()).then(|| Outcome::draw(Reason::Stalemate(side)))
    }

    pub(super) fn outcome_of_variant_end(&self, end: VariantEnd) -> Outcome {
        let reason = Reason::VariantEnd(end);
        match end {
            VariantEnd::Bared(loser) | VariantEnd::CannotCastle(loser) => {
                Outcome::loss(loser, reason)
            }
            VariantEnd::Goal(winner) | VariantEnd::Checks(winner) | VariantEnd::Castled(winner) => {
                Outcome::loss(!winner, reason)
            }
            VariantEnd::BothBared | VariantEnd::BothGoals => Outcome::draw(reason),
            VariantEnd::Passes | VariantEnd::Bikjang => self.on_points(Outcome::draw(reason)),
            VariantEnd::Extinct(colour, _) => {
                let rule = self.variant().endings.extinction;
                Outcome::of_result(colour, rule.map_or(Wdl::Loss, |rule| rule.result), reason)
            }
        }
    }

    /// The outcome of checkmate or of stalemate.
    pub(super) fn outcome_without_moves(&self, in_check: bool) -> Outcome {
        let (side, endings) = (self.side_to_move(), &self.variant().endings);
        if in_check {
            return Outcome::of_result(side, self.checkmate_result(), Reason::Checkmate(side));
        }
        let [ours, theirs] = [side, !side].map(|colour| self.by_colour(colour).count());
        let result = match ours.cmp(&theirs) {
            Ordering::Equal if endings.stalemate_counts_pieces => Wdl::Draw,
            Ordering::Greater if endings.stalemate_counts_pieces => endings.stalemate.reversed(),
            _ => endings.stalemate,
        };
        self.on_points(Outcome::of_result(side, result, Reason::Stalemate(side)))
    }

    /// `outcome` or, if that is a draw in a game that counts material, the result on points.
    pub(super) fn on_points(&self, outcome: Outcome) -> Outcome {
        let Some(lead) = material_counting::lead_on_points(self)
            .filter(|&lead| lead != 0 && outcome.winner.is_none())
        else {
            return outcome;
        };
        let winner = if lead > 0 { Colour::White } else { Colour::Black };
        Outcome { winner: Some(winner), reason: Reason::Points(Box::new(outcome.reason)) }
    }

    /// A bare king that is allowed a reply has lost already if that reply cannot capture.
    fn is_bared_without_reply(&self) -> bool {
        let side = self.side_to_move();
        self.is_bare(side)
            && !self.is_bare(!side)
            && !self.legal_moves().into_iter().any(|mv| self.is_capture(mv))
    }

    /// No side is bound to make Sittuyin's promotion, so a king and a pawn with no other move are
    /// stalemated.
    fn can_only_promote(&self) -> bool {
        self.variant().special.standing_promotion.is_some()
            && self.our_piece_count() == 2
            && !self.in_check()
            && self.legal_moves().iter().all(|mv| mv.promotion().is_some())
    }
}
