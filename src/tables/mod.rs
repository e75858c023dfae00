//! A variant's rules, compiled to the tables that the hot code reads.

mod attack_routes;
mod attack_sources;
mod dependencies;
mod error;
mod lookup;
mod magic;
mod magic_builder;
mod move_bound;
mod neighbourhood;
mod piece_tables;
mod routes;
mod shifts;
mod side_tables;
mod win_conditions;
mod zobrist;

use std::sync::{Arc, OnceLock};

pub use attack_routes::{AttackRoute, AttackRoutes};
pub use attack_sources::AttackSources;
pub use dependencies::Dependencies;
pub use error::TableError;
pub use lookup::{MagicTable, Movement, Targets};
pub use move_bound::MAX_MOVES;
pub use piece_tables::PieceTables;
pub use routes::Route;
pub use shifts::{Shift, Shifts};
pub use side_tables::SideTables;
pub use win_conditions::WinConditions;

use crate::board::{Bitboard, Colour, Kind, PerColour, PerPiece, Piece, Square};
use crate::variant::{Mode, Variant};
use magic_builder::MagicBuilder;
use neighbourhood::Neighbourhoods;
use piece_tables::ep_sources;
use zobrist::Zobrist;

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
            pieces[piece] = PieceTables::new(&variant, piece, own_routes, &mut builder)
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
            Colour::BOTH.map(|colour| SideTables::new(&variant, colour, &pieces, &routes));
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
