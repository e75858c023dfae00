//! A variant's rules, compiled to the tables that the hot code reads.

mod lines;
mod lookup;
mod multiplier;
mod packer;
mod routes;
mod steps;
mod zobrist;

use std::sync::Arc;

use thiserror::Error;

pub use lines::{Lines, Sources};
pub use lookup::{Movement, Pool, Targets};
pub use routes::Route;
pub use steps::{Step, Steps};

use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, Piece, Region, Square};
use crate::variant::{Mode, Variant};
use packer::Packer;
use zobrist::Zobrist;

/// No position of a variant that compiles has more legal moves than this.
pub const MOST_MOVES: usize = 8000;
/// Without promotions, the most moves are made by half the squares to the other half.
const MOST_PLAIN_MOVES: usize = Square::LIMIT * Square::LIMIT / 4 + Square::LIMIT;

/// A variant that is beyond the generator's limits.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TableError {
    /// A piece has too many routes, or one that passes too many squares.
    #[error("the {0} has too many routes, or one that passes too many squares")]
    Routes(String, char),
    /// A position could have more moves than a list holds.
    #[error("a position could offer more than {} promotions", MOST_MOVES - MOST_PLAIN_MOVES)]
    Promotions,
}

/// Everything that is known about one piece of one colour.
#[derive(Debug, Default)]
pub struct PieceTables<B> {
    /// Where it can go.
    pub moves: Movement<B>,
    /// Where it would take a king, in the `capture` set.
    pub attacks: Movement<B>,
    /// The same backwards: the squares from which it would take a king.
    posts: Movement<B>,
    /// Its capturing routes, by their ends.
    pub lines: Lines<B>,
    /// By starting square, where its routes end, whether or not they are open.
    pub ends: Vec<Targets<B>>,
    /// The squares from which it might promote.
    pub promotes_from: B,
    /// Whether any of its moves restarts the count of moves without progress.
    makes_progress: bool,
    /// If only some do: by square, those that it can get back to from there.
    returns: Vec<B>,
    /// The squares from which it has a move that can be answered en passant.
    rushes_from: B,
    /// Those moves, by starting square: where each ends, and what it passes.
    rushes: Vec<Vec<(Square, B)>>,
}

impl<B: Bitboard> PieceTables<B> {
    /// Whether a quiet move restarts the count of moves without progress.
    #[inline(always)]
    pub fn is_progress(&self, from: Square, to: Square) -> bool {
        self.returns.get(to.index()).map_or(self.makes_progress, |back| !back.contains(from))
    }

    /// Every square that the piece can come to from `start` by the moves that `choose` picks.
    pub fn territory(&self, start: B, choose: impl Fn(Targets<B>) -> B) -> B {
        let (mut visited, mut unexplored) = (start, start);
        while unexplored.any() {
            let ends = choose(self.ends[unexplored.first().index()]);
            unexplored = unexplored.without_first() | ends & !visited;
            visited |= ends;
        }
        visited
    }

    /// The squares on which the piece can be taken en passant after a quiet move.
    #[inline(always)]
    pub fn squares_passed(&self, from: Square, to: Square) -> B {
        if !self.rushes_from.contains(from) {
            return B::EMPTY;
        }
        let rush = self.rushes[from.index()].iter().find(|&&(end, _)| end == to);
        rush.map_or(B::EMPTY, |&(_, passed)| passed)
    }
}

/// One side's kinds, sorted by the way in which the generator treats them.
#[derive(Debug, Default)]
pub struct Army<B> {
    /// Moved one by one. The king is not among them.
    pub officers: Vec<(Piece, Movement<B>)>,
    /// Moved set-wise.
    pub infantry: Vec<Steps<B>>,
    /// Able to capture en passant.
    pub passing: Vec<Piece>,
    /// The squares on which promotion happens.
    pub promotion_region: B,
    /// Those on which it is forced.
    pub forced_promotion: B,
    /// The squares from which some kind might promote.
    pub promotes_from: B,
}

