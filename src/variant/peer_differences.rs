//! Warnings about keys that Fairy-Stockfish reads otherwise, since most files are written for it.

use super::built_section::BuiltSection;
use super::catalogue::Slot;
use super::error::DefinitionError;
use super::ini::Entry;
use super::keys::Key;
use super::raw::RawVariant;

/// The warnings about one section.
pub fn warnings(built: BuiltSection) -> Vec<DefinitionError> {
    let about_entry = |entry: &Entry| Some(entry.error(built.difference_in_entry(entry)?));
    let mut warnings = Vec::from_iter(built.section.entries.iter().filter_map(about_entry));
    let of_rules = built.differences_in_rules().into_iter().filter(|&(differs, ..)| differs);
    warnings.extend(of_rules.map(|(_, key, text)| built.warning_at(key, text)));
    warnings
}

impl BuiltSection<'_> {
    /// How one line is read otherwise.
    fn difference_in_entry(&self, entry: &Entry) -> Option<&'static str> {
        match Key::named(&entry.key) {
            _ if entry.value.is_empty() && !entry.key.eq_ignore_ascii_case("description") => Some(
                "Fairy-Stockfish skips a key with no value, but here it means none: \
                 write - or remove the line",
            ),
            Key::Piece(slot) | Key::Zone(_, slot) if self.is_peers_nightrider(slot) => Some(
                "in Fairy-Stockfish customPiece1 is the parent's nightrider, \
                 but here that piece's key is nightrider",
            ),
            Key::Piece(slot) if self.restates_promotion_piece(slot) => Some(
                "Fairy-Stockfish stops promoting to a piece whose letter is given again, \
                 but here pawns still do: set promotionPieceTypes",
            ),
            _ => None,
        }
    }

    fn is_peers_nightrider(&self, slot: Slot) -> bool {
        let has_nightrider = self.raw.pieces.keys().any(|slot| slot.name() == Some("nightrider"));
        self.raw.built_in_ancestor == "nightrider"
            && has_nightrider
            && Some(slot) == Slot::named("customPiece1")
    }

    fn restates_promotion_piece(&self, slot: Slot) -> bool {
        let letter = |raw: &RawVariant| raw.pieces.get(&slot).map(|piece| piece.letter);
        letter(self.parent).is_some_and(|old| Some(old) == letter(self.raw))
            && self.raw.promotes_to(slot)
            && !self.sets("promotionPieceTypes")
    }

    /// Each rule that may differ: whether it does, its key, and how.
    fn differences_in_rules(&self) -> [(bool, &'static str, &'static str); 4] {
        let (parent, raw) = (self.parent, self.raw);
        let sets_whole_double_step = self.section.entry("doubleStep").is_some()
            && (self.sets("doubleStepRank")
                || self.section.entry("doubleStepRegion").is_some()
                || self.sets("doubleStepRegionWhite") && self.sets("doubleStepRegionBlack"));
        let is_parent = |name: &str| {
            let parent = self.section.parent.as_deref();
            raw.built_in_ancestor == name && parent.is_some_and(|p| p.eq_ignore_ascii_case(name))
        };
        [
            (
                has_double_step(raw) && !has_double_step(parent) && !sets_whole_double_step,
                "doubleStep",
                "the parent has no double step, so Fairy-Stockfish has none without doubleStep, \
                 doubleStepRegionWhite and doubleStepRegionBlack, but here the rest is inherited",
            ),
            (
                self.section.entry("doubleStepRank").is_some()
                    && self.section.entry("doubleStepRankMin").is_some_and(|min| min.value != "2"),
                "doubleStepRankMin",
                "Fairy-Stockfish ignores this beside doubleStepRank, but here it holds: \
                 set doubleStepRegionWhite and doubleStepRegionBlack instead",
            ),
            (
                promotes_by_default(raw)
                    && !promotes_by_default(parent)
                    && self.variant.has_king == [true; 2],
                "promotionPieceTypes",
                "in Fairy-Stockfish these pawns then have nothing to become, \
                 but here they become a queen, rook, bishop or knight",
            ),
            (
                is_parent("courier") && self.section.entry("nMoveRule").is_none(),
                "nMoveRule",
                "Fairy-Stockfish's courier is drawn after 50 moves, but here after 70",
            ),
        ]
    }
}

fn has_double_step(raw: &RawVariant) -> bool {
    raw.double_step && raw.sides.iter().any(|side| !side.double_step_region.is_empty())
}

/// Whether pawns promote although no section has said to what.
fn promotes_by_default(raw: &RawVariant) -> bool {
    let has_pawns = raw.pieces.contains_key(&Slot::PAWN)
        || raw.sides.iter().any(|side| !side.promoting_types.is_empty());
    has_pawns
        && !raw.sides.iter().all(|side| side.lists_promotion_pieces)
        && raw.pieces.keys().any(|&slot| raw.promotes_to(slot))
}
