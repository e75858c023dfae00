//! Reads the values that name pieces by their letters, and so depend on the section's pieces.

use super::catalogue::Slot;
use super::error::quoted;
use super::raw::RawVariant;
use super::values::{self, Parsed};

impl RawVariant {
    pub(super) fn slot(&self, letter: &str) -> Parsed<Slot> {
        let capital = values::letter(letter)?;
        let found = self.pieces.iter().find(|(_, piece)| piece.letter == capital);
        found.map(|(&slot, _)| slot).ok_or_else(|| format!("no piece has the letter '{letter}'"))
    }

    /// Reads a letter, or the word that stands for no one piece.
    pub(super) fn slot_unless(&self, letter: &str, word: &str) -> Parsed<Option<Slot>> {
        (letter != word).then(|| self.slot(letter)).transpose()
    }

    /// Reads a run of letters such as `qrbn`.
    pub(super) fn slots(&self, letters: &str) -> Parsed<Vec<Slot>> {
        let mut slots = Vec::new();
        for letter in letters.chars().filter(|&c| c != '-' && !c.is_whitespace()) {
            let slot = self.slot(&letter.to_string())?;
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        Ok(slots)
    }

    /// Reads a run of letters that may not include the king's.
    pub(super) fn non_king_slots(&self, letters: &str) -> Parsed<Vec<Slot>> {
        let slots = Some(self.slots(letters)?).filter(|slots| !slots.contains(&Slot::KING));
        slots.ok_or_else(|| "the king cannot be one of these, since each side has just one".into())
    }

    /// Reads pairs such as `r:1 n:2`.
    pub(super) fn per_piece<T>(
        &self,
        pairs: &str,
        read: impl Fn(&str) -> Parsed<T>,
    ) -> Parsed<Vec<(Slot, T)>> {
        let pair = |word: &str| {
            let malformed = || format!("{} is not letter:value", quoted(word));
            let (letter, value) = word.split_once(':').ok_or_else(malformed)?;
            Ok((self.slot(letter)?, read(value)?))
        };
        pairs.split_whitespace().filter(|&word| word != "-").map(pair).collect()
    }
}
