//! Makes XBoard's piece table (`pieceToCharTable`), where a letter's index selects its picture.

mod gallery;

use std::ops::RangeInclusive;

use super::betza::{Compiler, Mode, Path};
use super::fen_board::board_and_hands;
use super::holdings_layout::{self, PROMOTED_OFFSET};
use super::rules::{PieceTable, Variant};
use super::template::Template;
use crate::board::{Colour, Kind, Square};

/// XBoard promotes only the pieces at these two indices.
const PAWN_INDICES: [usize; 2] = [0, 18];
/// XBoard castles only with the piece at this index.
pub const ROOK_INDEX: usize = 3;
const XIANGQI_KING_INDEX: usize = 9;
/// XBoard limits the capture of the piece at this index.
const LION_INDEX: usize = 21;
/// How many entries each half of a table may have.
const TABLE_SIZES: RangeInclusive<usize> = 6..=66;

/// One entry of a table: a letter, and after `=` a nickname, which XBoard looks up first.
type TableEntry = (char, Option<char>);

/// White's half of a table, if the table is well formed and Black's half mirrors it.
fn entries(table: &str) -> Option<Vec<TableEntry>> {
    let (white, black) = table.split_at_checked(table.len() / 2)?;
    let (mut entries, mut characters) = (Vec::new(), white.chars().peekable());
    while let Some(letter) = characters.next() {
        entries.push((letter, characters.next_if_eq(&'=').and_then(|_| characters.next())));
    }
    let is_valid = |&(letter, nickname): &TableEntry| {
        matches!(letter, 'A'..='Z' | '.' | '+' | '~')
            && nickname.is_none_or(|c| c.is_ascii_uppercase())
    };
    let is_whole = TABLE_SIZES.contains(&entries.len()) && !white.ends_with('=');
    (is_whole && black == white.to_ascii_lowercase() && entries.iter().all(is_valid))
        .then_some(entries)
}

fn index_in(entries: &[TableEntry], letter: char) -> Option<usize> {
    let nicknamed = entries.iter().position(|entry| entry.1 == Some(letter));
    nicknamed.or_else(|| entries.iter().position(|entry| entry.0 == letter))
}

/// The index at which XBoard finds `kind`. The last entry is the king, whatever its index.
pub fn index_of(variant: &Variant, kind: Kind) -> Option<usize> {
    let entries = entries(table(variant)?)?;
    let index = index_in(&entries, variant.piece(kind).letter)?;
    Some(if index + 1 == entries.len() { *TABLE_SIZES.end() - 1 } else { index })
}

/// The kind that XBoard takes for the king: the king, or else a piece that has its role or letter.
fn crowned(variant: &Variant) -> Option<Kind> {
    let roles = [Kind::KING, variant.castling_king(Colour::White)];
    let king = roles.into_iter().find(|&role| variant.kinds().any(|kind| kind == role));
    king.or(variant.kind_of('K').filter(|&kind| !variant.piece(kind).is_pawn_like))
}

/// The places that XBoard's holdings need: one for each letter, and for the king's only if it can
/// be in hand.
pub fn holdings_size(variant: &Variant) -> usize {
    let mut kinds = holdings_layout::lettered_kinds(variant);
    let is_crowned = |kind| Some(kind) == crowned(variant);
    let (_, hands) = board_and_hands(&variant.start_fen, variant.geometry.ranks());
    let holds_king = hands.chars().filter_map(|letter| variant.kind_of(letter)).any(is_crowned);
    let can_lose_king =
        variant.special.captures_to_hand() && variant.main_royal(Colour::White).is_none();
    if !holds_king && !can_lose_king {
        kinds = kinds.filter(|&kind| !is_crowned(kind)).collect();
    }
    variant.special.hands.map_or(0, |_| kinds.count())
}

/// Whether XBoard applies its rules for pawns to `kind`.
pub fn is_at_pawn_index(variant: &Variant, kind: Kind) -> bool {
    index_of(variant, kind).is_some_and(|index| PAWN_INDICES.contains(&index))
}

/// Whether XBoard moves `kind` as we do, without being told.
pub fn is_native(variant: &Variant, kind: Kind) -> bool {
    index_of(variant, kind).is_some_and(|index| is_native_at(variant, kind, index))
}

