//! A piece's expected mobility on a randomly filled board.

use crate::board::{Bitboard, PerSquare, Square};
use crate::tables::Route;
use crate::variant::Mode;

/// For each square, the expected number of moves in `mode` along `routes`, which are sorted, when a
/// share `density` of the board is occupied.
pub fn expected<'a>(
    routes: impl Iterator<Item = &'a Route>,
    mode: Mode,
    density: f64,
) -> PerSquare<f64> {
    let usable: Vec<&Route> =
        routes.filter(|route| route.mode.allows(mode) && !route.initial).collect();
    let mut mobility = [0.0; Square::LIMIT];
    for same_ends in usable.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let all_blocked: f64 =
            same_ends.iter().map(|route| 1.0 - chance_open(route, density)).product();
        mobility[same_ends[0].from] += 1.0 - all_blocked;
    }
    mobility
}

/// The chance that exactly as many of the route's squares are occupied as it needs.
fn chance_open(route: &Route, density: f64) -> f64 {
    let squares = route.via.count();
    // Repeated multiplication rounds alike on every machine, which `powi` does not promise.
    let empty: f64 = (u32::from(route.screens)..squares).map(|_| 1.0 - density).product();
    let screen_squares = if route.screen.is_some() { 1 } else { squares };
    if route.screens == 0 { empty } else { f64::from(screen_squares) * density * empty }
}
