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
            Reason::Checkmate(colour)
                if variant.special.shak_mate.is_some() && self.winner != Some(!*colour) =>
            {
                match self.winner {
                    None => "Draw by mate without a shak".into(),
                    Some(_) => format!("{loser} loses by mating with a knight"),
                }
            }
            Reason::Checkmate(colour) => format!("{} mates", !*colour),
            Reason::Stalemate(_) if self.winner.is_none() => "Draw by stalemate".into(),
            Reason::Stalemate(colour) => format!("{colour} is stalemated"),
            Reason::VariantEnd(end) => match end {
                VariantEnd::Bared(colour) => format!("{colour}'s king is bared"),
                VariantEnd::BothBared => "Draw by two bare kings".into(),
                VariantEnd::Goal(colour) => format!("{colour} reaches the goal"),
                VariantEnd::BothGoals => "Draw by both sides reaching the goal".into(),
                VariantEnd::Checks(colour) => format!("{colour} gives the last check"),
                VariantEnd::Castled(colour) => format!("{colour} castles"),
                VariantEnd::CannotCastle(colour) => format!("{colour} can no longer castle to win"),
                VariantEnd::Passes => "Draw by two passes".into(),
                VariantEnd::Bikjang => "Draw by bikjang".into(),
                VariantEnd::Extinct(colour, _) if self.winner.is_none() => {
                    format!("Draw as {colour} has too few pieces left")
                }
                VariantEnd::Extinct(colour, kind) => {
                    let name = kind.map_or("piece", |kind| &variant.piece(kind).name);
                    let was_last = variant.endings.extinction.is_some_and(|rule| rule.count == 0);
                    match (*colour == winner, was_last) {
                        (true, true) => format!("{colour} has given away its last {name}"),
                        (true, false) => format!("{colour} has given away enough pieces"),
                        (false, true) if !variant.has_king[*colour] => {
                            format!("{colour} has lost its last {name}")
                        }
                        (false, _) => format!("{colour} has lost one {name} too many"),
                    }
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
            Reason::MoveRepetition => format!("{loser} loses by moving to and fro"),
            Reason::Counting => "Draw by the counting rule".into(),
            Reason::Declaration => format!("{winner} declares a win with an entering king"),
            Reason::Points(draw) => {
                let has_odds = variant.endings.draw_odds().is_some();
                let means = if has_odds { "by draw odds" } else { "on points" };
                format!("{winner} wins {means} after {}", draw.name())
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
            Reason::VariantEnd(VariantEnd::Castled(_) | VariantEnd::CannotCastle(_)) => "castling",
            Reason::VariantEnd(VariantEnd::Passes) => "two passes",
            Reason::VariantEnd(VariantEnd::Bikjang) => "bikjang",
            Reason::MoveRepetition => "move repetition",
            Reason::Counting => "counting rule",
            Reason::Declaration => "declaration",
            Reason::Points(draw) => draw.name(),
            Reason::Repetition => "repetition",
            Reason::PerpetualCheck => "perpetual check",
            Reason::PerpetualChase { .. } => "perpetual chase",
            Reason::NMoveRule => "move limit",
            Reason::DeadMaterial => "dead material",
        }
    }
}
