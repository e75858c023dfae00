//! What is legal in a section, and means what it does in Fairy-Stockfish, but is seldom meant.

use super::catalogue::Slot;
use super::draft::{Draft, SideKeys};
use super::fault::DefinitionError;
use super::ini::Section;
use super::rules::Variant;
use super::values::Area;
use crate::board::{Bitboard, Colour};

/// The warnings about `section`, which turned `parent` into `draft` and so gave `variant`.
pub fn warnings(
    section: &Section,
    parent: &Draft,
    draft: &Draft,
    variant: &Variant,
) -> Vec<DefinitionError> {
    let mut linter = Linter { section, parent, draft, variant, warnings: Vec::new() };
    linter.replaced_pieces();
    linter.stale_regions();
    linter.half_rules();
    linter.idle_pieces();
    linter.warnings
}

struct Linter<'a> {
    section: &'a Section,
    parent: &'a Draft,
    draft: &'a Draft,
    variant: &'a Variant,
    warnings: Vec<DefinitionError>,
}

impl Linter<'_> {
    /// The section's first key that begins with `stem`.
    fn key_like(&self, stem: &str) -> Option<&str> {
        let mut keys = self.section.entries.iter().map(|entry| entry.key.as_str());
        keys.find(|key| key.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
    }

    /// Warns at the section's key that begins with `stem`, if it has one.
    fn warn_if(&mut self, holds: bool, stem: &str, text: &str) {
        if let Some(key) = self.key_like(stem).filter(|_| holds) {
            self.warnings.push(self.draft.blame(self.section, key, text));
        }
    }

    /// A piece that takes another's letter does not take its part in the rules.
    fn replaced_pieces(&mut self) {
        let (parent, draft) = (self.parent, self.draft);
        for (slot, old) in parent.pieces.iter().filter(|(slot, _)| !draft.pieces.contains_key(slot))
        {
            let Some(new) = draft.pieces.values().find(|new| new.letter == old.letter) else {
                continue;
            };
            let either = |has: &dyn Fn(&SideKeys) -> bool| parent.sides.iter().any(has);
            let was_pawn =
                *slot == Slot::PAWN || either(&|side| side.promoting_types.contains(slot));
            let roles = [
                ("pawnTypes", was_pawn && self.key_like("promotionPawnTypes").is_none()),
                ("promotionPieceTypes", either(&|side| side.promotion_pieces.contains(slot))),
                (
                    "castlingRookPieces",
                    draft.castling && either(&|side| side.castling_partners.contains(slot)),
                ),
                ("extinctionPieceTypes", parent.extinction.types.contains(slot)),
            ];
            let lost = roles.into_iter().filter(|&(key, had)| had && self.key_like(key).is_none());
            let lost = lost.map(|(key, _)| key).collect::<Vec<_>>().join(" or ");
            let text = format!(
                "it replaces the {}, but is not in {lost} unless you name it there",
                old.entry.key
            );
            self.warnings.extend((!lost.is_empty()).then(|| new.entry.fault(text)));
        }
    }

    fn stale_regions(&mut self) {
        let (draft, geometry) = (self.draft, self.variant.geometry);
        let is_resized =
            draft.ranks != self.parent.ranks && !self.variant.promotion[0].pawns.is_empty();
        let is_stale = is_resized && self.key_like("promotionR").is_none();
        self.warn_if(
            is_stale,
            "maxRank",
            "White still promotes where it did: set promotionRegionWhite",
        );
        let is_stale = is_resized && draft.double_step && self.key_like("doubleStepR").is_none();
        self.warn_if(
            is_stale,
            "maxRank",
            "Black's double step stays where it was: set doubleStepRegionBlack",
        );
        for (colour, side) in Colour::BOTH.into_iter().zip(&draft.sides) {
            let regions: [(&str, &Area); 4] = [
                ("promotionRegion", &side.promotion_region),
                ("doubleStepRegion", &side.double_step_region),
                ("tripleStepRegion", &side.triple_step_region),
                ("enPassantRegion", &side.en_passant_region),
            ];
            for (key, area) in regions {
                let is_off = !area.is_empty() && area.on(geometry) == 0;
                self.warn_if(
                    is_off,
                    &format!("{key}{colour}"),
                    "none of these squares is on the board",
                );
            }
        }
    }

    fn half_rules(&mut self) {
        let (draft, endings) = (self.draft, &self.variant.endings);
        let names_types = draft.extinction.of_all_pieces || !draft.extinction.types.is_empty();
        let has_value = draft.extinction.value.is_some();
        self.warn_if(
            names_types && !has_value,
            "extinctionPieceTypes",
            "this does nothing without extinctionValue",
        );
        self.warn_if(
            has_value && !names_types,
            "extinctionValue",
            "this does nothing without extinctionPieceTypes",
        );
        self.warn_if(endings.goal.is_none(), "flagPiece", "this does nothing without a flagRegion");
        let mut goals = endings.goal.iter().flatten();
        let is_too_small = goals
            .any(|goal| (1..goal.count).contains(&goal.region.count()) && !goal.is_met_when_full);
        self.warn_if(is_too_small, "flagPieceCount", "the region has fewer squares than this");
        let is_barred = self
            .variant
            .promotion
            .iter()
            .any(|side| !side.pawns.is_empty() && side.forced != 0 && side.choices.is_empty());
        self.warn_if(
            is_barred,
            "promotionPieceTypes",
            "with nothing to become, pawns cannot enter the promotion region",
        );
    }

    fn idle_pieces(&mut self) {
        let draft = self.draft;
        for (piece, rules) in draft.pieces.values().zip(&self.variant.pieces) {
            let is_stuck = rules.move_rules.is_empty() && rules.catalogue_name.is_none();
            self.warn_if(is_stuck, &piece.entry.key, "this piece can never move");
        }
        for entry in &self.section.entries {
            let key = entry.key.to_ascii_lowercase();
            let piece = ["mobilityregionwhite", "mobilityregionblack"]
                .iter()
                .find_map(|stem| key.strip_prefix(stem));
            if piece.and_then(Slot::named).is_some_and(|slot| !draft.pieces.contains_key(&slot)) {
                self.warnings.push(entry.fault("the game has no such piece"));
            }
        }
    }
}
