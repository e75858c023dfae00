//! The tables of one piece.

use super::attack_sources::AttackSources;
use super::lookup::{Movement, Targets};
use super::magic_builder::MagicBuilder;
use super::routes::{self, Route};
use crate::board::{Bitboard, Piece, Square};
use crate::variant::{Mode, Variant};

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
    pub(super) check_squares: Movement<B>,
    /// By from-square, the ends of all its routes, open or not.
    pub pseudo_targets: Vec<Targets<B>>,
    /// The squares from which it might promote.
    pub promotes_from: B,
    /// The squares from which it might flip (promote as in shogi, or demote), or has a route to a
    /// dead end.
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
    pub(super) double_steps: Vec<Vec<(Square, B)>>,
}

impl<B: Bitboard> PieceTables<B> {
    /// `None` if its routes fit no magic lookup. `ep_sources` is left empty, since it depends on the
    /// enemy's tables.
    pub(super) fn new(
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
        let mut backwards: Vec<Route> = attacks
            .iter()
            .map(|&route| Route { from: route.to, to: route.from, ..route })
            .collect();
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
            let reversible_from =
                |square| tables.reachable_squares(B::of(square), |ends| ends.quiet);
            let reversible_from: Vec<B> = geometry.squares().map(reversible_from).collect();
            if moves.iter().any(|route| reversible_from[route.to.index()].contains(route.from)) {
                tables.reversible_from = reversible_from;
            }
        }
        Some(tables)
    }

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

/// The squares from which one of `capturers` could answer one of these double steps.
pub fn ep_sources<B: Bitboard>(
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
