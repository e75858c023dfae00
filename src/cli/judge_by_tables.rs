//! `menagerie judge --tablebases`

use std::path::Path;

use anyhow::Result;

use crate::engine::{AnyGame, CompiledVariant};
use crate::notation::pgn;
use crate::tablebase::{Tablebases, TbFolder, TbResult, TbValue};
use crate::variant::Wdl;
use crate::workbench::counted;

/// The tables that one position needs.
pub struct TableJudge<'a> {
    folder: &'a Path,
    tables: Tablebases,
}

impl<'a> TableJudge<'a> {
    /// Fails if a file that the position needs is damaged, or its own was made for other rules.
    pub fn new(compiled: &CompiledVariant, game: &AnyGame, folder: &'a Path) -> Result<Self> {
        let rules = compiled.tb_rules()?;
        let tables = TbFolder::open_for(folder, &rules, game.endgame())?;
        Ok(TableJudge { folder, tables })
    }

    /// The result with best play, or why it is not known; and the moves, if it is a win whose
    /// distance is known.
    pub fn judge(&self, game: &AnyGame) -> (Result<String, String>, Option<String>) {
        let Some(result) = game.probe(&self.tables) else {
            return (Err(self.why_not_probed(game)), None);
        };
        let verdict = self.describe(game, result);
        let is_mate = verdict.is_ok() && matches!(result, TbResult::Mate(_));
        let line = is_mate.then(|| game.mating_line(&self.tables)).filter(|line| !line.is_empty());
        (verdict, line.map(|line| game.numbered_line(&line)))
    }

    fn describe(&self, game: &AnyGame, result: TbResult) -> Result<String, String> {
        let side = game.side_to_move();
        let winner = |value: TbValue| if value.wdl() == Wdl::Win { side } else { !side };
        let wins = |value| format!("{} {} wins", pgn::result(Some(winner(value))), winner(value));
        let moves = |value: TbValue| counted(value.moves(), "move");
        let needs = |value| format!("{} would need {}", winner(value), moves(value));
        match result {
            TbResult::Mate(value) | TbResult::Conversion(value)
                if !game.avoids_repetition(&self.tables, result) =>
            {
                Err(format!("{}'s shortest win would end the game by repetition", winner(value)))
            }
            TbResult::Mate(dtm) => Ok(format!("{} in {}, with best play", wins(dtm), moves(dtm))),
            TbResult::Conversion(dtz) => Ok(format!(
                "{}, with best play. The game ends, or the halfmove clock is reset, in {}",
                wins(dtz),
                moves(dtz)
            )),
            TbResult::Draw(TbValue::DRAW) => Ok("1/2-1/2 Draw, with best play".into()),
            TbResult::Draw(dtm) => {
                Ok(format!("1/2-1/2 Draw by the limit on moves, with best play: {}", needs(dtm)))
            }
            TbResult::Undecided(TbValue::DRAW) => {
                Err("neither side can force an end, but the rules on repetition may decide".into())
            }
            TbResult::Undecided(dtm) => {
                Err(format!("{}, which the limit on moves may not allow", needs(dtm)))
            }
        }
    }

    fn why_not_probed(&self, game: &AnyGame) -> String {
        let rules = self.tables.rules();
        match game.endgame() {
            None => "no table has so many men".into(),
            Some(_) if game.has_lasting_rights() => {
                "no table has castling rights, first moves or pieces in hand".into()
            }
            Some(endgame) if !self.tables.contains(endgame) => {
                format!(
                    "{} has no table of {}",
                    self.folder.display(),
                    rules.name(rules.canonical(endgame))
                )
            }
            Some(_) => {
                "a piece stands where no game could bring it, or a smaller table is missing".into()
            }
        }
    }
}
