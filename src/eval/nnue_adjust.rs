//! Corrects a network's score for what its inputs leave out, and for endgames that it plays badly.

use super::classical::ClassicalEval;
use super::context::EvalContext;
use super::ending_terms::check_count_score;
use super::material::Material;
use super::mop_up::is_mop_up;
use super::score::Score;
use super::tapered::UNITS_PER_CP;
use crate::board::{Bitboard, Colour};
use crate::nnue::Nnue;
use crate::position::Position;
use crate::variant::Variant;

/// Against a king with one piece left, a lead of this many centipawns is taken to win.
const WINNING_LEAD: i32 = 500;

/// The evaluation of `position` for the side to move, given a network and its score for it.
#[inline(always)]
pub fn adjust_nnue<B: Bitboard>(
    classical: &ClassicalEval,
    position: &Position<B>,
    material: &Material,
    (nnue, nnue_score): (&Nnue, i32),
) -> Score {
    let side = position.side_to_move();
    let misses_checks = position.variant().endings.counts_checks && !nnue.sees_checks();
    let checks = if misses_checks { check_count_score(position) } else { 0 };
    let lead = nnue_score + checks / UNITS_PER_CP * side.sign();
    let leader = if lead > 0 { side } else { !side };
    Score::from_eval(match classical.scale_known_draw(position, leader, lead) {
        Some(scaled) => scaled,
        None if is_mop_up(position, material, leader) && needs_mop_up(position.variant()) => {
            mop_up(classical, position, material, leader, lead)
        }
        None => lead,
    })
}

/// Where a goal wins, or the loss of pieces does, more material does not mean a king to corner.
#[cold]
fn needs_mop_up(variant: &Variant) -> bool {
    variant.endings.goal.is_none() && !variant.endings.extinction_wins()
}

/// A network scores all won endgames alike, so it needs the classical terms to make progress.
#[cold]
fn mop_up<B: Bitboard>(
    classical: &ClassicalEval,
    position: &Position<B>,
    material: &Material,
    leader: Colour,
    lead: i32,
) -> i32 {
    let score = classical.evaluate(position, material).0;
    if position.by_colour(!leader).count() == 1 || score * lead.signum() >= WINNING_LEAD {
        // Networks score such leads about a third higher. Without this factor the switch to the
        // classical score would look like a loss, and the search would avoid it.
        return score * 4 / 3;
    }
    let bonus = EvalContext::new(classical, position, material).mop_up_bonus(leader) / UNITS_PER_CP;
    lead + lead.signum() * bonus.min(lead.abs())
}
