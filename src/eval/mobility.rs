//! How freely a piece moves on a board that is filled at random.

use crate::board::{Bitboard, PerSquare, Square};
use crate::tables::Route;
use crate::variant::Mode;

/// A capturing move is worth about twice one that cannot capture.
const CAPTURE_SHARE: f64 = 2.0 / 3.0;

/// For each square, the moves to be expected from it if this share of the board is occupied.
pub fn expected(routes: &[Route], density: f64) -> PerSquare<f64> {
    let mut mobility = [0.0; Square::LIMIT];
    for twins in routes.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        for (mode, share) in [(Mode::CAPTURE, CAPTURE_SHARE), (Mode::QUIET, 1.0 - CAPTURE_SHARE)] {
            let usable = twins.iter().filter(|route| route.mode.allows(mode) && !route.initial);
            let all_shut: f64 = usable.map(|route| 1.0 - chance_open(route, density)).product();
            mobility[twins[0].from] += share * (1.0 - all_shut);
        }
    }
    mobility
}

/// The chance that exactly as many of the route's squares are occupied as it needs.
fn chance_open(route: &Route, density: f64) -> f64 {
    let squares = route.via.count();
    // Repeated multiplication rounds alike on every machine, which `powi` does not promise.
    let empty: f64 = (u32::from(route.screens)..squares).map(|_| 1.0 - density).product();
    if route.screens == 0 { empty } else { f64::from(squares) * density * empty }
}
