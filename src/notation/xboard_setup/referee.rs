//! What XBoard can judge in a game that it knows only from our `setup` and `piece` lines.
//!
//! Each test names the rules that XBoard is known to share, so any other rule fails it.

use super::start::start_position;
use super::{castling, pieces};
use crate::board::{Bitboard, Colour, Kind, Offset, Piece};
use crate::position::Setup;
use crate::variant::betza::Path;
use crate::variant::holdings_layout::{self, lettered_kinds};
use crate::variant::pictures::{holdings_size, index_of, is_at_pawn_index, is_native};
use crate::variant::xboard_indices::{
    BISHOP_INDEX, CANNON_INDEX, ELEPHANT_INDEX, FERS_INDEX, KNIGHT_INDEX, PAWN_INDEX,
    XIANGQI_KING_INDEX,
};
use crate::variant::{
    GAMES_WITH_UNKNOWN_PAWNS, Mode, MoveRule, PieceRules, SpecialRules, Template, Variant, Wdl,
};

/// The indices of the pieces that XBoard's rule of insufficient material takes to be weak.
const MINOR_INDICES: [usize; 6] =
    [KNIGHT_INDEX, BISHOP_INDEX, FERS_INDEX, ELEPHANT_INDEX, XIANGQI_KING_INDEX, CANNON_INDEX];

/// Why XBoard's board would not stay the same as ours, even with legality testing off.
pub fn cannot_follow(variant: &Variant) -> Option<String> {
    let explodes_alike = variant.special.explosions.is_none_or(|rule| {
        let is_spared_alike =
            |kind| rule.pawns.contains(kind) == (index_of(variant, kind) == Some(PAWN_INDEX));
        rule.immune.is_empty() && variant.kinds().all(is_spared_alike)
    });
    let holds_alike = !variant.special.has_holdings()
        || holdings_layout::can_follow(variant)
            && holdings_size(variant) <= variant.geometry.ranks()
            && lettered_kinds(variant).all(|kind| index_of(variant, kind).is_some());
    let cause = match (explodes_alike, holds_alike) {
        _ if variant.xboard.native_name.is_some() => return None,
        (false, _) => "its own explosions spare pawns and nothing else",
        (_, false) => {
            "its holdings have one place on each rank, it has one promoted form of each piece, and it \
             cannot combine drops with gating, explosions or promoted drops"
        }
        (true, true) => return None,
    };
    Some(format!(
        "XBoard cannot show this game, since {cause}. Use `menagerie play` or `menagerie match`."
    ))
}

/// The pieces of one of XBoard's own games whose moves it must still be told.
pub fn unknown_native_pieces(variant: &Variant) -> impl Iterator<Item = &PieceRules> {
    let name = variant.xboard.native_name.as_deref().unwrap_or_default();
    let lacks_pawns = GAMES_WITH_UNKNOWN_PAWNS.contains(&name);
    variant.pieces.iter().filter(move |piece| lacks_pawns && piece.is_pawn_like)
}

/// The part of the rules for which XBoard's legality testing must be off, if there is one.
pub fn unknown_rule(variant: &Variant) -> Option<&'static str> {
    if variant.xboard.native_name.is_some() {
        return unknown_native_pieces(variant).next().map(|_| "pawns");
    }
    let start = start_position(variant);
    let tests = [
        (is_ordinary_but_for_holdings(variant) && variant.holes == 0, "rules"),
        (has_usual_drops(variant, &start), "drops"),
        (has_usual_flips(variant), "promotion"),
        (variant.kinds().all(|kind| pieces::moves(variant, kind).is_some()), "pieces"),
        (castling::can_be_judged(variant, &start), "castling"),
        (has_usual_promotion(variant), "promotion"),
        (variant.kinds().all(|kind| has_usual_pawn_moves(variant, &start, kind)), "pawns"),
        (has_templates_mates(variant), "endings"),
        (
            variant.pieces.iter().flat_map(|piece| &piece.move_rules).all(|rule| rule.to.is_none()),
            "diagonals",
        ),
        (has_usual_zones(variant, &start), "zones"),
        // A stalemate that XBoard overlooks is a false claim, unless it is a concession.
        (variant.endings.stalemate == Wdl::Loss || !allows_more(variant), "restrictions"),
    ];
    tests.into_iter().find_map(|(is_known, rule)| (!is_known).then_some(rule))
}

