//! Magic bitboard lookups of a piece's targets: mask, multiply, shift and load.

use std::array::from_fn;

use super::routes::Route;
use crate::board::{Bitboard, PerSquare, Square};
use crate::variant::Mode;

/// The squares that a piece reaches, whoever stands on them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Targets<B> {
    /// Where it may go if the square is empty.
    pub quiet: B,
    /// Where it may go if an enemy stands there.
    pub capture: B,
}

impl<B: Bitboard> Targets<B> {
    pub(super) fn add(&mut self, route: &Route) {
        if route.mode.allows(Mode::QUIET) {
            self.quiet |= B::of(route.to);
        }
        if route.mode.allows(Mode::CAPTURE) {
            self.capture |= B::of(route.to);
        }
    }

    /// The squares on which a quiet move or a capture is both possible and `allowed`.
    #[inline(always)]
    pub fn within(self, allowed: Targets<B>) -> B {
        self.quiet & allowed.quiet | self.capture & allowed.capture
    }
}

/// A magic lookup: the targets of some of a piece's routes from one square, by their blockers.
#[derive(Clone, Copy, Debug, Default)]
pub struct MagicEntry<B> {
    pub mask: B,
    pub magic: B,
    /// Where its entries start in the [`MagicTable`].
    pub offset: u32,
    pub shift: u32,
}

/// The target bitboards of all of a variant's magic lookups.
#[derive(Debug, Default)]
pub struct MagicTable<B>(pub(super) Vec<B>);

/// For each square, `N` lookups. An entry is `WIDTH` bitboards: one, or two where quiet moves and
/// captures differ. Every square has the same number of lookups, so that the loop unrolls.
#[derive(Clone, Debug)]
pub struct Rows<B, const N: usize, const WIDTH: usize>(Box<PerSquare<[MagicEntry<B>; N]>>);

/// [`Rows`] whose count and width are known only at run time, for the rare shapes.
#[derive(Clone, Debug)]
pub struct AnyRows<B> {
    lookups: Vec<MagicEntry<B>>,
    count: usize,
    width: usize,
}

/// The targets by square, for a piece that nothing blocks.
#[derive(Clone, Debug)]
pub struct Leaps<B, const WIDTH: usize>(Box<PerSquare<[B; WIDTH]>>);

/// One piece's routes, from every square, compiled. Each common shape has code of its own.
/// A shape is the number of lookups for a square, and whether moves and captures diverge.
#[derive(Clone, Debug)]
// A tag of its own is quicker to branch on than one that is packed into a field.
#[repr(u8)]
pub enum Movement<B> {
    Leaps(Leaps<B, 1>),
    DivergentLeaps(Leaps<B, 2>),
    One(Rows<B, 1, 1>),
    Two(Rows<B, 2, 1>),
    Three(Rows<B, 3, 1>),
    Four(Rows<B, 4, 1>),
    DivergentTwo(Rows<B, 2, 2>),
    Other(AnyRows<B>),
}

/// The movement of a kind that the variant does not have.
impl<B> Default for Movement<B> {
    fn default() -> Self {
        Movement::Other(AnyRows { lookups: Vec::new(), count: 0, width: 1 })
    }
}

/// Compiles an expression once for each shape of movement. So that it may call `targets`, every
/// shape has that method with the same parameters, needed or not.
macro_rules! by_shape {
    ($movement:expr, $rows:ident => $body:expr) => {
        match $movement {
            Movement::Leaps($rows) => $body,
            Movement::DivergentLeaps($rows) => $body,
            Movement::One($rows) => $body,
            Movement::Two($rows) => $body,
            Movement::Three($rows) => $body,
            Movement::Four($rows) => $body,
            Movement::DivergentTwo($rows) => $body,
            Movement::Other($rows) => $body,
        }
    };
}

