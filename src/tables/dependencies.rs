//! The squares on which a piece's number of moves depends, for a perft that reuses counts.
//!
//! Read a route's squares in order, and stop at the blocker that closes it. Whatever happens on the
//! squares that were not read, the route stays open or closed. A square is read if the squares
//! before it hold few enough pieces, which is itself a route. So the squares read are found by the
//! same magic lookups as moves are.

use std::cmp::Reverse;

use super::lookup::{MagicTable, Movement};
use super::magic_builder::MagicBuilder;
use super::routes::{self, Route};
use crate::board::{Bitboard, Piece, Region, Square};
use crate::variant::{Mode, Variant};

/// The lookups of all pieces.
#[derive(Debug)]
pub struct Dependencies<B> {
    /// In the order of [`Piece::index`].
    pieces: Vec<Movement<B>>,
    magic_table: MagicTable<B>,
}

impl<B: Bitboard> Dependencies<B> {
    pub(super) fn new(variant: &Variant) -> Dependencies<B> {
        let mut builder = MagicBuilder::default();
        let compile = |piece| {
            let mut routes = routes::of_piece(variant, piece);
            routes.retain(|route| route.mode.allows(Mode::QUIET | Mode::CAPTURE));
            let by_square = routes.chunk_by(|a, b| a.from == b.from);
            let mut reads = Vec::from_iter(by_square.flat_map(squares_read));
            builder.movement(variant.geometry, &reads).unwrap_or_else(|| {
                // To depend on more squares than need be is slower, but as exact.
                reads.iter_mut().for_each(|read| (read.via, read.screens) = (Region::EMPTY, 0));
                builder.movement(variant.geometry, &reads).expect("leaps need no magic")
            })
        };
        let pieces = variant.coloured_pieces().map(compile).collect();
        Dependencies { pieces, magic_table: builder.into_table() }
    }

    /// The squares that an enemy must leave or enter to change the number of `piece`'s moves.
    #[inline(always)]
    pub fn of(&self, piece: Piece, from: Square, occupied: B) -> B {
        self.pieces[piece.index()].targets(&self.magic_table, from, occupied).quiet
    }
}

/// For the routes from one square, a route to each square that is read, open when it is read.
fn squares_read(routes: &[Route]) -> Vec<Route> {
    let mut passes = [0; Square::LIMIT];
    routes.iter().flat_map(|route| route.via.squares()).for_each(|square| passes[square] += 1);
    let mut reads = Vec::new();
    for route in routes {
        let (from, mode) = (route.from, Mode::QUIET | Mode::CAPTURE);
        let read = |to, via, screens| Route { from, to, via, screens, mode, ..*route };
        // Any order is exact. This one follows a rider outwards, and so reads the fewest squares.
        let mut order = Vec::from_iter(route.via.squares());
        order.sort_by_key(|&square| Reverse(passes[square]));
        let mut before = Region::EMPTY;
        for square in order {
            reads.extend((0..=route.screens).map(|screens| read(square, before, screens)));
            before |= Region::of(square);
        }
        // A route that both moves and captures is one move whether or not an enemy is at its end.
        if route.mode.allows(Mode::QUIET) != route.mode.allows(Mode::CAPTURE) {
            reads.push(read(route.to, route.via, route.screens));
        }
    }
    reads.sort_unstable();
    reads.dedup();
    reads
}