fn is_ordinary_but_for_holdings(variant: &Variant) -> bool {
    let mut plain = variant.clone();
    plain.special =
        SpecialRules { hands: None, piece_promotion: None, declaration: None, ..plain.special };
    plain.pieces.iter_mut().for_each(|piece| piece.dead_ends = [0; 2]);
    !plain.is_general()
}

/// Whether XBoard allows every drop that we do, and all the moves of a piece that has been dropped.
fn has_usual_drops(variant: &Variant, start: &Setup) -> bool {
    let Some(hands) = variant.special.hands else { return true };
    let geometry = variant.geometry;
    let is_usual = |kind| {
        let (piece, index) = (variant.piece(kind), index_of(variant, kind));
        let edges = geometry.last_rank(Colour::White) | geometry.last_rank(Colour::Black);
        let per_file = 1 + u32::from(geometry.ranks() == 7);
        let may_be_dropped = match variant.xboard.template {
            _ if index != Some(PAWN_INDEX) => true,
            Template::Shogi => hands.no_doubled.is_some_and(|it| it.0 == kind && it.1 <= per_file),
            _ => piece.drop_region.iter().all(|region| region & edges == 0),
        };
        may_be_dropped && (is_native(variant, kind) || piece.paths().all(|path| !path.initial))
    };
    !hands.gating
        && hands.drops.is_some_and(|drops| !drops.grants_castling)
        && start.hands.iter().all(|piece| piece.kind() != Kind::KING)
        && variant.kinds().all(is_usual)
}

/// Whether XBoard allows every promotion as in shogi that we do, and every drop of those pieces.
fn has_usual_flips(variant: &Variant) -> bool {
    let Some(rule) = variant.special.piece_promotion else { return true };
    let (geometry, ranks) = (variant.geometry, variant.geometry.ranks());
    let is_in_zone = |colour: Colour| {
        let depth = ranks / 3 + usize::from(ranks == 8);
        variant.promotion[colour].region.squares().all(|at| geometry.own_rank(!colour, at) < depth)
    };
    let is_placed = |kind| {
        index_of(variant, kind)
            .is_none_or(|index| holdings_layout::can_be_judged(variant, kind, index))
    };
    variant.xboard.template == Template::Shogi
        && !rule.demotes
        && Colour::BOTH.into_iter().all(is_in_zone)
        && variant.kinds().all(is_placed)
}

/// Whether a piece is described with an initial move or a castling. XBoard allows those only on the
/// squares of the `setup` line's position, so it cannot judge them in a game from a position file.
pub fn needs_setup_line(variant: &Variant) -> bool {
    let descriptions = pieces::descriptions(variant);
    descriptions.iter().any(|(_, moves)| moves.contains('i'))
}

/// Whether `setup` cannot give the start position, since XBoard ignores its side to move.
pub fn black_starts(variant: &Variant) -> bool {
    variant.xboard.native_name.is_none() && start_position(variant).side == Colour::Black
}

/// What the user of an XBoard with its usual settings must be told about the game.
pub fn advice(variant: &Variant) -> Option<String> {
    if let Some(cause) = cannot_follow(variant) {
        return Some(cause);
    }
    if black_starts(variant) {
        return Some("XBoard lets Black begin this game only under `menagerie gui`.".into());
    }
    Some(format!(
        "XBoard cannot judge this game's {}. Start it with `menagerie gui`, or with -testLegality false.",
        unknown_rule(variant)?
    ))
}

