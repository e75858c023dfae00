//! Answers "where can this piece go?" with a few mask, multiply, shift and load steps.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::multiplier::{self, Multiplier};
use super::routes::Route;
use crate::board::{Bitboard, Geometry, Region, Square};
use crate::variant::Mode;

/// The most blocker squares in one lookup, unless a single route has more.
/// Wider lookups are fewer, but their tables fall out of the cache.
const MOST_BLOCKERS: u32 = 10;
/// The most lookups for one piece on one square.
const MOST_LOOKUPS: usize = 32;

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

/// The targets of some of a piece's routes from one square, for each way of blocking them.
#[derive(Clone, Copy, Debug)]
struct Lookup<B> {
    mask: B,
    multiplier: B,
    offset: u32,
    shift: u32,
}

/// The target sets of all of a variant's lookups.
#[derive(Debug, Default)]
pub struct Pool<B>(Vec<B>);

/// One piece's routes, from every square, compiled.
#[derive(Clone, Debug, Default)]
pub struct Movement<B> {
    /// How many lookups each square has. All have as many, so that loops over them unroll.
    pub lookup_count: usize,
    /// Whether moves and captures differ, so that each entry is a pair of sets.
    pub is_divergent: bool,
    lookups: Vec<Lookup<B>>,
    /// The targets by square, for a piece that nothing blocks.
    leaps: Vec<Targets<B>>,
}

impl<B: Bitboard> Movement<B> {
    /// The piece's targets from `from`.
    #[inline(always)]
    pub fn targets(&self, pool: &Pool<B>, from: Square, occupied: B) -> Targets<B> {
        self.targets_as(self.lookup_count, self.is_divergent, pool, from, occupied)
    }

    /// Calls `visit` with the square and the targets of each of `pieces`. It branches once on the
    /// movement's shape, into a loop that is unrolled for it.
    #[inline(always)]
    pub fn for_each(
        &self,
        pool: &Pool<B>,
        pieces: B,
        occupied: B,
        mut visit: impl FnMut(Square, Targets<B>),
    ) {
        macro_rules! each_piece {
            ($lookups:expr, $divergent:expr) => {
                for from in pieces.squares() {
                    visit(from, self.targets_as($lookups, $divergent, pool, from, occupied));
                }
            };
        }
        match (self.lookup_count, self.is_divergent) {
            (0, false) => each_piece!(0, false),
            (1, false) => each_piece!(1, false),
            (2, false) => each_piece!(2, false),
            (3, false) => each_piece!(3, false),
            (4, false) => each_piece!(4, false),
            (2, true) => each_piece!(2, true),
            (lookups, divergent) => each_piece!(lookups, divergent),
        }
    }

    /// [`Self::targets`], for a caller that has made this movement's shape a constant.
    #[inline(always)]
    pub fn targets_as(
        &self,
        lookup_count: usize,
        is_divergent: bool,
        pool: &Pool<B>,
        from: Square,
        occupied: B,
    ) -> Targets<B> {
        if lookup_count == 0 {
            let leaps = self.leaps[from.index()];
            return if is_divergent { leaps } else { Targets { capture: leaps.quiet, ..leaps } };
        }
        let mut targets = Targets::default();
        let first = from.index() * lookup_count;
        for lookup in &self.lookups[first..first + lookup_count] {
            let index = ((occupied & lookup.mask).fold_multiply(lookup.multiplier) >> lookup.shift)
                as usize;
            let entry = lookup.offset as usize + (index << usize::from(is_divergent));
            targets.capture |= pool.0[entry + usize::from(is_divergent)];
            targets.quiet |= pool.0[entry];
        }
        targets
    }
}

/// Compiles movements, sharing whatever they have in common.
#[derive(Default)]
pub struct Packer<B> {
    pool: Pool<B>,
    multipliers: HashMap<Region, Option<Multiplier>>,
    lookups: HashMap<(Vec<Route>, bool), Lookup<B>>,
}

