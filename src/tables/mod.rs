//! A variant's rules, compiled to the tables that the hot code reads.

mod attack_routes;
mod dependencies;
mod lookup;
mod magic;
mod magic_builder;
mod move_bound;
mod neighbourhood;
mod routes;
mod shifts;
mod win_conditions;
mod zobrist;

use std::sync::{Arc, OnceLock};

use thiserror::Error;

pub use attack_routes::{AttackRoute, AttackRoutes, AttackSources};
pub use dependencies::Dependencies;
pub use lookup::{MagicTable, Movement, Targets};
pub use move_bound::MAX_MOVES;
pub use routes::Route;
pub use shifts::{Shift, Shifts};
pub use win_conditions::WinConditions;

use crate::board::{Bitboard, Colour, Kind, KindSet, PerColour, PerPiece, Piece, Square};
use crate::variant::{Mode, Variant};
use magic_builder::MagicBuilder;
use move_bound::MAX_PLAIN_MOVES;
use neighbourhood::Neighbourhoods;
use zobrist::Zobrist;

/// A variant that is beyond the generator's limits.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TableError {
    /// A piece has too many routes, or one that passes too many squares.
    #[error("the {0} has too many routes, or one that passes too many squares")]
    Routes(String, char),
    /// A position could have more moves than a list holds.
    #[error("a position could offer more than {} promotions", MAX_MOVES - MAX_PLAIN_MOVES)]
    Promotions,
    /// The same, by drops, gating or promotion as in shogi.
    #[error("with these pieces a position could offer more than {MAX_MOVES} moves")]
    Moves,
}

/// The tables of one piece of one colour.
#[derive(Debug, Default)]
pub struct PieceTables<B> {
    /// Its pseudo-legal moves.
    pub moves: Movement<B>,
    /// The moves that it has only until it first moves.
    pub first_moves: Movement<B>,
    /// Its attacks, in the `capture` set: the squares on which it would take a king.
    pub attacks: Movement<B>,
    /// Its attacks reversed: for a king's square, the squares from which it would give check.
    check_squares: Movement<B>,
    /// By from-square, the ends of all its routes, open or not.
    pub pseudo_targets: Vec<Targets<B>>,
    /// The squares from which it might promote.
    pub promotes_from: B,
    /// The squares from which it might turn over, or has a route to a dead end.
    pub flips_from: B,
    /// The squares to which it may not come as it is.
    pub dead_ends: B,
    /// The squares on which it may enter from the hand.
    pub drop_region: B,
    /// Whether any of its quiet moves resets the halfmove clock.
    has_zeroing_moves: bool,
    /// If only some of them do: by square, the squares that it can get back to from there.
    reversible_from: Vec<B>,
    /// By from-square, the ends of its moves that can be answered en passant.
    pub double_step_targets: Vec<B>,
    /// By from-square, the squares from which an enemy could answer one of those moves.
    pub ep_sources: Vec<B>,
    /// By from-square, each of those moves: its to-square, and the squares that it passes over.
    double_steps: Vec<Vec<(Square, B)>>,
}

impl<B: Bitboard> PieceTables<B> {
    /// Whether a quiet move resets the halfmove clock.
    #[inline(always)]
    pub fn is_zeroing(&self, from: Square, to: Square) -> bool {
        self.reversible_from
            .get(to.index())
            .map_or(self.has_zeroing_moves, |back| !back.contains(from))
    }

    /// Every square that the piece can reach from `start`, by any number of the moves `choose`
    /// picks.
    pub fn reachable_squares(&self, start: B, choose: impl Fn(Targets<B>) -> B) -> B {
        let (mut visited, mut unexplored) = (start, start);
        while unexplored.any() {
            let ends = choose(self.pseudo_targets[unexplored.lsb().index()]);
            unexplored = unexplored.without_lsb() | ends & !visited;
            visited |= ends;
        }
        visited
    }

    /// The squares on which the piece can be taken en passant after a quiet move. Several routes
    /// may have the same ends, and only those that are open count.
    #[inline(always)]
    pub fn squares_passed(&self, from: Square, to: Square, occupied: B) -> B {
        let if_open = |&(end, via): &(Square, B)| {
            if end == to && (via & occupied).is_empty() { via } else { B::EMPTY }
        };
        match &self.double_steps[from.index()][..] {
            // A pawn's one route is worth keeping out of a loop that the compiler vectorises.
            [route] => if_open(route),
            routes => routes.iter().fold(B::EMPTY, |passed, route| passed | if_open(route)),
        }
    }
}

