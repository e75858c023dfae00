//! Assembles the rules about hands, and about promotion as in shogi and Sittuyin.

use super::{Assembler, KeyError};
use crate::board::{Colour, Kind, KindSet};
use crate::variant::catalogue::Slot;
use crate::variant::hand_rules::{
    Declaration, Drops, HandRules, PiecePromotion, StandingPromotion,
};
use crate::variant::special_rules::SpecialRules;

impl Assembler<'_> {
    pub(super) fn hand_rules(&self) -> Option<HandRules> {
        let keys = &self.raw.hands;
        let no_doubled = keys.no_doubled.and_then(|slot| self.kind(slot));
        let pawn = |colour: Colour| {
            let mut pawns = self.raw.sides[colour].promoting_types.iter().chain([&Slot::PAWN]);
            pawns.find_map(|&slot| self.kind(slot))
        };
        self.raw.has_hands().then(|| HandRules {
            drops: keys.drops.then(|| self.drops()),
            gating: keys.gating,
            takes_captures: keys.takes_captures,
            keeps_promotions: keys.keeps_promotions && keys.takes_captures,
            pawn: Colour::BOTH.map(pawn),
            no_doubled: no_doubled.map(|kind| (kind, keys.no_doubled_count)),
        })
    }

    fn drops(&self) -> Drops {
        let keys = &self.raw.hands;
        let compulsory = match &keys.must_drop_piece {
            _ if !keys.must_drop => KindSet::default(),
            Some(slot) => self.kinds([slot]),
            None => self.kinds(self.raw.pieces.keys()),
        };
        Drops {
            may_check: !keys.bans_checks,
            may_be_promoted: keys.drops_promoted,
            compulsory,
            may_not_mate: self.named(&["shogiPawn"]).next().filter(|_| keys.bans_pawn_mate),
            bishop: self.named(&["bishop"]).next().filter(|_| keys.opposite_bishops),
            grants_castling: keys.grants_castling,
        }
    }

    pub(super) fn piece_promotion(&self) -> Option<PiecePromotion> {
        let (raw, keys) = (self.raw, &self.raw.piece_promotion);
        let (mut promoted, mut limits): ([Option<Kind>; _], _) = ([None; _], [u8::MAX; _]);
        for &slot in raw.pieces.keys() {
            let kind = self.kind(slot)?;
            promoted[kind] = raw.promoted(slot).and_then(|promoted| self.kind(promoted));
            let limit = raw.promotion_limit(slot);
            limits[kind] = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(u8::MAX);
        }
        promoted.iter().any(Option::is_some).then_some(PiecePromotion {
            promoted,
            limits,
            pawn: self.kind(Slot::PAWN),
            is_mandatory: keys.is_mandatory,
            needs_capture: keys.needs_capture,
            demotes: keys.demotes,
        })
    }

    pub(super) fn standing_promotion(&self) -> Option<StandingPromotion> {
        self.raw.special.standing_promotion.then(|| StandingPromotion {
            region: self.raw.sides.each_ref().map(|side| side.promotion_region.on(self.geometry)),
        })
    }

    pub(super) fn declaration(&self) -> Option<Declaration> {
        let major = self.kinds(&self.raw.special.declaration_pieces);
        (!major.is_empty() && self.has_king() == [true; 2]).then_some(Declaration { major })
    }

    /// The combination of these rules with others that cannot be played, if there is one.
    pub(super) fn hand_conflict(&self, rules: &SpecialRules) -> Option<KeyError> {
        let raw = self.raw;
        let holds_king = Colour::BOTH.into_iter().any(|colour| self.holds_king(colour));
        let has_other_pawns =
            raw.sides.iter().flat_map(|side| &side.promoting_types).any(|&slot| slot != Slot::PAWN);
        let conflicts = [
            (
                raw.hands.takes_captures && rules.hands.is_none(),
                "capturesToHand",
                "the captured pieces could never come back: set pieceDrops = true",
            ),
            (raw.hands.gating && !raw.special.gating, "seirawanGating", "this needs gating = true"),
            (
                raw.special.gating && !raw.hands.gating && rules.king_leap.is_none(),
                "gating",
                "this needs seirawanGating or cambodianMoves",
            ),
            (
                raw.hands.gating && self.pieces.iter().any(|piece| piece.first_moves.is_some()),
                "seirawanGating",
                "a FEN could not tell a gate from a piece's first move",
            ),
            (
                raw.hands.gating && rules.explosions.is_some(),
                "seirawanGating",
                "this cannot be combined with blastOnCapture",
            ),
            (
                raw.hands.gating && self.geometry.files() > 10,
                "seirawanGating",
                "a FEN could not tell a gate on the k-file from the right to castle",
            ),
            (
                holds_king && rules.hands.is_some() && !rules.can_drop_king(),
                "startFen",
                "a king can start in hand only with pieceDrops, and without bikjangRule",
            ),
            (
                raw.has_promotion_to_king()
                    && !(raw.extinction.is_pseudo_royal
                        && raw.extinction.types.contains(&Slot::KING)),
                "promotedPieceType",
                "a side could have two kings: list the king in extinctionPieceTypes, and set \
                 extinctionPseudoRoyal = true",
            ),
            (
                rules.standing_promotion.is_some()
                    && (has_other_pawns || rules.piece_promotion.is_some()),
                "sittuyinPromotion",
                "this cannot be combined with promotedPieceType, or with any pawn but the orthodox",
            ),
        ];
        conflicts.into_iter().find_map(|(holds, key, cause)| holds.then_some((key, cause)))
    }
}
