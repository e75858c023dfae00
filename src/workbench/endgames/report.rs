//! The report on one endgame.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use serde_json::{Value, json};

use super::words::{COUNT_CAVEAT, how_often, material, percent};
use crate::board::{Colour, PerColour};
use crate::engine::CompiledVariant;
use crate::tablebase::{Endgame, Tablebases, TbRules, TbStatistics};
use crate::workbench::prose::counted;

/// Who wins an endgame, how often, and how.
pub struct EndgameReport<'a> {
    rules: &'a TbRules,
    endgame: Endgame,
    /// By the side to move.
    statistics: PerColour<TbStatistics>,
    /// The FEN and the moves of each side's longest win.
    longest_wins: PerColour<Option<(String, String)>>,
}

impl<'a> EndgameReport<'a> {
    /// The report on an endgame that is among `tables`, with all that it leads to.
    pub fn new(
        compiled: &CompiledVariant,
        tables: &'a Tablebases,
        endgame: Endgame,
    ) -> Result<Self> {
        let [white, black] = Colour::BOTH.map(|side| tables.statistics(endgame, side));
        let (rules, statistics) = (tables.rules(), [white?, black?]);
        let has_positions = statistics.iter().any(|side| side.positions() > 0);
        ensure!(has_positions, "{} has no legal position", rules.name(endgame));
        let [white, black] = Colour::BOTH.map(|side| {
            let game = compiled.game_from_setup(&tables.longest_win(endgame, &statistics[side])?);
            Some(game.map(|game| (game.fen(), game.numbered_line(&game.mating_line(tables)))))
        });
        let longest_wins = [white, black].map(|win| win.transpose().context("the longest win"));
        let [white, black] = longest_wins;
        Ok(EndgameReport { rules, endgame, statistics, longest_wins: [white?, black?] })
    }

    /// The report in words. `file` is where the table is.
    pub fn text(&self, file: &Path) -> String {
        let (name, variant) = (self.rules.name(self.endgame), &self.rules.variant);
        let mut lines = vec![
            format!("{name} in {}: {}", variant.name, material(self.rules, self.endgame)),
            format!("\n{}\n", self.summary()),
        ];
        lines.extend(Colour::BOTH.map(|side| self.counts(side)));
        lines.extend(self.caveats());
        for side in Colour::BOTH {
            let Some((fen, line)) = &self.longest_wins[side] else { continue };
            if self.statistics[side].longest_win() == 0 {
                lines.push(format!("\n{side} wins only where the game is already over."));
                continue;
            }
            let moves = counted(self.statistics[side].longest_win(), "move");
            lines.push(format!("\n{side}'s longest win takes {moves}:\n  {fen}"));
            lines.push(format!("  {line}"));
        }
        lines.push(format!("\nThe table is {}", file.display()));
        lines.join("\n")
    }

    fn summary(&self) -> String {
        let [white, black] = self.statistics.each_ref().map(|it| how_often(it.won, it.positions()));
        match self.statistics.iter().all(|side| side.won + side.lost == 0) {
            true => "Neither side can force a win from any position.".into(),
            false => format!("With the move, White {white} wins, and Black {black} does."),
        }
    }

    fn counts(&self, side: Colour) -> String {
        let statistics = &self.statistics[side];
        let share =
            |count| format!("{} ({})", HumanCount(count), percent(count, statistics.positions()));
        let [won, drawn, lost] = [statistics.won, statistics.drawn, statistics.lost].map(share);
        let positions = HumanCount(statistics.positions());
        format!("{side} to move, of {positions} positions: won {won}, drawn {drawn}, lost {lost}")
    }

    /// The rules that the counts leave out.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let variant = &self.rules.variant;
        let cursed: u64 = self.statistics.iter().map(|it| it.cursed_wins + it.blessed_losses).sum();
        let by_limit = variant.endings.n_move_rule.filter(|_| cursed > 0).map(|moves| {
            format!("The {moves}-move rule draws {} of those wins and losses.", HumanCount(cursed))
        });
        let by_count = variant.special.counting.map(|_| COUNT_CAVEAT.into());
        let undecided = (!self.rules.has_exact_draws).then(|| {
            "A draw here is a position with no forced end, which the rules on repetition may yet decide.".into()
        });
        [by_limit, by_count, undecided].into_iter().flatten()
    }

    /// The report as JSON.
    pub fn json(&self, file: &Path) -> Value {
        let [white, black] = Colour::BOTH.map(|side| {
            let (statistics, longest) = (&self.statistics[side], self.longest_wins[side].as_ref());
            json!({
                "positions": statistics.positions(),
                "won": statistics.won,
                "drawn": statistics.drawn,
                "lost": statistics.lost,
                "cursed_wins": statistics.cursed_wins,
                "blessed_losses": statistics.blessed_losses,
                "longest_win": statistics.longest_win(),
                "longest_win_fen": longest.map(|win| &win.0),
                "longest_win_line": longest.map(|win| &win.1),
            })
        });
        json!({
            "variant": self.rules.variant.name,
            "material": self.rules.name(self.endgame),
            "file": file.display().to_string(),
            "white_to_move": white,
            "black_to_move": black,
        })
    }
}