/// One side's pieces, grouped by how the generator treats them.
#[derive(Debug, Default)]
pub struct SideTables<B> {
    /// The king, or the piece that [stands in for it](Variant::main_royal).
    pub main_royal: Option<Piece>,
    /// Whether every one of the enemy's [attacks](Tables::attacks) would be a check to that piece.
    pub has_exact_attackers: bool,
    /// The pieces whose moves are generated one piece at a time. The king is not among them.
    pub piecewise: Vec<(Piece, Movement<B>)>,
    /// The pawns and soldiers, whose moves are generated set-wise.
    pub setwise: Vec<Shifts<B>>,
    /// The pieces that can capture en passant.
    pub ep_capturers: Vec<Piece>,
    /// The squares on which promotion happens.
    pub promotion_region: B,
    /// Whether a limit on the number of some kind can forbid a promotion to it.
    pub has_promotion_limit: bool,
    /// The squares on which promotion is forced.
    pub forced_promotion: B,
    /// The squares from which some kind might promote.
    pub promotes_from: B,
    /// The kinds that have any `flips_from`.
    pub flipping: KindSet,
}

/// A variant, compiled for bitboards of one width.
#[derive(Debug)]
pub struct Tables<B> {
    /// The rules that were compiled.
    pub variant: Arc<Variant>,
    /// The tables of each piece.
    pub pieces: Box<PerPiece<PieceTables<B>>>,
    /// The pieces of each side.
    pub sides: PerColour<SideTables<B>>,
    /// The target bitboards that the magic lookups of every [`Movement`] index.
    pub magic_table: MagicTable<B>,
    /// The capturing routes, by piece, from-square and to-square.
    pub attack_routes: AttackRoutes<B>,
    /// For each square, where each piece has a capturing route to it.
    pub attack_sources: AttackSources<B>,
    /// By the enemy king's square: the squares from which each piece could attack a square that the
    /// king can move to.
    pub king_ring_sources: AttackSources<B>,
    /// Empty except in a general instantiation.
    pub neighbourhoods: Neighbourhoods<B>,
    /// The Zobrist keys.
    pub zobrist: Box<Zobrist>,
    /// Whether there is castling, en passant or a count of checks for a move to update.
    pub has_rights: bool,
    /// Whether there are hands, or promoted pieces that remember what they were.
    pub has_holdings: bool,
    /// See [`Variant::has_ordinary_pins`].
    pub has_ordinary_pins: bool,
    /// How a game can be won.
    pub win_conditions: WinConditions,
    dependencies: OnceLock<Dependencies<B>>,
}

impl<B: Bitboard> Tables<B> {
    /// Compiles `variant`, whose board and rules must fit `B`.
    pub fn new(variant: Arc<Variant>) -> Result<Tables<B>, TableError> {
        assert!(variant.geometry.area() <= B::FULL.count() as usize);
        assert!(B::IS_GENERAL || !variant.is_general());
        let routes: Vec<Vec<Route>> =
            variant.coloured_pieces().map(|piece| routes::of_piece(&variant, piece)).collect();

        let capturing = |routes: &Vec<Route>| routes.iter().copied().filter(can_capture).collect();
        let capturing_routes: Vec<Vec<Route>> = routes.iter().map(capturing).collect();

        let mut builder = MagicBuilder::default();
        let mut pieces = Box::new(std::array::from_fn(|_| PieceTables::<B>::default()));
        let mut attack_sources = AttackSources::new(&variant);
        let mut king_ring_sources = AttackSources::new(&variant);
        for (piece, own_routes) in variant.coloured_pieces().zip(&routes) {
            let rules = variant.piece(piece.kind());
            pieces[piece] = piece_tables(&variant, piece, own_routes, &mut builder)
                .ok_or_else(|| TableError::Routes(rules.name.clone(), rules.letter))?;
            for route in &capturing_routes[piece.index()] {
                attack_sources.add(piece, route.to, B::of(route.from));
            }
            let enemy_king = variant.main_royal(!piece.colour()).unwrap_or(Kind::KING);
            let enemy_king = &routes[Piece::new(!piece.colour(), enemy_king).index()];
            for step in enemy_king.iter().filter(|route| route.mode != Mode::FACING) {
                king_ring_sources.add(piece, step.from, attack_sources.of(piece, step.to));
            }
        }

        let [white, black] =
            Colour::BOTH.map(|colour| side_tables(&variant, colour, &pieces, &routes));
        let sides = [white?, black?];
        for piece in variant.coloured_pieces() {
            let capturers = &sides[!piece.colour()].ep_capturers;
            let sources = |steps: &Vec<_>| ep_sources(steps, capturers, &attack_sources);
            pieces[piece].ep_sources = pieces[piece].double_steps.iter().map(sources).collect();
        }
        let (endings, geometry) = (&variant.endings, variant.geometry);
        Ok(Tables {
            has_rights: variant.castling.is_some()
                || endings.counts_checks
                || routes.iter().flatten().any(|route| route.allows_en_passant),
            has_holdings: variant.special.has_holdings(),
            has_ordinary_pins: variant.has_ordinary_pins(),
            win_conditions: WinConditions::of(&variant),
            pieces,
            sides,
            magic_table: builder.into_table(),
            attack_routes: AttackRoutes::new(variant.geometry.area(), &capturing_routes),
            attack_sources,
            king_ring_sources,
            neighbourhoods: if B::IS_GENERAL {
                Neighbourhoods::new(geometry)
            } else {
                Default::default()
            },
            zobrist: Zobrist::new(),
            dependencies: OnceLock::new(),
            variant,
        })
    }

