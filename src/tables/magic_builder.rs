//! Divides a piece's routes among magic lookups, and fills their tables.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::lookup::{MagicEntry, MagicTable, Movement, Targets};
use super::magic::{self, Magic};
use super::routes::Route;
use crate::board::{Bitboard, Geometry, Region};
use crate::variant::Mode;

/// The most blocker squares in one lookup, unless a single route has more.
/// Wider lookups are fewer, but their tables fall out of the cache.
const MAX_BLOCKERS: u32 = 10;
/// The most lookups for one piece on one square.
const MAX_LOOKUPS: usize = 32;

/// Compiles movements. Identical lookups are built once and shared.
#[derive(Default)]
pub struct MagicBuilder<B> {
    magic_table: MagicTable<B>,
    magics: HashMap<Region, Option<Magic>>,
    lookups: HashMap<(Vec<Route>, bool), MagicEntry<B>>,
}

impl<B: Bitboard> MagicBuilder<B> {
    /// Compiles routes that are sorted by from-square. Fails if one passes too many squares.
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
            let leaps: Vec<_> =
                by_square.iter().map(|routes| open_targets(routes, Region::EMPTY)).collect();
            return Some(Movement::of_leaps(&leaps, is_divergent));
        }

        let masks = (1..=MAX_LOOKUPS).find_map(|count| {
            let masks: Vec<_> = by_square
                .iter()
                .map(|routes| split_blockers(routes, count))
                .collect::<Option<_>>()?;
            masks.iter().flatten().all(|&mask| self.magic(mask).is_some()).then_some(masks)
        })?;
        let mut lookups = Vec::new();
        for (routes, masks) in by_square.iter().zip(&masks) {
            let mask_index = |route: &Route| masks.iter().position(|mask| route.via & !mask == 0);
            for (index, &mask) in masks.iter().enumerate() {
                let share = routes.iter().filter(|route| mask_index(route) == Some(index));
                lookups.push(self.lookup(mask, share.copied().collect(), is_divergent)?);
            }
        }
        Some(Movement::of_lookups(lookups, masks[0].len(), is_divergent))
    }

    fn lookup(
        &mut self,
        mask: Region,
        routes: Vec<Route>,
        is_divergent: bool,
    ) -> Option<MagicEntry<B>> {
        let key = (routes, is_divergent);
        if let Some(&lookup) = self.lookups.get(&key) {
            return Some(lookup);
        }
        let Magic { factor, bits } = self.magic(mask)?;
        let (offset, width) = (self.magic_table.0.len(), 1 + usize::from(is_divergent));
        self.magic_table.0.resize(offset + (width << bits), B::EMPTY);
        for occupied in magic::subsets(mask) {
            let entry = offset + width * (occupied.fold_multiply(factor) >> (64 - bits)) as usize;
            let targets = open_targets(&key.0, occupied);
            self.magic_table.0[entry] = targets.quiet;
            self.magic_table.0[entry + width - 1] = targets.capture;
        }
        let lookup = MagicEntry {
            mask: B::from_region(mask),
            magic: B::from_region(factor),
            offset: offset.try_into().ok()?,
            shift: 64 - bits,
        };
        self.lookups.insert(key, lookup);
        Some(lookup)
    }

    fn magic(&mut self, mask: Region) -> Option<Magic> {
        *self.magics.entry(mask).or_insert_with(|| magic::find(mask))
    }

    pub fn into_table(self) -> MagicTable<B> {
        self.magic_table
    }
}

/// The ends of the routes that are open when `occupied` is occupied.
fn open_targets<B: Bitboard>(routes: &[Route], occupied: Region) -> Targets<B> {
    let mut targets = Targets::default();
    for route in routes {
        let blockers = route.via & occupied;
        if blockers.any() == (route.screens == 1)
            && blockers.without_lsb().is_empty()
            && route.screen.is_none_or(|screen| blockers.contains(screen))
        {
            targets.add(route);
        }
    }
    targets
}

/// Divides the routes' blocker squares evenly among `count` masks, unless one would get too many.
fn split_blockers(routes: &[Route], count: usize) -> Option<Vec<Region>> {
    let mut vias: Vec<Region> = routes.iter().map(|route| route.via).collect();
    vias.sort_by_key(|via| Reverse(via.count()));
    let mut masks = vec![Region::EMPTY; count];
    for via in vias {
        if masks.iter().all(|mask| via & !mask != 0) {
            let mask = masks.iter_mut().min_by_key(|mask| (**mask | via).count())?;
            *mask |= via;
            if mask.count() > MAX_BLOCKERS.max(via.count()) {
                return None;
            }
        }
    }
    Some(masks)
}
