//! Assembles the ways in which a game ends.

use super::{Assembler, KeyError};
use crate::board::Colour;
use crate::variant::ending_rules::{Baring, Endings, Extinction, Goal, MaterialCounting, Wdl};
use crate::variant::raw::MaterialRule;
use crate::variant::values::OFF_BOARD;

/// The points of Janggi's pieces.
const JANGGI_POINTS: [(&str, u8); 6] = [
    ("rook", 13),
    ("janggiCannon", 7),
    ("horse", 5),
    ("janggiElephant", 3),
    ("wazir", 3),
    ("soldier", 2),
];

impl Assembler<'_> {
    pub(super) fn endings(&self) -> Result<Endings, KeyError> {
        let (raw, extinction) = (self.raw, self.extinction());
        let is_baring = extinction.is_some_and(|rule| {
            (rule.result, rule.count, rule.opponent_count) == (Wdl::Loss, 1, 2)
                && rule.kinds.is_empty()
                && self.has_king() == [true; 2]
                && !raw.has_hands()
        });
        let goals = Colour::BOTH.map(|colour| self.goal(colour));
        for colour in Colour::BOTH {
            let Goal { region, kinds, .. } = goals[colour];
            if region == 0 && !raw.sides[colour].flag_region.is_empty() {
                return Err((["flagRegionWhite", "flagRegionBlack"][colour], OFF_BOARD));
            }
            if region != 0 && kinds.is_empty() {
                let key = ["flagPieceWhite", "flagPieceBlack"][colour];
                return Err((key, "that piece is no longer in the game"));
            }
        }
        let baring = if raw.extinction.claim { Baring::AfterReply } else { Baring::AtOnce };
        let for_white = raw.n_fold_value;
        let for_black = if raw.n_fold_value_absolute { for_white.reversed() } else { for_white };
        Ok(Endings {
            checkmate: raw.checkmate,
            stalemate: raw.stalemate,
            stalemate_counts_pieces: raw.stalemate_piece_count,
            baring: is_baring.then_some(baring),
            extinction: extinction.filter(|_| !is_baring),
            goal: Some(goals).filter(|goals| goals.iter().any(|goal| goal.region != 0)),
            counts_checks: raw.check_counting,
            n_move_rule: (raw.n_move_rule > 0).then_some(raw.n_move_rule),
            zeroing_kinds: raw.sides.each_ref().map(|side| self.kinds(&side.zeroing_types)),
            n_fold_rule: (raw.n_fold_rule > 0).then_some(raw.n_fold_rule.max(2)),
            n_fold_value: [for_white, for_black],
            perpetual_check_loses: raw.perpetual_check_illegal,
            chasing_loses: raw.chasing,
            move_repetition_loses: raw.move_repetition_illegal,
            material_counting: raw.material_counting.map(|rule| self.material_counting(rule)),
        })
    }

    fn extinction(&self) -> Option<Extinction> {
        let keys = &self.raw.extinction;
        // Only an explosion can remove a pseudo-royal piece.
        let can_happen = !keys.is_pseudo_royal || self.raw.special.explodes;
        let rule = Extinction {
            result: keys.value.filter(|_| can_happen)?,
            kinds: self.kinds(&keys.types),
            of_all_pieces: keys.of_all_pieces,
            count: keys.count,
            opponent_count: keys.opponent_count,
            allows_reply: keys.claim,
        };
        Some(rule).filter(|rule| rule.of_all_pieces || !rule.kinds.is_empty())
    }

    fn goal(&self, colour: Colour) -> Goal {
        let (side, flag) = (&self.raw.sides[colour], &self.raw.flag);
        let all_kinds = self.kinds(self.raw.pieces.keys());
        Goal {
            kinds: side.flag_piece.map_or(all_kinds, |slot| self.kinds([&slot])),
            region: side.flag_region.on(self.geometry),
            count: flag.count,
            is_met_when_full: flag.blocked_wins,
            must_be_safe: flag.must_be_safe,
            allows_reply: flag.allows_reply,
        }
    }

    fn material_counting(&self, rule: MaterialRule) -> MaterialCounting {
        let mut points = [0; _];
        let komi = match rule {
            MaterialRule::Janggi => {
                for (name, value) in JANGGI_POINTS {
                    self.named(&[name]).for_each(|kind| points[kind] = value);
                }
                3
            }
            MaterialRule::Unweighted => {
                self.kinds(self.raw.pieces.keys()).for_each(|kind| points[kind] = 1);
                0
            }
            MaterialRule::DrawOdds(winner) => -winner.sign(),
        };
        MaterialCounting { points, komi }
    }
}