    /// The pseudo-legal targets of `piece` from `from`.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square, occupied: B) -> Targets<B> {
        self.pieces[piece].moves.targets(&self.magic_table, from, occupied)
    }

    /// The squares on which `piece` would give check from `from`.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: B) -> B {
        self.pieces[piece].attacks.targets(&self.magic_table, from, occupied).capture
    }

    /// The squares from which `piece` would check a king on `king`. Only heuristics may use this,
    /// since it is empty for a piece whose reversed routes fit no magic lookup.
    #[inline(always)]
    pub fn check_squares(&self, piece: Piece, king: Square, occupied: B) -> B {
        self.pieces[piece].check_squares.targets(&self.magic_table, king, occupied).capture
    }

    /// Whether a piece that has a route to `target` has an open one. Those of `immune_hoppers` do
    /// not screen one another.
    #[inline(always)]
    pub fn has_open_route(
        &self,
        (piece, from): (Piece, Square),
        target: Square,
        occupied: B,
        immune_hoppers: B,
        mode: Mode,
    ) -> bool {
        let is_cannon = B::IS_GENERAL && immune_hoppers.contains(from);
        let (barred, mut is_open) = (if is_cannon { immune_hoppers } else { B::EMPTY }, false);
        self.attack_routes.visit(piece, from, target, |route| {
            is_open |=
                route.is_open(occupied) & route.mode.allows(mode) & (route.via & barred).is_empty();
        });
        is_open
    }

    /// The tables for reusing counts, which are built when first asked for.
    #[inline(always)]
    pub fn dependencies(&self) -> &Dependencies<B> {
        self.dependencies.get_or_init(|| Dependencies::new(&self.variant))
    }

    /// The routes that `piece` was compiled from.
    pub fn routes(&self, piece: Piece) -> Vec<Route> {
        routes::of_piece(&self.variant, piece)
    }
}

fn can_capture(route: &Route) -> bool {
    route.mode.allows(Mode::CHECK | Mode::EN_PASSANT)
}

/// The squares from which one of `capturers` could answer one of these double steps.
fn ep_sources<B: Bitboard>(
    double_steps: &[(Square, B)],
    capturers: &[Piece],
    attack_sources: &AttackSources<B>,
) -> B {
    let mut sources = B::EMPTY;
    for passed in double_steps.iter().flat_map(|(_, via)| via.squares()) {
        for &capturer in capturers {
            sources |= attack_sources.of(capturer, passed);
        }
    }
    sources
}

