//! The rule of modern Janggi against moving to and fro (`moveRepetitionIllegal`).

use super::Game;
use crate::board::Bitboard;
use crate::position::Move;

/// The moves to and fro that bring a piece to one square for the third time.
const REPEATED_MOVES: usize = 4;

impl<B: Bitboard> Game<B> {
    /// Whether the last move brought a piece to one square for the third time running. A piece that
    /// cannot reach the enemy's palace is exempt, and so is one that first came by a capture, or
    /// that has answered a check. One pass, just before the last move, does not break the run.
    #[inline(always)]
    pub(super) fn is_move_repetition(&self) -> bool {
        self.reversible_plies() as usize >= 2 * REPEATED_MOVES
            && self.position.variant().endings.move_repetition_loses
            && self.repeated_move().is_some()
    }

    fn repeated_move(&self) -> Option<Move> {
        let window = (self.reversible_plies() as usize + 1).min(self.history.len());
        let own_plies = (self.history.len() - window..self.history.len()).rev().step_by(2);
        let mut moves = Vec::with_capacity(REPEATED_MOVES + 1);
        for ply in own_plies {
            let (entry, before) = (&self.history[ply], ply.checked_sub(1));
            let check_info =
                before.map_or(&self.start_check_info, |ply| &self.history[ply].check_info);
            let mv = entry.mv.filter(|_| !check_info.is_check())?;
            entry.undo.changes.filter(|changes| changes.captured().is_none())?;
            if !(mv.is_pass() && ply + 3 == self.history.len()) {
                moves.push(mv);
            }
            if moves.len() > REPEATED_MOVES {
                break;
            }
        }
        let [last, ..] = *moves.first_chunk::<{ REPEATED_MOVES + 1 }>()?;
        let (variant, back) = (self.position.variant(), Move::new(last.to(), last.from()));
        let is_attacker = |piece| variant.meets_enemy_king(piece);
        let is_repeated = last.is_plain()
            && moves[..REPEATED_MOVES] == [last, back, last, back]
            && moves[REPEATED_MOVES].to() == last.to();
        (is_repeated && self.position.piece_on(last.to()).is_some_and(is_attacker)).then_some(last)
    }
}