/// Whether a game that XBoard draws, by material, repetition or its fifty-move rule, is drawn.
pub fn knows_draws(variant: &Variant) -> bool {
    let (endings, template) = (&variant.endings, variant.xboard.template);
    let is_within_fifty = endings.n_move_rule.is_some_and(|moves| moves <= 50);
    if variant.special.has_holdings() {
        return false;
    }
    if variant.xboard.native_name.is_some() {
        return is_within_fifty;
    }
    let is_misjudged = |kind| {
        let is_minor = index_of(variant, kind).is_some_and(|index| MINOR_INDICES.contains(&index));
        (is_minor || kind == Kind::KING) && !is_native(variant, kind)
    };
    let knows_material = match template {
        Template::Shatranj => true,
        _ => endings.baring.is_none() && !variant.kinds().any(is_misjudged),
    };
    is_within_fifty
        && knows_material
        && unknown_rule(variant).is_none()
        && (endings.extinction, endings.goal, endings.counts_checks) == (None, None, false)
        && !endings.move_repetition_loses
        && (endings.n_fold_rule, endings.n_fold_value) == (Some(3), [Wdl::Draw; 2])
        && [endings.perpetual_check_loses, endings.chasing_loses]
            == [template == Template::Xiangqi; 2]
        && endings.zeroing_kinds.into_iter().flatten().all(|kind| is_at_pawn_index(variant, kind))
}

/// Whether there is at most one kind of pawn, which must promote on the last rank and nowhere else.
fn has_usual_promotion(variant: &Variant) -> bool {
    Colour::BOTH.into_iter().all(|colour| {
        let (promotion, last_rank) =
            (&variant.promotion[colour], variant.geometry.last_rank(colour));
        let is_usual = |pawn| {
            index_of(variant, pawn) == Some(PAWN_INDEX)
                && variant.xboard.template != Template::Xiangqi
                && variant.promotion[!colour].pawns.contains(pawn)
                && [promotion.region, promotion.forced] == [last_rank; 2]
                && promotion.choices.iter().all(|&(choice, _)| choice != pawn)
        };
        { promotion.pawns }.all(is_usual)
    })
}

/// XBoard takes a pawn's every move to an empty square on another file for en passant, and gives
/// initial moves to a piece that stands where one like it began.
fn has_usual_pawn_moves(variant: &Variant, start: &Setup, kind: Kind) -> bool {
    let (piece, geometry) = (variant.piece(kind), variant.geometry);
    let is_special = |path: &Path| path.initial || path.allows_en_passant();
    if !variant.promotion[Colour::White].pawns.contains(kind) {
        return !piece.paths().any(|path| is_special(path) || path.mode.allows(Mode::EN_PASSANT));
    }
    let is_usual = |path: &Path| match path.to {
        Offset { right: 0, forward: 2 } => {
            path.initial && path.mode == Mode::QUIET && path.via == [Offset::new(0, 1)]
        }
        Offset { right: 0, forward: 1 } => !is_special(path) && !path.mode.allows(Mode::EN_PASSANT),
        Offset { right: -1 | 1, forward: 1 } => !is_special(path) && !path.mode.allows(Mode::QUIET),
        _ => false,
    };
    let steps_from_start = |rule: &MoveRule, colour| {
        let rank_of = |square| geometry.own_rank(colour, square);
        let Some(rank) = rule.from[colour].squares().next().map(rank_of) else { return false };
        let is_placed = |at| rank_of(at) == rank || rank_of(at) > rank && is_native(variant, kind);
        rule.from[colour] == geometry.region(|square| rank_of(square) == rank)
            && rank + 2 < geometry.ranks() / 2
            && start.squares_of(Piece::new(colour, kind)).all(is_placed)
    };
    let mut double_steps = piece.move_rules.iter().filter(|rule| rule.paths[0].initial);
    piece.paths().all(is_usual)
        && double_steps
            .all(|rule| Colour::BOTH.iter().all(|&colour| steps_from_start(rule, colour)))
}

