//! Hashes of a piece's moves and of a variant's rules. Names and letters do not affect them.
//!
//! Users' files hold these hashes, so they must never change: a new rule may enter a hash only in
//! the variants that use it. Each struct of the rules is destructured once without `..`, so that a
//! new field does not compile until it is either hashed or marked as left out.

use std::collections::HashSet;

use super::counters::Counter;
use super::orientation::Orientation;
use crate::board::{Bitboard, Colour, Kind, Offset, Piece, Region};
use crate::position::Position;
use crate::storage::Digest;
use crate::variant::betza::Path;
use crate::variant::{
    Castling, Counting, Declaration, Drops, Endings, Extinction, Goal, HandRules, MaterialCounting,
    Mode, MoveRule, PiecePromotion, PieceRules, PiecesHonour, Promotion, PseudoRoyals,
    SideCastling, SpecialRules, StandingPromotion, Variant,
};

/// The hash of how a piece moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceHash(pub u64);

/// The hash of a variant's rules, and of which pieces it starts with, though not of their squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RulesHash(pub u64);

/// What networks and data files need to know of a variant.
#[derive(Debug)]
pub struct VariantSignature {
    pub hash: RulesHash,
    /// By kind.
    pub pieces: Vec<PieceHash>,
    /// The state beyond the board that a network sees.
    pub counters: Vec<(Counter, PieceHash)>,
    pub start_piece_count: u8,
    /// Whether the rules are the same when left and right are swapped, castling and first moves
    /// aside.
    pub is_symmetric: bool,
    /// The orientation for a new network.
    pub orientation: Orientation,
}

impl VariantSignature {
    /// The hashes of the variant whose start position is `start`.
    pub fn of<B: Bitboard>(start: &Position<B>) -> VariantSignature {
        let variant = start.variant();
        let Variant {
            geometry,
            holes,
            pieces,
            kings_may_not_face,
            en_passant_region,
            promotion,
            castling,
            special,
            endings,
            // The FEN is hashed only through `start`: its piece counts and its check counts.
            start_fen: _,
            has_king: _,
            // These do not affect play.
            name: _,
            description: _,
            family: _,
            xboard: _,
        } = variant;
        let (pieces, mut roles): (Vec<PieceHash>, Vec<_>) = (0..)
            .map(Kind::new)
            .zip(pieces)
            .map(|(kind, rules)| piece_hashes(start, kind, rules))
            .unzip();
        if special.has_holdings() || special.declaration.is_some() {
            let usual_roles = roles.clone();
            for (kind, role) in (0..).map(Kind::new).zip(&mut roles) {
                *role = role_in_hand(start, kind, &usual_roles);
            }
        }
        let mut digest = Digest::default();
        digest.add_all([geometry.files(), geometry.ranks()].map(|n| n as u32)).add_set(roles);
        digest.add(*kings_may_not_face).add_all(*en_passant_region);
        // The fields that list kinds of piece, here and in the endings, go into the roles.
        let regions = |&Promotion { region, forced, pawns: _, choices: _ }| [region, forced];
        digest.add_all(promotion.iter().flat_map(regions));
        digest.add_all(castling.iter().flat_map(castling_squares));
        digest.add_all(Colour::BOTH.map(|colour| start.checks_left(colour)));
        add_endings(&mut digest, endings);
        if *holes != 0 || *special != SpecialRules::default() {
            add_special_rules(digest.add(*holes), special);
        }
        let with_hash = |counter| {
            let numbers = match counter {
                Counter::InHand(kind) => [0, pieces[kind.index()].0],
                Counter::ChecksGiven(_) => [1, 0],
                Counter::Gates => [2, 0],
            };
            (counter, PieceHash(Digest::default().add_all(numbers).finish()))
        };
        VariantSignature {
            counters: Counter::all(start).into_iter().map(with_hash).collect(),
            hash: RulesHash(digest.finish()),
            pieces,
            start_piece_count: (start.occupied().count() as usize + start.hands().count()) as u8,
            is_symmetric: is_symmetric(variant),
            orientation: Orientation::of(start),
        }
    }
}

