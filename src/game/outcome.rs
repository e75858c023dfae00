//! Whether a game is over, who won, and why.

use super::{Game, dead_material};
use crate::board::{Bitboard, Colour};
use crate::notation::{Dialect, pgn};
use crate::position::{Placed, SuddenEnd};
use crate::variant::{Variant, Verdict};

/// Under the chase rule, each check past this many adds a move to the limit.
const FREE_CHECKS: usize = 10;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The winner, unless it is a draw.
    pub winner: Option<Colour>,
    /// The rule that ended it.
    pub reason: Reason,
}

/// A rule that ends games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// This side is in check and has no move.
    Checkmate(Colour),
    /// This side is not in check and has no move.
    Stalemate(Colour),
    /// The placement alone decides.
    Sudden(SuddenEnd),
    /// A position has recurred, and neither side is more to blame.
    Repetition,
    /// The loser checked on every move of a repetition.
    PerpetualCheck,
    /// The loser chased one piece on every move of a repetition.
    PerpetualChase {
        /// The pieces that attacked it, each on a square from which it did.
        chasers: Vec<Placed>,
        /// The piece, where it now stands.
        victim: Placed,
    },
    /// Too many moves have been made without progress.
    MoveLimit,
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

    pub(super) fn befalling(colour: Colour, verdict: Verdict, reason: Reason) -> Outcome {
        match verdict {
            Verdict::Win => Outcome::loss(!colour, reason),
            Verdict::Draw => Outcome::draw(reason),
            Verdict::Loss => Outcome::loss(colour, reason),
        }
    }

    /// The outcome of an ending that the placement alone decides.
    pub fn sudden(variant: &Variant, end: SuddenEnd) -> Outcome {
        match end {
            SuddenEnd::Bared(colour) => Outcome::loss(colour, Reason::Sudden(end)),
            SuddenEnd::BothBared | SuddenEnd::BothGoals => Outcome::draw(Reason::Sudden(end)),
            SuddenEnd::Extinct(colour, _) => {
                let verdict = variant.endings.extinction.map_or(Verdict::Loss, |rule| rule.verdict);
                Outcome::befalling(colour, verdict, Reason::Sudden(end))
            }
            SuddenEnd::Goal(colour) | SuddenEnd::Checks(colour) => {
                Outcome::loss(!colour, Reason::Sudden(end))
            }
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        pgn::result(self.winner)
    }

    /// The reason in words.
    pub fn describe(&self, variant: &Variant, dialect: Dialect) -> String {
        let winner = self.winner.unwrap_or(Colour::White);
        let loser = !winner;
        let name = |placed: &Placed| variant.piece(placed.0.kind()).name.as_str();
        match &self.reason {
            Reason::Checkmate(colour) => format!("{} mates", !*colour),
            Reason::Stalemate(_) if self.winner.is_none() => "Draw by stalemate".into(),
            Reason::Stalemate(colour) => format!("{colour} is stalemated"),
            Reason::Sudden(SuddenEnd::Bared(colour)) => format!("{colour}'s king is bared"),
            Reason::Sudden(SuddenEnd::BothBared) => "Draw by two bare kings".into(),
            Reason::Sudden(SuddenEnd::Goal(colour)) => format!("{colour} reaches the goal"),
            Reason::Sudden(SuddenEnd::BothGoals) => "Draw by both sides reaching the goal".into(),
            Reason::Sudden(SuddenEnd::Extinct(colour, kind)) => {
                let name = kind.map_or("piece", |kind| &variant.piece(kind).name);
                format!("{colour} has lost one {name} too many")
            }
            Reason::Repetition if self.winner.is_some() => format!("{loser} loses by repetition"),
            Reason::Sudden(SuddenEnd::Checks(colour)) => format!("{colour} gives the last check"),
            Reason::Repetition => format!(
                "Draw by {}-fold repetition",
                variant.endings.repetitions.unwrap_or_default()
            ),
            Reason::PerpetualCheck => format!("{loser} loses by perpetual check"),
            Reason::PerpetualChase { chasers, victim } => {
                let mut names: Vec<&str> = chasers.iter().map(name).collect();
                names.sort_unstable();
                names.dedup();
                let (chasers, square) =
                    (names.join(" and "), dialect.square_name(variant.geometry, victim.1));
                format!(
                    "{loser} loses by perpetual chase: {loser}'s {chasers} chased {winner}'s {} on {square}",
                    name(victim)
                )
            }
            Reason::MoveLimit => {
                format!("Draw by the {}-move rule", variant.endings.move_limit.unwrap_or_default())
            }
            Reason::DeadMaterial => "Draw by insufficient material".into(),
        }
    }
}

impl<B: Bitboard> Game<B> {
    /// How the game stands ended in the current position, if it does.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if let Some(end) = position.sudden_end() {
            return Some(Outcome::sudden(position.variant(), end));
        }
        if !position.has_moves() {
            return Some(self.outcome_without_moves());
        }
        if self.is_bared_without_reply() {
            return Some(Outcome::sudden(position.variant(), SuddenEnd::Bared(position.side())));
        }
        if let Some(repetition) = self.repetition().filter(|repetition| repetition.is_final) {
            return Some(self.judge_repetition(repetition));
        }
        if self.reached_move_limit() {
            return Some(Outcome::draw(Reason::MoveLimit));
        }
        self.is_dead().then(|| Outcome::draw(Reason::DeadMaterial))
    }

    /// A bare king that is allowed a reply has lost already if that reply cannot capture.
    fn is_bared_without_reply(&self) -> bool {
        let (position, side) = (&self.position, self.position.side());
        position.variant().endings.baring.is_some()
            && position.is_bare(side)
            && !position.is_bare(!side)
            && !position.legal_moves().into_iter().any(|mv| position.is_capture(mv))
    }

    /// The proof can take milliseconds, so it is tried again only after a capture or pawn move.
    fn is_dead(&self) -> bool {
        let idle = self.reversible_plies() as usize;
        let first_idle_turn = self.turns.get(self.turns.len() - idle);
        let material = first_idle_turn.map_or(self.position.key(), |turn| turn.undo.key_before());
        let known = self.deadness.get().filter(|&(known, _)| known == material);
        let is_dead =
            known.map_or_else(|| dead_material::is_dead(&self.position), |(_, is_dead)| is_dead);
        self.deadness.set(Some((material, is_dead)));
        is_dead
    }

    /// The outcome if the side to move has no legal move.
    pub fn outcome_without_moves(&self) -> Outcome {
        let (side, endings) = (self.position.side(), &self.position.variant().endings);
        if self.in_check() {
            Outcome::befalling(side, endings.checkmate, Reason::Checkmate(side))
        } else {
            Outcome::befalling(side, endings.stalemate, Reason::Stalemate(side))
        }
    }

    /// Whether too many moves have passed without progress. Mate on the last of them still wins.
    #[inline(always)]
    pub fn reached_move_limit(&self) -> bool {
        let endings = &self.position.variant().endings;
        let idle_moves = self.position.idle_plies() / 2;
        endings.move_limit.is_some_and(|limit| {
            idle_moves >= limit
                && (!endings.chasing_loses || idle_moves >= limit + self.excess_checks())
        })
    }

    fn excess_checks(&self) -> u32 {
        let plies = self.position.idle_plies() as usize;
        let checks = Colour::BOTH
            .map(|colour| self.turns_of(colour, plies).filter(|turn| turn.gave_check).count());
        checks[0].max(checks[1]).saturating_sub(FREE_CHECKS) as u32
    }
}
