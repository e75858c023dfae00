//! The `setup` and `piece` lines that teach XBoard a game.

use crate::board::Kind;
use crate::variant::{Variant, betza};

/// The name under which XBoard is offered the game.
pub fn name(variant: &Variant) -> &str {
    variant.xboard.native_name.as_deref().unwrap_or(&variant.name)
}

/// The lines that answer `variant NAME`. A game that XBoard knows needs none.
pub fn lines(variant: &Variant) -> Vec<String> {
    let Some(table) =
        variant.xboard.piece_table.as_ref().filter(|_| variant.xboard.native_name.is_none())
    else {
        return Vec::new();
    };
    let (files, ranks, parent) =
        (variant.geometry.files(), variant.geometry.ranks(), variant.xboard.template.name());
    let setup = format!("setup ({table}) {files}x{ranks}+0_{parent} {}", variant.start_fen);
    let pieces =
        new_pieces(variant).into_iter().map(|(letter, moves)| format!("piece {letter}& {moves}"));
    std::iter::once(setup).chain(pieces).collect()
}

/// The piece that XBoard draws in this place of its picture table.
pub fn piece_in_place(variant: &Variant, place: usize) -> Option<Kind> {
    variant.kind_of(*white_places(variant.xboard.piece_table.as_ref()?).get(place)?)
}

/// The moves of the new pieces, as XBoard's `-men` flag and `VariantMen` tag give them.
pub fn men(variant: &Variant) -> String {
    let pieces = new_pieces(variant).into_iter().map(|(letter, moves)| format!("{letter}:{moves}"));
    pieces.collect::<Vec<_>>().join(";")
}

/// The letter and the moves of each piece that XBoard would otherwise move wrongly.
fn new_pieces(variant: &Variant) -> Vec<(char, String)> {
    let mut pieces = Vec::new();
    let places = white_places(variant.xboard.piece_table.as_deref().unwrap_or_default());
    let mut described = Vec::new();
    for (place, letter) in places.iter().enumerate() {
        let Some(kind) = variant.kind_of(*letter).filter(|kind| !described.contains(kind)) else {
            continue;
        };
        described.push(kind);
        let piece = variant.piece(kind);
        // A `piece` line lifts the parent's confinement, so only what XBoard lacks is sent.
        let is_native = if kind == Kind::KING && place + 1 == places.len() {
            piece.betza == "K"
        } else {
            piece.catalogue_name.is_some()
                && piece.catalogue_name == variant.xboard.template.native_piece(place)
        };
        if !is_native {
            let moves = betza::unroll(&piece.betza, variant.geometry)
                .expect("the piece was compiled on loading");
            pieces.push((piece.letter, moves));
        }
    }
    pieces
}

/// White's half of a picture table, without the `=X` that marks a letter's preferred place.
fn white_places(table: &str) -> Vec<char> {
    let mut places = Vec::new();
    let mut letters = table.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '=' => drop(letters.next()),
            letter => places.push(letter),
        }
    }
    places.truncate(places.len() / 2);
    places
}