/// The hash of a piece's moves, and that of its role: its moves and all that other rules say of it.
fn piece_hashes<B: Bitboard>(
    start: &Position<B>,
    kind: Kind,
    rules: &PieceRules,
) -> (PieceHash, u64) {
    let PieceRules {
        move_rules,
        first_moves,
        zone,
        value,
        chase_rank,
        chase_exempt_region,
        dead_ends,
        // This goes into the role in hand.
        drop_region: _,
        // These are names, or the text that `move_rules` was compiled from.
        name: _,
        catalogue_name: _,
        letter: _,
        synonym: _,
        betza: _,
        hand_order: _,
        // It affects notation and the classical evaluation, but not which moves are legal.
        is_pawn_like: _,
    } = rules;
    let first_moves = first_moves.iter().flat_map(path_hashes).map(|hash| !hash);
    let paths = move_rules.iter().flat_map(path_hashes).chain(first_moves);
    let moves = Digest::default().add(kind == Kind::KING).add_all(*zone).add_set(paths).finish();

    let Variant { endings, promotion, castling, special, .. } = start.variant();
    let mut role = Digest::default();
    role.add(moves).add_all(endings.extinction.map(|rule| rule.kinds.contains(kind)));
    // A user who sets a piece's value does not want a network that was trained without it.
    role.add_all(value.iter().flatten().map(|value| value.cast_unsigned()));
    if endings.chasing_loses {
        role.add(*chase_rank as u8).add_all(*chase_exempt_region);
    }
    for colour in Colour::BOTH {
        let Promotion { pawns, choices, .. } = &promotion[colour];
        let limit = choices.iter().find(|choice| choice.0 == kind).map(|choice| choice.1);
        role.add(start.pieces(Piece::new(colour, kind)).count());
        role.add(pawns.contains(kind)).add_all(limit);
        role.add(endings.zeroing_kinds[colour].contains(kind));
        role.add_all(endings.goal.map(|goals| goals[colour].kinds.contains(kind)));
        role.add_all(castling.as_ref().map(|rule| rule.sides[colour].partners.contains(kind)));
        if kind != Kind::KING && start.variant().castling_king(colour) == kind {
            role.add(true);
        }
    }
    if let Some(rule) = endings.material_counting {
        role.add(rule.points[kind]);
    }
    if *special != SpecialRules::default() {
        role.add_all(special.kind_sets().map(|kinds| kinds.contains(kind)));
    }
    if *dead_ends != [0; 2] {
        role.add_all(*dead_ends);
    }
    (PieceHash(moves), role.finish())
}

/// A kind's role, with what the rules of hands and of promotion as in shogi say of it.
fn role_in_hand<B: Bitboard>(start: &Position<B>, kind: Kind, roles: &[u64]) -> u64 {
    let (variant, is_it) = (start.variant(), |named: Option<Kind>| named == Some(kind));
    let SpecialRules { hands, piece_promotion, declaration, .. } = variant.special;
    let mut role = Digest::default();
    role.add(roles[kind.index()]).add_all(variant.piece(kind).drop_region);
    role.add_all(Colour::BOTH.map(|colour| start.in_hand(Piece::new(colour, kind))));
    role.add_all(declaration.map(|Declaration { major }| major.contains(kind)));
    if let Some(HandRules { drops, gating, takes_captures, keeps_promotions, pawn, no_doubled }) =
        hands
    {
        role.add_all([gating, takes_captures, keeps_promotions]).add_all(pawn.map(is_it));
        role.add_all(no_doubled.filter(|limit| limit.0 == kind).map(|limit| limit.1));
        role.add_all(drops.into_iter().flat_map(|rule| {
            let Drops {
                may_check,
                may_be_promoted,
                compulsory,
                may_not_mate,
                bishop,
                grants_castling,
            } = rule;
            let of_kind = [compulsory.contains(kind), is_it(may_not_mate), is_it(bishop)];
            of_kind.into_iter().chain([may_check, may_be_promoted, grants_castling])
        }));
    }
    if let Some(PiecePromotion { promoted, limits, pawn, is_mandatory, needs_capture, demotes }) =
        piece_promotion
    {
        role.add_all(promoted[kind].map(|kind| roles[kind.index()])).add(limits[kind]);
        role.add_all([is_it(pawn), is_mandatory, needs_capture, demotes]);
    }
    role.finish()
}

fn path_hashes(rule: &MoveRule) -> impl Iterator<Item = u64> {
    let MoveRule { paths, from, to } = rule;
    let limited = |hash| to.map_or(hash, |to| Digest::default().add(hash).add(to).finish());
    paths.iter().map(|path| path_hash(path, *from)).map(limited)
}

fn path_hash(path: &Path, from: [Region; 2]) -> u64 {
    let Path { to, via, screens, screen, over, mode, initial, is_passable } = path;
    let number =
        |offset: &Offset| u64::from(offset.right as u8) << 8 | u64::from(offset.forward as u8);
    let modes = [Mode::QUIET, Mode::CAPTURE, Mode::EN_PASSANT, Mode::FACING];
    let mut digest = Digest::default();
    digest.add(number(to)).add_set(via.iter().map(number)).add_set(over.iter().map(number));
    digest.add(*screens).add_all(modes.map(|one| mode.allows(one))).add(*initial).add_all(from);
    if *is_passable {
        digest.add(true);
    }
    if let Some(screen) = screen {
        digest.add_all([number(screen)]);
    }
    digest.finish()
}

/// Where the king and its partners start is left out, so that Chess960 shares the network of chess.
fn castling_squares(castling: &Castling) -> Vec<u32> {
    let Castling { sides, rank, king_file: _, is_shuffled: _ } = castling;
    let [white, black] =
        sides.map(|SideCastling { landing_files, king: _, partners: _, partner_files: _ }| {
            landing_files
        });
    let blacks = black.into_iter().filter(|_| black != white);
    white.into_iter().chain([*rank]).chain(blacks).map(|number| number as u32).collect()
}

