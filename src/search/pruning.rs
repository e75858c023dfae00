//! The guesses by which the search skips nodes and moves, or looks at them less deeply.

use super::move_picker::{MovePicker, Quiets};
use super::node::{Candidate, Node, NodeType};
use super::params::*;
use super::see::see_ge;
use super::worker::Worker;
use crate::board::Bitboard;
use crate::eval::Score;
use crate::variant::Wdl;

/// A side with no more pieces than this may be close to running out of moves, or of pieces.
pub const FEW_PIECES: u32 = 4;

impl<B: Bitboard> Worker<'_, B> {
    /// A score for the node, if it is so far outside the window that its moves need no search.
    pub fn prune_node(&mut self, node: &Node) -> Option<Score> {
        let estimate =
            node.estimate.filter(|_| node.expect != NodeType::Pv && !node.beta.is_decisive())?;
        if self.nears_sudden_loss() {
            return None;
        }
        self.reverse_futility(node, estimate)
            .or_else(|| self.razoring(node, estimate))
            .or_else(|| self.null_move(node, estimate))
    }

    /// Whether the side to move is so reduced that stalemate or baring, which no evaluation
    /// sees coming, might decide the game.
    pub fn nears_sudden_loss(&self) -> bool {
        let endings = &self.position().variant().endings;
        let pieces = self.position().by_colour(self.position().side_to_move()).count();
        endings.baring.is_some() && pieces <= 2 || endings.stalemate != Wdl::Draw && pieces == 1
    }

    /// Whether the side to move may have no move although it is not in check, and it matters.
    pub fn may_be_stalemated(&self) -> bool {
        let position = self.position();
        position.variant().endings.stalemate != Wdl::Draw
            && position.by_colour(position.side_to_move()).count() <= FEW_PIECES
    }

    /// Whether any capture wins the game, whatever it would lose in material.
    pub fn can_bare(&self) -> bool {
        let position = self.position();
        position.variant().endings.baring.is_some()
            && position.by_colour(!position.side_to_move()).count() <= 2
    }

    /// Near the leaves, a large lead will not be lost in the few plies that remain.
    fn reverse_futility(&self, node: &Node, estimate: Score) -> Option<Score> {
        let margin =
            self.margin(REVERSE_FUTILITY_MARGIN * (node.depth - i32::from(node.improving)));
        (node.depth <= REVERSE_FUTILITY_DEPTH && estimate - margin >= node.beta)
            .then(|| Score((estimate.0 + node.beta.0) / 2))
    }

    /// Near the leaves, only a capture can make up a very large deficit.
    fn razoring(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        let margin = self.margin(RAZORING_BASE + RAZORING_MARGIN * node.depth * node.depth);
        // A quiet mate is as good when far behind, so the hash move must not be one.
        let has_quiet_plan = node.hash_move().is_some_and(|mv| !self.position().is_capture(mv));
        if estimate + margin > node.alpha || node.depth > RAZORING_DEPTH || has_quiet_plan {
            return None;
        }
        Some(self.quiesce(node.alpha, node.beta)).filter(|&score| score <= node.alpha)
    }

    /// If passing would still keep the score above beta, a real move will too.
    fn null_move(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        if node.depth < 3
            || estimate < node.beta
            || self.stack[self.ply].follows_pass
            || self.risks_zugzwang()
        {
            return None;
        }
        let lead = ((estimate.0 - node.beta.0) / self.margin(NULL_MOVE_LEAD_STEP)).min(3);
        let depth = node.depth - 1 - NULL_MOVE_REDUCTION - node.depth / NULL_MOVE_DEPTH_STEP - lead;
        self.pass();
        let score = -self.search(depth, -node.beta, -node.beta + 1, node.expect.of_first_child());
        self.undo();
        // A win that begins with a pass proves nothing.
        (score >= node.beta).then(|| if score.is_decisive() { node.beta } else { score })
    }

    /// Whether having to move may itself be the trouble, so that a pass would flatter the side.
    fn risks_zugzwang(&self) -> bool {
        self.may_be_stalemated()
            || !self.stack[self.ply].material.has_non_pawn_material(self.position().side_to_move())
    }

    /// Whether to skip a move. Late or futile quiet moves take the remaining ones with them.
    #[inline(always)]
    pub fn prune_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        picker: &mut MovePicker<B>,
    ) -> bool {
        if node.alpha.is_decisive() || self.can_bare() {
            return false;
        }
        let (position, mv) = (self.position(), candidate.mv);
        let keeps =
            |loss| see_ge(position, &self.shared.evaluator.piece_values, mv, -self.margin(loss));
        if !candidate.is_quiet() || position.gives_direct_check(mv) {
            return !keeps(CAPTURE_EXCHANGE_MARGIN * node.depth);
        }
        let reduction = base_reduction(node.depth, candidate.number) - history_credit(candidate);
        let depth = (node.depth - reduction / 100).max(0);
        if is_late(node, candidate)
            || self.is_futile(node, depth)
            || has_failed_often(node, candidate)
        {
            picker.narrow(Quiets::None);
            return true;
        }
        !keeps(QUIET_EXCHANGE_MARGIN * depth * depth)
    }

    /// Whether every quiet move but a check would be pruned, and so need not be generated.
    #[inline(always)]
    pub fn only_checks_matter(&self, node: &Node) -> bool {
        self.is_futile(node, node.depth - 1) && !node.alpha.is_decisive() && !self.can_bare()
    }

    /// A quiet move will not make up a large deficit in the few plies that remain.
    fn is_futile(&self, node: &Node, depth: i32) -> bool {
        let hope = self.margin(FUTILITY_BASE + FUTILITY_MARGIN * depth);
        depth <= FUTILITY_DEPTH
            && node.estimate.is_some_and(|estimate| estimate + hope <= node.alpha)
    }

    /// The plies by which to shorten the search of a move that has just been played.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, candidate: &Candidate) -> i32 {
        if node.depth < 2 || candidate.number <= 1 + i32::from(self.ply == 1) {
            return 0;
        }
        let hundredths = base_reduction(node.depth, candidate.number)
            + CUT_NODE_REDUCTION * i32::from(node.expect == NodeType::Cut)
            + DECLINE_REDUCTION * i32::from(!node.improving)
            - PV_CREDIT * i32::from(node.was_pv())
            - CHECK_CREDIT * i32::from(self.game.in_check())
            - NOISY_CREDIT * i32::from(!candidate.is_quiet())
            - history_credit(candidate);
        (hundredths / 100).max(0)
    }
}

