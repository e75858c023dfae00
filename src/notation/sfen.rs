//! SFEN, USI's form of a position: the board, `b` for the first player or `w` for the second, the
//! hands with a count before a letter, and the number of the ply.

use super::Dialect;
use super::fen::{self, FenError, bad_field};
use crate::position::Setup;
use crate::variant::{Variant, fen_board};

/// Reads an SFEN. The hands and the number may be left off, and so may a king.
pub fn read(variant: &Variant, text: &str) -> Result<Setup, FenError> {
    let mut fields = text.split_whitespace();
    let board = fields.next().ok_or(FenError::Empty)?;
    let side = match fields.next() {
        Some("b") => "w",
        Some("w") => "b",
        other => return Err(bad_field(other.unwrap_or_default(), "a side to move (b or w)")),
    };
    let hands = fields.next().unwrap_or("-");
    let hands = expand(hands).ok_or_else(|| bad_field(hands, "a list of pieces in hand"))?;
    let ply = fields.next().unwrap_or("1");
    let ply: u32 = ply.parse().map_err(|_| bad_field(ply, "a move number"))?;
    if let Some(extra) = fields.next() {
        return Err(bad_field(extra, "part of an SFEN, which ends with the move number"));
    }
    let setup = fen::read(variant, Dialect::default(), &format!("{board}[{hands}] {side}"))?;
    Ok(Setup { fullmove_number: ply.div_ceil(2).max(1), is_problem: true, ..setup })
}

/// Whether `text` is meant as an SFEN, where it could be that or a FEN. An SFEN has no brackets,
/// and its third field of four is the hands.
pub fn is_meant(variant: &Variant, text: &str) -> bool {
    let fields = Vec::from_iter(text.split_whitespace());
    variant.special.piece_promotion.is_some()
        && variant.castling.is_none()
        && matches!(fields[..], [board, _, hands, ply] if fen_board::split_hands(board, variant.geometry.ranks()).1.is_none()
            && expand(hands).is_some()
            && ply.parse::<u32>().is_ok())
}

/// `R2p` as `Rpp`.
fn expand(hands: &str) -> Option<String> {
    let mut letters = String::new();
    for entry in hands.split_inclusive(|c: char| !c.is_ascii_digit()).filter(|_| hands != "-") {
        let letter = entry.chars().next_back().filter(char::is_ascii_alphabetic)?;
        let count = match entry.trim_end_matches(letter) {
            "" => 1,
            digits => digits.parse::<u8>().ok()?,
        };
        letters.extend(std::iter::repeat_n(letter, count.into()));
    }
    Some(letters)
}

/// Writes an SFEN.
pub fn write(variant: &Variant, setup: &Setup) -> String {
    let letters = fen::write_hands(variant, Dialect::default(), setup).into_bytes();
    let counted = |run: &[u8]| match run {
        [letter] => char::from(*letter).to_string(),
        _ => format!("{}{}", run.len(), char::from(run[0])),
    };
    let hands = String::from_iter(letters.chunk_by(u8::eq).map(counted));
    let hands = if hands.is_empty() { "-" } else { &hands };
    let ply = setup.ply_number() + 1;
    let board = fen::write_pieces(variant, Dialect::default(), setup);
    format!("{board} {} {hands} {ply}", ['b', 'w'][setup.side])
}