/// Adds all of the special rules but their lists of kinds.
fn add_special_rules(digest: &mut Digest, rules: &SpecialRules) {
    let SpecialRules {
        must_capture,
        bans_check,
        explosions,
        pseudo_royals,
        passing,
        bikjang,
        bans_flight,
        king_leap,
        counting,
        shak_mate,
        opposite_castling,
        castling_wins,
        mutually_immune: _,
        immune_hoppers: _,
        standing_promotion,
        // These go into the roles in hand.
        hands: _,
        piece_promotion: _,
        declaration: _,
    } = *rules;
    if let Some(StandingPromotion { region }) = standing_promotion {
        digest.add_all(region);
    }
    digest.add_all([must_capture, bans_check, bikjang, bans_flight, opposite_castling]);
    digest.add_all([explosions.is_some(), king_leap.is_some(), shak_mate.is_some()]);
    digest.add_all(passing.map(|passing| passing as u8)).add_all(castling_wins.concat());
    if let Some(rule) = counting {
        let Counting {
            pawns: _,
            allows_pawns,
            max_pieces,
            pieces_honour,
            boards_honour,
            starts_from_pieces,
        } = rule;
        digest.add_all([allows_pawns, starts_from_pieces]).add_all(max_pieces);
        digest.add_all(boards_honour);
        for PiecesHonour { kinds: _, count, moves } in pieces_honour.into_iter().flatten() {
            digest.add(count).add(moves);
        }
    }
    if let Some(PseudoRoyals {
        kinds: _,
        of_all_pieces,
        max_count,
        has_duple_check,
        is_needed: _,
    }) = pseudo_royals
    {
        digest.add(max_count).add_all([of_all_pieces, has_duple_check]);
    }
}

fn add_endings(digest: &mut Digest, endings: &Endings) {
    let Endings {
        checkmate,
        stalemate,
        baring,
        extinction,
        goal,
        counts_checks,
        n_move_rule,
        zeroing_kinds: _,
        n_fold_rule,
        n_fold_value,
        perpetual_check_loses,
        chasing_loses,
        stalemate_counts_pieces,
        move_repetition_loses,
        material_counting,
    } = *endings;
    digest.add_all([checkmate, stalemate, n_fold_value[0], n_fold_value[1]].map(|wdl| wdl as u8));
    digest.add_all(baring.map(|baring| baring as u8));
    digest.add_all([counts_checks, perpetual_check_loses, chasing_loses]);
    digest.add_all(n_move_rule).add_all(n_fold_rule);
    if let Some(rule) = extinction {
        let Extinction { result, kinds: _, of_all_pieces, count, opponent_count, allows_reply } =
            rule;
        digest.add(result as u8).add_all([count, opponent_count]);
        digest.add_all([of_all_pieces, allows_reply]);
    }
    for goal in goal.into_iter().flatten() {
        let Goal { kinds: _, region, count, is_met_when_full, must_be_safe, allows_reply } = goal;
        digest.add(region).add(count).add_all([is_met_when_full, must_be_safe, allows_reply]);
    }
    if stalemate_counts_pieces || move_repetition_loses || material_counting.is_some() {
        digest.add_all([stalemate_counts_pieces, move_repetition_loses]);
        let komi = |MaterialCounting { komi, points: _ }| komi.cast_unsigned();
        digest.add_all(material_counting.map(komi));
    }
}

fn is_symmetric(variant: &Variant) -> bool {
    let geometry = variant.geometry;
    let move_rules = || variant.pieces.iter().flat_map(|piece| &piece.move_rules);
    let mut regions = (variant.pieces.iter().flat_map(|piece| piece.zone))
        .chain(move_rules().flat_map(|rule| rule.from))
        .chain(variant.promotion.iter().flat_map(|promotion| [promotion.region, promotion.forced]))
        .chain(move_rules().filter_map(|rule| rule.to))
        .chain([variant.holes])
        .chain(variant.pieces.iter().flat_map(|piece| piece.drop_region))
        .chain(variant.special.standing_promotion.into_iter().flat_map(|rule| rule.region))
        .chain(variant.en_passant_region)
        .chain(variant.endings.goal.into_iter().flatten().map(|goal| goal.region));
    regions.all(|region| geometry.region(|at| region.contains(geometry.mirrored(at))) == region)
        && move_rules().all(|rule| are_symmetric(&rule.paths))
}

fn are_symmetric(paths: &[Path]) -> bool {
    let flip = |offset: &Offset| Offset::new(-offset.right, offset.forward);
    let hashes: HashSet<u64> = paths.iter().map(|path| path_hash(path, [0; 2])).collect();
    paths.iter().all(|path| {
        let [via, over] = [&path.via, &path.over].map(|steps| steps.iter().map(flip).collect());
        let (to, screen) = (flip(&path.to), path.screen.as_ref().map(flip));
        hashes.contains(&path_hash(&Path { to, via, over, screen, ..*path }, [0; 2]))
    })
}
