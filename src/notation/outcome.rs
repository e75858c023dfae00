//! How a game ended, in words.

use super::{Dialect, pgn};
use crate::board::Colour;
use crate::game::{Outcome, Reason};
use crate::position::{PlacedPiece, VariantEnd};
use crate::variant::Variant;

impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> &'static str {
        pgn::result(self.winner)
    }

    /// The reason in words.
    pub fn describe(&self, variant: &Variant, dialect: Dialect) -> String {
        let winner = self.winner.unwrap_or(Colour::White);
        let loser = !winner;
        let name = |placed: &PlacedPiece| variant.piece(placed.0.kind()).name.as_str();
        match &self.reason {
            Reason::Checkmate(colour) => format!("{} mates", !*colour),
            Reason::Stalemate(_) if self.winner.is_none() => "Draw by stalemate".into(),
            Reason::Stalemate(colour) => format!("{colour} is stalemated"),
            Reason::VariantEnd(end) => match end {
                VariantEnd::Bared(colour) => format!("{colour}'s king is bared"),
                VariantEnd::BothBared => "Draw by two bare kings".into(),
                VariantEnd::Goal(colour) => format!("{colour} reaches the goal"),
                VariantEnd::BothGoals => "Draw by both sides reaching the goal".into(),
                VariantEnd::Checks(colour) => format!("{colour} gives the last check"),
                VariantEnd::Extinct(colour, kind) => {
                    let name = kind.map_or("piece", |kind| &variant.piece(kind).name);
                    format!("{colour} has lost one {name} too many")
                }
            },
            Reason::Repetition if self.winner.is_some() => format!("{loser} loses by repetition"),
            Reason::Repetition => {
                let n = variant.endings.n_fold_rule.unwrap_or_default();
                format!("Draw by {n}-fold repetition")
            }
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
            Reason::NMoveRule => {
                format!("Draw by the {}-move rule", variant.endings.n_move_rule.unwrap_or_default())
            }
            Reason::DeadMaterial => "Draw by insufficient material".into(),
        }
    }
}

impl Reason {
    /// The rule's name, under which statistics count the games that it ended.
    pub fn name(&self) -> &'static str {
        match self {
            Reason::Checkmate(_) => "checkmate",
            Reason::Stalemate(_) => "stalemate",
            Reason::VariantEnd(VariantEnd::Bared(_) | VariantEnd::BothBared) => "bare king",
            Reason::VariantEnd(VariantEnd::Extinct(..)) => "extinction",
            Reason::VariantEnd(VariantEnd::Goal(_) | VariantEnd::BothGoals) => "goal reached",
            Reason::VariantEnd(VariantEnd::Checks(_)) => "last check",
            Reason::Repetition => "repetition",
            Reason::PerpetualCheck => "perpetual check",
            Reason::PerpetualChase { .. } => "perpetual chase",
            Reason::NMoveRule => "move limit",
            Reason::DeadMaterial => "dead material",
        }
    }
}
