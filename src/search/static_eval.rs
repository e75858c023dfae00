//! A node's static evaluation: from the TT, the network or the classical terms, and then corrected.

use super::node::{Node, NodeType};
use super::tt::TtEntry;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::{Evaluator, Score, adjust_nnue};
use crate::position::{Count, Move};

impl<B: Bitboard> Worker<'_, B> {
    /// Builds the [`Node`]. The position is evaluated unless it is in check or must capture, or
    /// the TT entry or `lazy_eval` supplies a score.
    #[inline(always)]
    pub fn evaluate_node(
        &mut self,
        depth: i32,
        (alpha, beta): (Score, Score),
        node_type: NodeType,
        tt_entry: Option<TtEntry>,
        lazy_eval: Option<Score>,
    ) -> Node {
        let is_forced = self.game.is_forced();
        let mut raw_eval = tt_entry.and_then(|entry| entry.raw_eval).filter(|_| !is_forced);
        if raw_eval.is_none() && lazy_eval.is_none() && !is_forced {
            raw_eval = Some(self.evaluate());
        }
        let corrected = raw_eval.map(|raw| self.correct(raw));
        if let Some(corrected) = corrected {
            self.stack[self.ply].positional_delta = corrected.0 - self.psqt_score();
        }
        let static_eval = corrected.or(lazy_eval);
        self.stack[self.ply].static_eval = static_eval;
        self.stack[self.ply + 1].killer = None;

        let earlier = |plies| self.stack[self.ply.checked_sub(plies)?].static_eval;
        let improving = static_eval > earlier(2).or_else(|| earlier(4));
        let eval = static_eval.map(|eval| match tt_entry {
            Some(entry) if !entry.score.is_decisive() && entry.cuts_off(eval, eval) => entry.score,
            _ => eval,
        });
        let correction = corrected.zip(raw_eval).map_or(0, |(new, raw)| (new.0 - raw.0).abs());
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        let has_tt_capture = tt_move.is_some_and(|mv| self.position().is_capture(mv));
        Node {
            depth,
            alpha,
            beta,
            node_type,
            tt_entry,
            has_tt_capture,
            raw_eval,
            eval,
            correction,
            improving,
            excluded: None,
        }
    }

    /// The uncorrected evaluation, for the side to move.
    #[inline(always)]
    pub fn evaluate(&self) -> Score {
        self.stack[self.ply].network_eval.unwrap_or_else(|| self.evaluate_afresh())
    }

    fn evaluate_afresh(&self) -> Score {
        let (classical, material) =
            (&self.shared.evaluator.classical, &self.stack[self.ply].material);
        self.run_network().unwrap_or_else(|| classical.evaluate(self.position(), material))
    }

    /// The network's uncorrected evaluation, if there is a network.
    #[inline(always)]
    pub fn run_network(&self) -> Option<Score> {
        let Evaluator { classical, nnue, .. } = self.shared.evaluator;
        let (position, material) = (self.position(), &self.stack[self.ply].material);
        let nnue = nnue.as_deref()?;
        let score = nnue.score(position, &self.data.accumulators[self.ply]);
        Some(adjust_nnue(classical, position, material, (nnue, score)))
    }

    #[inline(always)]
    pub fn psqt_score(&self) -> i32 {
        let material = &self.stack[self.ply].material;
        self.shared.evaluator.classical.psqt_score(material, self.position().side_to_move())
    }

    /// Applies correction history and the halfmove clock, neither of which belongs in the TT.
    #[inline(always)]
    pub fn correct(&self, raw: Score) -> Score {
        // Skip the correction when the position is a known draw.
        if raw == Score::DRAW {
            return raw;
        }
        let (position, keys) = (self.position(), self.stack[self.ply].correction_keys);
        let score = raw.0 + self.data.correction_history.get(keys, position.side_to_move());
        // The score falls to half as the n-move rule nears, so that the leader seeks progress.
        let damping = position.halfmove_clock().min(1000) as i32 * self.damping_per_halfmove;
        let damping = position.count().map_or(damping, |count| count_damping(count).max(damping));
        Score::from_eval(score - score * damping.min(1 << 15) / (1 << 16))
    }

    /// Records how far the static evaluation was from the search's `score`, if the score's bound
    /// shows that. A noisy best move shows nothing, since no evaluation is meant to foresee one.
    pub fn update_correction_history(&mut self, node: &Node, score: Score, best: Option<Move>) {
        let (entry, position) = (&self.stack[self.ply], self.game.position());
        let Some(eval) = entry.static_eval.filter(|_| node.raw_eval.is_some()) else { return };
        let shows_error = match best {
            None => score < eval,
            Some(mv) => !position.is_noisy(mv) && (score < node.beta || score > eval),
        };
        if shows_error && !score.is_decisive() {
            let (keys, side) = (entry.correction_keys, position.side_to_move());
            self.data.correction_history.update(keys, side, node.depth, score.0 - eval.0);
        }
    }
}

/// The 65,536ths of the evaluation that a count takes off: up to a half, as its plies run out.
fn count_damping(count: Count) -> i32 {
    (1 << 15) - (count.plies_left().min(128) << 8) as i32
}
