//! A piece's traits: what its moves imply, before any weight is applied.

use super::mobility;
use crate::board::{Bitboard, Kind, PerSquare, Piece, Region, Square, index_arrays_by};
use crate::tables::{Route, Tables};
use crate::variant::{ChaseRank, Mode};

/// The share of the board that is occupied in the middlegame, and in the endgame.
const DENSITY: [f64; 2] = [0.34, 0.22];
/// A capturing move is worth about twice one that cannot capture.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;
/// The least average mobility of each tier above the lowest.
const TIER_THRESHOLDS: [f64; TIERS - 1] = [3.0, 7.0, 11.0];
/// Value grows faster than mobility only up to this mobility, the greatest in any fitted game.
const MAX_SUPERLINEAR_MOBILITY: f64 = 20.0;

pub const CLASSES: usize = 10;
pub const TIERS: usize = 4;
pub const VALUE_TERMS: usize = 8;

index_arrays_by!(Class, CLASSES);

/// Pieces of one class prefer the same squares, and share their weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    King,
    Pawn,
    /// It never leaves its king's palace.
    PalaceGuard,
    /// It never reaches the enemy's palace.
    Guard,
    Leaper,
    /// Most of its captures need a screen.
    Hopper,
    Rider,
    /// A rider that captures along files.
    RookLike,
    /// It is of the highest tier, however it moves.
    QueenLike,
    /// It can only advance, until it promotes as in shogi.
    Forward,
}

impl Class {
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Whether it can only defend.
    #[inline(always)]
    pub const fn is_defender(self) -> bool {
        matches!(self, Class::PalaceGuard | Class::Guard)
    }

    /// Whether it can join an attack, and is neither king nor pawn.
    #[inline(always)]
    pub const fn is_attacker(self) -> bool {
        self.index() >= Class::Leaper.index()
    }
}

/// One piece of one colour.
#[derive(Debug)]
pub struct PieceTraits {
    pub class: Class,
    /// A coarse rank by value, for threats: an attack by a piece of a lower tier wins material.
    pub tier: usize,
    /// The moves that it can expect from each square.
    pub mobility: PerSquare<f64>,
    /// The squares from which it has any.
    pub range: Region,
    /// The mean of `mobility` over `range`.
    pub average: f64,
    /// The terms whose weighted sum is its value, in each phase.
    pub value_terms: [[f64; VALUE_TERMS]; 2],
}

impl PieceTraits {
    pub fn new<B: Bitboard>(tables: &Tables<B>, piece: Piece) -> PieceTraits {
        let routes = tables.routes(piece);
        let mut mobility = [0.0; Square::LIMIT];
        let density = (DENSITY[0] + DENSITY[1]) / 2.0;
        for (mode, share) in [(Mode::CAPTURE, CAPTURE_SHARE), (Mode::QUIET, 1.0 - CAPTURE_SHARE)] {
            let moves = mobility::expected(routes.iter(), mode, density);
            mobility.iter_mut().zip(moves).for_each(|(sum, moves)| *sum += share * moves);
        }
        let range = tables.variant.geometry.region(|square| mobility[square] > 0.0);
        let average = mean(&mobility, range);
        let tier = TIER_THRESHOLDS.iter().filter(|&&floor| average >= floor).count();
        let colour_boundness = 1.0 - reachable_share(tables, piece, range);
        let value_terms =
            DENSITY.map(|density| value_terms(&routes, range, colour_boundness, density));
        let class = classify(tables, piece, &routes, tier);
        PieceTraits { class, tier, mobility, range, average, value_terms }
    }

    /// A value in centipawns that needs no weights, for the game phase and for counting material.
    pub fn rough_value(&self) -> i32 {
        if self.class == Class::King { 0 } else { (60.0 * self.average) as i32 }
    }
}

fn mean(values: &PerSquare<f64>, region: Region) -> f64 {
    region.squares().map(|square| values[square]).sum::<f64>() / f64::from(region.count().max(1))
}

/// A piece's expected captures and quiet moves, a quadratic term, a term for being colour-bound,
/// and its captures by leaps, by long slides and by hops, and its quiet hops.
fn value_terms(
    routes: &[Route],
    range: Region,
    colour_boundness: f64,
    density: f64,
) -> [f64; VALUE_TERMS] {
    let expected_moves = |mode, test: fn(&Route) -> bool| {
        mean(&mobility::expected(routes.iter().filter(|route| test(route)), mode, density), range)
    };
    let (captures, quiet) =
        (expected_moves(Mode::CAPTURE, |_| true), expected_moves(Mode::QUIET, |_| true));
    let all = CAPTURE_SHARE * captures + (1.0 - CAPTURE_SHARE) * quiet;
    [
        captures,
        quiet,
        all.min(MAX_SUPERLINEAR_MOBILITY) * all / 10.0,
        all * colour_boundness,
        expected_moves(Mode::CAPTURE, |route| route.via.is_empty()),
        expected_moves(Mode::CAPTURE, |route| route.via.count() > 1),
        expected_moves(Mode::CAPTURE, |route| route.screens > 0),
        expected_moves(Mode::QUIET, |route| route.screens > 0),
    ]
}

/// The share of `range` that a piece can reach from one square of it: a half for a bishop.
fn reachable_share<B: Bitboard>(tables: &Tables<B>, piece: Piece, range: Region) -> f64 {
    let from = |start| {
        tables.pieces[piece]
            .reachable_squares(B::of(start), |ends| ends.quiet | ends.capture)
            .count()
    };
    let widest = range.squares().map(from).max().unwrap_or(0);
    (f64::from(widest) / f64::from(range.count().max(1))).min(1.0)
}

fn classify<B: Bitboard>(tables: &Tables<B>, piece: Piece, routes: &[Route], tier: usize) -> Class {
    let variant = &tables.variant;
    let (rules, zone) = (variant.piece(piece.kind()), variant.zone(piece));
    let palace = |colour| variant.zone(Piece::new(colour, Kind::KING));
    let is_defender = zone & palace(!piece.colour()) == 0;
    let captures = || routes.iter().filter(|route| route.mode.allows(Mode::CAPTURE));
    let hops = captures().filter(|route| route.screens > 0).count();
    match () {
        () if piece.kind() == Kind::KING => Class::King,
        () if variant.main_royal(piece.colour()) == Some(piece.kind()) && tier < 2 => Class::King,
        () if rules.is_pawn_like && tier == 0 => Class::Pawn,
        () if variant.special.promoted(piece.kind()).is_some()
            && rules.paths().all(|path| path.to.forward > 0) =>
        {
            Class::Forward
        }
        () if is_defender && zone & !palace(piece.colour()) == 0 => Class::PalaceGuard,
        () if is_defender => Class::Guard,
        () if tier == TIERS - 1 => Class::QueenLike,
        () if 2 * hops > captures().count() => Class::Hopper,
        () if rules.chase_rank == ChaseRank::Major => Class::RookLike,
        () if captures().any(|route| route.via.count() > 2) => Class::Rider,
        () => Class::Leaper,
    }
}