impl<B: Bitboard> Movement<B> {
    /// The movement of a piece that nothing blocks, from its targets on each square.
    pub(super) fn of_leaps(targets: &[Targets<B>], is_divergent: bool) -> Movement<B> {
        if is_divergent {
            Movement::DivergentLeaps(Leaps::new(targets))
        } else {
            Movement::Leaps(Leaps::new(targets))
        }
    }

    /// The movement that has `count` of these lookups for each square.
    pub(super) fn of_lookups(
        lookups: Vec<MagicEntry<B>>,
        count: usize,
        is_divergent: bool,
    ) -> Movement<B> {
        match (count, 1 + usize::from(is_divergent)) {
            (1, 1) => Movement::One(Rows::new(&lookups)),
            (2, 1) => Movement::Two(Rows::new(&lookups)),
            (3, 1) => Movement::Three(Rows::new(&lookups)),
            (4, 1) => Movement::Four(Rows::new(&lookups)),
            (2, 2) => Movement::DivergentTwo(Rows::new(&lookups)),
            (count, width) => Movement::Other(AnyRows { lookups, count, width }),
        }
    }

    /// The piece's targets from `from`.
    #[inline(always)]
    pub fn targets(&self, magic_table: &MagicTable<B>, from: Square, occupied: B) -> Targets<B> {
        by_shape!(self, rows => rows.targets(&magic_table.0, from, occupied))
    }

    /// Calls `visit` with the square and the targets of each of `pieces`. It branches once on the
    /// movement's shape, into a loop that is unrolled for it.
    #[inline(always)]
    pub fn for_each(
        &self,
        magic_table: &MagicTable<B>,
        pieces: B,
        occupied: B,
        mut visit: impl FnMut(Square, Targets<B>),
    ) {
        let magic_table = magic_table.0.as_slice();
        by_shape!(self, rows => pieces.for_each_square(
            #[inline(always)]
            |from| visit(from, rows.targets(magic_table, from, occupied))
        ));
    }
}

impl<B: Bitboard, const WIDTH: usize> Leaps<B, WIDTH> {
    fn new(targets: &[Targets<B>]) -> Self {
        Leaps(Box::new(from_fn(|square| {
            let targets = targets.get(square).copied().unwrap_or_default();
            from_fn(|set| [targets.quiet, targets.capture][set])
        })))
    }

    #[inline(always)]
    fn targets(&self, _: &[B], from: Square, _: B) -> Targets<B> {
        Targets { quiet: self.0[from][0], capture: self.0[from][WIDTH - 1] }
    }
}

impl<B: Bitboard, const N: usize, const WIDTH: usize> Rows<B, N, WIDTH> {
    fn new(lookups: &[MagicEntry<B>]) -> Self {
        let at = |index| lookups.get(index).copied().unwrap_or_default();
        Rows(Box::new(from_fn(|square| from_fn(|lookup| at(square * N + lookup)))))
    }

    #[inline(always)]
    fn targets(&self, magic_table: &[B], from: Square, occupied: B) -> Targets<B> {
        look_up(&self.0[from], WIDTH, magic_table, occupied)
    }
}

impl<B: Bitboard> AnyRows<B> {
    #[inline(always)]
    fn targets(&self, magic_table: &[B], from: Square, occupied: B) -> Targets<B> {
        let row = &self.lookups[from.index() * self.count..][..self.count];
        look_up(row, self.width, magic_table, occupied)
    }
}

#[inline(always)]
fn look_up<B: Bitboard>(
    row: &[MagicEntry<B>],
    width: usize,
    magic_table: &[B],
    occupied: B,
) -> Targets<B> {
    let mut targets = Targets::default();
    for lookup in row {
        let index = (occupied & lookup.mask).fold_multiply(lookup.magic) >> lookup.shift;
        // Summed in 32 bits, so that the compiler sees that one bounds check serves for both sets.
        let entry = (lookup.offset + index as u32 * width as u32) as usize;
        targets.capture |= magic_table[entry + width - 1];
        targets.quiet |= magic_table[entry];
    }
    targets
}
