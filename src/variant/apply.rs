//! Applies a section's keys to a draft, and says what is wrong with those that cannot be.

use super::catalogue::Slot;
use super::draft::{Draft, DraftPiece};
use super::fault::{DefinitionError, suggestion};
use super::ini::{Entry, Section};
use super::keys::{KEYS, Key, SIDE_KEYS, ZONE_KEY, names};
use super::unsupported;
use super::values::{self, Area, Parsed};
use crate::board::Colour;

/// A section that is not a variant at all is given up on.
const MAX_FAULTS: usize = 20;

impl Draft {
    /// Overrides the draft with the keys of `section`, and returns the faults in them.
    pub fn apply(&mut self, section: &Section, hints: &mut usize) -> Vec<DefinitionError> {
        // These say which game a section is, so its children must not inherit them.
        (self.description, self.xboard_name, self.xboard_fen) = Default::default();
        let mut entries: Vec<_> =
            section.entries.iter().map(|entry| (Key::named(&entry.key), entry)).collect();
        entries.sort_by_key(|&(key, _)| key);
        let mut faults = Vec::new();
        let mut defined: Vec<(Slot, &Entry)> = Vec::new();
        for (index, &(key, entry)) in entries.iter().enumerate() {
            let is_overridden =
                key != Key::Other && entries.get(index + 1).is_some_and(|next| next.0 == key);
            if is_overridden {
                continue;
            }
            if faults.len() == MAX_FAULTS {
                faults.push(
                    entry.fault("there are too many faults to look for more in this section"),
                );
                break;
            }
            faults.extend(
                self.set(key, entry, &mut defined, hints).err().map(|cause| entry.fault(cause)),
            );
        }
        faults
    }

    /// The faults that can be found in a section without knowing its parent.
    pub fn unknown_key_errors(section: &Section, hints: &mut usize) -> Vec<DefinitionError> {
        let others = section.entries.iter().filter(|entry| Key::named(&entry.key) == Key::Other);
        others
            .filter_map(|entry| Some(entry.fault(judge_other(entry, hints).err()?)))
            .take(MAX_FAULTS)
            .collect()
    }

    /// `defined` holds the pieces that this section has given a letter so far.
    fn set<'a>(
        &mut self,
        key: Key,
        entry: &'a Entry,
        defined: &mut Vec<(Slot, &'a Entry)>,
        hints: &mut usize,
    ) -> Parsed<()> {
        let value = entry.value.as_str();
        let mut for_side = |index: usize, colour: usize| {
            let mut side = self.sides[colour].clone();
            SIDE_KEYS[index].1(&mut side, self, value)?;
            self.sides[colour] = side;
            Ok(())
        };
        match key {
            Key::BothSides(index) => for_side(index, 0).and_then(|()| for_side(index, 1)),
            Key::OneSide(colour, index) => for_side(index, colour),
            Key::Piece(slot) => self.define_piece(slot, entry, defined),
            Key::Game(index) => KEYS[index].1(self, value),
            Key::Zone(colour, slot) => {
                let area = Area::parse(value)?;
                // An empty region lifts the limit, as it does in Fairy-Stockfish.
                let zone = if area.is_empty() { Area::everywhere() } else { area };
                self.sides[colour].zones.insert(slot, zone);
                Ok(())
            }
            Key::Other => judge_other(entry, hints),
        }
    }

    fn define_piece<'a>(
        &mut self,
        slot: Slot,
        entry: &'a Entry,
        defined: &mut Vec<(Slot, &'a Entry)>,
    ) -> Parsed<()> {
        if entry.value == "-" {
            self.remove_piece(slot);
            return Ok(());
        }
        let (letter, betza) = match (entry.value.split_once(':'), slot.betza()) {
            (Some(_), Some(_)) if slot != Slot::KING => {
                return Err("only the king and custom pieces may be given moves".into());
            }
            (Some((letter, betza)), _) => (letter.trim(), betza.trim()),
            (None, Some(betza)) => (entry.value.as_str(), betza),
            (None, None) => {
                return Err("a custom piece is written letter:moves, such as m:NN".into());
            }
        };
        let letter = values::letter(letter)?;
        let holder =
            self.pieces.iter().find(|&(&other, piece)| other != slot && piece.letter == letter);
        if let Some((&holder, _)) = holder {
            if let Some((_, other)) = defined.iter().find(|(other, _)| *other == holder) {
                return Err(format!(
                    "{} has the letter '{letter}' too, on line {}",
                    other.key, other.line
                ));
            }
            self.remove_piece(holder);
        }
        // A piece that has new moves is not the one that was named and valued.
        if self.pieces.get(&slot).is_some_and(|old| old.betza != betza) {
            self.names.remove(&slot);
            self.values.iter_mut().for_each(|values| _ = values.remove(&slot));
        }
        defined.push((slot, entry));
        self.pieces.insert(slot, DraftPiece { letter, betza: betza.into(), entry: entry.clone() });
        Ok(())
    }
}

/// `hints` is the number of suggestions that there is still time for.
fn judge_other(entry: &Entry, hints: &mut usize) -> Parsed<()> {
    unsupported::judge(&entry.key, &entry.value).unwrap_or_else(|| {
        *hints = hints.checked_sub(1).ok_or("there is no such key")?;
        let capitalised = |name: String| name[..1].to_uppercase() + &name[1..];
        let mut known: Vec<String> = names().chain(unsupported::keys()).map(String::from).collect();
        known.extend(Slot::keys());
        for colour in Colour::BOTH {
            known.extend(SIDE_KEYS.iter().map(|(name, _)| format!("{name}{colour}")));
            if entry.key.len() > ZONE_KEY.len() && entry.key.starts_with(['m', 'M']) {
                known.extend(
                    Slot::keys().map(|piece| format!("{ZONE_KEY}{colour}{}", capitalised(piece))),
                );
            }
        }
        Err(format!("there is no such key{}", suggestion(&entry.key, known)))
    })
}