fn is_native_at(variant: &Variant, kind: Kind, index: usize) -> bool {
    let (piece, geometry, template) =
        (variant.piece(kind), variant.geometry, variant.xboard.template);
    let (files, ranks) = (geometry.files(), geometry.ranks());
    let region = |test: &dyn Fn(Colour, Square) -> bool| {
        Colour::BOTH.map(|colour| geometry.region(|square| test(colour, square)))
    };
    let is_home = |colour, at| (geometry.rank(at) < ranks.div_ceil(2)) == (colour == Colour::White);
    let is_across = |colour, at| (geometry.rank(at) >= ranks / 2) == (colour == Colour::White);
    let is_in_palace =
        |colour, at| geometry.own_rank(colour, at) < 3 && geometry.file(at).abs_diff(files / 2) < 2;
    let is_double_step_rank = |colour, at| geometry.own_rank(colour, at) + 3 == ranks / 2;
    let has_rule_from = |from| piece.move_rules.iter().any(|rule| rule.from == from);
    let is_named = template.is_native(index, piece.catalogue_name);
    match (template, index) {
        (Template::Xiangqi, XIANGQI_KING_INDEX) => {
            kind == Kind::KING && piece.betza == "W" && piece.zone == region(&is_in_palace)
        }
        _ if Some(kind) == crowned(variant) => piece.betza == "K",
        (Template::Xiangqi, 0) => {
            is_named
                && piece.zone == region(&|_, _| true)
                && piece.move_rules[0].from == region(&is_across)
        }
        (Template::Xiangqi, 5) => is_named && piece.zone == region(&is_in_palace),
        (Template::Xiangqi, 6) => is_named && piece.zone == region(&is_home),
        (Template::Fairy, 0) => {
            is_named && ranks >= 8 && has_rule_from(region(&is_double_step_rank))
        }
        _ => is_named,
    }
}

/// The table by which XBoard plays. One of its own games need have none.
pub fn table(variant: &Variant) -> Option<&str> {
    let PieceTable { given, playable } = &variant.xboard.piece_table;
    match variant.xboard.native_name {
        Some(_) => given.as_deref(),
        None => Some(playable.get_or_init(|| playable_table(variant))),
    }
}

/// XBoard applies some rules by a piece's index, so a piece may not be at that of the picture which
/// suits it. This gives the image that XBoard would draw for each such piece, and the one that it
/// should. A table that was chosen is followed, except that it had no choice for the castling partner.
pub fn substitutes(variant: &Variant) -> Vec<(&'static str, &'static str)> {
    let hints = &variant.xboard;
    if hints.native_name.is_some() || hints.template == Template::Shogi {
        return Vec::new();
    }
    let is_chosen = hints.piece_table.given.as_deref() == table(variant);
    let image = |kind| Some((kind, gallery::image(index_of(variant, kind)?)?));
    let pieces = Vec::from_iter(
        variant.kinds().filter(|&it| Some(it) != crowned(variant)).filter_map(image),
    );
    let (mut shown, mut substitutes) = (Vec::from_iter(pieces.iter().map(|it| it.1)), Vec::new());
    for (place, &(kind, usual)) in pieces.iter().enumerate() {
        let may_change = !is_chosen || index_of(variant, kind) == Some(ROOK_INDEX);
        let is_shared = pieces.iter().filter(|other| other.1 == usual).count() > 1;
        if let Some(image) = gallery::fitting_image(variant, kind)
            && may_change
            && !is_shared
            && !shown.contains(&image)
        {
            shown[place] = image;
            substitutes.push((usual, image));
        }
    }
    substitutes
}

/// The variant's own table if XBoard can play by it, or else a generated one.
fn playable_table(variant: &Variant) -> String {
    let fixed = fixed_indices(variant);
    let is_playable = |table: &&String| {
        let Some(entries) = entries(table) else { return false };
        let last = entries.len() - 1;
        let is_placed = |kind| {
            let letter = variant.piece(kind).letter;
            let Some(index) = index_in(&entries, letter) else { return false };
            entries[index].0 == letter
                && match fixed.iter().find(|fixed| fixed.1 == kind) {
                    Some(fixed) => index == fixed.0 && index != last,
                    None if Some(kind) == crowned(variant) => index == last,
                    None if PAWN_INDICES.contains(&index) => is_native_at(variant, kind, index),
                    None => index != last && index != LION_INDEX,
                }
        };
        variant.kinds().all(is_placed)
    };
    let own = variant.xboard.piece_table.given.as_ref().filter(|_| !variant.special.has_holdings());
    let own = own.filter(is_playable).cloned();
    own.unwrap_or_else(|| write(variant, &choose(variant, fixed)))
}

