//! Turns a piece's paths, which are relative, into routes between squares of the board.

use std::hash::{Hash, Hasher};

use crate::board::{Bitboard, Geometry, Kind, Offset, Piece, Region, Square};
use crate::variant::betza::Path;
use crate::variant::{Mode, MoveRule, Variant};

/// A move from one square to another, possible when exactly `screens` of `via` are occupied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub from: Square,
    pub to: Square,
    pub via: Region,
    pub screens: u8,
    /// The square of `via` that the screen must stand on, as for a grasshopper.
    pub screen: Option<Square>,
    /// Whether this is an initial move, such as the double step.
    pub initial: bool,
    /// Whether the piece can then be taken en passant on the squares of `via`.
    pub allows_en_passant: bool,
    pub mode: Mode,
}

impl Route {
    /// Whether the move can be made.
    #[inline(always)]
    pub fn is_open<B: Bitboard>(&self, occupied: B) -> bool {
        ((B::from_region(self.via) & occupied).count() == u32::from(self.screens))
            & self.screen.is_none_or(|screen| occupied.contains(screen))
    }
}

// Hashing routes is much of the time to build the tables, and these fields tell most apart.
impl Hash for Route {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.from, self.to, self.via).hash(state);
    }
}

/// Every route of `piece`, sorted, with those that differ only in their mode merged.
pub fn of_piece(variant: &Variant, piece: Piece) -> Vec<Route> {
    let move_rules = variant.piece(piece.kind()).move_rules.iter();
    let mut routes = Vec::from_iter(move_rules.flat_map(|rule| of_rule(variant, piece, rule)));
    if piece.kind() == Kind::KING && variant.kings_may_not_face {
        let facing = facing(variant, piece).into_iter();
        routes.extend(facing.filter_map(|route| around_holes(route, variant.holes)));
    }
    merged(routes)
}

/// The routes of the first moves of `piece`, sorted.
pub fn of_first_moves(variant: &Variant, piece: Piece) -> Vec<Route> {
    let rule = variant.piece(piece.kind()).first_moves.as_ref();
    merged(rule.map_or(Vec::new(), |rule| of_rule(variant, piece, rule)))
}

/// In how many ways `piece` might turn over at the end of `route`: by promotion, and by demotion.
pub fn flips(variant: &Variant, piece: Piece, route: &Route) -> usize {
    let Some(rule) = &variant.special.piece_promotion else { return 0 };
    let (kind, region) = (piece.kind(), variant.promotion[piece.colour()].region);
    let ways = [rule.promoted[kind].is_some(), rule.demotes && rule.leads_to(kind)];
    let is_in_region = region.contains(route.from) || region.contains(route.to);
    ways.into_iter().filter(|&is_possible| is_possible && is_in_region).count()
}

fn of_rule(variant: &Variant, piece: Piece, rule: &MoveRule) -> Vec<Route> {
    let (ends, mut routes) = (variant.zone(piece) & rule.to.unwrap_or(Region::FULL), Vec::new());
    for from in (rule.from[piece.colour()] & variant.standing_squares(piece)).squares() {
        let placed =
            rule.paths.iter().filter_map(|path| place(variant.geometry, piece, from, path));
        let allowed = placed.filter(|route| ends.contains(route.to)).map(|route| {
            let may_pass = variant.en_passant_region[piece.colour()].contains(route.to);
            let mode = if may_pass { route.mode } else { route.mode.without(Mode::EN_PASSANT) };
            Route { mode, ..route }
        });
        let possible = allowed.filter_map(|route| around_holes(route, variant.holes));
        routes.extend(possible.filter(|route| route.mode != Mode::NONE));
    }
    routes
}

/// What is left of `route` on a board with `holes`, each of which blocks or screens as a piece
/// does.
fn around_holes(route: Route, holes: Region) -> Option<Route> {
    let crossed = route.via & holes;
    if holes.contains(route.from) || holes.contains(route.to) {
        return None;
    }
    if crossed.is_empty() {
        return Some(route);
    }
    let is_screen = crossed.count() == u32::from(route.screens)
        && route.screen.is_none_or(|screen| crossed.contains(screen));
    is_screen.then_some(Route { via: route.via ^ crossed, screens: 0, screen: None, ..route })
}

fn merged(mut routes: Vec<Route>) -> Vec<Route> {
    routes.sort_unstable();
    routes.dedup_by(|next, kept| {
        let alike = Route { mode: kept.mode, ..*next } == *kept;
        if alike {
            kept.mode = kept.mode | next.mode;
        }
        alike
    });
    routes
}

fn place(geometry: Geometry, piece: Piece, from: Square, path: &Path) -> Option<Route> {
    let square = |offset: &Offset| geometry.shifted(from, offset.seen_by(piece.colour()));
    let region = |offsets: &[Offset]| {
        offsets
            .iter()
            .try_fold(Region::EMPTY, |set, offset| Some(set | Region::of(square(offset)?)))
    };
    let to = square(&path.to)?;
    region(&path.over)?;
    let via = region(&path.via)?;
    let &Path { screens, initial, mode, .. } = path;
    let allows_en_passant = path.allows_en_passant();
    let screen = path.screen.as_ref().and_then(square);
    Some(Route { from, to, via, screens, screen, initial, allows_en_passant, mode })
}

/// The rook's moves by which `king` would take the other king.
fn facing(variant: &Variant, king: Piece) -> Vec<Route> {
    let enemy_zone = variant.zone(Piece::new(!king.colour(), Kind::KING));
    let mut routes = Vec::new();
    for from in variant.zone(king).squares() {
        for step in [Offset::new(0, 1), Offset::new(1, 0), Offset::new(0, -1), Offset::new(-1, 0)] {
            let next = |&square: &Square| variant.geometry.shifted(square, step);
            let mut via = Region::EMPTY;
            for to in std::iter::successors(next(&from), next) {
                if enemy_zone.contains(to) {
                    routes.push(Route {
                        from,
                        to,
                        via,
                        screens: 0,
                        screen: None,
                        initial: false,
                        allows_en_passant: false,
                        mode: Mode::FACING,
                    });
                }
                via |= Region::of(to);
            }
        }
    }
    routes
}
