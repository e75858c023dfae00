//! Capturing routes, indexed by the square where they end.
//!
//! A bent or lame move cannot be made backwards, so attackers cannot be found by the usual method
//! of looking up the same piece's attacks from the target.

use super::routes::Route;
use crate::board::{Bitboard, Colour, PerKind, Piece, Square};
use crate::variant::{Mode, Variant};

/// A capturing route whose from-square and to-square are known from where it is stored.
#[derive(Clone, Copy, Debug)]
pub struct AttackRoute<B> {
    /// The squares whose occupants matter.
    pub via: B,
    /// How many of them must be occupied.
    pub screens: u8,
    /// What the move may take.
    pub mode: Mode,
    /// Whether the next route joins the same two squares, as a mao's and a moa's would.
    has_next: bool,
}

impl<B: Bitboard> AttackRoute<B> {
    /// The number of occupied squares on the route, less the screens it needs. At 0 it is open.
    #[inline(always)]
    pub fn excess(&self, occupied: B) -> i32 {
        (self.via & occupied).count() as i32 - i32::from(self.screens)
    }
}

/// One piece's capturing routes.
#[derive(Debug, Default)]
pub struct AttackRoutes<B> {
    /// The index of the first route, by to-square and from-square.
    first: Vec<[u16; Square::LIMIT]>,
    attack_routes: Vec<AttackRoute<B>>,
}

impl<B: Bitboard> AttackRoutes<B> {
    /// Indexes sorted routes. Fails if there are more than 65,536.
    pub fn new(area: usize, routes: &[Route]) -> Option<AttackRoutes<B>> {
        let mut first = vec![[0; Square::LIMIT]; area];
        let mut attack_routes = Vec::new();
        for same_ends in routes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            first[same_ends[0].to.index()][same_ends[0].from] =
                attack_routes.len().try_into().ok()?;
            attack_routes.extend(same_ends.iter().enumerate().map(|(index, route)| AttackRoute {
                via: B::from_region(route.via),
                screens: route.screens,
                mode: route.mode,
                has_next: index + 1 < same_ends.len(),
            }));
        }
        Some(AttackRoutes { first, attack_routes })
    }

    /// Calls `visit` with each route from `from` to `to`, of which there must be one.
    #[inline(always)]
    pub fn visit(&self, from: Square, to: Square, mut visit: impl FnMut(&AttackRoute<B>)) {
        let mut index = usize::from(self.first[to.index()][from]);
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

/// Kinds are scanned this many at a time, without a branch.
const BATCH: usize = 8;

/// For each target square and piece, the squares from which that piece could attack the target.
#[derive(Debug)]
pub struct AttackSources<B> {
    batches: usize,
    sets: Vec<[B; BATCH]>,
}

impl<B: Bitboard> AttackSources<B> {
    pub fn new(variant: &Variant) -> AttackSources<B> {
        let batches = variant.pieces.len().div_ceil(BATCH);
        AttackSources {
            batches,
            sets: vec![[B::EMPTY; BATCH]; variant.geometry.area() * 2 * batches],
        }
    }

    #[inline(always)]
    fn row(&self, colour: Colour, target: Square) -> usize {
        (target.index() * 2 + colour.index()) * self.batches
    }

    pub fn add(&mut self, piece: Piece, target: Square, squares: B) {
        let (row, kind) = (self.row(piece.colour(), target), piece.kind().index());
        self.sets[row + kind / BATCH][kind % BATCH] |= squares;
    }

    /// The squares from which `piece` could attack `target`.
    #[inline(always)]
    pub fn of(&self, piece: Piece, target: Square) -> B {
        let kind = piece.kind().index();
        self.sets[self.row(piece.colour(), target) + kind / BATCH][kind % BATCH]
    }

    /// The pieces, of either side, that stand where `colour`'s piece of their kind could attack
    /// from.
    #[inline(always)]
    pub fn pieces_on_sources(&self, colour: Colour, target: Square, by_kind: &PerKind<B>) -> B {
        let row = self.row(colour, target);
        let (kinds, _) = by_kind.as_chunks::<BATCH>();
        let mut found = overlap(&self.sets[row], &kinds[0]);
        if self.batches > 1 {
            for (sources, pieces) in self.sets[row + 1..row + self.batches].iter().zip(&kinds[1..])
            {
                found |= overlap(sources, pieces);
            }
        }
        found
    }
}

#[inline(always)]
fn overlap<B: Bitboard>(sources: &[B; BATCH], pieces: &[B; BATCH]) -> B {
    let mut found = B::EMPTY;
    for index in 0..BATCH {
        found |= sources[index] & pieces[index];
    }
    found
}
