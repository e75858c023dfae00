//! XBetza's `O`, which states a castling by the distance that the king goes, as in `KisO3`.

use super::values::Parsed;

/// One castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastlingTerm {
    /// The files that the king crosses.
    pub distance: usize,
    /// The files between its partner and the edge: one for each `j`.
    pub inset: usize,
}

/// The castlings to a player's left, and to its right.
pub type CastlingTerms = [Option<CastlingTerm>; 2];

/// `betza` without its `O` terms, and what they state.
pub fn split(betza: &str) -> Parsed<(String, CastlingTerms)> {
    let (mut moves, mut terms, mut rest) = (String::new(), [None; 2], betza);
    while let Some((before, after)) = rest.split_once('O') {
        let kept = before.trim_end_matches(|letter: char| letter.is_ascii_lowercase());
        let modifiers = &before[kept.len()..];
        if let Some(other) = modifiers.chars().find(|&letter| !"ilrsj".contains(letter)) {
            return Err(format!("'{other}' does not apply to castling: write it as isO2"));
        }
        rest = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let distance = after[..after.len() - rest.len()].parse::<u8>().ok().filter(|&n| n > 0);
        let distance = distance.ok_or("'O' needs the distance that the king goes, as in isO2")?;
        let term =
            CastlingTerm { distance: distance.into(), inset: modifiers.matches('j').count() };
        for (side, letter) in terms.iter_mut().zip(['l', 'r']) {
            let applies = modifiers.contains([letter, 's']) || !modifiers.contains(['l', 'r']);
            if applies && side.replace(term).is_some() {
                return Err("a king can have only one castling to each side".into());
            }
        }
        moves += kept;
    }
    Ok((moves + rest, terms))
}
