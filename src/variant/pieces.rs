//! Builds one piece's rules from the keys that affect it.

use std::sync::Arc;

use super::betza::{Compiler, Mode, Path};
use super::catalogue::{self, Slot, in_words};
use super::fen_board::StartBoard;
use super::raw::{RawVariant, SideKeys};
use super::rules::{ChaseRank, MoveRule, PieceRules};
use super::values::{Area, Parsed};
use crate::board::{Bitboard, Colour, Geometry, Offset, PerColour, Region};

/// The rules of the piece in `slot`, which `raw` must define.
pub fn rules(
    raw: &RawVariant,
    geometry: Geometry,
    start: &StartBoard,
    slot: Slot,
    compiler: &mut Compiler,
) -> Parsed<PieceRules> {
    let piece = &raw.pieces[&slot];
    let region =
        |area: fn(&SideKeys) -> &Area| raw.sides.each_ref().map(|side| area(side).on(geometry));
    let triple_steps = region(|side| &side.triple_step_region);
    let is_single_step = slot == Slot::PAWN && !raw.double_step && triple_steps == [0; 2];
    let betza = if is_single_step { catalogue::SINGLE_STEP_PAWN } else { &piece.betza };
    let betza = &format!("{betza}{}", cambodian_move(raw, slot));
    let mut compile =
        |text: &str| compiler.compile(text, geometry).map_err(|error| error.to_string());
    let moves = compile(betza)?;

    let is_pawn =
        slot == Slot::PAWN || raw.sides.iter().any(|side| side.promoting_types.contains(&slot));
    if piece.castling != [None; 2] && raw.sides.iter().all(|side| side.castling_king != slot) {
        return Err("only the king, or the castlingKingPiece, can castle".into());
    }
    let letters = || raw.synonyms.get(&slot).copied().into_iter().chain([piece.letter]);
    let start_squares = Colour::BOTH.map(|colour| start.pieces(colour, letters()));
    let first_moves = if is_pawn { None } else { first_moves(&moves.initial, start_squares)? };
    if slot == Slot::KING && moves.usual.iter().any(Path::allows_en_passant) {
        return Err("the king cannot be taken en passant: write 'n' for 'nn'".into());
    }
    let everywhere = [geometry.everywhere(); 2];
    let zone_of = |side: &SideKeys| side.zones.get(&slot).map(|area| area.on(geometry));
    let zone = raw.sides.each_ref().map(|side| zone_of(side).unwrap_or(geometry.everywhere()));
    let is_promoting_pawn = slot.name() == Some("shogiPawn") && raw.promoted(slot).is_some();
    let is_pawn_like = is_pawn || slot == Slot::SOLDIER || is_promoting_pawn;
    let chase_rank = match () {
        () if is_pawn_like || slot == Slot::KING => ChaseRank::Exempt,
        () if zone != everywhere => ChaseRank::Guard,
        () if captures_along_files(&moves.usual, geometry) => ChaseRank::Major,
        () => ChaseRank::Minor,
    };

    let unpromoted = if slot == Slot::SOLDIER { unpromoted_region(raw, geometry) } else { [0; 2] };
    let promoted = unpromoted.map(|region| geometry.everywhere() & !region);
    let only_if = |condition: bool, regions| if condition { regions } else { [0; 2] };
    let double_steps = only_if(is_pawn && raw.double_step, region(|side| &side.double_step_region));
    let triple_steps = only_if(slot == Slot::PAWN, triple_steps);
    let en_passant = Colour::BOTH.map(|colour| {
        // The orthodox pawn's XBetza has its en passant captures already.
        let is_added = slot != Slot::PAWN && raw.sides[colour].en_passant_types.contains(&slot);
        only_if(is_added, promoted)[colour]
    });
    let mut move_rules = vec![
        MoveRule::new(Arc::clone(&moves.usual), promoted),
        MoveRule::new(compile(catalogue::UNPROMOTED_SOLDIER)?.usual, unpromoted),
        MoveRule::new(moves.initial, double_steps),
        MoveRule::new(compile(catalogue::TRIPLE_STEP)?.initial, triple_steps),
    ];
    if en_passant != [0; 2] {
        move_rules.push(MoveRule::new(en_passant_captures(&moves.usual), en_passant));
    }
    if let Some(betza) = diagonal_moves(slot, betza) {
        let lines = raw.diagonal_lines.on(geometry);
        move_rules.push(MoveRule {
            paths: compile(betza)?.usual,
            from: [lines; 2],
            to: Some(lines),
        });
    }
    move_rules.retain(|move_rule| !move_rule.paths.is_empty() && move_rule.from != [0; 2]);

    let catalogue_name = slot.name().filter(|_| slot.betza() == Some(betza));
    let default_name = slot.name().map_or_else(|| format!("piece {}", piece.letter), in_words);
    Ok(PieceRules {
        name: raw.names.get(&slot).cloned().unwrap_or(default_name),
        catalogue_name: catalogue_name.filter(|_| slot != Slot::SOLDIER || unpromoted != [0; 2]),
        letter: piece.letter,
        synonym: raw.synonyms.get(&slot).copied(),
        betza: betza.to_owned(),
        move_rules,
        first_moves,
        zone,
        drop_region: Colour::BOTH
            .map(|colour| zone[colour] & drop_region(raw, geometry, slot, colour) & !start.holes()),
        dead_ends: [0; 2],
        hand_order: if raw.has_hands() { slot.hand_order() } else { 0 },
        is_pawn_like,
        value: raw.values.each_ref().map(|values| values.get(&slot).copied()),
        chase_rank,
        chase_exempt_region: if slot == Slot::KING { everywhere } else { unpromoted },
    })
}