impl<B: Bitboard> Packer<B> {
    /// Compiles routes that are sorted by their starting square. Fails if one passes too many.
    pub fn movement(&mut self, geometry: Geometry, routes: &[Route]) -> Option<Movement<B>> {
        let by_square: Vec<&[Route]> = geometry
            .squares()
            .map(|square| {
                let start = routes.partition_point(|route| route.from < square);
                &routes[start..routes.partition_point(|route| route.from <= square)]
            })
            .collect();
        let is_divergent =
            routes.iter().any(|r| r.mode.allows(Mode::QUIET) != r.mode.allows(Mode::CAPTURE));
        if routes.iter().all(|route| route.via.is_empty()) {
            let leaps =
                by_square.iter().map(|routes| open_targets(routes, Region::EMPTY)).collect();
            return Some(Movement { lookup_count: 0, is_divergent, lookups: Vec::new(), leaps });
        }

        let masks = (1..=MOST_LOOKUPS).find_map(|count| {
            let masks: Vec<_> = by_square
                .iter()
                .map(|routes| split_blockers(routes, count))
                .collect::<Option<_>>()?;
            masks.iter().flatten().all(|&mask| self.multiplier(mask).is_some()).then_some(masks)
        })?;
        let mut lookups = Vec::new();
        for (routes, masks) in by_square.iter().zip(&masks) {
            let home = |route: &Route| masks.iter().position(|mask| route.via & !mask == 0);
            for (index, &mask) in masks.iter().enumerate() {
                let share = routes.iter().filter(|route| home(route) == Some(index));
                lookups.push(self.lookup(mask, share.copied().collect(), is_divergent)?);
            }
        }
        Some(Movement { lookup_count: masks[0].len(), is_divergent, lookups, leaps: Vec::new() })
    }

    fn lookup(
        &mut self,
        mask: Region,
        routes: Vec<Route>,
        is_divergent: bool,
    ) -> Option<Lookup<B>> {
        let key = (routes, is_divergent);
        if let Some(&lookup) = self.lookups.get(&key) {
            return Some(lookup);
        }
        let Multiplier { factor, bits } = self.multiplier(mask)?;
        let (offset, width) = (self.pool.0.len(), 1 + usize::from(is_divergent));
        self.pool.0.resize(offset + (width << bits), B::EMPTY);
        for occupied in multiplier::subsets(mask) {
            let entry = offset + width * (occupied.fold_multiply(factor) >> (64 - bits)) as usize;
            let targets = open_targets(&key.0, occupied);
            self.pool.0[entry] = targets.quiet;
            self.pool.0[entry + width - 1] = targets.capture;
        }
        let lookup = Lookup {
            mask: B::from_region(mask),
            multiplier: B::from_region(factor),
            offset: offset.try_into().ok()?,
            shift: 64 - bits,
        };
        self.lookups.insert(key, lookup);
        Some(lookup)
    }

    fn multiplier(&mut self, mask: Region) -> Option<Multiplier> {
        *self.multipliers.entry(mask).or_insert_with(|| multiplier::find(mask))
    }

    pub fn into_pool(self) -> Pool<B> {
        self.pool
    }
}

/// The ends of the routes that are open when `occupied` is occupied.
fn open_targets<B: Bitboard>(routes: &[Route], occupied: Region) -> Targets<B> {
    let mut targets = Targets::default();
    for route in routes {
        let blockers = route.via & occupied;
        if blockers.any() == (route.screens == 1) && blockers.without_first().is_empty() {
            targets.add(route);
        }
    }
    targets
}

/// Shares the routes' blockers evenly among `count` masks, if none then has too many.
fn split_blockers(routes: &[Route], count: usize) -> Option<Vec<Region>> {
    let mut vias: Vec<Region> = routes.iter().map(|route| route.via).collect();
    vias.sort_by_key(|via| Reverse(via.count()));
    let mut masks = vec![Region::EMPTY; count];
    for via in vias {
        if masks.iter().all(|mask| via & !mask != 0) {
            let mask = masks.iter_mut().min_by_key(|mask| (**mask | via).count())?;
            *mask |= via;
            if mask.count() > MOST_BLOCKERS.max(via.count()) {
                return None;
            }
        }
    }
    Some(masks)
}
