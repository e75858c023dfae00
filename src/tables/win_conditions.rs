//! How a game of one variant can be won. The search, the evaluation and the dead-material rule ask
//! here. The evaluation reads an ending itself only to score progress towards it.

use crate::variant::{Endings, Variant, Wdl};

/// What a variant's endings imply about winning it.
#[derive(Clone, Copy, Debug)]
pub struct WinConditions {
    /// Whether the side that gives checkmate always wins.
    pub by_checkmate: bool,
    /// Whether stalemate is a win or a loss, and not a draw.
    pub by_stalemate: bool,
    /// Whether baring the enemy king wins.
    pub by_baring: bool,
    /// Whether the loss of all pieces of some kind ends the game.
    pub by_extinction: bool,
    /// Whether a repetition can win even with no perpetual check or chase.
    pub by_repetition: bool,
    /// Whether perpetual check loses.
    pub by_perpetual_check: bool,
    /// Whether perpetual chase loses.
    pub by_perpetual_chase: bool,
    /// Whether a move can end the game at once although it neither captures, promotes nor leaves
    /// the opponent without a move.
    pub by_quiet_move: bool,
    /// Whether a bare king can win, by a variant end or on points.
    pub with_bare_king: bool,
    /// Whether any one piece beside the king can win, even if it could never mate.
    pub with_any_piece: bool,
    /// Whether a position can end the game although it has moves.
    pub has_variant_end: bool,
}

impl WinConditions {
    /// What the rules of `variant` imply.
    pub fn of(variant: &Variant) -> WinConditions {
        // Every field is named, so that a new ending does not compile until it is classed here.
        let Endings {
            checkmate,
            stalemate,
            baring,
            extinction,
            goal,
            counts_checks,
            n_fold_rule,
            n_fold_value,
            perpetual_check_loses,
            chasing_loses,
            move_repetition_loses,
            material_counting,
            // This changes only who wins by stalemate.
            stalemate_counts_pieces: _,
            // These only draw.
            n_move_rule: _,
            zeroing_kinds: _,
        } = variant.endings;
        let (special, counts_material) = (&variant.special, material_counting.is_some());
        let by_castling = special.castling_can_win();
        let by_position = goal.is_some() || extinction.is_some() || by_castling;
        let with_any_piece = by_position || baring.is_some() || counts_checks;
        WinConditions {
            by_checkmate: checkmate == Wdl::Loss && special.shak_mate.is_none(),
            by_stalemate: stalemate != Wdl::Draw || counts_material,
            by_baring: baring.is_some(),
            by_extinction: extinction.is_some(),
            by_repetition: n_fold_rule.is_some()
                && (n_fold_value[0] != Wdl::Draw || counts_material || move_repetition_loses),
            by_perpetual_check: n_fold_rule.is_some() && perpetual_check_loses,
            by_perpetual_chase: n_fold_rule.is_some() && chasing_loses,
            by_quiet_move: goal.is_some() || counts_checks || by_castling,
            with_bare_king: by_position || counts_material,
            with_any_piece,
            has_variant_end: with_any_piece || special.allows_passes(),
        }
    }

    /// Whether checkmate is the only win that one position can show.
    pub fn is_mate_only(&self) -> bool {
        !self.by_stalemate && !self.has_variant_end
    }

    /// Whether a side with this many pieces, its king included, loses to the next capture.
    #[inline(always)]
    pub fn is_lost_by_next_capture(&self, pieces: u32) -> bool {
        self.by_baring && pieces <= 2
    }

    /// Whether to capture from a side with this many pieces could end the game at once.
    #[inline(always)]
    pub fn may_end_by_capture(&self, pieces: u32) -> bool {
        self.by_extinction || self.is_lost_by_next_capture(pieces)
    }

    /// Whether a side with this many pieces may be about to lose by baring or by stalemate.
    #[inline(always)]
    pub fn is_near_loss(&self, pieces: u32) -> bool {
        self.is_lost_by_next_capture(pieces) || self.by_stalemate && pieces == 1
    }
}
