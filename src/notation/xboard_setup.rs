//! The `setup` and `piece` lines that teach XBoard a game.

use super::{Dialect, fen};
use crate::board::{Bitboard, Colour, Kind, Offset, Piece};
use crate::position::Setup;
use crate::variant::pictures::white_letters;
use crate::variant::{Variant, XBoardHints, betza};

/// The name under which XBoard is offered the game.
pub fn name(variant: &Variant) -> &str {
    variant.xboard.native_name.as_deref().unwrap_or(&variant.name)
}

/// The lines that answer `variant NAME`. A game that XBoard knows needs none.
pub fn lines(variant: &Variant) -> Vec<String> {
    let XBoardHints { native_name: None, piece_table: Some(table), template, .. } = &variant.xboard
    else {
        return Vec::new();
    };
    let (files, ranks, parent) =
        (variant.geometry.files(), variant.geometry.ranks(), template.name());
    // XBoard is stricter than we are about the fields of a FEN.
    let start =
        start_position(variant).map(|start| fen::write(variant, Dialect::default(), &start));
    let start = start.as_ref().unwrap_or(&variant.start_fen);
    let setup = format!("setup ({table}) {files}x{ranks}+0_{parent} {start}");
    let pieces = non_native_pieces(variant)
        .into_iter()
        .map(|(letter, moves)| format!("piece {letter}& {moves}"));
    std::iter::once(setup).chain(pieces).collect()
}

fn start_position(variant: &Variant) -> Option<Setup> {
    fen::read(variant, Dialect::default(), &variant.start_fen).ok()
}

/// The piece at `index` of XBoard's piece table.
pub fn piece_at_index(variant: &Variant, index: usize) -> Option<Kind> {
    variant.kind_of(*white_letters(variant.xboard.piece_table.as_ref()?).get(index)?)
}

/// The moves of the pieces that XBoard does not know, for its `-men` flag and `VariantMen` tag.
pub fn men(variant: &Variant) -> String {
    let pieces =
        non_native_pieces(variant).into_iter().map(|(letter, moves)| format!("{letter}:{moves}"));
    pieces.collect::<Vec<_>>().join(";")
}

/// The letter and the moves of each piece that XBoard would otherwise move wrongly.
fn non_native_pieces(variant: &Variant) -> Vec<(char, String)> {
    let (mut pieces, template) = (Vec::new(), variant.xboard.template);
    let letters = white_letters(variant.xboard.piece_table.as_deref().unwrap_or_default());
    let mut described = Vec::new();
    for (index, letter) in letters.iter().enumerate() {
        let Some(kind) = variant.kind_of(*letter).filter(|kind| !described.contains(kind)) else {
            continue;
        };
        described.push(kind);
        let piece = variant.piece(kind);
        // A `piece` line frees a piece from the template's zones, so none is sent needlessly.
        let is_native = match kind {
            Kind::KING if template.is_native(index, Some("king")) => piece.betza == "W",
            Kind::KING => piece.betza == "K",
            _ => template.is_native(index, piece.catalogue_name),
        };
        if !is_native {
            pieces.push((piece.letter, moves(variant, kind)));
        }
    }
    pieces
}

/// A piece's moves, in the XBetza that XBoard understands.
fn moves(variant: &Variant, kind: Kind) -> String {
    let (piece, geometry) = (variant.piece(kind), variant.geometry);
    let moves = betza::unroll(&piece.betza, geometry).expect("the piece was compiled on loading");
    match castling_distances(variant).filter(|_| kind == Kind::KING) {
        // XBoard castles whenever a king goes two files along its rank, unless the king has some
        // other initial move. So it is given `impW`, an initial move that can never be made.
        _ if kind == Kind::KING && variant.king_leaps_sideways() => format!("{moves}impW"),
        // A king with a `piece` line castles only if the line says so, with `O`.
        Some([left, right]) if left == right => format!("{moves}isO{left}"),
        Some([left, right]) => format!("{moves}ilO{left}irO{right}"),
        None if moves.is_empty() => "mpW".into(),
        None => moves,
    }
}

/// How many files White's king moves when it castles queenside and kingside.
fn castling_distances(variant: &Variant) -> Option<[usize; 2]> {
    let castling = variant.castling.as_ref()?;
    let start = start_position(variant)?;
    let king = start.squares_of(Piece::new(Colour::White, Kind::KING)).next()?;
    let steps = |file| variant.geometry.file(king).abs_diff(file);
    (start.castling_partners != 0)
        .then(|| [castling.queenside_file, castling.kingside_file].map(steps))
}

/// Whether the game has moves that cannot be described to XBoard, which would call them illegal.
pub fn needs_legality_test_off(variant: &Variant) -> bool {
    let geometry = variant.geometry;
    let has_unusual_promotion = |colour: Colour| {
        let promotion = &variant.promotion[colour];
        let last_rank = geometry.last_rank(colour);
        let is_usual = promotion.region == last_rank && promotion.forced == last_rank;
        !promotion.pawns.is_empty() && !is_usual || promotion.pawns.count() > 1
    };
    // XBoard allows an initial move to any piece that has not moved, and knows no regions.
    let rules = variant.pieces.iter().flat_map(|piece| &piece.move_rules);
    let has_unusual_double_step = rules.filter(|rule| rule.paths[0].initial).any(|rule| {
        rule.from[Colour::White].count() as usize > geometry.files()
            || rule.paths.iter().any(|path| path.via.len() > 1)
    });
    let king_steps_as_far = |steps: usize| {
        steps == 0
            || variant.piece(Kind::KING).paths().any(|path| path.to == Offset::new(steps as i8, 0))
    };
    let has_unusual_castling = variant.castling.as_ref().is_some_and(|castling| {
        castling.rank > 0
            || castling_distances(variant).is_some_and(|steps| {
                variant.king_leaps_sideways() || steps.into_iter().any(king_steps_as_far)
            })
    });
    let promotes_unusually = Colour::BOTH.into_iter().any(has_unusual_promotion);
    variant.xboard.native_name.is_none()
        && (has_unusual_castling || has_unusual_double_step || promotes_unusually)
}
