//! Capturing routes, indexed by the square where they end.
//!
//! A bent or lame move cannot be made backwards, so attackers cannot be found by the usual method
//! of looking up the same piece's attacks from the target.

use std::collections::HashMap;

use super::routes::Route;
use crate::board::{Bitboard, PerSquare, Piece, Square};
use crate::variant::Mode;

/// A capturing route whose from-square and to-square are known from where it is stored.
#[derive(Clone, Copy, Debug)]
pub struct AttackRoute<B> {
    /// The squares whose occupants matter.
    pub via: B,
    /// How many of them must be occupied.
    pub screens: u8,
    /// The one that must be, if it matters which.
    screen: Option<Square>,
    /// What the move may take.
    pub mode: Mode,
    /// Whether the next route joins the same two squares, as a mao's and a moa's would.
    has_next: bool,
}

impl<B: Bitboard> AttackRoute<B> {
    /// Whether the move can be made.
    #[inline(always)]
    pub fn is_open(&self, occupied: B) -> bool {
        (self.excess(occupied) == 0)
            & (!B::IS_GENERAL || self.screen.is_none_or(|screen| occupied.contains(screen)))
    }

    /// The number of occupied squares on the route, less the screens it needs.
    #[inline(always)]
    pub fn excess(&self, occupied: B) -> i32 {
        (self.via & occupied).count() as i32 - i32::from(self.screens)
    }
}

/// The capturing routes of all pieces.
#[derive(Debug, Default)]
pub struct AttackRoutes<B> {
    /// The index of the first route, by to-square, piece and from-square.
    first: Vec<PerSquare<u32>>,
    piece_count: usize,
    /// Pieces that have the same routes between two squares share them, which saves cache.
    attack_routes: Vec<AttackRoute<B>>,
}

impl<B: Bitboard> AttackRoutes<B> {
    /// Indexes the sorted routes of each piece.
    pub fn new(area: usize, routes: &[Vec<Route>]) -> AttackRoutes<B> {
        let mut first = vec![[0; Square::LIMIT]; area * routes.len()];
        let (mut attack_routes, mut known, mut group) = (Vec::new(), HashMap::new(), Vec::new());
        for (piece, own_routes) in routes.iter().enumerate() {
            for same_ends in own_routes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
                group.clear();
                group.extend(
                    same_ends
                        .iter()
                        .map(|route| (route.via, route.screens, route.screen, route.mode)),
                );
                let start = known.get(&group).copied().unwrap_or_else(|| {
                    let start = attack_routes.len() as u32;
                    for (index, &(via, screens, screen, mode)) in group.iter().enumerate() {
                        let (via, has_next) = (B::from_region(via), index + 1 < group.len());
                        attack_routes.push(AttackRoute { via, screens, screen, mode, has_next });
                    }
                    known.insert(group.clone(), start);
                    start
                });
                let Route { from, to, .. } = same_ends[0];
                first[to.index() * routes.len() + piece][from] = start;
            }
        }
        AttackRoutes { first, piece_count: routes.len(), attack_routes }
    }

    /// Calls `visit` with each of `piece`'s routes from `from` to `to`, of which there must be one.
    #[inline(always)]
    pub fn visit(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        mut visit: impl FnMut(&AttackRoute<B>),
    ) {
        let mut index = self.first[to.index() * self.piece_count + piece.index()][from] as usize;
        loop {
            let route = &self.attack_routes[index];
            visit(route);
            if !route.has_next {
                return;
            }
            index += 1;
        }
    }
}
