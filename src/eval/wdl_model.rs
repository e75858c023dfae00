//! Turns a score into the chances of a win, a draw and a loss. `bench/wdl_model.py` fits the model.

use super::Evaluator;
use super::score::Score;
use super::weight_set::WeightSet;
use crate::board::Bitboard;
use crate::position::Position;

/// A side's chance to win is a logistic function of its score. Each parameter is in centipawns, and
/// runs from its value on an empty board to its value with all the pieces.
struct WdlModel {
    /// The score that wins half of the games.
    midpoint: [f64; 2],
    /// The rise in the score that multiplies the odds of a win by e.
    spread: [f64; 2],
}

const ROAMING: WdlModel = WdlModel { midpoint: [358.0, 43.0], spread: [152.0, 143.0] };
const CONFINED: WdlModel = WdlModel { midpoint: [353.0, 35.0], spread: [82.0, 171.0] };

impl Evaluator {
    /// The thousandths of games that the side to move wins, draws and loses, if it has this score.
    pub fn wdl<B: Bitboard>(&self, position: &Position<B>, score: Score) -> [u32; 3] {
        let info = &self.classical.info;
        let model = match info.weight_set {
            WeightSet::Confined | WeightSet::Passing => CONFINED,
            _ => ROAMING,
        };
        let share = f64::from(position.occupied().count()) / info.start_pieces.len() as f64;
        let [midpoint, spread] = [model.midpoint, model.spread]
            .map(|[empty, full]| empty + (full - empty) * share.min(1.0));
        let wins =
            |score: Score| 1000.0 / (1.0 + libm::exp((midpoint - f64::from(score.0)) / spread));
        let [win, loss] = [score, -score].map(|score| wins(score).round() as u32);
        [win, 1000 - win - loss, loss]
    }
}