/// A variant, compiled for bitboards of one width.
#[derive(Debug)]
pub struct Tables<B> {
    /// The rules that were compiled.
    pub variant: Arc<Variant>,
    /// The tables of each piece.
    pub pieces: Box<PerPiece<PieceTables<B>>>,
    /// The kinds of each side.
    pub armies: PerColour<Army<B>>,
    /// The target sets that every [`Movement`] refers to.
    pub pool: Pool<B>,
    /// Where a piece has a capturing route to a square.
    pub reach: Sources<B>,
    /// Where a piece has a capturing route to a square that the enemy king can move to.
    pub reach_around: Sources<B>,
    /// The numbers that make up hash keys.
    pub zobrist: Box<Zobrist>,
    /// Whether there is castling, en passant or a count of checks for a move to update.
    pub has_rights: bool,
    /// Whether a position can end the game while it still has moves.
    pub has_sudden_ends: bool,
}

impl<B: Bitboard> Tables<B> {
    /// Compiles `variant`, whose board must fit `B`.
    pub fn new(variant: Arc<Variant>) -> Result<Tables<B>, TableError> {
        assert!(variant.geometry.area() <= B::FULL.count() as usize);
        let routes: Vec<Vec<Route>> =
            variant.coloured_pieces().map(|piece| routes::of_piece(&variant, piece)).collect();

        let mut packer = Packer::default();
        let mut pieces = Box::new(std::array::from_fn(|_| PieceTables::<B>::default()));
        let mut reach = Sources::new(&variant);
        let mut reach_around = Sources::new(&variant);
        for (piece, own_routes) in variant.coloured_pieces().zip(&routes) {
            let rules = variant.piece(piece.kind());
            pieces[piece] = piece_tables(&variant, piece, own_routes, &mut packer)
                .ok_or_else(|| TableError::Routes(rules.name.clone(), rules.letter))?;
            for route in own_routes.iter().filter(|route| is_threat(route)) {
                reach.add(piece, route.to, B::of(route.from));
            }
            let enemy_king = &routes[Piece::new(!piece.colour(), Kind::KING).index()];
            for flight in enemy_king.iter().filter(|route| route.mode != Mode::FACING) {
                reach_around.add(piece, flight.from, reach.of(piece, flight.to));
            }
        }

        let [white, black] = Colour::BOTH.map(|colour| army(&variant, colour, &pieces, &routes));
        let endings = &variant.endings;
        Ok(Tables {
            has_rights: variant.castling.is_some()
                || endings.counts_checks
                || pieces.iter().any(|piece| piece.rushes_from.any()),
            has_sudden_ends: endings.baring.is_some()
                || endings.extinction.is_some()
                || endings.goal.is_some()
                || endings.counts_checks,
            pieces,
            armies: [white?, black?],
            pool: packer.into_pool(),
            reach,
            reach_around,
            zobrist: Zobrist::new(),
            variant,
        })
    }

    /// Where `piece` can go from `from`, its own king's safety aside.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square, occupied: B) -> Targets<B> {
        self.pieces[piece].moves.targets(&self.pool, from, occupied)
    }

    /// The squares on which `piece` would give check from `from`.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: B) -> B {
        self.pieces[piece].attacks.targets(&self.pool, from, occupied).capture
    }

    /// The squares from which `piece` would give check to a king on `king`. It guides guesses, and
    /// is empty for a piece whose routes are too tangled to look up backwards.
    #[inline(always)]
    pub fn posts(&self, piece: Piece, king: Square, occupied: B) -> B {
        self.pieces[piece].posts.targets(&self.pool, king, occupied).capture
    }

    /// The routes that `piece` was compiled from.
    pub fn routes(&self, piece: Piece) -> Vec<Route> {
        routes::of_piece(&self.variant, piece)
    }
}

fn is_threat(route: &Route) -> bool {
    route.mode.allows(Mode::CHECK | Mode::EN_PASSANT)
}