/// The pawns, the castling partner and xiangqi's king, whose rules XBoard applies only at certain
/// indices.
fn fixed_indices(variant: &Variant) -> Vec<(usize, Kind)> {
    let promotes = |kind| variant.promotion.iter().any(|side| side.pawns.contains(kind));
    let pawns = variant.kinds().filter(|&kind| promotes(kind));
    // When a pawn goes to an empty square on another file, after a long step or from far away,
    // XBoard removes the piece behind that square. Such a pawn has to pass for a piece.
    let has_long_step =
        pawns.clone().any(|pawn| variant.piece(pawn).paths().any(|path| path.to.forward > 1));
    let safe_files = if has_long_step { 0 } else { 4 };
    let is_safe = |path: &Path| !path.mode.allows(Mode::QUIET) || path.to.right.abs() <= safe_files;
    let pawns = pawns.filter(|&pawn| variant.piece(pawn).paths().all(is_safe));
    let mut indices: Vec<_> = PAWN_INDICES.into_iter().zip(pawns).collect();
    let partner = variant
        .castling
        .as_ref()
        .and_then(|castling| { castling.sides[Colour::White].partners }.next());
    indices.extend(partner.filter(|&kind| !promotes(kind)).map(|kind| (ROOK_INDEX, kind)));
    if variant.xboard.template == Template::Shogi {
        let is_pawn = |&kind: &Kind| {
            variant.piece(kind).is_pawn_like && holdings_layout::can_be_judged(variant, kind, 0)
        };
        let pawn = holdings_layout::lettered_kinds(variant).find(is_pawn);
        indices.extend(pawn.filter(|_| indices.is_empty()).map(|kind| (0, kind)));
    }
    indices.retain(|&(index, kind)| holdings_layout::allows(variant, kind, index));
    if variant.xboard.template == Template::Xiangqi {
        indices.extend(crowned(variant).map(|king| (XIANGQI_KING_INDEX, king)));
    }
    indices
}

/// Gives the other pieces indices: first the template's own pieces, then the closest matches.
fn choose(variant: &Variant, mut indices: Vec<(usize, Kind)>) -> Vec<(usize, Kind)> {
    let (template, mut compiler) = (variant.xboard.template, Compiler::default());
    let mut candidates: Vec<(u32, usize, Kind)> = Vec::new();
    let kinds = holdings_layout::lettered_kinds(variant);
    for kind in kinds.filter(|&kind| Some(kind) != crowned(variant)) {
        let native = (0..12).filter(|&index| is_native_at(variant, kind, index));
        candidates.extend(native.map(|index| (0, index, kind)));
        // The xiangqi template confines the pieces at the advisor's, elephant's and king's indices.
        let is_confining =
            |index| template == Template::Xiangqi && [5, 6, XIANGQI_KING_INDEX].contains(&index);
        let others = gallery::distances(variant, kind, &mut compiler).into_iter();
        let others = others.filter(|&(_, index)| !is_confining(index));
        candidates.extend(others.map(|(distance, index)| (1 + distance, index, kind)));
    }
    let is_promotable = |kind| holdings_layout::promoted_entry(variant, kind).is_some();
    candidates.retain(|&(_, index, kind)| holdings_layout::allows(variant, kind, index));
    // The pieces that need an entry when promoted have the fewest indices to choose from.
    candidates.sort_unstable_by_key(|&(distance, index, kind)| {
        let is_misjudged = !holdings_layout::can_be_judged(variant, kind, index);
        (!is_promotable(kind), is_misjudged, distance, index, kind)
    });
    for (_, index, kind) in candidates {
        let is_free = |&(taken, other): &(usize, Kind)| {
            taken != index
                && other != kind
                && !(is_promotable(other) && taken + PROMOTED_OFFSET == index)
        };
        if indices.iter().all(is_free) {
            indices.push((index, kind));
        }
    }
    indices
}

/// The table as text: White's half, then Black's. The last entry of a half is the orthodox king.
fn write(variant: &Variant, indices: &[(usize, Kind)]) -> String {
    let entries = Vec::from_iter(indices.iter().flat_map(|&(index, kind)| {
        let promoted = holdings_layout::promoted_entry(variant, kind);
        let promoted = promoted.map(|entry| (index + PROMOTED_OFFSET, entry));
        promoted.into_iter().chain([(index, variant.piece(kind).letter)])
    }));
    let mut white = vec!['.'; entries.iter().map(|&(index, _)| index + 1).fold(5, usize::max)];
    entries.iter().for_each(|&(index, entry)| white[index] = entry);
    let king = crowned(variant).filter(|&king| indices.iter().all(|&(_, kind)| kind != king));
    white.push(king.map_or('.', |king| variant.piece(king).letter));
    let white = String::from_iter(white);
    white.clone() + &white.to_ascii_lowercase()
}
