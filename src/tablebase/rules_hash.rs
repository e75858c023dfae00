//! Hashes of the rules that an endgame's results depend on, as they look under a symmetry.
//!
//! A hash that a symmetry leaves unchanged shows that the rules have that symmetry, and one that is
//! the same for Black as for White shows that the colours can be swapped. Files hold these hashes,
//! so they must never change: a new rule may enter only in the variants that use it.

use super::symmetry::BoardSymmetry;
use crate::board::{Colour, Kind, Piece, Region};
use crate::storage::Digest;
use crate::tables::Route;
use crate::variant::{Endings, Extinction, Goal, Mode, PseudoRoyals, SpecialRules, Variant};

/// Why a position of the game is more than its pieces and the side to move, if it is.
pub fn obstacle(variant: &Variant) -> Option<&'static str> {
    let Variant { special, endings, .. } = variant;
    let causes = [
        (special.captures_to_hand(), "captured pieces go to the hand"),
        (endings.counts_checks, "checks are counted"),
        (special.has_demotion(), "promoted pieces turn back"),
        (special.shak_mate.is_some(), "a mate depends on the checks before it"),
        (endings.move_repetition_loses, "a side loses by moving one piece to and fro"),
    ];
    causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))
}

/// The hash of the rules for one side that are about no one piece.
pub fn of_side(variant: &Variant, colour: Colour, symmetry: &BoardSymmetry) -> u64 {
    // Every field is named, so that a new rule does not compile until it is classed here.
    let Variant {
        geometry,
        holes,
        has_king,
        special,
        endings,
        // These go into the pieces' hashes, mostly as routes.
        pieces: _,
        kings_may_not_face: _,
        en_passant_region: _,
        promotion: _,
        start_fen: _,
        // No position of a table has a right to castle.
        castling: _,
        // These do not affect play.
        name: _,
        description: _,
        family: _,
        xboard: _,
    } = variant;
    let mut digest = Digest::default();
    digest.add_all([geometry.files(), geometry.ranks()].map(|count| count as u32));
    digest.add(symmetry.region(*holes)).add(has_king[colour]);
    add_endings(&mut digest, endings, colour, symmetry);
    add_special_rules(&mut digest, special, colour, symmetry);
    digest.finish()
}

fn add_endings(digest: &mut Digest, endings: &Endings, colour: Colour, symmetry: &BoardSymmetry) {
    let Endings {
        checkmate,
        stalemate,
        stalemate_counts_pieces,
        baring,
        extinction,
        goal,
        n_move_rule,
        material_counting,
        // This goes into the pieces' hashes.
        zeroing_kinds: _,
        // A win that a table gives never repeats a position.
        n_fold_rule: _,
        n_fold_value: _,
        perpetual_check_loses: _,
        chasing_loses: _,
        // These are obstacles.
        counts_checks: _,
        move_repetition_loses: _,
    } = *endings;
    digest.add_all([checkmate as u8, stalemate as u8]).add(stalemate_counts_pieces);
    digest.add_all(baring.map(|baring| baring as u8)).add_all(n_move_rule);
    digest.add_all(material_counting.map(|rule| (rule.komi * colour.sign()).cast_unsigned()));
    if let Some(rule) = extinction {
        let Extinction { result, kinds, of_all_pieces, count, opponent_count, allows_reply } = rule;
        digest.add(result as u8).add_all([kinds.count() as u32, count, opponent_count]);
        digest.add_all([of_all_pieces, allows_reply]);
    }
    if let Some(goal) = goal.map(|goals| goals[colour]) {
        let Goal { kinds, region, count, is_met_when_full, must_be_safe, allows_reply } = goal;
        digest.add(symmetry.region(region)).add(count);
        digest.add_all([kinds.eq([Kind::KING]), is_met_when_full, must_be_safe]);
        // In a race of kings, only Black has a reply.
        digest.add_all(allows_reply.then_some(colour as u8));
    }
}

