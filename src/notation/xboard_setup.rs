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
    let geometry = variant.geometry;
    let (files, ranks, parent) =
        (geometry.files(), geometry.ranks(), variant.xboard.template.name());
    let mut lines =
        vec![format!("setup ({table}) {files}x{ranks}+0_{parent} {}", variant.start_fen)];

    let places = white_places(table);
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
            let moves =
                betza::unroll(&piece.betza, geometry).expect("the piece was compiled on loading");
            lines.push(format!("piece {}& {moves}", piece.letter));
        }
    }
    lines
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
