//! A FEN's castling field: `KQkq`, or the files of the king's partners, or a mixture.

use crate::board::{Bitboard, Colour, Geometry, Kind, Piece, Region, Square};
use crate::position::Setup;
use crate::variant::{Variant, Wing};

/// The squares of the partners that `field` names and that could castle, or `None` if it is
/// malformed. If `start` is given, the king and partner must stand as in that start position.
pub fn read(
    variant: &Variant,
    start: Option<&Setup>,
    setup: &Setup,
    field: &str,
) -> Option<Region> {
    let geometry = variant.geometry;
    let mut partners = [[None; 2]; 2];
    for letter in field.chars().filter(|_| field != "-") {
        let colour = Colour::of_letter(letter);
        let name = letter.to_ascii_lowercase();
        let file = (0..geometry.files()).find(|&file| Geometry::file_letter(file) == name);
        let found = match name {
            'k' => pairs(variant, setup, colour, Wing::King).next(),
            'q' => pairs(variant, setup, colour, Wing::Queen).next(),
            _ => {
                let file = file?;
                let all = [Wing::King, Wing::Queen].map(|wing| pairs(variant, setup, colour, wing));
                all.into_iter().flatten().find(|&(_, partner)| geometry.file(partner) == file)
            }
        };
        let Some((king, partner)) = found else { continue };
        let wing = Wing::of(partner, king);
        if start.is_none_or(|start| pairs(variant, start, colour, wing).next() == found) {
            partners[colour][wing as usize] = Some(partner);
        }
    }
    Some(Region::from_squares(partners.into_iter().flatten().flatten()))
}

/// Writes the field as in X-FEN: a partner is named by its file only if another is further out.
pub fn write(variant: &Variant, setup: &Setup) -> String {
    let mut field = String::new();
    for colour in Colour::BOTH {
        for (wing, outermost) in [(Wing::King, 'k'), (Wing::Queen, 'q')] {
            let partners = pairs(variant, setup, colour, wing).map(|(_, partner)| partner);
            let found = partners.enumerate().find(|&(_, at)| setup.castling_partners.contains(at));
            if let Some((index, partner)) = found {
                let file = Geometry::file_letter(variant.geometry.file(partner));
                field.push(colour.cased(if index == 0 { outermost } else { file }));
            }
        }
    }
    field
}

/// The (king, partner) squares that could castle on one wing, with the outermost partner first.
fn pairs(
    variant: &Variant,
    setup: &Setup,
    colour: Colour,
    wing: Wing,
) -> impl Iterator<Item = (Square, Square)> + use<> {
    let geometry = variant.geometry;
    let mut pairs = Vec::new();
    if let Some(castling) = &variant.castling {
        let is_on_rank = |&at: &Square| geometry.own_rank(colour, at) == castling.rank;
        let on_rank = |kind| setup.squares_of(Piece::new(colour, kind)).filter(is_on_rank);
        let partners = castling.partners[colour]
            .flat_map(on_rank)
            .filter(|&at| castling.partner_files.contains(&geometry.file(at)));
        pairs.extend(partners.filter_map(|partner| Some((on_rank(Kind::KING).next()?, partner))));
    }
    pairs.retain(|&(king, partner)| Wing::of(partner, king) == wing);
    pairs.sort_by_key(|&(king, partner)| geometry.distance(king, partner));
    pairs.into_iter().rev()
}
