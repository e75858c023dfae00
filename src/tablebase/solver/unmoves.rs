//! Un-moves: a piece's quiet routes, found by the square on which they end.

use crate::board::{Bitboard, Region, Square};
use crate::tablebase::index::TbIndex;
use crate::tables::{Route, Tables};
use crate::variant::Mode;

/// The un-moves of one man, by the square on which it stands.
pub struct Unmoves(Vec<UnmovesTo>);

#[derive(Clone, Default)]
struct UnmovesTo {
    /// The sources of the routes that nothing can block.
    leaps: Region,
    /// The sources of the routes that are open when no man stands on `via`.
    unblocked: Region,
    /// The squares that any of the other routes passes.
    via: Region,
    routes: Vec<Route>,
}

/// The routes of a man that capture nothing and leave it in the table as it is.
fn quiet_routes<B: Bitboard>(tables: &Tables<B>, index: &TbIndex, man: usize) -> Vec<Route> {
    let (mut routes, region) = (tables.routes(index.men[man]), index.regions[man]);
    routes.retain(|it| {
        it.mode.allows(Mode::QUIET) && region.contains(it.from) && region.contains(it.to)
    });
    routes
}

/// Whether some move within the table is a zeroing move.
pub fn has_zeroing_moves<B: Bitboard>(tables: &Tables<B>, index: &TbIndex) -> bool {
    index.men.iter().enumerate().any(|(man, &piece)| {
        let is_zeroing = |route: &Route| tables.pieces[piece].is_zeroing(route.from, route.to);
        quiet_routes(tables, index, man).iter().any(is_zeroing)
    })
}

impl Unmoves {
    pub fn new<B: Bitboard>(
        tables: &Tables<B>,
        index: &TbIndex,
        man: usize,
        with_zeroing_moves: bool,
    ) -> Unmoves {
        let mut by_square = vec![UnmovesTo::default(); tables.variant.geometry.area()];
        for route in quiet_routes(tables, index, man) {
            if !with_zeroing_moves && tables.pieces[index.men[man]].is_zeroing(route.from, route.to)
            {
                continue;
            }
            let (unmoves, source) = (&mut by_square[route.to.index()], Region::of(route.from));
            unmoves.unblocked |= if route.screens == 0 { source } else { 0 };
            unmoves.via |= route.via;
            match route.via == 0 && route.screens == 0 {
                true => unmoves.leaps |= source,
                false => unmoves.routes.push(route),
            }
        }
        Unmoves(by_square)
    }

    /// The squares from which the man can have come to `to`, if `others` are occupied.
    #[inline(always)]
    pub fn sources(&self, to: Square, others: Region) -> Region {
        let unmoves = &self.0[to.index()];
        if unmoves.via & others == 0 {
            return unmoves.unblocked & !others;
        }
        let mut sources = unmoves.leaps;
        for route in &unmoves.routes {
            let is_open = ((route.via & others).count() == u32::from(route.screens))
                & route.screen.is_none_or(|screen| others.contains(screen));
            sources |= Region::from(is_open) << route.from.index();
        }
        sources & !others
    }
}