fn piece_tables<B: Bitboard>(
    variant: &Variant,
    piece: Piece,
    routes: &[Route],
    builder: &mut MagicBuilder<B>,
) -> Option<PieceTables<B>> {
    let geometry = variant.geometry;
    let filtered =
        |test: &dyn Fn(&Route) -> bool| routes.iter().copied().filter(test).collect::<Vec<_>>();
    let starts = |routes: &[Route]| B::from_squares(routes.iter().map(|route| route.from));

    let moves = filtered(&|route| route.mode.allows(Mode::QUIET | Mode::CAPTURE));
    let mut attacks = filtered(&|route| route.mode.allows(Mode::CHECK));
    // With one mode for all routes, an entry needs one bitboard, and most pieces can share the
    // table of their moves.
    attacks.iter_mut().for_each(|route| route.mode = Mode::QUIET | Mode::CAPTURE);
    let mut backwards: Vec<Route> =
        attacks.iter().map(|&route| Route { from: route.to, to: route.from, ..route }).collect();
    backwards.sort_unstable();
    let promotion = &variant.promotion[piece.colour()];
    let promotions = filtered(&|route| {
        promotion.pawns.contains(piece.kind()) && promotion.region.contains(route.to)
    });
    let rules = variant.piece(piece.kind());
    let dead_ends = rules.dead_ends[piece.colour()];
    let double_steps = filtered(&|route| route.allows_en_passant);
    let double_steps_from = |from| {
        let here = double_steps.iter().filter(|route| route.from == from);
        here.map(|route| (route.to, B::from_region(route.via))).collect()
    };
    let double_steps: Vec<Vec<_>> = geometry.squares().map(double_steps_from).collect();
    let mut pseudo_targets = vec![Targets::default(); geometry.area()];
    moves.iter().for_each(|route| pseudo_targets[route.from.index()].add(route));

    let mut tables = PieceTables {
        moves: builder.movement(geometry, &moves)?,
        first_moves: builder.movement(geometry, &routes::of_first_moves(variant, piece))?,
        attacks: builder.movement(geometry, &attacks)?,
        check_squares: builder
            .movement(geometry, &backwards)
            .or_else(|| builder.movement(geometry, &[]))?,
        pseudo_targets,
        promotes_from: starts(&promotions),
        flips_from: starts(&filtered(&|route| {
            routes::flips(variant, piece, route) > 0 || dead_ends.contains(route.to)
        })),
        dead_ends: B::from_region(dead_ends),
        drop_region: B::from_region(rules.drop_region[piece.colour()]),
        has_zeroing_moves: variant.endings.zeroing_kinds[piece.colour()].contains(piece.kind()),
        reversible_from: Vec::new(),
        double_step_targets: double_steps
            .iter()
            .map(|steps| B::from_squares(steps.iter().map(|&(to, _)| to)))
            .collect(),
        double_steps,
        ep_sources: Vec::new(),
    };
    if tables.has_zeroing_moves {
        let reversible_from = |square| tables.reachable_squares(B::of(square), |ends| ends.quiet);
        let reversible_from: Vec<B> = geometry.squares().map(reversible_from).collect();
        if moves.iter().any(|route| reversible_from[route.to.index()].contains(route.from)) {
            tables.reversible_from = reversible_from;
        }
    }
    Some(tables)
}

fn side_tables<B: Bitboard>(
    variant: &Variant,
    colour: Colour,
    tables: &PerPiece<PieceTables<B>>,
    routes: &[Vec<Route>],
) -> Result<SideTables<B>, TableError> {
    let filtered = |test: &dyn Fn(Piece) -> bool| -> Vec<Piece> {
        let pieces =
            variant.kinds().filter(|&kind| kind != Kind::KING).map(|kind| Piece::new(colour, kind));
        pieces.filter(|&piece| test(piece)).collect()
    };
    let promotion = &variant.promotion[colour];
    let promoting = filtered(&|piece| tables[piece].promotes_from.any());

    let promotions = move_bound::promotions(variant, colour, routes);
    if MAX_PLAIN_MOVES + promotions > MAX_MOVES {
        return Err(TableError::Promotions);
    }
    if promotions + move_bound::other_moves(variant, colour, routes) > MAX_MOVES {
        return Err(TableError::Moves);
    }

    let setwise = filtered(&|piece| variant.piece(piece.kind()).is_pawn_like).into_iter();
    let setwise: Vec<Shifts<B>> =
        setwise.filter_map(|piece| Shifts::new(piece, &routes[piece.index()])).collect();
    let piecewise =
        filtered(&|piece| setwise.iter().all(|shifts| shifts.piece != piece)).into_iter();
    Ok(SideTables {
        main_royal: variant.main_royal(colour).map(|kind| Piece::new(colour, kind)),
        has_exact_attackers: variant.special.immune_hoppers.is_empty()
            && (variant.has_king[colour]
                || !routes.iter().flatten().any(|route| route.mode.allows(Mode::FACING))),
        piecewise: piecewise.map(|piece| (piece, tables[piece].moves.clone())).collect(),
        setwise,
        promotes_from: promoting
            .iter()
            .fold(B::EMPTY, |all, &piece| all | tables[piece].promotes_from),
        flipping: variant
            .kinds()
            .filter(|&kind| tables[Piece::new(colour, kind)].flips_from.any())
            .collect(),
        ep_capturers: filtered(&|piece| {
            routes[piece.index()].iter().any(|r| r.mode.allows(Mode::EN_PASSANT))
        }),
        promotion_region: B::from_region(promotion.region),
        has_promotion_limit: promotion
            .choices
            .iter()
            .any(|&(_, limit)| limit < Square::LIMIT as u32),
        forced_promotion: B::from_region(promotion.forced),
    })
}
