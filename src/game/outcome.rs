//! Whether a game is over, who won, and why.

use super::{Game, dead_material};
use crate::board::{Bitboard, Colour};
use crate::position::{PlacedPiece, VariantEnd};
use crate::variant::Wdl;

/// Under the chase rule, each check beyond this many adds a move to the n-move rule.
const CHECKS_WITHOUT_EXTENSION: usize = 10;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner, unless it is a draw.
    pub winner: Option<Colour>,
    /// The rule that ended it.
    pub reason: Reason,
}

/// An outcome that a search has found.
pub enum SearchOutcome {
    /// The game is over.
    Final(Outcome),
    /// The game will end so if a repetition goes on.
    Foreseen(Outcome),
}

/// A rule that ends games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// This side is in check and has no move.
    Checkmate(Colour),
    /// This side is not in check and has no move.
    Stalemate(Colour),
    /// The position alone decides.
    VariantEnd(VariantEnd),
    /// A position has been repeated, and both sides or neither checked or chased throughout.
    Repetition,
    /// The loser checked on every move of a repetition.
    PerpetualCheck,
    /// The loser chased one piece on every move of a repetition.
    PerpetualChase {
        /// The pieces that attacked it, each on a square from which it did.
        chasers: Vec<PlacedPiece>,
        /// The piece, where it now stands.
        victim: PlacedPiece,
    },
    /// The loser moved one piece to and fro too often.
    MoveRepetition,
    /// A counting rule's limit has been passed.
    Counting,
    /// The winner's king has entered the enemy's camp, with enough points.
    Declaration,
    /// Too many moves have been made without a zeroing move.
    NMoveRule,
    /// This rule would have drawn the game, and a count of material has decided it.
    Points(Box<Reason>),
    /// No sequence of moves lets either side win.
    DeadMaterial,
}

impl Outcome {
    pub(super) fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason }
    }

    pub(super) fn loss(loser: Colour, reason: Reason) -> Outcome {
        Outcome { winner: Some(!loser), reason }
    }

    /// The outcome in which `colour` has `result`.
    pub(super) fn of_result(colour: Colour, result: Wdl, reason: Reason) -> Outcome {
        match result {
            Wdl::Win => Outcome::loss(!colour, reason),
            Wdl::Draw => Outcome::draw(reason),
            Wdl::Loss => Outcome::loss(colour, reason),
        }
    }
}

impl<B: Bitboard> Game<B> {
    /// The outcome, if the game is over in the current position.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if let Some(outcome) = position.outcome(position.has_moves()) {
            return Some(outcome);
        }
        if self.is_move_repetition() {
            return Some(Outcome::loss(!position.side_to_move(), Reason::MoveRepetition));
        }
        if let Some(repetition) = self.repetition().filter(|repetition| repetition.is_final) {
            return Some(self.judge_repetition(repetition));
        }
        if self.is_at_move_limit() {
            return Some(self.outcome_of_move_limit());
        }
        self.is_dead().then(|| Outcome::draw(Reason::DeadMaterial))
    }

    /// The part of [`Self::outcome`] that is cheap enough for each node, `ply` plies into a search.
    /// The search's move loop finds mate and stalemate, and its evaluation finds dead material.
    #[inline(always)]
    pub fn outcome_in_search(&self, ply: usize) -> Option<SearchOutcome> {
        use SearchOutcome::{Final, Foreseen};
        if let Some(end) = self.position.variant_end() {
            return Some(Final(self.position.outcome_of_variant_end(end)));
        }
        if self.is_at_move_limit() {
            return Some(Final(match self.position.has_moves() {
                true => self.outcome_of_move_limit(),
                false => self.outcome_without_moves(),
            }));
        }
        if self.is_move_repetition() && self.position.has_moves() {
            return Some(Final(Outcome::loss(
                !self.position.side_to_move(),
                Reason::MoveRepetition,
            )));
        }
        // A side that can force one repetition can force more, so within the tree the first counts.
        let repetition = self.repetition().filter(|found| found.is_final || found.plies <= ply)?;
        let outcome = self.judge_repetition(repetition);
        Some(if repetition.is_final { Final(outcome) } else { Foreseen(outcome) })
    }

    fn outcome_of_move_limit(&self) -> Outcome {
        match self.is_n_move_draw() {
            true => self.position.on_points(Outcome::draw(Reason::NMoveRule)),
            false => Outcome::draw(Reason::Counting),
        }
    }

    #[inline(always)]
    fn is_at_move_limit(&self) -> bool {
        self.is_n_move_draw() || self.position.count().is_some_and(|count| count.plies_left() == 0)
    }

    /// The proof can take milliseconds, so it is tried again only after a zeroing move.
    fn is_dead(&self) -> bool {
        let reversible = self.reversible_plies() as usize;
        let first_reversible = self.history.get(self.history.len() - reversible);
        let material =
            first_reversible.map_or(self.position.key(), |entry| entry.undo.key_before());
        let is_dead = match self.dead_material_cache.get() {
            Some((key, is_dead)) if key == material => is_dead,
            _ => dead_material::is_dead(&self.position),
        };
        self.dead_material_cache.set(Some((material, is_dead)));
        is_dead
    }

    /// The outcome if the side to move has no legal move.
    pub fn outcome_without_moves(&self) -> Outcome {
        self.position.outcome_without_moves(self.in_check())
    }

    /// Whether the n-move rule applies. Mate on the last move still wins, which the caller checks.
    #[inline(always)]
    fn is_n_move_draw(&self) -> bool {
        let endings = &self.position.variant().endings;
        let moves = self.position.halfmove_clock() / 2;
        endings.n_move_rule.is_some_and(|limit| {
            moves >= limit && (!endings.chasing_loses || moves >= limit + self.excess_checks())
        })
    }

    fn excess_checks(&self) -> u32 {
        let plies = self.position.halfmove_clock() as usize;
        let checks =
            Colour::BOTH.map(|colour| self.checks_by(colour, plies).filter(|&is| is).count());
        checks[0].max(checks[1]).saturating_sub(CHECKS_WITHOUT_EXTENSION) as u32
    }
}
