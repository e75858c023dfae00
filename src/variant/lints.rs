//! Warnings about keys that are valid, and act as in Fairy-Stockfish, but are probably mistakes.

use super::built_section::BuiltSection;
use super::catalogue::Slot;
use super::ending_rules::Wdl;
use super::error::DefinitionError;
use super::fen_board::board_and_hands;
use super::ini::Entry;
use super::keys::Key;
use super::raw::{RawPiece, SideKeys};
use super::rules::Variant;
use super::values::OFF_BOARD;
use super::xboard_names::is_xboard_game;
use crate::board::{Bitboard, Colour};

/// The warnings about one section.
pub fn warnings(built: BuiltSection) -> Vec<DefinitionError> {
    let mut linter = Linter { built, warnings: Vec::new() };
    linter.check_replaced_pieces();
    linter.check_regions();
    linter.check_incomplete_rules();
    linter.check_idle_special_rules();
    linter.check_idle_hand_rules();
    linter.check_ways_to_lose();
    linter.check_useless_pieces();
    linter.warnings
}

struct Linter<'a> {
    built: BuiltSection<'a>,
    warnings: Vec<DefinitionError>,
}

impl Linter<'_> {
    /// If `condition` holds, warns at the section's key that begins with `prefix`, if it has one.
    fn warn_if(&mut self, condition: bool, prefix: &str, text: &str) {
        if let Some(key) = self.built.section.key_with_prefix(prefix).filter(|_| condition) {
            self.warnings.push(self.built.warning_at(key, text));
        }
    }

    /// A piece that takes another's letter does not inherit its roles, such as castling.
    fn check_replaced_pieces(&mut self) {
        let BuiltSection { parent, raw, .. } = self.built;
        let removed = parent.pieces.iter().filter(|(slot, _)| !raw.pieces.contains_key(slot));
        for (slot, RawPiece { letter, entry: Entry { key: old, .. }, .. }) in removed {
            let Some(new) = raw.pieces.values().find(|new| new.letter == *letter) else { continue };
            let either = |has: &dyn Fn(&SideKeys) -> bool| parent.sides.iter().any(has);
            let was_pawn =
                *slot == Slot::PAWN || either(&|side| side.promoting_types.contains(slot));
            let was_rook = raw.castling && either(&|side| side.castling_partners.contains(slot));
            let roles = [
                ("pawnTypes", was_pawn && !self.built.sets("promotionPawnTypes")),
                ("promotionPieceTypes", parent.promotes_to(*slot)),
                ("castlingRookPieces", was_rook),
                ("extinctionPieceTypes", parent.extinction.types.contains(slot)),
            ];
            let lost = roles.into_iter().filter(|&(key, had)| had && !self.built.sets(key));
            let lost = lost.map(|(key, _)| key).collect::<Vec<_>>().join(" or ");
            let text =
                format!("it replaces the {old}, but is not in {lost} unless you name it there");
            self.warnings.extend((!lost.is_empty()).then(|| new.entry.error(text)));
        }
    }

    fn check_regions(&mut self) {
        let (raw, geometry) = (self.built.raw, self.built.variant.geometry);
        if raw.ranks != self.built.parent.ranks && !self.built.variant.promotion[0].pawns.is_empty()
        {
            let text = "White still promotes where it did: set promotionRegionWhite";
            self.warn_if(!self.built.sets("promotionR"), "maxRank", text);
            let is_stale = raw.double_step && !self.built.sets("doubleStepR");
            let text = "Black's double step stays where it was: set doubleStepRegionBlack";
            self.warn_if(is_stale, "maxRank", text);
        }
        let (section, mut warned) = (self.built.section, Vec::new());
        for (colour, side) in Colour::BOTH.into_iter().zip(&raw.sides) {
            let regions = [
                ("promotionRegion", &side.promotion_region),
                ("doubleStepRegion", &side.double_step_region),
                ("tripleStepRegion", &side.triple_step_region),
                ("enPassantRegion", &side.en_passant_region),
            ];
            for (key, area) in regions {
                let is_off = !area.is_empty() && area.on(geometry) == 0;
                let entry = section.entry(&format!("{key}{colour}")).or(section.entry(key));
                if let Some(entry) = entry.filter(|entry| is_off && !warned.contains(&&entry.key)) {
                    warned.push(&entry.key);
                    self.warnings.push(entry.error(OFF_BOARD));
                }
            }
        }
    }

    fn check_incomplete_rules(&mut self) {
        let (raw, endings) = (self.built.raw, &self.built.variant.endings);
        let names_types = raw.extinction.of_all_pieces || !raw.extinction.types.is_empty();
        let has_value = raw.extinction.value.is_some();
        let text = "this does nothing without extinctionValue";
        self.warn_if(names_types && !has_value, "extinctionPieceTypes", text);
        let text = "this does nothing without extinctionPieceTypes";
        self.warn_if(has_value && !names_types, "extinctionValue", text);
        self.warn_if(endings.goal.is_none(), "flagPiece", "this does nothing without a flagRegion");
        let mut goals = endings.goal.iter().flatten();
        let is_too_small = goals
            .any(|goal| (1..goal.count).contains(&goal.region.count()) && !goal.is_met_when_full);
        self.warn_if(is_too_small, "flagPieceCount", "the region has fewer squares than this");
        let has_count = raw.start_fen.split_whitespace().skip(1).any(|field| field.contains('+'));
        let has_no_count = raw.check_counting && !has_count;
        let key = self.built.section.entry("checkCounting").map_or("startFen", |entry| &entry.key);
        let text = "the startFen has no count such as 3+3, so the first check wins";
        self.warn_if(has_no_count, key, text);
        let is_unknown = raw.xboard_name.as_deref().is_some_and(|name| !is_xboard_game(name));
        let text = "XBoard has no such game, and cannot play this one unless the key is removed";
        self.warn_if(is_unknown, "xboardName", text);
        let mut sides = self.built.variant.promotion.iter();
        let is_barred =
            sides.any(|side| !side.pawns.is_empty() && side.forced != 0 && side.choices.is_empty());
        let text = "with nothing to become, pawns cannot enter the promotion region";
        self.warn_if(is_barred, "promotionPieceTypes", text);
    }

    fn check_idle_special_rules(&mut self) {
        let BuiltSection { raw, variant: Variant { has_king, special, .. }, .. } = self.built;
        let about_kings = [
            ("checking", special.bans_check),
            ("checkCounting", raw.check_counting),
            ("makpongRule", special.bans_flight),
            ("shatarMateRule", special.shak_mate.is_some()),
            ("flyingGeneral", raw.flying_general),
            ("dropChecks", raw.hands.bans_checks),
        ];
        for (key, is_on) in about_kings {
            let text = "this applies only to a king, and neither side has one";
            self.warn_if(is_on && *has_king == [false; 2], key, text);
        }
        let is_idle = !raw.special.blast_immune.is_empty() && special.explosions.is_none();
        self.warn_if(is_idle, "blastImmuneTypes", "this does nothing without blastOnCapture");
        let (keys, lacks_royals) = (&raw.extinction, special.pseudo_royals.is_none());
        let text = "this does nothing without extinctionPieceTypes";
        self.warn_if(keys.is_pseudo_royal && lacks_royals, "extinctionPseudoRoyal", text);
        let text = "this does nothing without extinctionPseudoRoyal";
        self.warn_if(keys.duple_check && !keys.is_pseudo_royal, "dupleCheck", text);
    }

    fn check_idle_hand_rules(&mut self) {
        let BuiltSection { raw, variant: Variant { special, .. }, .. } = self.built;
        let (hands, promotion) = (&raw.hands, &raw.piece_promotion);
        let (drops, has_piece_promotion) = (special.drops(), special.piece_promotion.is_some());
        let has_pawn = drops.is_some_and(|rule| rule.may_not_mate.is_some());
        let (_, in_hand) = board_and_hands(&raw.start_fen, raw.ranks);
        let has_pieces = hands.takes_captures || in_hand.contains(char::is_alphabetic);
        let needs = [
            (
                "pieceDrops",
                hands.drops && !has_pieces,
                "capturesToHand, or pieces in hand in the startFen",
            ),
            ("mustDrop", hands.must_drop && drops.is_none(), "pieceDrops"),
            ("dropLoop", hands.keeps_promotions && !hands.takes_captures, "capturesToHand"),
            ("dropPromoted", hands.drops_promoted && !has_piece_promotion, "promotedPieceType"),
            ("shogiPawnDropMateIllegal", hands.bans_pawn_mate && !has_pawn, "a shogiPawn to drop"),
            ("pieceDemotion", promotion.demotes && !has_piece_promotion, "promotedPieceType"),
            (
                "mandatoryPiecePromotion",
                promotion.is_mandatory && !has_piece_promotion,
                "promotedPieceType",
            ),
            (
                "piecePromotionOnCapture",
                promotion.needs_capture && !has_piece_promotion,
                "promotedPieceType",
            ),
        ];
        for (key, is_idle, needed) in needs {
            self.warn_if(is_idle, key, &format!("this does nothing without {needed}"));
        }
    }

    fn check_ways_to_lose(&mut self) {
        let (raw, Variant { has_king, special, endings, .. }) =
            (self.built.raw, self.built.variant);
        let has_other_way = special.pseudo_royals.is_some()
            || special.castling_can_win()
            || endings.extinction.is_some()
            || endings.goal.is_some()
            || endings.stalemate != Wdl::Draw
            || endings.material_counting.is_some();
        let old_king = self.built.parent.pieces.get(&Slot::KING);
        let key = match old_king.filter(|_| !raw.pieces.contains_key(&Slot::KING)) {
            Some(king) if self.built.section.entry("king").is_none() => king.letter.to_string(),
            Some(_) => "king".into(),
            None if self.built.section.entry("startFen").is_some() => "startFen".into(),
            None => return,
        };
        if let Some(colour) = Colour::BOTH.into_iter().find(|&it| !has_king[it] && !has_other_way) {
            let text = format!(
                "{colour} has no king, and no other way to lose: set extinctionValue, \
                 or give the king its moves, as in king = k:KN"
            );
            self.warnings.push(self.built.warning_at(&key, text));
        }
    }

    fn check_useless_pieces(&mut self) {
        let BuiltSection { raw, variant, .. } = self.built;
        for (piece, kind) in raw.pieces.values().zip(variant.kinds()) {
            let rules = variant.piece(kind);
            let is_stuck = rules.move_rules.is_empty() && rules.catalogue_name.is_none();
            let entry = self.built.section.entry(&piece.entry.key).filter(|_| is_stuck);
            self.warnings.extend(entry.map(|entry| entry.error("this piece can never move")));
        }
        for entry in &self.built.section.entries {
            if let Key::Zone(_, slot) = Key::named(&entry.key)
                && !raw.pieces.contains_key(&slot)
            {
                self.warnings.push(entry.error("the game has no such piece"));
            }
        }
    }
}