/// What a move's history takes off its reduction, in hundredths of a ply.
fn history_credit(candidate: &Candidate) -> i32 {
    100 * candidate.history / REDUCTION_HISTORY
}

/// A move that has kept failing in like positions is not worth a shallow search here.
fn has_failed_often(node: &Node, candidate: &Candidate) -> bool {
    candidate.history < -HISTORY_PRUNING_MARGIN * node.depth
}

/// With good ordering, a quiet move that comes up this late is hardly ever the best.
fn is_late(node: &Node, candidate: &Candidate) -> bool {
    candidate.number
        > (LATE_MOVE_BASE + node.depth * node.depth) / (2 - i32::from(node.improving)) + 1
}

/// The reduction of the `number`th move, in hundredths of a ply.
fn base_reduction(depth: i32, number: i32) -> i32 {
    /// Natural logarithms in 64ths, by the midpoint rule so that every machine agrees.
    const LOGARITHMS: [i32; 64] = {
        let (mut tt, mut sum, mut n) = ([0; 64], 0, 2);
        while n < 64 {
            sum += 2 * 65_536 / (2 * n as i32 - 1);
            tt[n] = sum / 1024;
            n += 1;
        }
        tt
    };
    let log = |n: i32| LOGARITHMS[n.clamp(0, 63) as usize];
    REDUCTION_BASE + REDUCTION_GROWTH * log(depth) * log(number) / 4096
}
