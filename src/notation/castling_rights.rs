//! A FEN's castling field: `KQkq`, or the files of the king's partners, or a mixture. It also has
//! the file of each piece that still has its first move, or stands on a gate.

use crate::board::{Bitboard, Colour, Geometry, Piece, Region, Square};
use crate::position::{PlacedPiece, Setup};
use crate::variant::{Variant, Wing};

/// Gives `setup` the rights that `field` names and that can apply, or returns `None` if it is
/// malformed. If `start` is given, a king and its partner must stand as in that start position.
pub fn read(
    variant: &Variant,
    start: Option<&Setup>,
    setup: &mut Setup,
    field: &str,
) -> Option<()> {
    setup.castling_partners = read_partners(variant, start, setup, field)?;
    for colour in Colour::BOTH {
        // A file's letter names a gate where there are any, and castles only beside the king's.
        let has_gates = variant.special.captures_to_hand()
            || setup.hands.iter().any(|piece| piece.colour() == colour);
        let king = Region::from_squares(setup.castling_king(variant, colour));
        let letter = |square| file_letter(variant, colour, square);
        if variant.special.has_gating()
            && has_gates
            && !king.squares().any(|square| field.contains(letter(square)))
        {
            let rights = String::from_iter(field.matches(['K', 'Q'].map(|it| colour.cased(it))));
            setup.castling_partners &= !variant.gates(colour);
            setup.castling_partners |= read_partners(variant, start, setup, &rights)?;
        }
    }
    setup.unmoved = read_unmoved(variant, setup, field);
    Some(())
}

/// The squares of the partners that `field` names and that could castle.
fn read_partners(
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
        let is_on_usual_squares = (variant.usual_castling_squares(colour))
            .is_some_and(|(square, corners)| king == square && corners.contains(partner));
        if is_on_usual_squares
            || start.is_none_or(|start| pairs(variant, start, colour, wing).next() == found)
        {
            partners[colour][wing as usize] = Some(partner);
        }
    }
    Some(Region::from_squares(partners.into_iter().flatten().flatten()))
}

/// Writes the field as in X-FEN: a partner is named by its file only if another is further out.
pub fn write(variant: &Variant, setup: &Setup) -> String {
    let mut field = String::new();
    for colour in Colour::BOTH {
        let mut implied = Region::EMPTY;
        for (wing, outermost) in [(Wing::King, 'k'), (Wing::Queen, 'q')] {
            let partners = pairs(variant, setup, colour, wing).map(|(_, partner)| partner);
            let found = partners.enumerate().find(|&(_, at)| setup.castling_partners.contains(at));
            if let Some((index, partner)) = found {
                let file = file_letter(variant, colour, partner);
                field.push(if index == 0 { colour.cased(outermost) } else { file });
                implied |= Region::from_squares(setup.castling_king(variant, colour));
                implied |= Region::of(partner);
            }
        }
        let unmoved = setup.unmoved & first_movers(variant, setup, colour) & !implied;
        let letter = |square| file_letter(variant, colour, square);
        field.extend(unmoved.squares().map(letter));
    }
    field
}

/// The pieces to which `field` leaves their first move. A king and a partner that may castle have
/// not moved either.
fn read_unmoved(variant: &Variant, setup: &Setup, field: &str) -> Region {
    let of_colour = |colour: Colour| {
        let is_partner = |&(piece, at): &PlacedPiece| {
            piece.colour() == colour && setup.castling_partners.contains(at)
        };
        let king =
            setup.castling_king(variant, colour).filter(|_| setup.pieces.iter().any(is_partner));
        let letter = |square| file_letter(variant, colour, square);
        let squares = first_movers(variant, setup, colour).squares();
        Region::from_squares(squares.filter(|&at| {
            Some(at) == king || setup.castling_partners.contains(at) || field.contains(letter(at))
        }))
    };
    of_colour(Colour::White) | of_colour(Colour::Black)
}

/// The letter that names `colour`'s piece on `square` by its file.
fn file_letter(variant: &Variant, colour: Colour, square: Square) -> char {
    colour.cased(Geometry::file_letter(variant.geometry.file(square)))
}

/// The pieces of `colour` that have a first move and stand where one of their kind starts, or that
/// stand where there can be a gate.
fn first_movers(variant: &Variant, setup: &Setup, colour: Colour) -> Region {
    let gates = variant.gates(colour);
    let is_at_start = |&&(piece, square): &&PlacedPiece| {
        let rule = variant.piece(piece.kind()).first_moves.as_ref();
        let is_on_gate =
            gates.contains(square) && !variant.promotion[colour].pawns.contains(piece.kind());
        piece.colour() == colour
            && (is_on_gate || rule.is_some_and(|rule| rule.from[colour].contains(square)))
    };
    Region::from_squares(setup.pieces.iter().filter(is_at_start).map(|placed| placed.1))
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
    if let Some((castling, king)) =
        variant.castling.as_ref().zip(setup.castling_king(variant, colour))
    {
        for partner in castling.sides[colour].partners.map(|kind| Piece::new(colour, kind)) {
            let may_castle = |&at: &Square| variant.allows_castling(king, (partner, at));
            pairs.extend(setup.squares_of(partner).filter(may_castle).map(|at| (king, at)));
        }
    }
    pairs.retain(|&(king, partner)| Wing::of(partner, king) == wing);
    pairs.sort_by_key(|&(king, partner)| geometry.distance(king, partner));
    pairs.into_iter().rev()
}
