//! Un-moves: a piece's quiet routes, found by the square on which they end.

use super::work_array::WorkArray;
use crate::board::{Bitboard, Square};
use crate::cpu::dispatch;
use crate::tablebase::endgame::Endgame;
use crate::tablebase::index::{MenSquares, TbIndex};
use crate::tablebase::value::TbValue;
use crate::tables::{Route, Tables};
use crate::variant::Mode;

/// This many parents are listed before any is read. The reads then do not wait for one another, and
/// most of them miss the cache.
const BATCH: usize = 512;
/// The most parents of one entry: each man from each square, and the leaders under each symmetry.
const MAX_PARENTS: usize = (Endgame::MAX_MEN + 2 * 8) * Square::LIMIT;

/// The un-moves of one man, by the square on which it stands.
pub struct Unmoves<B>(Vec<UnmovesTo<B>>);

#[derive(Clone, Default)]
struct UnmovesTo<B> {
    /// The sources that have just one route, which needs no screen.
    simple: B,
    /// By a blocker's square, the simple sources that it cuts off. Empty if it can cut off none.
    blocked: Vec<B>,
    /// The routes from the other sources.
    others: Vec<Route>,
}

/// The routes of a man that capture nothing and leave it in the table as it is. Each comes with
/// whether it is a zeroing move.
fn quiet_routes<B: Bitboard>(
    move_tables: &Tables<B>,
    index: &TbIndex,
    man: usize,
) -> Vec<(Route, bool)> {
    let (piece, region) = (index.men[man], index.regions[man]);
    let stays = |it: &Route| {
        it.mode.allows(Mode::QUIET) && region.contains(it.from) && region.contains(it.to)
    };
    let routes = move_tables.routes(piece).into_iter().filter(stays);
    routes
        .map(|route| (route, move_tables.pieces[piece].is_zeroing(route.from, route.to)))
        .collect()
}

/// Whether some move within the table is a zeroing move.
pub fn has_zeroing_moves<B: Bitboard>(move_tables: &Tables<B>, index: &TbIndex) -> bool {
    (0..index.men.len()).any(|man| quiet_routes(move_tables, index, man).iter().any(|it| it.1))
}

impl<B: Bitboard> Unmoves<B> {
    /// Each man's un-moves. `is_wanted` chooses among them by whether they are zeroing moves.
    pub fn of_men(
        move_tables: &Tables<B>,
        index: &TbIndex,
        is_wanted: fn(bool) -> bool,
    ) -> Vec<Self> {
        let of_man = |man| {
            let wanted =
                quiet_routes(move_tables, index, man).into_iter().filter(|it| is_wanted(it.1));
            Unmoves::new(
                &Vec::from_iter(wanted.map(|it| it.0)),
                move_tables.variant.geometry.area(),
            )
        };
        (0..index.men.len()).map(of_man).collect()
    }

    /// `routes` are sorted.
    fn new(routes: &[Route], area: usize) -> Self {
        let mut by_square = vec![UnmovesTo::default(); area];
        for same_ends in routes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            let unmoves = &mut by_square[same_ends[0].to.index()];
            let &[Route { from, via, screens: 0, .. }] = same_ends else {
                unmoves.others.extend(same_ends);
                continue;
            };
            unmoves.simple |= B::of(from);
            for blocker in via.squares() {
                unmoves.blocked.resize(area, B::EMPTY);
                unmoves.blocked[blocker.index()] |= B::of(from);
            }
        }
        Unmoves(by_square)
    }

    /// The squares from which the man can have come to `to`, where `men` has every man's square.
    #[inline(always)]
    fn sources(&self, to: Square, men: &[Square], occupied: B) -> B {
        let UnmovesTo { simple, blocked, others } = &self.0[to.index()];
        let mut sources = *simple;
        if !blocked.is_empty() {
            for blocker in men {
                sources &= !blocked[blocker.index()];
            }
        }
        for route in others {
            sources |= if route.is_open(occupied) { B::of(route.from) } else { B::EMPTY };
        }
        sources & !occupied
    }
}

/// Gives the parents of the `decided` entries the moves that lead to their `value`. Returns the
/// irregular parents, which it leaves as they are.
pub fn unmake<B: Bitboard>(
    index: &TbIndex,
    unmoves: &[Unmoves<B>],
    work: &WorkArray,
    (decided, value): (&[usize], TbValue),
) -> Vec<usize> {
    let mut irregular = Vec::new();
    dispatch!({
        let (mut parents, mut count) = ([0; BATCH + MAX_PARENTS], 0);
        for (number, &entry) in decided.iter().enumerate() {
            visit_parents(
                index,
                unmoves,
                entry,
                #[inline(always)]
                |parent| (parents[count], count) = (parent, count + 1),
            );
            if count >= BATCH || number + 1 == decided.len() {
                work.record_moves(&parents[..count], value.before_move(), &mut irregular);
                count = 0;
            }
        }
    });
    irregular
}

#[inline(always)]
fn visit_parents<B: Bitboard>(
    index: &TbIndex,
    unmoves: &[Unmoves<B>],
    entry: usize,
    mut visit: impl FnMut(usize),
) {
    let ((side, arrangement), mut squares) = (index.split(entry), MenSquares::default());
    index.place_men(arrangement, &mut squares);
    let men = &squares[..index.men.len()];
    let (occupied, first) = (B::from_squares(men.iter().copied()), index.entry(!side, 0));
    for (man, piece) in index.men.iter().enumerate() {
        if piece.colour() != side {
            index.visit_parents(
                (arrangement, &squares),
                man,
                unmoves[man].sources(squares[man], men, occupied),
                #[inline(always)]
                |parent| visit(first + parent),
            );
        }
    }
}
