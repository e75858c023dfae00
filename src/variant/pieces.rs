//! One piece's rules, from the keys that bear on it.

use std::sync::Arc;

use super::betza::{Compiler, Mode, Path};
use super::catalogue::{self, Slot};
use super::draft::{Draft, SideKeys};
use super::rules::{ChaseRank, MoveRule, PieceRules};
use super::values::{Area, Parsed};
use crate::board::{Bitboard, Colour, Geometry, Offset, PerColour, Region};

/// The rules of the piece in `slot`, which the draft must have.
pub fn rules(
    draft: &Draft,
    geometry: Geometry,
    slot: Slot,
    compiler: &mut Compiler,
) -> Parsed<PieceRules> {
    let piece = &draft.pieces[&slot];
    let region =
        |area: fn(&SideKeys) -> &Area| draft.sides.each_ref().map(|side| area(side).on(geometry));
    let triple_steps = region(|side| &side.triple_step_region);
    let is_slow_pawn = slot == Slot::PAWN && !draft.double_step && triple_steps == [0; 2];
    let betza = if is_slow_pawn { catalogue::SLOW_PAWN } else { &piece.betza };
    let mut compile = |text| compiler.compile(text, geometry).map_err(|error| error.to_string());
    let moves = compile(betza)?;

    let is_pawn =
        slot == Slot::PAWN || draft.sides.iter().any(|side| side.promoting_types.contains(&slot));
    if !moves.initial.is_empty() && !is_pawn {
        return Err("only pawns may have initial moves: name this piece in pawnTypes".into());
    }
    let everywhere = [geometry.everywhere(); 2];
    let zone = draft
        .sides
        .each_ref()
        .map(|side| side.zones.get(&slot).map_or(everywhere[0], |area| area.on(geometry)));
    let is_pawn_like = is_pawn || slot == Slot::SOLDIER;
    let chase_rank = match () {
        () if is_pawn_like || slot == Slot::KING => ChaseRank::Exempt,
        () if zone != everywhere => ChaseRank::Guard,
        () if captures_along_files(&moves.usual, geometry) => ChaseRank::Major,
        () => ChaseRank::Minor,
    };

    let unpromoted = if slot == Slot::SOLDIER { soldiers_home(draft, geometry) } else { [0; 2] };
    let promoted = unpromoted.map(|home| geometry.everywhere() & !home);
    let where_it = |holds: bool, region: Region| if holds { region } else { 0 };
    let passing = Colour::BOTH.map(|colour| {
        where_it(
            slot != Slot::PAWN && draft.sides[colour].en_passant_types.contains(&slot),
            promoted[colour],
        )
    });
    let double_steps = region(|side| &side.double_step_region);
    let mut move_rules = vec![
        MoveRule { paths: Arc::clone(&moves.usual), from: promoted },
        MoveRule { paths: compile(catalogue::RECRUIT)?.usual, from: unpromoted },
        MoveRule {
            paths: moves.initial,
            from: double_steps.map(|from| where_it(draft.double_step, from)),
        },
        MoveRule {
            paths: compile(catalogue::TRIPLE_STEP)?.initial,
            from: triple_steps.map(|from| where_it(slot == Slot::PAWN, from)),
        },
    ];
    if passing != [0; 2] {
        move_rules.push(MoveRule { paths: en_passant_captures(&moves.usual), from: passing });
    }
    move_rules.retain(|move_rule| !move_rule.paths.is_empty() && move_rule.from != [0; 2]);

    let catalogue_name = slot.name().filter(|_| slot.betza() == Some(&piece.betza));
    let default_name = slot.name().map_or_else(|| format!("piece {}", piece.letter), in_words);
    Ok(PieceRules {
        name: draft.names.get(&slot).cloned().unwrap_or(default_name),
        catalogue_name: catalogue_name
            .filter(|_| !is_slow_pawn && (slot != Slot::SOLDIER || unpromoted != [0; 2])),
        letter: piece.letter,
        synonym: draft.synonyms.get(&slot).copied(),
        betza: betza.to_owned(),
        move_rules,
        zone,
        is_pawn_like,
        value: draft.values.each_ref().map(|values| values.get(&slot).copied()),
        chase_rank,
        chase_exempt_region: if slot == Slot::KING { everywhere } else { unpromoted },
    })
}

/// The ranks on which a soldier can only step forward.
fn soldiers_home(draft: &Draft, geometry: Geometry) -> PerColour<Region> {
    let is_home = |colour, square| geometry.own_rank(colour, square) < draft.soldier_promotion_rank;
    Colour::BOTH.map(|colour| geometry.region(|square| is_home(colour, square)))
}

/// A capture that could be taken for a plain move cannot be made en passant.
fn en_passant_captures(paths: &[Path]) -> Arc<[Path]> {
    let moves_to = |to| paths.iter().any(|path| path.to == to && path.mode.allows(Mode::QUIET));
    let captures =
        paths.iter().filter(|path| path.mode.allows(Mode::CAPTURE) && !moves_to(path.to));
    captures.map(|path| Path { mode: Mode::EN_PASSANT, ..path.clone() }).collect()
}

/// The squares of its zone from which a piece can never move.
pub fn dead_ends(piece: &PieceRules, colour: Colour, geometry: Geometry) -> Region {
    let can_leave = |from| {
        let move_rules =
            piece.move_rules.iter().filter(|move_rule| move_rule.from[colour].contains(from));
        move_rules
            .flat_map(|move_rule| move_rule.paths.iter())
            .any(|path| geometry.shifted(from, path.to.seen_by(colour)).is_some())
    };
    piece.zone[colour] & !geometry.region(can_leave)
}

/// Whether a piece can capture from one end of a file to the other, with no screen.
fn captures_along_files(paths: &[Path], geometry: Geometry) -> bool {
    let far_end = Offset::new(0, geometry.ranks() as i8 - 1);
    paths
        .iter()
        .any(|path| path.to == far_end && path.screens == 0 && path.mode.allows(Mode::CAPTURE))
}

/// `warMachine` as `war machine`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}