fn add_special_rules(
    digest: &mut Digest,
    rules: &SpecialRules,
    side: Colour,
    symmetry: &BoardSymmetry,
) {
    let SpecialRules {
        must_capture,
        bans_check,
        explosions,
        pseudo_royals,
        passing,
        bikjang,
        bans_flight,
        castling_wins,
        piece_promotion,
        standing_promotion,
        // These go into the pieces' hashes.
        mutually_immune: _,
        immune_hoppers: _,
        // No position of a table has the rights, the hands or the many pieces that these need.
        king_leap: _,
        opposite_castling: _,
        hands: _,
        declaration: _,
        // The count is allowed for when a table is probed.
        counting: _,
        // This is an obstacle.
        shak_mate: _,
    } = *rules;
    digest.add_all([must_capture, bans_check, explosions.is_some(), bikjang, bans_flight]);
    digest.add(passing[side] as u8).add_all(castling_wins[side]);
    digest.add_all(piece_promotion.iter().flat_map(|rule| [rule.is_mandatory, rule.needs_capture]));
    digest.add_all(standing_promotion.map(|rule| symmetry.region(rule.region[side])));
    if let Some(rule) = pseudo_royals {
        let PseudoRoyals { kinds, of_all_pieces, max_count, has_duple_check, is_needed } = rule;
        digest.add_all([kinds.count() as u32, max_count]);
        digest.add_all([of_all_pieces, has_duple_check, is_needed[side]]);
    }
}

/// The hash of a piece that stands on `squares` and has these routes. What it may promote to is
/// left for the caller to add.
pub fn of_piece(
    variant: &Variant,
    piece: Piece,
    (squares, routes): (Region, &[Route]),
    symmetry: &BoardSymmetry,
) -> u64 {
    let Variant { endings, special, promotion, .. } = variant;
    let (colour, kind) = (piece.colour(), piece.kind());
    let mut digest = Digest::default();
    digest.add(kind == Kind::KING).add(symmetry.region(squares));
    digest.add_set(routes.iter().map(|route| of_route(route, symmetry)));
    digest.add(symmetry.region(variant.piece(kind).dead_ends[colour]));
    digest.add(endings.zeroing_kinds[colour].contains(kind));
    digest.add_all(endings.extinction.map(|rule| rule.kinds.contains(kind)));
    digest.add_all(endings.goal.map(|goals| goals[colour].kinds.contains(kind)));
    digest.add_all(endings.material_counting.map(|rule| rule.points[kind]));
    let special_kinds = SpecialRules { counting: None, king_leap: None, ..*special };
    digest.add_all(special_kinds.kind_sets().map(|kinds| kinds.contains(kind)));

    let promotion = &promotion[colour];
    let ways = [promotion.pawns.contains(kind), special.promoted(kind).is_some()];
    if ways.contains(&true) {
        digest.add_all(ways).add_all(special.piece_promotion.map(|rule| rule.pawn == Some(kind)));
        digest.add_all([promotion.region, promotion.forced].map(|region| symmetry.region(region)));
    }
    digest.finish()
}

fn of_route(route: &Route, symmetry: &BoardSymmetry) -> u64 {
    let Route { from, to, via, screens, screen, allows_en_passant, mode, initial: _ } = *route;
    let number = |square| symmetry.square(square).index() as u8;
    let allows = [Mode::QUIET, Mode::CAPTURE, Mode::EN_PASSANT, Mode::FACING]
        .map(|one| u8::from(mode.allows(one)));
    let ends = [number(from), number(to), screen.map_or(u8::MAX, number)];
    let fields = ends.into_iter().chain(allows).chain([screens, u8::from(allows_en_passant)]);
    let packed = fields.fold(0, |all, field| all << 8 | u128::from(field));
    Digest::default().add(packed).add(symmetry.region(via)).finish()
}