fn piece_tables<B: Bitboard>(
    variant: &Variant,
    piece: Piece,
    routes: &[Route],
    packer: &mut Packer<B>,
) -> Option<PieceTables<B>> {
    let geometry = variant.geometry;
    let those =
        |test: &dyn Fn(&Route) -> bool| routes.iter().copied().filter(test).collect::<Vec<_>>();
    let starts = |routes: &[Route]| B::from_squares(routes.iter().map(|route| route.from));

    let moves = those(&|route| route.mode.allows(Mode::QUIET | Mode::CAPTURE));
    let mut attacks = those(&|route| route.mode.allows(Mode::CHECK));
    // With one mode for all, the table stores one set an entry, and most pieces share it.
    attacks.iter_mut().for_each(|route| route.mode = Mode::QUIET | Mode::CAPTURE);
    let mut backwards: Vec<Route> =
        attacks.iter().map(|&route| Route { from: route.to, to: route.from, ..route }).collect();
    backwards.sort_unstable();
    let promotion = &variant.promotion[piece.colour()];
    let promotions = those(&|route| {
        promotion.pawns.contains(piece.kind()) && promotion.region.contains(route.to)
    });
    let rushes = those(&|route| route.initial && route.mode.allows(Mode::QUIET) && route.via.any());
    let rushes_at = |from| {
        let here = rushes.iter().filter(|route| route.from == from);
        here.map(|route| (route.to, B::from_region(route.via))).collect()
    };
    let mut ends = vec![Targets::default(); geometry.area()];
    moves.iter().for_each(|route| ends[route.from.index()].add(route));

    let mut tables = PieceTables {
        moves: packer.movement(geometry, &moves)?,
        attacks: packer.movement(geometry, &attacks)?,
        posts: packer.movement(geometry, &backwards).or_else(|| packer.movement(geometry, &[]))?,
        lines: Lines::new(geometry.area(), &those(&is_threat))?,
        ends,
        promotes_from: starts(&promotions),
        makes_progress: variant.endings.progress[piece.colour()].contains(piece.kind()),
        returns: Vec::new(),
        rushes_from: starts(&rushes),
        rushes: geometry.squares().map(rushes_at).collect(),
    };
    if tables.makes_progress {
        let returns = |square| tables.territory(B::of(square), |ends| ends.quiet);
        let returns: Vec<B> = geometry.squares().map(returns).collect();
        if moves.iter().any(|route| returns[route.to.index()].contains(route.from)) {
            tables.returns = returns;
        }
    }
    Some(tables)
}

fn army<B: Bitboard>(
    variant: &Variant,
    colour: Colour,
    tables: &PerPiece<PieceTables<B>>,
    routes: &[Vec<Route>],
) -> Result<Army<B>, TableError> {
    let those = |test: &dyn Fn(Piece) -> bool| -> Vec<Piece> {
        let pieces = variant.kinds().skip(1).map(|kind| Piece::new(colour, kind));
        pieces.filter(|&piece| test(piece)).collect()
    };
    let promotion = &variant.promotion[colour];
    let promoting = those(&|piece| tables[piece].promotes_from.any());

    let mut promotion_targets = [Region::EMPTY; Square::LIMIT];
    for route in promoting.iter().flat_map(|piece| &routes[piece.index()]) {
        promotion_targets[route.from] |= Region::of(route.to) & promotion.region;
    }
    let promotions: usize = promotion_targets.iter().map(|targets| targets.count() as usize).sum();
    if MOST_PLAIN_MOVES + promotions * promotion.choices.len() > MOST_MOVES {
        return Err(TableError::Promotions);
    }

    let infantry = those(&|piece| variant.piece(piece.kind()).is_infantry).into_iter();
    let infantry: Vec<Steps<B>> =
        infantry.filter_map(|piece| Steps::new(piece, &routes[piece.index()])).collect();
    let officers = those(&|piece| infantry.iter().all(|steps| steps.piece != piece)).into_iter();
    Ok(Army {
        officers: officers.map(|piece| (piece, tables[piece].moves.clone())).collect(),
        infantry,
        promotes_from: promoting
            .iter()
            .fold(B::EMPTY, |all, &piece| all | tables[piece].promotes_from),
        passing: those(&|piece| {
            routes[piece.index()].iter().any(|r| r.mode.allows(Mode::EN_PASSANT))
        }),
        promotion_region: B::from_region(promotion.region),
        forced_promotion: B::from_region(promotion.forced),
    })
}
