//! The XBetza that XBoard is sent for each piece.

use super::castling;
use super::start::start_position;
use crate::board::{Colour, Kind, Piece};
use crate::variant::betza::{self, Path};
use crate::variant::fen_board::PROMOTED_PIECE;
use crate::variant::pictures::{index_of, is_native};
use crate::variant::{Mode, Variant};

/// The letter and the moves of each piece that XBoard would otherwise move wrongly. A capital
/// stands for both colours, unless a small letter follows. A `+` before it names the promoted
/// piece.
pub fn descriptions(variant: &Variant) -> Vec<(String, String)> {
    let start = &start_position(variant);
    // A `piece` line frees a piece from the template's zones, so none is sent needlessly.
    let needs_line = |&kind: &Kind| {
        index_of(variant, kind).is_some()
            && (!is_native(variant, kind) || castling::needs_line(variant, start, kind))
    };
    let mut kinds = Vec::from_iter(variant.kinds().filter(needs_line));
    kinds.sort_by_key(|&kind| index_of(variant, kind));
    let mut descriptions = Vec::new();
    for kind in kinds {
        let moves = moves(variant, kind).unwrap_or_default();
        let [white, black] = Colour::BOTH.map(|colour| {
            let piece = Piece::new(colour, kind);
            let text = moves.clone() + &castling::suffix(variant, start, piece);
            (variant.letter(piece).to_string(), or_no_move(text))
        });
        let black = Some(black).filter(|black| black.1 != white.1);
        descriptions.extend(std::iter::once(white).chain(black));
    }
    for kind in variant.kinds().filter(|&kind| index_of(variant, kind).is_some()) {
        let id = format!("{PROMOTED_PIECE}{}", variant.piece(kind).letter);
        let moves = variant.special.promoted(kind).map(|it| moves(variant, it).unwrap_or_default());
        descriptions.extend(moves.map(|moves| (id, or_no_move(moves))));
    }
    descriptions
}

/// A line cannot be empty, and `mpW` is a move that can never be made.
fn or_no_move(moves: String) -> String {
    if moves.is_empty() { "mpW".into() } else { moves }
}

/// A piece's moves, unless they are too long for XBoard.
pub fn moves(variant: &Variant, kind: Kind) -> Option<String> {
    let piece = variant.piece(kind);
    let written = betza::unroll(&piece.betza, variant.geometry);
    let written = written.expect("the piece was compiled on loading")?;
    // `enPassantTypes` gives captures that the piece's own XBetza may lack.
    let is_added = |path: &&Path| {
        let has_it = |own: &Path| own.to == path.to && own.mode.allows(Mode::EN_PASSANT);
        path.mode == Mode::EN_PASSANT && !piece.move_rules[0].paths.iter().any(has_it)
    };
    let is_possible = variant.pieces.iter().any(|piece| piece.paths().any(Path::allows_en_passant));
    let added = Vec::from_iter(piece.paths().filter(is_added).filter(|_| is_possible).cloned());
    Some(written + &betza::spell_paths(&added)).filter(|text| betza::fits_xboard(text))
}
