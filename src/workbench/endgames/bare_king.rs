//! Which pieces, and which pairs, can force a win against a bare king.

use super::words::{COUNT_CAVEAT, how_often, men, percent};
use crate::board::{Colour, Kind, Piece};
use crate::engine::CompiledVariant;
use crate::position::Setup;
use crate::tablebase::{Endgame, Tablebases, TbError};
use crate::variant::Variant;
use crate::workbench::prose::counted;

/// The entries that may be solved for the single pieces, and as many for the pairs. Each lot takes
/// about a second.
const BUDGET: u128 = 12_000_000;

/// The answer for each single piece, and for each pair of those that do not usually win alone.
pub fn against_bare_king(compiled: &CompiledVariant) -> Result<String, TbError> {
    let variant = compiled.variant();
    let rules = match compiled.tb_rules() {
        Ok(rules) => rules,
        Err(cause) => return Ok(format!("No endgame is solved: {cause}.")),
    };
    let kings = Colour::BOTH.map(|colour| Some(Piece::new(colour, variant.main_royal(colour)?)));
    let [Some(white_king), Some(black_king)] = kings else {
        return Ok(
            "A side has no single royal piece, so there is no endgame against a bare king.".into()
        );
    };
    if variant.endings.baring.is_some() {
        return Ok("A bare king loses, so any piece wins against one.".into());
    }
    let start = compiled.new_game().setup();
    let mut pieces = Vec::from_iter(variant.kinds().map(|kind| with_owner(variant, &start, kind)));
    pieces.retain(|&piece| ![white_king, black_king].contains(&piece) && rules.squares(piece) != 0);
    pieces.sort_by_key(|&piece| (piece.colour().index(), rules.order(piece)));

    let (tables, kings) = (Tablebases::new(rules), [white_king, black_king]);
    let mut survey =
        BareKingSurvey { compiled, tables, kings, budget: BUDGET, rows: vec![], unsolved: vec![] };
    let mut weak = Vec::new();
    for &piece in &pieces {
        if survey.solve(&[piece])? == Some(false) && !survey.tables.rules().promotes(piece) {
            weak.push(piece);
        }
    }
    survey.budget = BUDGET;
    for (number, &first) in weak.iter().enumerate() {
        for &second in weak[number..].iter().filter(|it| it.colour() == first.colour()) {
            survey.solve(&[first, second])?;
        }
    }
    Ok(survey.text())
}

/// A piece is White's, unless only Black starts with it or can promote to it.
fn with_owner(variant: &Variant, start: &Setup, kind: Kind) -> Piece {
    let is_used = |piece| start.can_have(variant, piece);
    match Colour::BOTH.map(|colour| Piece::new(colour, kind)) {
        [white, black] if is_used(black) && !is_used(white) => black,
        [white, _] => white,
    }
}

struct BareKingSurvey<'a> {
    compiled: &'a CompiledVariant,
    tables: Tablebases,
    kings: [Piece; 2],
    budget: u128,
    /// The pieces, and how they fare.
    rows: Vec<(String, String)>,
    /// The names of the endgames that would take too long.
    unsolved: Vec<String>,
}

impl BareKingSurvey<'_> {
    /// Adds the row for these pieces. Returns whether they win most positions, if it is solved.
    fn solve(&mut self, pieces: &[Piece]) -> Result<Option<bool>, TbError> {
        let endgame = Endgame::new(pieces.iter().copied().chain(self.kings));
        if self.tables.rules().validate(endgame).is_err() {
            return Ok(None);
        }
        if !self.compiled.solve_within(&mut self.tables, endgame, &mut self.budget)? {
            self.unsolved.push(self.tables.rules().name(endgame));
            return Ok(None);
        }
        let owner = pieces[0].colour();
        let statistics = self.tables.statistics(endgame, owner)?;
        let (won, positions) = (statistics.won, statistics.positions());
        let mut verdict = format!("{} wins", how_often(won, positions));
        if won > 0 && statistics.longest_win() == 0 {
            verdict += ", but only in that the game is already over";
        } else if won > 0 {
            let moves = counted(statistics.longest_win(), "move");
            verdict += &format!(": {} of positions, in at most {moves}", percent(won, positions));
            let is_bound = |&piece: &Piece| self.tables.rules().is_colour_bound(piece);
            if pieces.len() == 2 && pieces.iter().all(is_bound) {
                verdict += ". About half of the positions have both on one colour";
            }
        }
        if let Some(limit) =
            self.compiled.variant().endings.n_move_rule.filter(|_| statistics.cursed_wins > 0)
        {
            let share = percent(statistics.cursed_wins, positions);
            verdict += &format!(", but the {limit}-move rule draws {share}");
        }
        let owner = if owner == Colour::Black { "Black's " } else { "" };
        self.rows.push((format!("{owner}{}", men(self.tables.rules(), pieces)), verdict));
        Ok(Some(2 * won > positions))
    }

    fn text(&self) -> String {
        let width = self.rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
        let mut lines = vec![
            "Which pieces can force a win against a bare king, with their own king and the move:"
                .to_owned(),
        ];
        lines.extend(self.rows.iter().map(|(men, verdict)| format!("  {men:width$}  {verdict}")));
        if self.compiled.variant().special.counting.is_some() {
            lines.push(COUNT_CAVEAT.into());
        }
        if !self.unsolved.is_empty() {
            let names = self.unsolved.join(", ");
            lines
                .push(format!("These take longer, and `menagerie tablebase` solves them: {names}"));
        }
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Library;

    #[test]
    fn a_piece_that_only_black_has_in_hand_is_blacks() {
        let library = Library::built_in();
        let variant = library.find("crazyhouse").unwrap();
        let pawn = Piece::new(Colour::Black, variant.kind_of('P').unwrap());
        let start = Setup { hands: vec![pawn], ..Setup::new(Vec::new(), Colour::White) };
        assert_eq!(with_owner(&variant, &start, pawn.kind()), pawn);
    }
}