/// What holds the king's number in a game that has no such piece.
pub fn absent_king(geometry: Geometry) -> PieceRules {
    PieceRules {
        name: "king".into(),
        catalogue_name: None,
        letter: PieceRules::NO_LETTER,
        synonym: None,
        betza: String::new(),
        move_rules: Vec::new(),
        first_moves: None,
        zone: [geometry.everywhere(); 2],
        drop_region: [0; 2],
        dead_ends: [0; 2],
        hand_order: 0,
        is_pawn_like: false,
        value: [None; 2],
        chase_rank: ChaseRank::Exempt,
        chase_exempt_region: [geometry.everywhere(); 2],
    }
}

/// The squares on which the keys let `colour` enter the piece in `slot` from its hand.
fn drop_region(raw: &RawVariant, geometry: Geometry, slot: Slot, colour: Colour) -> Region {
    if !raw.has_hands() {
        return 0;
    }
    let (keys, side, first_rank) = (&raw.hands, &raw.sides[colour], geometry.last_rank(!colour));
    let unless = |is_allowed: bool, squares: Region| if is_allowed { 0 } else { squares };
    let barred = match slot.name() {
        Some("pawn") => {
            unless(keys.pawns_on_first_rank, first_rank)
                | unless(keys.pawns_in_promotion_region, side.promotion_region.on(geometry))
        }
        Some("rook") => unless(!keys.rooks_on_first_rank, !first_rank),
        _ => 0,
    };
    side.drop_region.on(geometry) & !barred
}

/// The initial moves of a piece that is no pawn, which it has until it leaves its start square.
fn first_moves(paths: &[Path], start_squares: PerColour<Region>) -> Parsed<Option<MoveRule>> {
    if paths.iter().any(|path| path.mode != Mode::QUIET) {
        return Err("the first move of a piece that is no pawn cannot capture: write 'im'".into());
    }
    // No such move can be taken en passant.
    let plain = |path: &Path| Path { initial: false, ..path.clone() };
    let rule = MoveRule::new(paths.iter().map(plain).collect(), start_squares);
    Ok((!paths.is_empty()).then_some(rule))
}

/// The XBetza that `cambodianMoves` adds to the piece in `slot`.
fn cambodian_move(raw: &RawVariant, slot: Slot) -> &'static str {
    match slot.name().filter(|_| raw.special.cambodian_moves) {
        Some("king") => "ifsmN",
        Some("fers") => "ifmD",
        _ => "",
    }
}

/// The moves that the piece in `slot` has along `diagonalLines`.
fn diagonal_moves(slot: Slot, betza: &str) -> Option<&'static str> {
    match (slot.name()?, betza) {
        ("king" | "wazir", "W") => Some("F"),
        ("soldier", _) => Some("fF"),
        ("rook", _) => Some("B"),
        ("janggiCannon", _) => Some("pB"),
        _ => None,
    }
}

/// The ranks on which a soldier can only step forward.
fn unpromoted_region(raw: &RawVariant, geometry: Geometry) -> PerColour<Region> {
    let is_unpromoted =
        |colour, square| geometry.own_rank(colour, square) < raw.soldier_promotion_rank;
    Colour::BOTH.map(|colour| geometry.region(|square| is_unpromoted(colour, square)))
}

/// A piece's captures as en passant moves, except those that would be ambiguous with a quiet move.
fn en_passant_captures(paths: &[Path]) -> Arc<[Path]> {
    let moves_to = |to| paths.iter().any(|path| path.to == to && path.mode.allows(Mode::QUIET));
    let captures =
        paths.iter().filter(|path| path.mode.allows(Mode::CAPTURE) && !moves_to(path.to));
    captures.map(|path| Path { mode: Mode::EN_PASSANT, ..path.clone() }).collect()
}

/// The squares of its zone from which a piece can never move.
pub fn dead_ends(piece: &PieceRules, colour: Colour, geometry: Geometry) -> Region {
    let can_leave = |from| {
        let rules = piece.move_rules.iter().filter(|rule| rule.from[colour].contains(from));
        let mut paths = rules.flat_map(|rule| rule.paths.iter());
        paths.any(|path| geometry.shifted(from, path.to.seen_by(colour)).is_some())
    };
    piece.zone[colour] & !geometry.region(can_leave)
}

/// Whether a piece can capture from one end of a file to the other, with no screen.
fn captures_along_files(paths: &[Path], geometry: Geometry) -> bool {
    let far_end = Offset::new(0, geometry.ranks() as i8 - 1);
    let mut captures = paths.iter().filter(|path| path.mode.allows(Mode::CAPTURE));
    captures.any(|path| path.to == far_end && path.screens == 0)
}