/// Whether checkmate, stalemate and a bare king end the game as they do in the template.
fn has_templates_mates(variant: &Variant) -> bool {
    let (endings, template) = (&variant.endings, variant.xboard.template);
    let stalemate = if template == Template::Fairy { Wdl::Draw } else { Wdl::Loss };
    (endings.checkmate, endings.stalemate) == (Wdl::Loss, stalemate)
        && !endings.stalemate_counts_pieces
        && endings.material_counting.is_none()
        && (template != Template::Shatranj || endings.baring.is_some())
}

/// Whether XBoard, which knows only xiangqi's zones, sees no check where there is none.
fn has_usual_zones(variant: &Variant, start: &Setup) -> bool {
    let (geometry, is_xiangqi) = (variant.geometry, variant.xboard.template == Template::Xiangqi);
    let gives_false_check = |piece: Piece| {
        let (colour, zone) = (piece.colour(), variant.zone(piece));
        let king_zone = variant.zone(Piece::new(!colour, Kind::KING));
        let checks_falsely = |rule: &MoveRule, path: &Path, from| {
            let to = geometry.shifted(from, path.to.seen_by(colour));
            let is_real = |to| zone.contains(to) && rule.from[colour].contains(from);
            to.is_some_and(|to| king_zone.contains(to) && !is_real(to))
        };
        // The other rules are initial moves, or add nothing that XBoard could take for a check.
        variant.piece(piece.kind()).move_rules.iter().take(1).any(|rule| {
            let mut captures = rule.paths.iter().filter(|path| path.mode.allows(Mode::CAPTURE));
            captures.any(|path| zone.squares().any(|from| checks_falsely(rule, path, from)))
        })
    };
    let is_confined = |kind| {
        is_xiangqi
            && is_native(variant, kind)
            && matches!(
                index_of(variant, kind),
                Some(PAWN_INDEX | FERS_INDEX | ELEPHANT_INDEX | XIANGQI_KING_INDEX)
            )
    };
    // XBoard moves an advisor that is off the centre file to the centre of the palace.
    let is_stray_advisor = |&(piece, at): &(Piece, _)| {
        let is_central = geometry.file(at) == geometry.files() / 2;
        is_confined(piece.kind())
            && index_of(variant, piece.kind()) == Some(FERS_INDEX)
            && is_central != (geometry.own_rank(piece.colour(), at) == 1)
    };
    (variant.kings_may_not_face || !is_xiangqi)
        && !start.pieces.iter().any(is_stray_advisor)
        && variant
            .coloured_pieces()
            .all(|piece| is_confined(piece.kind()) || !gives_false_check(piece))
}

/// Whether XBoard allows some moves that we do not.
fn allows_more(variant: &Variant) -> bool {
    let everywhere = [variant.geometry.everywhere(); 2];
    let is_limited = |colour: Colour| {
        let promotion = &variant.promotion[colour];
        !promotion.pawns.is_empty() && promotion.choices.iter().all(|&(_, limit)| limit < u32::MAX)
    };
    let limits_drops = variant.special.hands.is_some_and(|hands| {
        let is_confined =
            |piece: &PieceRules| !piece.is_pawn_like && piece.drop_region != everywhere;
        hands.no_doubled.is_some()
            || hands.drops.is_some_and(|drops| !drops.may_check)
            || variant.pieces.iter().any(is_confined)
    });
    variant.kings_may_not_face
        || limits_drops
        || variant
            .pieces
            .iter()
            .any(|piece| piece.paths().any(|path| path.mode.allows(Mode::FACING)))
        || variant.en_passant_region != everywhere
        || Colour::BOTH.into_iter().any(is_limited)
        || variant.pieces.iter().any(|piece| {
            piece.zone != everywhere
                || piece.move_rules.iter().take(1).any(|rule| rule.from != everywhere)
        })
}
